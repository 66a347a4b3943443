"""A table as it was found in a file, a download or memory, before its columns have a meaning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from unicodedata import normalize

import polars as pl

from coassoc.errors import InputError

MAX_ROWS = 100_000_000
LINE = "\0line"
OVERFLOW = "\0overflow"
# What a layout calls the weights that have no header of their own.
VALUE = "value"
MISSING = ("", "*", ":", "-", "–", "—", ".", "..", "...", "na", "n/a", "#n/a", "nan", "null", "none", "\\n")
TEXT_TYPES = (pl.String, pl.Categorical, pl.Enum)

type Row = Sequence[str]
# How many of a row's cells are headers that the reader knows, given the rows below it; 0 if it cannot be the header.
type HeaderScore = Callable[[Row, Sequence[Row]], int]


@dataclass(frozen=True)
class Table:
    """`frame` has a column per header, then LINE, and for text files OVERFLOW: a cell past the last header.

    A file without a header has the columns 1, 2, 3 and so on. `delimiter` is empty unless it is a text file.

    roles: the columns whose role the format or layout settles, unless --columns says otherwise.
    period: that of all rows, if the table is a snapshot.
    nodes: a graph's nodes and their attributes.
    skipped: the numbers of the lines that were left out, by why they were.
    notes: sentences for the summary, on how the table was found.
    """

    name: str
    checksum: str
    frame: pl.DataFrame
    has_header: bool = True
    delimiter: str = ""
    header_line: int | None = None
    is_undirected: bool = False
    roles: Mapping[str, str] = field(default_factory=dict)
    period: str | None = None
    nodes: Table | None = None
    skipped: Mapping[str, Sequence[int]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @property
    def headers(self) -> list[str]:
        return [name for name in self.frame.columns if name not in (LINE, OVERFLOW)]

    def skipping(self, lines: Sequence[int], why: str) -> Table:
        """The table with a record of lines that are not in it."""
        if not lines:
            return self
        return replace(self, skipped={**self.skipped, why: [*self.skipped.get(why, ()), *lines]})

    def without(self, is_skipped: pl.Series, why: str) -> Table:
        """The table less some rows, with a record of them."""
        is_skipped = is_skipped.fill_null(False)
        if not is_skipped.any():
            return self
        lines = self.frame[LINE].filter(is_skipped).unique().sort().to_list()
        return replace(self, frame=self.frame.filter(~is_skipped)).skipping(lines, why)

    def noting(self, sentence: str) -> Table:
        return replace(self, notes=(*self.notes, sentence))

    def error(self, column: str, value: object, problem: str) -> InputError:
        """An error that points at the first cell of `column` that holds `value`."""
        cells = self.frame[column]
        if value is None or isinstance(value, str):
            is_there = cells.cast(pl.String).eq_missing(value) | self.text(column).eq_missing(value)
        else:
            is_there = cells == value
        line = self.frame[LINE].filter(is_there)[0]
        where = f"{self.name}, {'line' if self.delimiter else 'row'} {line}"
        cell = "the empty cell" if value is None else repr(str(value)[:80])
        if column != OVERFLOW:
            cell += f" in column {column}"
        return InputError(f"{where}: {cell} {problem}")

    def refuse(self, column: str, is_wrong: pl.Series, problem: str) -> None:
        """Raise an error about the first cell of `column` that is wrong, if any is."""
        if len(wrong := is_wrong.arg_true()):
            raise self.error(column, self.frame[column][wrong[0]], problem)

    def refuse_empty(self) -> None:
        if self.frame.is_empty():
            raise InputError(f"{self.name} has a header but no rows.")

    def refuse_overflow(self) -> None:
        """A row with more cells than the header has had a value split in two, and its columns shifted."""
        if OVERFLOW in self.frame.columns:
            problem = f"is past the last column. Put values that contain {self.delimiter!r} in quotes."
            self.refuse(OVERFLOW, self.frame[OVERFLOW].is_not_null(), problem)

    def text(self, column: str) -> pl.Series:
        """A column of ids or names. Whole numbers lose the .0 that a missing value gives them in pandas."""
        values = self.frame[column]
        if values.dtype.is_nested() or values.dtype in (pl.Object, pl.Binary, pl.Duration):
            raise InputError(f"{self.name}: column {column} holds {values.dtype}. Make it text or numbers.")
        if values.dtype.is_float():
            return values.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
        text = values.cast(pl.String)
        # The first few rows spare most columns the search of all.
        were_floats = text.head(20).str.ends_with(".0").all() and text.str.contains(r"^\d+\.0$").all()
        return text.str.strip_suffix(".0") if were_floats else text


def make_table(
    name: str,
    checksum: str,
    cells: pl.DataFrame,
    headers: Sequence[str] | None,
    first_line: int = 1,
    delimiter: str = "",
    is_tidy: bool = False,
) -> Table:
    """Name the columns, number the rows, tidy text, and drop empty rows.

    With a `delimiter`, the last column of `cells` is the OVERFLOW. `is_tidy` says that no cell needs tidying.
    """
    check_rows(name, len(cells))
    width = cells.width - 1 if delimiter else cells.width
    names = _column_names(headers) if headers else [str(position) for position in range(1, width + 1)]
    cells = cells.rename(dict(zip(cells.columns, [*names, OVERFLOW], strict=False)))
    if not is_tidy:
        cells = cells.with_columns(_tidied(column) for column in cells if column.dtype in TEXT_TYPES)
    is_filled = pl.any_horizontal(pl.exclude(LINE).is_not_null())
    frame = cells.with_row_index(LINE, first_line).filter(is_filled)
    # A delimiter at the end of every line is not a column.
    while not headers and len(names) > 2 and frame[names[-1]].is_null().all():
        frame = frame.drop(names.pop())
    return Table(name, checksum, frame, headers is not None, delimiter)


def _column_names(headers: Sequence[str]) -> list[str]:
    """A blank header becomes `(column 7)`, and a repeated one `Year (column 7)`."""
    names: list[str] = []
    for position, header in enumerate(headers, start=1):
        # Polars reads * and ^...$ as patterns, not names.
        name = " ".join(normalize("NFC", header).split()).strip("^*") or f"(column {position})"
        names.append(f"{name} (column {position})" if name in names else name)
    return names


def _tidied(cells: pl.Series) -> pl.Series:
    """Trimmed, with plain spaces and composed accents (NFC), and null where blank."""
    text = cells.cast(pl.String).str.strip_chars()
    is_ascii = text.str.len_bytes().equals(text.str.len_chars())
    if not is_ascii:
        text = text.str.replace_all("\xa0", " ", literal=True).str.normalize("NFC")
    return text.replace("", None)


def unpivot(table: Table, labels: Mapping[str, str], variable: str, value: str, dropped: Sequence[str]) -> Table:
    """A row for each filled cell of the columns in `labels`: the cell in `value`, and its label in `variable`."""
    table.refuse_overflow()
    kept = [name for name in table.frame.columns if name not in (*dropped, OVERFLOW, variable, value)]
    check_rows(table.name, len(table.frame) * len(labels))
    is_text = any(table.frame[name].dtype == pl.String for name in labels)
    wide = table.frame.cast(dict.fromkeys(labels, pl.String if is_text else pl.Float64))
    long = wide.unpivot(list(labels), index=kept, variable_name=variable, value_name=value).drop_nulls(value)
    frame = long.with_columns(pl.col(variable).replace_strict(labels)).sort(LINE, maintain_order=True)
    has_values = table.frame[LINE].is_in(frame[LINE].implode())
    return replace(table.without(~has_values, "no values"), frame=frame)


def check_rows(name: str, count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"{name} has {count:,} rows; the limit is {MAX_ROWS:,}. Sum repeated pairs first.")


def is_plain(dtype: pl.DataType) -> bool:
    """Whether it is text, numbers or dates."""
    return dtype in (pl.String, pl.Date, pl.Datetime) or dtype.is_numeric()


def are_numbers(ids: pl.Series) -> bool:
    """A quick look: digits sort before letters, so no id starts with a letter if the last in order does not."""
    return str(ids.max()) < "A"


def recode(values: pl.Series, old: pl.Series, new: pl.Series) -> pl.Series:
    """Give every row the result that was worked out once for its distinct value."""
    if old.is_empty():
        return new.clear(len(values))
    return values.replace_strict(old, new, default=None, return_dtype=new.dtype)
