"""The layout with a row for each node at one end, and a column for each node at the other."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources import countries
from coassoc.sources import headers as known
from coassoc.sources.columns import NUMBER, has_ends
from coassoc.sources.headers import End, end_of, matching
from coassoc.sources.table import LINE, MISSING, VALUE, Row, Table, is_plain, unpivot

NOT_NODES = "|".join((*known.PERIODS, known.ROW_NUMBER, known.REMARKS, ".*code|sex|age"))
SAMPLE_ROWS = 300


class Axes(NamedTuple):
    """The positions of a matrix's column of labels, and of its columns of values."""

    labels: int
    across: list[int]


def matrix(table: Table, settings: Settings) -> Table | None:
    """The corner says which end the rows are. If it does not, they are the sources."""
    if not all(map(is_plain, table.frame.dtypes)) or has_ends(table.headers, settings.columns):
        return None
    headers = [re.sub(r"^\(column \d+\)$", "", header) for header in table.headers]
    head = table.frame.head(SAMPLE_ROWS).select(table.headers).cast(pl.String).fill_null("")
    if not (axes := find_axes(headers, head.rows())):
        return None
    labels, across = table.headers[axes.labels], [table.headers[at] for at in axes.across]
    if unclear := [name for name in across if re.search(r"\(column \d+\)$", name) and table.frame[name].count()]:
        raise InputError(f"{table.name} is a matrix, but {unclear[0]} has no name of its own. Name or delete it.")
    end = next(iter(_corner_ends(labels)), None)
    role, other = ("target", "source") if end and end.role == "target" else ("source", "target")
    table = _without_notes(table, labels, across)
    row_header = labels if end_of(labels) else "row"
    table = replace(table, frame=table.frame.rename({labels: row_header}))
    table = unpivot(table, dict(zip(across, across, strict=True)), "column", VALUE, across)
    table = replace(table, roles={role: row_header, other: "column", "weight": VALUE})
    if "source" in settings.columns:
        return table
    note = f"{table.name} is read as a matrix, with its rows as {role}s and its columns as {other}s."
    return table.noting(note if end else f"{note} For the reverse, give --columns source=column,target=row.")


def find_axes(headers: Row, rows: Sequence[Row]) -> Axes | None:
    """None unless these rows are a matrix."""
    if len(headers) < 3 or (headers[0] and _is_value(headers[0])):
        return None
    # A node may be called Day or Host, as a column of another kind is. Then it has a row too.
    others = {*matching(headers, NOT_NODES), *filter(end_of, headers)} - {row[0] for row in rows if row}
    is_node = [header not in others for header in headers]
    numeric = [at for at in range(1, len(headers)) if is_node[at] and _holds_values(rows[:5], at)]
    numeric = [at for at in numeric if headers[at] or not _is_empty(rows, at)]
    if len(numeric) < 2:
        return None
    # The labels are left of the values: in the first column that names an end, or else in the nearest.
    leading = range(numeric[0])
    named = [at for at in leading if _corner_ends(headers[at])]
    corner = named[0] if named else max((at for at in leading if is_node[at]), default=0)
    # A column with a stray word among its values is one of them, so that the word is reported.
    across = [at for at in range(numeric[0], numeric[-1] + 1) if is_node[at]]
    names = {headers[at] for at in across} - {""}
    labels = {row[corner] for row in rows if len(row) > corner + 2} - {""}
    return Axes(corner, across) if _are_nodes(headers[corner], names, labels) else None


def _are_nodes(corner: str, names: set[str], labels: set[str]) -> bool:
    """Whether the columns' names and the rows' labels are nodes: the corner says so, or they are of one kind."""
    ends = _corner_ends(corner)
    if len(ends) == 2:
        return True
    if any(map(_is_value, names)):
        # Numbers recur by chance, so it takes a square, and a corner that is blank or names an end.
        return bool(ends or not corner) and len(labels - names) < min(3, len(labels) / 2)
    if 2 * len(names & labels) > min(len(names), len(labels)):
        return True
    if not countries.are_countries(names, is_expected=False):
        return False
    return bool(ends) or countries.are_countries(labels, is_expected=True)


def _corner_ends(corner: str) -> list[End]:
    """The end that a matrix's rows hold, and that of its columns too if the corner reads like `from/to`."""
    if end := end_of(corner):
        return [end]
    ends = [end for end in map(end_of, re.split(r"[\\/]", corner)) if end]
    return ends if len(ends) == 2 else []


def _is_value(cell: str) -> bool:
    return cell.lower() in MISSING or bool(re.fullmatch(NUMBER, re.sub(r"[\s'’]", "", cell)))


def _holds_values(rows: Sequence[Row], at: int) -> bool:
    cells = [row[at] for row in rows if len(row) > at]
    return 2 * sum(map(_is_value, cells)) > len(cells)


def _is_empty(rows: Sequence[Row], at: int) -> bool:
    return not any(row[at] for row in rows if len(row) > at)


def _without_notes(table: Table, labels: str, across: Sequence[str]) -> Table:
    """A note with a comma in it spills into the first columns of values, but it does not reach the last."""
    rows = table.frame.select(LINE, pl.col(labels).cast(pl.String), across[-1])
    notes = []
    for line, label, last_value in rows.reverse().iter_rows():
        is_note = last_value is None and (not label or ":" in label)
        if not is_note:
            break
        notes.append(line)
    return table.without(table.frame[LINE].is_in(notes), "notes below the data")
