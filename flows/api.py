"""The Python interface, which the command line calls too."""

# Without this, inspect.signature() raises NameError on the types that are imported only for type checking.
from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coassoc.flows.progress import Progress
from coassoc.flows.result import Result
from coassoc.warehouse import reading
from coassoc.warehouse.file import DEFAULT_PATH, Warehouse

if TYPE_CHECKING:
    import polars as pl

    from coassoc.flows.compare import Comparison

type PathLike = str | os.PathLike[str]


def run(*sources: Any, warehouse: PathLike = DEFAULT_PATH, **options: Any) -> Result:
    """Run the whole pipeline and publish the result.

    A source is "demo", "unhcr", a path, a glob, a polars or pandas frame or a graph.
    Options are those of `coassoc run`, with `from_` for --from.
    """
    return start("run", sources, warehouse, options, Progress())


def load(*sources: Any, warehouse: PathLike = DEFAULT_PATH, **options: Any) -> Result:
    """As `run`, but stop after cleaning."""
    return start("load", sources, warehouse, options, Progress())


def start(
    command: str, sources: Sequence[Any], warehouse: PathLike, options: dict[str, Any], progress: Progress
) -> Result:
    from coassoc.flows import launch, pipeline
    from coassoc.flows.request import Request

    recipe = {"run": pipeline.RUN, "load": pipeline.LOAD}[command]
    return launch.start(Request.of(sources, warehouse, options, progress), recipe)


def compare(first: str, second: str, warehouse: PathLike = DEFAULT_PATH) -> Comparison:
    """How the communities of two analyses differ: `.periods` has their agreement, and `.nodes` who differs."""
    from coassoc.flows import compare as comparing

    return comparing.compare(Warehouse(warehouse), first, second)


def inspect(*sources: Any, **options: Any) -> str:
    """How the input would be read: its header row, each column's role, the periods, and what is left out."""
    from coassoc.reporting.summary import printable
    from coassoc.settings import parse_settings
    from coassoc.sources.inspection import describe
    from coassoc.sources.read import listed

    return "\n".join(map(printable, describe(listed(sources), parse_settings(options))))


def query(sql: str, warehouse: PathLike = DEFAULT_PATH) -> pl.DataFrame:
    """Run SQL on the warehouse, read-only."""
    with reading.asking(Warehouse(warehouse), sql) as answer:
        return answer.pl()


def status(warehouse: PathLike = DEFAULT_PATH) -> list[dict[str, Any]]:
    """For each analysis: its freshness, its parameters and the error of its last attempt, if that failed."""
    return reading.status(Warehouse(warehouse))


def drop(name: str, warehouse: PathLike = DEFAULT_PATH) -> None:
    """Remove an analysis. Other analyses and users' own tables stay."""
    import duckdb

    from coassoc.flows.upgrade import upgraded_draft
    from coassoc.warehouse.publish import delete_analysis

    file = Warehouse(warehouse)
    is_published = {row["analysis"]: row["updated_at"] for row in reading.status(file)}
    reading.require_known(name, is_published)
    with file.locked():
        if is_published[name]:
            with upgraded_draft(file), duckdb.connect() as connection, file.writing(connection) as cursor:
                delete_analysis(cursor, name)
        file.outcomes.forget(name)


def report(output: PathLike | None = None, name: str | None = None, warehouse: PathLike = DEFAULT_PATH) -> Path:
    """Write an analysis's HTML report, by default to its name with .html, and return the path."""
    from coassoc.flows.upgrade import readable
    from coassoc.reporting.report import write_report

    with readable(Warehouse(warehouse)) as file:
        return write_report(file, name, None if output is None else Path(output))


def export(
    output: PathLike,
    format: str = "parquet",
    name: str | None = None,
    tables: Sequence[str] = (),
    period: str | None = None,
    warehouse: PathLike = DEFAULT_PATH,
) -> list[str]:
    """Write an analysis into a folder: its tables as parquet or csv, or one period as graphml or gexf."""
    from coassoc.warehouse import export as exporting

    with Warehouse(warehouse).connect() as connection:
        analysis = reading.choose_analysis(connection, name)["analysis"]
        return exporting.export(connection, analysis, format, Path(output), tables, period)


def what_if(
    name: str | None = None,
    scenario: str = "what-if",
    scale: Sequence[tuple[str, str, float]] = (),
    add: Sequence[tuple[str, str, float]] = (),
    remove: Sequence[tuple[str, str]] = (),
    close: Sequence[str] = (),
    warehouse: PathLike = DEFAULT_PATH,
    redirect: bool = False,
    **options: Any,
) -> pl.DataFrame:
    """Forecast with corridors changed, store the result in the scenario_ tables, and return scenario_forecasts.

    Corridors are (source, target), by id or name, with "any" for every node. `close` removes all
    edges into a node. `redirect` sends those turned away to their origin's other hosts.
    `options` are `workers` and `dask`.
    """
    from coassoc.flows import scenarios

    asked = scenarios.listed(scale, add, remove, close)
    return scenarios.run_scenario(Warehouse(warehouse), name, scenario, asked, redirect, options, Progress())[0]
