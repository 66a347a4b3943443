"""Where the table lies among the first rows of a text file or a worksheet: its header and its first row."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from statistics import mode
from typing import NamedTuple

from coassoc.errors import InputError
from coassoc.sources.table import HeaderScore, Row, Table

HEAD_LINES = 300
# How far below a likely header a likelier one is sought.
RIVAL_LINES = 20
YEAR = re.compile(r"(19|20)\d\d")


class Header(NamedTuple):
    """`at` is the header's position among the rows, and `end` that of the first row after it.

    `points` is its HeaderScore. A file without a header has none of those, and no `cells`.
    """

    points: int
    at: int
    end: int
    cells: Row | None


class UnknownHeaderError(InputError):
    """The header lacks what the reader needs. The reader adds the way out."""

    def __init__(self, name: str, headers: Sequence[str]) -> None:
        super().__init__(f"{name} has the columns {', '.join(filter(None, headers))[:400]}.")


def find_header(rows: Sequence[Row], score: HeaderScore, is_strict: bool = False) -> Header:
    """The likeliest header, with no points if there is none. A title that has its words does not fit the rows below.

    `is_strict` asks for exactly as many cells as those rows have.
    """
    best = Header(0, 0, 0, None)
    for at, row in enumerate(rows):
        if best.points and at > best.at + RIVAL_LINES:
            break
        points = score(row, rows[at + 1 :]) if len(row) > 1 else 0
        if points > best.points and _fits_below(row, rows[at + 1 : at + 4], is_strict):
            best = Header(points, at, at + 1, row)
    return _with_second_row(best, rows)


def settle(name: str, header: Header, rows: Sequence[Row]) -> Header:
    """The header that was found, if no data lies above it; or else where the data of a file without one starts."""
    if not header.points:
        start = _first_row(name, rows)
        return Header(0, start, start, None)
    above = rows[header.at - 1] if header.at else []
    first_data = next(filter(any, rows[header.end :]), [])
    if not _is_comment(above) and not _has_hashtag(above) and _shape(above) == _shape(first_data):
        raise InputError(
            f"{name}, line {header.at + 1}: {', '.join(header.cells or ())[:80]} looks like a header, but the line "
            "above it looks like data. Put a header on the first line, or leave a blank line below a title."
        )
    return header


def placed(table: Table, header: Header, rows: Sequence[Row]) -> Table:
    """The table with a record of its header's line, and of the lines above it."""
    above = [at + 1 for at, row in enumerate(rows[: header.at]) if any(row)]
    table = replace(table, header_line=header.at + 1 if header.cells else None)
    return table.skipping(above, "titles or comments above the data")


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of cells. A tie goes to the rows further down, which are likelier to be data."""
    widths = [len(row) for row in _unmarked(rows)]
    return mode(reversed(widths)) if widths else 0


def starts_like_number(cell: str) -> bool:
    return bool(re.match(r"[-+.]?\d", cell))


def _fits_below(row: Row, below: Sequence[Row], is_strict: bool) -> bool:
    """Any row can head several columns, but one that is marked like a comment must have just as many cells."""
    width = usual_width(below) or len(row)
    if is_strict or row[0].startswith(("#", "%")):
        return width == len(row)
    return width > 1


def _unmarked(rows: Sequence[Row]) -> list[Row]:
    """The rows that are surely not comments; failing those, the ones that start with a hashtag."""
    rows = [row for row in rows if not _is_comment(row)]
    return [row for row in rows if not _has_hashtag(row)] or rows


def _is_comment(row: Row) -> bool:
    return not any(row) or bool(re.match(r"%|#(\W|$)", row[0]))


def _has_hashtag(row: Row) -> bool:
    return row[0].startswith("#")


def _shape(row: Row) -> list[bool]:
    """Which of a row's filled cells are numbers."""
    return [starts_like_number(cell) for cell in row if cell]


def _with_second_row(header: Header, rows: Sequence[Row]) -> Header:
    """In a workbook, a title such as Origin may span columns that are named in the row below it."""
    if not header.cells or header.end == len(rows):
        return header
    pairs = list(zip_longest(header.cells, rows[header.end], fillvalue=""))
    under_first_title = next(lower for upper, lower in pairs if upper)
    under_blanks = [lower for upper, lower in pairs if not upper and lower]
    if under_first_title or len(under_blanks) < 2:
        return header
    return header._replace(end=header.end + 1, cells=[lower or upper for upper, lower in pairs])


def _first_row(name: str, rows: Sequence[Row]) -> int:
    """Where a file with no known header starts, provided that it has no header at all."""
    start = next((at for at in range(len(rows)) if not _is_remark(rows[at], rows[at + 1 :])), None)
    if start is None:
        raise InputError(f"{name} has no rows.")
    width = usual_width(rows[start:])
    first, *rest = (row for row in rows[start:] if len(row) == width and not _is_comment(row))
    if width < 2 or first is not rows[start] or not _is_data_like(first, rest, is_after_comments=start > 0):
        raise UnknownHeaderError(name, first)
    return start


def _is_remark(row: Row, below: Sequence[Row]) -> bool:
    """A line that starts with a hashtag is data if it has the form of the lines below, and numbers or their ids."""
    if _is_comment(row):
        return True
    if not _has_hashtag(row) or not (data := _unmarked(below)):
        return False
    is_data = _shape(row) == _shape(data[0]) and (any(_shape(row)) or _recurs(row, data))
    return not is_data


def _is_data_like(first: Row, rest: Sequence[Row], is_after_comments: bool) -> bool:
    """Whether the first row is data like the rest, rather than a header with unknown words."""
    numeric = [at for at in range(len(first)) if all(starts_like_number(row[at]) for row in rest or [first])]
    if not numeric:
        return _recurs(first, rest) or is_after_comments
    # Years above columns of other numbers are the headers of those columns.
    has_years = all(YEAR.fullmatch(first[at]) for at in numeric)
    has_years_below = any(YEAR.fullmatch(row[at]) for row in rest for at in numeric)
    if rest and has_years and not has_years_below and not _recurs(first, rest):
        return False
    return sum(starts_like_number(first[at]) for at in numeric) > len(numeric) / 2


def _recurs(row: Row, others: Sequence[Row]) -> bool:
    """Whether any of a row's cells comes again, as ids do and headers do not."""
    return any(cell in other for other in others for cell in row if cell)
