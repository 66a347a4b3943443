"""Which rows of a table are data, and which of those --where keeps."""

from collections.abc import Sequence
from dataclasses import replace
from unicodedata import normalize

import polars as pl

from coassoc.errors import InputError
from coassoc.sources.columns import NUMBER, Columns, find_column
from coassoc.sources.log import Log, counted, some
from coassoc.sources.table import LINE, Table

FOOTER_ROWS = 500
# UNdata's footnotes are a second table, under this header.
FOOTNOTE_HEADERS = ("footnoteSeqID", "fnSeqID")
NOTES = "notes or totals below the data"


class NoMatchError(InputError):
    """--where keeps no row of a table. That is an error only if it keeps none of any table."""


def without_repeated_headers(table: Table) -> Table:
    """Files that were joined end to end have their header again at each joint."""
    texts = [name for name in table.headers if table.frame[name].dtype == pl.String][:3]
    if not table.has_header or len(texts) < 2:
        return table
    repeats = table.frame.select(pl.sum_horizontal(pl.col(name) == name for name in texts)).to_series()
    return table.without(repeats >= 2, "repeated headers")


def data_rows(table: Table, columns: Columns) -> Table:
    """The table without HXL hashtags, comments, and the notes or totals below the data."""
    first = table.frame[table.headers[0]]
    # Any such row would have made its columns text.
    if all(table.frame[ends[0].header].dtype == pl.String for ends in (columns.sources, columns.targets)):
        if first.dtype == pl.String:
            table = table.without(first.is_in(FOOTNOTE_HEADERS).fill_null(False).cum_max(), NOTES)
            table = _without_hashtags(table, columns)
        tail = replace(table, frame=table.frame.tail(FOOTER_ROWS))
        if len(tail.frame) and len(data := tail.frame.filter(_is_data(tail, columns))):
            table = table.without(table.frame[LINE] > data[LINE].max(), NOTES)
    return table


def report_skipped(table: Table, log: Log) -> None:
    """Tell how the table was found, and which of its lines are left out."""
    for sentence in table.notes:
        log.note(sentence)
    for why, lines in table.skipped.items():
        log.detail(f"Skipped as {why}: {'line' if len(lines) == 1 else 'lines'} {some(_runs(lines), 20)}")
    if table.skipped:
        log.summarise("Lines that hold no data, such as titles and notes, are skipped. `coassoc inspect` lists them.")


def where(table: Table, conditions: Sequence[str], log: Log) -> tuple[Table, set[str]]:
    """The rows that --where keeps, and the columns that it names. Values for one column are alternatives."""
    wanted: dict[str, list[str]] = {}
    for condition in conditions:
        name, equals, value = normalize("NFC", condition).partition("=")
        if not equals or not name.strip():
            raise InputError(f"--where cannot be {condition!r}: write it as COLUMN=VALUE.")
        wanted.setdefault(find_column(table, name.strip()), []).append(value.strip())
    frame = table.frame
    for column, values in wanted.items():
        text = replace(table, frame=frame).text(column).fill_null("")
        have = text.unique(maintain_order=True)
        # Case is ignored only where no value is spelt exactly as asked.
        found = [_spellings(have, value) for value in values]
        if not any(found):
            raise NoMatchError(f"No row of {table.name} has {column}={values[0]}. It has {some(have, 20)}.")
        for value in (value for value, spellings in zip(values, found, strict=True) if not spellings):
            log.note(f"No row of {table.name} has {column}={value}.")
        frame = frame.filter(text.is_in([spelling for spellings in found for spelling in spellings]))
    if wanted:
        log.note(f"--where keeps {len(frame):,} of the {counted(len(table.frame), 'row')} of {table.name}.")
    return replace(table, frame=frame), set(wanted)


def _spellings(have: pl.Series, value: str) -> list[str]:
    return [value] if value in have else have.filter(have.str.to_lowercase() == value.lower()).to_list()


def _without_hashtags(table: Table, columns: Columns) -> Table:
    """A node can be a hashtag too, but not one with HXL's attributes, nor in a row whose year or count is one."""
    first = table.frame[table.headers[0]]
    if not first.str.starts_with("#").any():
        return table
    source, target = (table.text(ends[0].header) for ends in (columns.sources, columns.targets))
    is_tags = source.str.contains(r"^#\w+ ?\+") & target.str.contains(r"^#\w+ ?\+")
    for name in filter(None, (columns.period, columns.weight)):
        is_tags = is_tags | table.text(name).str.contains(r"^#[a-z]\w*( ?\+.*)?$")
    table = table.without(is_tags, "HXL hashtags")
    is_comment = table.frame[first.name].str.starts_with("#") & table.frame[target.name].is_null()
    return table.without(is_comment, "comments")


def _is_data(table: Table, columns: Columns) -> pl.Series:
    """A note has words, or nothing, where a period belongs, and lacks an end or a number too."""
    source, target = (table.text(ends[0].header) for ends in (columns.sources, columns.targets))
    is_pair = source.is_not_null() & target.is_not_null()
    if not columns.period:
        is_note = source.fill_null(target).str.contains(r"(?i)\s|^(total|sum)$").fill_null(True)
        return is_pair | ~is_note
    is_dated = table.text(columns.period).str.contains(r"^(\pL{1,9}[- ]?)?\d").fill_null(False)
    counts = [name for names in columns.measures.values() for name in names] or filter(None, [columns.weight])
    has_numbers = [table.text(name).str.contains(f"^{NUMBER}$").fill_null(False) for name in counts]
    has_number = pl.select(pl.any_horizontal(has_numbers or [True])).to_series()
    return (is_dated & (has_number | source.is_not_null() | target.is_not_null())) | (is_pair & has_number)


def _runs(lines: Sequence[int]) -> list[str]:
    """1, 2, 3 and 7 as 1-3 and 7."""
    runs: list[list[int]] = []
    for line in sorted(lines):
        if runs and line - runs[-1][1] <= 1:
            runs[-1][1] = line
        else:
            runs.append([line, line])
    return [str(first) if first == last else f"{first}-{last}" for first, last in runs]
