"""Read any sources into one Dataset."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from coassoc import periods
from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources.combine import combine
from coassoc.sources.dataset import Dataset
from coassoc.sources.edges import Part, read_part
from coassoc.sources.gather import DEMO, ENDPOINTS, Source, gather, listed, word
from coassoc.sources.grid import UnknownHeaderError
from coassoc.sources.locations import add_locations
from coassoc.sources.log import Log
from coassoc.sources.partitions import add_partitions
from coassoc.sources.rows import NoMatchError
from coassoc.sources.table import check_rows

__all__ = ["DEMO", "ENDPOINTS", "Source", "default_name", "identity", "listed", "read"]


def read(sources: Sequence[Source], settings: Settings, log: Log | None = None) -> Dataset:
    """The rows of all sources within --from and --to, with what is known about their nodes.

    `log` is told what was understood, step by step.
    """
    sources, log = listed(sources), log or Log()
    if not sources and not settings.sql:
        raise InputError("Name a source: demo, unhcr or a file.")
    periods.check_bounds(settings.from_, settings.to)
    if DEMO in map(word, sources):
        dataset, node_tables = _demo(sources, settings, log), []
    else:
        parts = _parts(sources, settings, log)
        dataset, node_tables = combine(parts, settings, log), [part.table.nodes for part in parts if part.table.nodes]
    dataset = add_locations(dataset, node_tables, settings, log)
    dataset = add_partitions(dataset, settings, log)
    return replace(dataset, notes=tuple(log.notes))


def default_name(sources: Sequence[Source]) -> str:
    """demo, unhcr, the first file's name without its extensions, or `network`."""
    if not sources or not isinstance(sources[0], str | Path):
        return "network"
    if word(sources[0]):
        return str(sources[0])
    # A glob is named after its pattern, so that the name stays the same when new files match.
    path = Path(sources[0])
    stem = re.sub(r"(\.[A-Za-z]\w{1,7}|\.\*)?(\.(gz|zip))?$", "", path.name, count=1, flags=re.IGNORECASE)
    if not path.exists():
        stem = re.sub(r"[-_. ]*(\*|\?|\[.*?\])+", "", stem).strip("-_. ") or path.parent.name.strip("*")
    return stem or "network"


def identity(sources: Sequence[Source], dataset: Dataset, is_named: bool) -> list[str]:
    """Equal for two loads when the later is a new version of the earlier, rather than an addition to it.

    A path is known as it was named, so a symlink that points elsewhere is still the same source. A query is known
    by its text. Frames and graphs have no address: those given one name add up, and unnamed ones replace each other.
    """
    if not sources:
        return dataset.loads.filter(role="edges")["source"].to_list()
    contents = str(dataset.loads["checksum"].to_list()) if is_named else ""
    return sorted(
        word(source) or (os.path.abspath(source) if isinstance(source, str | Path) else contents)  # noqa: PTH100
        for source in sources
    )


def _demo(sources: Sequence[Source], settings: Settings, log: Log) -> Dataset:
    from coassoc.sources.demo import generate

    if len(sources) > 1:
        raise InputError("The demo is synthetic and cannot be mixed with other sources. Run it alone.")
    demo = generate(settings.seed)
    if settings.measure or settings.columns or settings.where or settings.sql or settings.period not in (None, "year"):
        raise InputError(
            "The demo has one yearly measure. Leave out --measure, --columns, --where, --sql and --period."
        )
    rows = periods.clip(demo.rows, demo.grain, settings.from_, settings.to)
    log.heading(demo.loads["source"].item())
    log.detail(f"Periods: {rows['period'].n_unique()}, by year: {rows['period'].min()!s} to {rows['period'].max()!s}")
    return replace(demo, rows=rows, loads=demo.loads.with_columns(row_count=pl.lit(len(rows), pl.Int64)))


def _parts(sources: Sequence[Source], settings: Settings, log: Log) -> list[Part]:
    parts, count = [], 0
    nothing = InputError("The sources hold no edges. Name a file of edges.")
    try:
        for table in gather(sources, settings, log):
            check_rows("The input", count + len(table.frame))
            try:
                parts.append(read_part(table, settings, log))
                count += len(parts[-1].rows)
            except NoMatchError as error:
                log.note(str(error))
                nothing = error
    except UnknownHeaderError as error:
        raise InputError(
            f"{error} A source and a target are not among them. "
            "Say which is which: --columns source=A,target=B,period=C,weight=D. "
            "If it is a matrix, write from/to in its corner."
        ) from None
    if not parts:
        raise nothing
    return parts
