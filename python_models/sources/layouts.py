"""Tables that do not hold one edge per row, and how each becomes one that does.

A layout is a function in LAYOUTS. It returns the table reshaped, or None if the table does not have that layout.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from coassoc.settings import Settings
from coassoc.sources import headers as known
from coassoc.sources.across import periods_across
from coassoc.sources.columns import has_ends
from coassoc.sources.headers import find_ends, first_matching, key, matching
from coassoc.sources.matrix import find_axes, matrix
from coassoc.sources.table import LINE, Row, Table

EUROSTAT_FLAGS = r"\s*[@a-zA-Z|]+$"
GEPHI_HEADERS = "timeset|timestamps?|(time)?interval"
# One time in a cell, between its brackets and commas; and a whole cell of pairs, such as <[2017, 2019); [2020, 2021]>.
GEPHI_TIME = r"[^<>\[\](),;\s][^<>\[\](),;]*"
GEPHI_PAIRS = r"^<([\[(][^,;]+,[^,;]+[\])];? ?)+>$"


def reshape(table: Table, settings: Settings) -> Table:
    """The table with one edge per row."""
    if table.has_header:
        for layout in LAYOUTS:
            table = layout(table, settings) or table
    return table


def header_score(cells: Row, below: Sequence[Row], chosen: Mapping[str, str]) -> int:
    """How many cells are known headers, provided that the row can be the header of some layout."""
    if dimensions := _bulk_dimensions(cells):
        return len(dimensions)
    if not has_ends(cells, chosen):
        return 1 if _heads_matrix(cells, below) else 0
    named = {key(name) for name in chosen.values()}.intersection(map(key, cells))
    ends = find_ends(cells)
    periods_and_weights = matching(cells, "|".join(known.PERIODS + known.WEIGHTS))
    return len(named) + len(ends["source"]) + len(ends["target"]) + len(periods_and_weights)


def _heads_matrix(cells: Row, below: Sequence[Row]) -> bool:
    # A row of a matrix repeats its numbers. Its header repeats few names, if any.
    is_varied = len(set(cells)) > sum(map(bool, cells)) / 2
    return is_varied and find_axes(cells, below) is not None


def eurostat_bulk(table: Table, settings: Settings) -> Table | None:
    """Eurostat's TSV packs its dimensions into the first column, and puts flags after its values: `120 p`."""
    if not (dimensions := _bulk_dimensions(table.headers)):
        return None
    table.refuse_overflow()
    packed, *across = table.headers
    unpacked = pl.col(packed).str.split_exact(",", len(dimensions) - 1).struct.rename_fields(dimensions)
    without_flags = pl.col(across).str.replace(EUROSTAT_FLAGS, "")
    frame = table.frame.with_columns(unpacked.struct.unnest(), without_flags)
    table = replace(table, frame=frame.select(LINE, *dimensions, *across))
    return table.noting(f"{table.name} is read as Eurostat's bulk TSV, without the flags after its values.")


def _bulk_dimensions(headers: Row) -> list[str]:
    """The dimensions in a first header such as `freq,citizen,geo\\TIME_PERIOD`."""
    found = re.fullmatch(r"(\w+(?:,\w+)+)\\\w+", headers[0]) if headers else None
    return list(dict.fromkeys(found[1].split(","))) if found else []


def gephi_times(table: Table, settings: Settings) -> Table | None:
    """Gephi lists an edge's times in one cell: <[2017.0, 2019.0]>. It writes an interval the same way."""
    named = [name for name in matching(table.headers, GEPHI_HEADERS) if table.frame[name].dtype == pl.String]
    column = next((name for name in named if table.frame[name].str.starts_with("<[").any()), None)
    if not column:
        return None
    if "period" in settings.columns and key(settings.columns["period"]) != key(column):
        return None
    cells = table.frame[column]
    times = cells.str.extract_all(GEPHI_TIME).list.unique(maintain_order=True)
    if cells.str.contains(GEPHI_PAIRS).all():
        table.refuse(column, times.list.len() > 1, "is an interval. Export timestamps, or give --columns period=none.")
    frame = table.frame.with_columns(times).explode(column)
    return replace(table, frame=frame, roles={**table.roles, "period": column})


def gephi_types(table: Table, settings: Settings) -> Table | None:
    """Gephi says in `Type` whether an edge has a direction."""
    ends, column = matching(table.headers, "source|target"), first_matching(table.headers, "type")
    if len(ends) != 2 or not column or table.frame[column].dtype != pl.String:
        return None
    is_undirected = table.frame[column].str.to_lowercase() == "undirected"
    if not is_undirected.any():
        return None
    if is_undirected.all():
        return replace(table, is_undirected=True)
    reversed_edges = table.frame.filter(is_undirected).rename({ends[0]: ends[1], ends[1]: ends[0]})
    table = replace(table, frame=pl.concat([table.frame, reversed_edges], how="diagonal_relaxed"))
    return table.noting(f"{table.name} has directed and undirected edges. The undirected ones count both ways.")


# In the order in which they are tried. One may build on another: Eurostat's TSV also has its periods across.
LAYOUTS = (eurostat_bulk, gephi_times, gephi_types, periods_across, matrix)
