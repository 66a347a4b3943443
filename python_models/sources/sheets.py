"""The table in a workbook."""

import re
from collections.abc import Mapping, Sequence

import polars as pl

from coassoc.errors import InputError
from coassoc.sources import grid
from coassoc.sources.log import some
from coassoc.sources.table import HeaderScore, Row, Table, make_table

MAX_CELLS = 100_000_000


def read_sheet(name: str, checksum: str, data: bytes, score: HeaderScore) -> Table:
    """The one worksheet that has a known header, or else the longest."""
    sheets = _load(name, data)
    heads = {title: sheet.head(grid.HEAD_LINES).fill_null("").rows() for title, sheet in sheets.items()}
    found = {title: grid.find_header(rows, score) for title, rows in heads.items()}
    # A matrix has one point. Beside a list of edges, it is a pivot table of that list.
    fewest_points = 2 if any(header.points > 1 for header in found.values()) else 1
    titles = _preferred({title: heads[title] for title in sheets if found[title].points >= fewest_points})
    if len(titles) > 1:
        raise InputError(f"{name} has data in sheets {', '.join(titles)}. Name one DATA, or save each as a file.")
    title = titles[0] if titles else max(sheets, key=lambda title: len(sheets[title]))
    header = grid.settle(name, found[title], heads[title])
    table = make_table(name, checksum, sheets[title][header.end :], header.cells, header.end + 1)
    if others := [other for other, sheet in sheets.items() if other != title and len(sheet)]:
        table = table.noting(f"Of {name}, the sheet {title} is read, and not {some(others, 20)}.")
    return grid.placed(table, header, heads[title])


def check_size(name: str, xml: bytes) -> None:
    """A worksheet is loaded as a full rectangle, so one far-off cell can take all memory."""
    if corner := re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', xml[:4096]):
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(corner[1])))
        if columns * int(corner[2]) > MAX_CELLS:
            raise InputError(
                f"{name} has a sheet that reaches cell {(corner[1] + corner[2]).decode()}; the limit is "
                f"{MAX_CELLS:,} cells. Delete stray cells, or save it as CSV UTF-8."
            )


def _load(name: str, data: bytes) -> dict[str, pl.DataFrame]:
    import fastexcel

    try:
        book = fastexcel.read_excel(data)
        return {
            title: book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for title in book.sheet_names
        }
    except fastexcel.FastExcelError as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{name} cannot be read as a workbook ({cause}). Save it as CSV UTF-8.") from None


def _preferred(heads: Mapping[str, Sequence[Row]]) -> list[str]:
    """UNHCR calls its sheet DATA. UN DESA has its totals in Table 1, and men and women in the next two."""
    main = [
        title
        for title, rows in heads.items()
        if title.upper() == "DATA" or (title == "Table 1" and "United Nations" in str(rows[:20]))
    ]
    return main or list(heads)
