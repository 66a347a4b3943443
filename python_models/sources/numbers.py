"""Numbers as people and spreadsheets write them: 1e+05, 1,234.5, 1.234,5 and 1 234."""

from collections.abc import Sequence

import polars as pl

from coassoc.sources.table import MISSING, Table, recode

# The whole of a number that has this decimal mark, and perhaps the other mark between thousands.
FORMS = {
    "point": r"^[-+]?([1-9]\d{0,2}(,\d{2,3})*,\d{3}|\d*)(\.\d*)?([eE][-+]?\d+)?$",
    "comma": r"^[-+]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d*)?([eE][-+]?\d+)?$",
}
SPACED = r"^[-+]?\d{1,3}([\s'’]\d{3})+([.,]\d*)?$"


def read_numbers(table: Table, columns: Sequence[str], decimal: str | None, is_whole: bool = False) -> list[pl.Series]:
    """The columns as floats, null where missing. `is_whole` says that they count people, so 1.234 is 1234."""
    texts = {name: table.text(name) for name in columns if not _is_typed(table.frame[name])}
    # Most files hold nothing but digits, and those need no further look.
    texts = {name: text for name, text in texts.items() if not _is_plain(table, text, decimal)}
    cells = {name: _tidy(text.drop_nulls().unique(maintain_order=True)) for name, text in texts.items()}
    mark = decimal or _decimal_mark(table, cells, is_whole)
    numbers = []
    for name in columns:
        if name in cells:
            values = recode(texts[name], cells[name]["cell"], _parse(table, name, cells[name], mark))
        else:
            values = table.frame[name].cast(pl.Float64).fill_nan(None)
        table.refuse(name, values.is_infinite(), "is not a finite number. Correct it.")
        numbers.append(values.alias(name))
    return numbers


def _is_typed(values: pl.Series) -> bool:
    return values.dtype.is_numeric() or values.dtype in (pl.Boolean, pl.Null)


def _is_plain(table: Table, text: pl.Series, decimal: str | None) -> bool:
    kind = pl.Float64 if decimal == "point" or (not decimal and _implies_point(table)) else pl.Int64
    return text.cast(kind, strict=False).null_count() == text.null_count()


def _implies_point(table: Table) -> bool:
    """Spreadsheets that write decimal commas separate their cells with semicolons or tabs."""
    return table.delimiter not in (";", "\t")


def _tidy(cells: pl.Series) -> pl.DataFrame:
    """Each distinct cell that is not missing, its `text` without spacing, and the forms it fits."""
    cell = pl.col("cell").str.replace("−", "-")
    text = pl.when(cell.str.contains(SPACED)).then(cell.str.replace_all(r"[\s'’]", "")).otherwise(cell)
    return (
        cells.to_frame("cell")
        .filter(~cell.str.to_lowercase().is_in(MISSING))
        .with_columns(text=text)
        .with_columns(**{mark: pl.col("text").str.contains(form) for mark, form in FORMS.items()})
    )


def _decimal_mark(table: Table, cells: dict[str, pl.DataFrame], is_whole: bool) -> str:
    if not cells:
        return "point"
    pooled = pl.concat(frame.with_columns(column=pl.lit(name)) for name, frame in cells.items())
    point, comma = pl.col("point"), pl.col("comma")
    votes = pooled.select(point=(point & ~comma).sum(), comma=(comma & ~point).sum()).row(0, named=True)
    if any(votes.values()):
        return max(votes, key=votes.__getitem__)
    doubtful = pooled.filter(point, comma, pl.col("text").str.contains("[.,]"))
    commas = doubtful["text"].str.contains(",")
    if doubtful.is_empty() or (_implies_point(table) and not commas.any()):
        return "point"
    if is_whole and commas.n_unique() == 1:
        return "point" if commas[0] else "comma"
    raise table.error(
        doubtful["column"][0],
        doubtful["cell"][0],
        "could have a decimal mark or a thousands separator. Say which mark is the decimal one: "
        "--decimal point or --decimal comma.",
    )


def _parse(table: Table, column: str, cells: pl.DataFrame, mark: str) -> pl.Series:
    digits = cells["text"].str.replace_all("," if mark == "point" else ".", "", literal=True)
    values = digits.str.replace(",", ".").cast(pl.Float64, strict=False)
    bad = cells.filter(values.is_null() | ~cells[mark])
    if len(bad):
        is_other_form = bad["point"][0] != bad["comma"][0]
        problem = f"is not a number with a decimal {mark}" if is_other_form else "is not a number"
        raise table.error(column, bad["cell"][0], f"{problem}. Correct it, or leave the cell empty.")
    return values
