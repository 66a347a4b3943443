"""The stages as a Prefect flow, with one task each."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# Read when Prefect is imported. A user's own setting wins.
os.environ.setdefault("PREFECT_SERVER_ANALYTICS_ENABLED", "false")
os.environ.setdefault("PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false")
os.environ.setdefault("DO_NOT_TRACK", "1")

from prefect import flow, get_client, task
from prefect.artifacts import create_markdown_artifact, create_table_artifact
from prefect.cache_policies import NO_CACHE
from prefect.settings import get_current_settings

from coassoc.errors import CoassocError, DownloadError, InputError
from coassoc.flows import alerts, pipeline
from coassoc.flows.config import Contact, read_config, salvage
from coassoc.flows.pipeline import Recipe
from coassoc.flows.progress import Progress
from coassoc.flows.request import Request
from coassoc.flows.result import Result
from coassoc.warehouse.file import DEFAULT_PATH, Warehouse

DOWNLOAD_RETRY_SECONDS = [30.0, 120.0, 600.0]


@flow(name="coassoc", flow_run_name="{analysis}", persist_result=False)
def refresh(
    analysis: str, config: str = "coassoc.toml", warehouse: str | None = None, fallback: Contact | None = None
) -> None:
    """Bring one analysis of a coassoc.toml up to date.

    `fallback` says where to report that the file cannot be read at all.
    """
    try:
        entry = read_config(config, analysis, warehouse)[analysis]
        request = Request.of(entry.sources, entry.warehouse, entry.options, Progress())
    except CoassocError as error:
        beside = Contact(warehouse or str(Path(config).with_name(DEFAULT_PATH)), ())
        contact = salvage(config, analysis, warehouse).get(analysis) or fallback or beside
        alerts.tell_failure(contact.notify, analysis, error)
        Warehouse(contact.warehouse).outcomes.note_failure(analysis, error)
        raise
    _orchestrate(request, pipeline.RUN, DOWNLOAD_RETRY_SECONDS)


def as_flow(request: Request, recipe: Recipe) -> Result:
    """Execute a run that someone is waiting for, so a failed download is reported without long retries."""
    try:
        require_server()
    except InputError as error:
        request.warehouse.outcomes.note_failure(request.name, error)
        raise
    with _logs_shown(request.progress.is_verbose):
        return flow(name=refresh.name, flow_run_name=lambda: request.name, persist_result=False)(
            lambda: _orchestrate(request, recipe, [])
        )()


def api_url() -> str | None:
    return get_current_settings().api.url


def require_server() -> None:
    with get_client(sync_client=True) as client:
        if error := client.api_healthcheck():
            raise InputError(
                f"The Prefect server that is configured does not answer ({error}). "
                "Start it, or set PREFECT_API_URL to nothing to run without it."
            )


def _orchestrate(request: Request, recipe: Recipe, retry_seconds: list[float]) -> Result:
    """The body of a flow: the stages as tasks, then the summary and the scores as artifacts."""

    def as_task(stage: Callable[..., Any]) -> Callable[..., Any]:
        options: dict[str, Any] = {"task_run_name": stage.__name__, "cache_policy": NO_CACHE, "persist_result": False}
        if stage is recipe.read and retry_seconds:
            options |= {
                "retries": len(retry_seconds),
                "retry_delay_seconds": retry_seconds,
                "retry_condition_fn": lambda _task, _run, state: isinstance(state.data, DownloadError),
            }
        return task(stage, **options)

    with alerts.watching(request):
        result = pipeline.execute(request, recipe, as_task)
    # Prefect lists an artifact only if it has a key, which may hold lower-case letters, digits and dashes.
    key = "-".join(["coassoc", *re.findall("[a-z0-9]+", request.name.lower())])
    indented = "".join(f"    {line}\n" for line in result.summary.splitlines())
    create_markdown_artifact(indented, key=f"{key}-summary", description="Summary")
    if scores := result.table("forecast_skill").to_dicts():
        create_table_artifact(scores, key=f"{key}-scores", description="Forecast scores")
    return result


@contextmanager
def _logs_shown(is_shown: bool) -> Iterator[None]:
    """Prefect's logs still reach its server when they are kept off the terminal."""
    consoles = [handler for handler in logging.getLogger().handlers if handler.name == "console"]
    levels = [handler.level for handler in consoles]
    for handler in consoles if not is_shown else []:
        handler.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for handler, level in zip(consoles, levels, strict=True):
            handler.setLevel(level)
