"""The stages from the input to clean edges. Each takes what earlier ones return, and fills the tables that it names."""

import json
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

import polars as pl

from coassoc import periods
from coassoc.detection.detector import Detector
from coassoc.detection.external import CDLIB, cdlib_call
from coassoc.errors import InputError
from coassoc.fingerprint import code_fingerprint, digest
from coassoc.flows.request import Request
from coassoc.flows.workspace import Workspace
from coassoc.sources import countries
from coassoc.sources import read as sources
from coassoc.sources.dataset import Dataset
from coassoc.warehouse import layout, reading, reload
from coassoc.warehouse.build import Build
from coassoc.warehouse.dbt import Model
from coassoc.warehouse.project import models_fingerprint
from coassoc.warehouse.schema import FORMAT_VERSION, STATE
from coassoc.warehouse.sql import literal, record, records

# Without these, nobody can tell what an analysis was loaded from.
RECORDS = ("analyses", "runs", "loads", "input_rows")


@dataclass(frozen=True)
class Compared:
    """How a request stands to the warehouse.

    fingerprint: a digest of the data, the options and the code.
    before: the analysis's row in `analyses` with its last run. Empty if it is new.
    """

    command: str
    fingerprint: str
    before: dict[str, Any]
    is_up_to_date: bool
    news: list[str]

    @property
    def run_id(self) -> int:
        return int(self.before.get("run_id", 0)) + 1


@dataclass(frozen=True)
class Merged:
    """`input_rows` and `loads` hold the new rows and the earlier ones that stay."""

    models: list[Model]
    news: list[str]


@dataclass(frozen=True)
class Cleaned:
    """`periods`, `nodes` and `edges` are built.

    future: the rows of `periods` to add if there is a forecast.
    partitions: the user's own, if any.
    """

    future: pl.DataFrame
    partitions: pl.DataFrame
    is_dated: bool
    models: list[Model]


def read(request: Request) -> Dataset:
    """Reading the input"""
    settings = request.settings
    if settings.algorithm_name.startswith(CDLIB):
        cdlib_call(Detector.of(settings.algorithm_name, settings), settings.seed)  # refuses a wrong name at once
    return read_input(request)


def read_input(request: Request) -> Dataset:
    settings = request.settings
    dataset = sources.read(request.sources, settings)
    key = sources.identity(request.sources, dataset, is_named=settings.name is not None)
    loads = dataset.loads.with_columns(sources_key=pl.lit(digest(key)))
    return replace(dataset, loads=loads, is_undirected=dataset.is_undirected or settings.undirected)


def compare(request: Request, dataset: Dataset, command: str, protocol: str) -> Compared:
    """Comparing with the last run"""
    settings, warehouse = request.settings, request.warehouse
    fingerprint = digest(
        code_fingerprint(),
        settings.parameters(),
        dataset.loads.rows(),
        models_fingerprint(settings.dbt_models),
        protocol,
        settings.function and uuid4(),
    )
    if (version := warehouse.format_version()) is None:
        return Compared(command, fingerprint, {}, False, [])
    with warehouse.connect() as connection:
        missing = layout.missing_tables(connection)
        if lost := [name for name in RECORDS if name in missing]:
            if not settings.replace:
                raise InputError(
                    f"The table {lost[0]} was dropped from {warehouse.name}, so earlier loads cannot be told. "
                    "Restore it, or give --replace to make this analysis anew from this input alone."
                )
            return Compared(command, fingerprint, {}, False, [])
        before = reading.analyses(connection).get(request.name, {})
        mine = f"analysis = {literal(request.name)}"
        scenarios = [] if "scenarios" in missing else records(connection, f"from scenarios where {mine} order by all")

    is_same = before.get("fingerprint") == fingerprint and before["command"] in ("run", command)
    if is_same and version == FORMAT_VERSION and not missing:
        return Compared(command, fingerprint, before, True, [])
    news = [
        f"The scenario {row['scenario']} ({row['description']}) is removed with the forecast that it was "
        "measured against. `coassoc what-if` makes it again."
        for row in scenarios
    ]
    if command == "load" and before.get("command") == "run":
        news.append("Communities and forecasts of the earlier run are removed. `coassoc run` makes them again.")
    return Compared(command, fingerprint, before, False, news)


def merge(space: Workspace, dataset: Dataset, compared: Compared) -> Merged:
    """Joining earlier loads (dbt)"""
    build, settings = space.build, space.settings
    facts = {key: getattr(dataset, key) for key in reload.KIND_OF_DATA} | {
        "is_directed": not dataset.is_undirected,
        "window_size": settings.window,
        "entropy_filter": settings.filter,
        "parameters": json.dumps(settings.parameters() | {"undirected": dataset.is_undirected}),
        **settings.model_dump(include={"horizon", "seed", "min_weight", "fill_gaps"}),
    }
    build.describe(facts)
    build.write(
        {"input_rows": dataset.rows, "loads": dataset.loads, "runs": pl.DataFrame({"run_id": [compared.run_id]})}
    )
    if not compared.before:
        return Merged([], list(dataset.notes))
    days = periods.bounds(settings.from_, settings.to, dataset.grain)
    asked = reload.Reload(compared.before, settings.name is not None, settings.replace, days)
    news = reload.fetch_earlier(build, space.request.warehouse, asked)
    models = space.dbt.invoke("run", "--select", "tag:reload")
    return Merged(models, [*dataset.notes, *news, *reload.keep_earlier(build, asked)])


def clean(space: Workspace, dataset: Dataset, merged: Merged) -> Cleaned:
    """Cleaning (dbt)"""
    build = space.build
    known = build.connection.sql(f"select distinct period, period_start from {STATE}.input_rows").pl()
    calendar = periods.calendar(known, dataset.grain, space.settings.horizon)
    build.write(
        {
            "periods": calendar.filter(~pl.col("is_forecast")),
            "input_warnings": dataset.warnings,
            "input_places": _places(build, dataset),
            "input_attributes": dataset.attributes,
            "excluded_locations": dataset.excluded_locations,
        }
    )
    models = space.dbt.invoke("run", "--select", "tag:clean")
    counts = "select count(*) as node_count, count(latitude) / nullif(count(*), 0) as located_share from nodes"
    build.describe(record(build.connection, counts))
    is_dated = dataset.grain != periods.UNDATED
    return Cleaned(calendar.filter("is_forecast"), dataset.partitions, is_dated, [*merged.models, *models])


def _places(build: Build, dataset: Dataset) -> pl.DataFrame:
    """What the input says about nodes, and for countries what it leaves open."""
    if not dataset.is_countries:
        return dataset.places
    ids = build.connection.sql(f"select distinct unnest([source, target]) from {STATE}.input_rows").pl().to_series()
    return countries.describe(ids.drop_nulls()).update(dataset.places, on="node")
