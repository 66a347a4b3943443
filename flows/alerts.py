"""Tell people of a failed refresh or a new data warning, through Prefect's notification blocks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from prefect import get_run_logger
from prefect.blocks.core import Block

from coassoc.errors import CoassocError
from coassoc.flows.request import Request
from coassoc.reporting.scope import counted
from coassoc.reporting.summary import printable
from coassoc.warehouse.sql import literal

WARNINGS_LISTED = 10


@contextmanager
def watching(request: Request) -> Iterator[None]:
    """Around a run, inside a flow."""
    blocks = request.settings.notify
    known = _warnings(request) if blocks else {}
    try:
        yield
    except Exception as error:
        tell_failure(blocks, request.name, error)
        raise
    if blocks and (new := [message for key, message in _warnings(request).items() if key not in known]):
        rest = [f"data_warnings has {len(new) - WARNINGS_LISTED:,} more."] * (len(new) > WARNINGS_LISTED)
        lines = [*map(printable, new[:WARNINGS_LISTED]), *rest]
        _tell(blocks, f"coassoc: {counted(len(new), 'new data warning')} in {request.name}", "\n".join(lines))


def tell_failure(blocks: str | Sequence[str], analysis: str, error: Exception) -> None:
    _tell([blocks] if isinstance(blocks, str) else blocks, f"coassoc: the refresh of {analysis} failed", str(error))


def _tell(blocks: Sequence[str], subject: str, body: str) -> None:
    """An alert that cannot be sent must neither hide the run's own error nor fail a run that was published."""
    for slug in blocks:
        try:
            Block.load(slug).notify(f"{subject}\n{body}", subject)  # type: ignore[union-attr]
        except Exception as error:
            get_run_logger().error("The block %s could not be notified: %s", slug, type(error).__name__)


def _warnings(request: Request) -> dict[tuple[str, ...], str]:
    """Messages by (kind, period, node), the latest first. Revised figures do not make a warning new."""
    query = f"""
        select kind, period, node, message from data_warnings left join periods using (analysis, period)
        where analysis = {literal(request.name)} order by period_index desc, kind, node
    """
    try:
        with request.warehouse.connect() as connection:
            return {tuple(key): message for *key, message in connection.execute(query).fetchall()}
    except CoassocError:  # There is no warehouse yet, or the run is about to say what is wrong with it.
        return {}
