"""The user's own communities, from a file of period, node and community."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from coassoc import periods
from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources import countries
from coassoc.sources.dataset import PARTITIONS, Dataset
from coassoc.sources.files import Reader
from coassoc.sources.grid import UnknownHeaderError
from coassoc.sources.headers import by_role
from coassoc.sources.locations import require_known_nodes
from coassoc.sources.log import Log, counted
from coassoc.sources.rows import report_skipped, without_repeated_headers
from coassoc.sources.table import Row, Table

# Patterns of header keys, in order of preference.
COLUMNS = {
    "period": ("period", "year", "quarter", "month", "week", "day", "date", "time"),
    "node": ("node", "nodeid", "id", "iso3?", "country"),
    "community": ("community", "cluster", "group", "module", "partition", "modularityclass"),
}


def add_partitions(dataset: Dataset, settings: Settings, log: Log) -> Dataset:
    """The data set with the partitions in --partitions. A file without periods holds for all of them."""
    if not settings.partitions:
        return dataset
    try:
        table = Reader(_header_score, settings.encoding, log).only_table("--partitions", settings.partitions)
        if not _header_score(table.headers, []):
            raise UnknownHeaderError(table.name, table.headers)
    except UnknownHeaderError as error:
        raise InputError(f"{error} --partitions needs the columns period, node and community.") from None
    log.heading(f"Communities in {table.name}")
    table = _data_rows(table)
    report_skipped(table, log)
    rows = _rows(table, dataset)
    if len(repeated := rows.filter(pl.len().over("period", "node") > 1)):
        period, node, _ = repeated.row(0)
        when = f" in {period}" if period else ""
        raise InputError(f"{table.name} puts {node} in several communities{when}. Keep one.")
    require_known_nodes(dataset, table.name, rows["node"])
    when = counted(rows["period"].n_unique(), "period") if rows["period"].count() else "every period"
    log.detail(f"{counted(rows['node'].n_unique(), 'node')} in {when}")
    return replace(dataset.with_load("partitions", table.name, table.checksum, len(table.frame)), partitions=rows)


def _header_score(cells: Row, below: Sequence[Row]) -> int:
    found = by_role(cells, COLUMNS)
    return len(found) if {"node", "community"} <= found.keys() else 0


def _data_rows(table: Table) -> Table:
    table = without_repeated_headers(table)
    is_blank = table.frame.select(pl.any_horizontal(pl.col(by_role(table.headers, COLUMNS).values()).is_null()))
    table = table.without(is_blank.to_series(), "rows with a blank period, node or community")
    table.refuse_overflow()
    table.refuse_empty()
    return table


def _rows(table: Table, dataset: Dataset) -> pl.DataFrame:
    """With periods and countries spelt as the edges spell them."""
    given = pl.DataFrame(
        {role: table.text(name) for role, name in by_role(table.headers, COLUMNS).items()}
    ).drop_nulls()
    rows = pl.concat([PARTITIONS.to_frame(), given], how="diagonal")
    labels = {text: _label(text, dataset.grain) for text in rows["period"].drop_nulls().unique()}
    nodes = countries.resolve(rows["node"].unique().to_list()) if dataset.is_countries else {}
    spelt = rows.with_columns(pl.col("period").replace(labels), pl.col("node").replace(nodes))
    return spelt.unique().sort(pl.all())


def _label(text: str, grain: str) -> str:
    """A date stands for the period that it falls in."""
    found = periods.parse_label(text)
    if not found or grain == periods.SPAN:
        return text
    start, own = found
    is_date = own == "day" and grain in ("year", "quarter", "month", "week")
    return periods.name_of(start, grain if is_date else own)
