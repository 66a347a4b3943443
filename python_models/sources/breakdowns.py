"""Columns that split a pair's weight over several rows, such as sex, age or kind of trade.

Such rows are summed, unless that would count someone twice or add up different things.
"""

import re

import polars as pl

from coassoc.errors import InputError
from coassoc.sources import headers as known
from coassoc.sources.edges import Part
from coassoc.sources.headers import first_matching, matching
from coassoc.sources.log import Log, counted, some
from coassoc.sources.table import Table
from coassoc.sources.totals import sum_of_the_rest

PART_OF_TOTAL = "part of a total"
# In order of preference: beside Total, "Total positive decisions" is a part. A code may precede, as in "T:Total".
TOTALS = (r"(\w+: ?)?((grand )?total|tot|_t|all|both( sexes| genders)?)", r"(\w+: ?)?(total|all|both)\W.*|.*\Wtotal")
SEX = "sex|gender|gen"
OPPOSITES = (("import", "export"), ("inflow", "outflow"), ("immigra", "emigra"), ("arrival", "departure"))
# UNHCR's stages of an asylum claim that come after the first. The mixed NA, NR and FA, and the early years' V,
# include new claims, and stay.
LATER_STAGES = {
    **dict.fromkeys(("a", "ra", "j", "appeal", "judicial"), "appeal"),
    **dict.fromkeys(("r", "repeat"), "repeat claim"),
}
MAX_KINDS = 100


def exclude_double_counts(part: Part, rows: pl.DataFrame, log: Log) -> pl.DataFrame:
    """The part's rows, with a `reason` on those whose weight another row already holds."""
    # Where rows are counted, each is an event of its own, and none is a total.
    if not part.measures.chosen:
        return rows
    if part.quantity == "applications":
        rows = _exclude_later_claims(part, rows, log)
    if not (columns := _splitting_columns(part)):
        return rows
    unpicked = [name for name in columns if name not in part.picked]
    for column in unpicked:
        _refuse_opposites(part.table, column)

    keyed = rows.with_row_index("row").with_columns(pair=pl.struct("observed_at", "source", "target").hash())
    counting = keyed.filter(pl.col("reason").is_null(), pl.col("weight").is_not_null())
    repeated = counting.filter(pl.col("pair").is_duplicated()).select("row", "pair", "weight")
    reasons = rows["reason"].clone()
    for column in columns:
        parts = _parts_of_totals(part.table, column, repeated, log)
        reasons.scatter(parts, PART_OF_TOTAL)
        repeated = repeated.filter(~pl.col("row").is_in(parts.implode()))
    _report_splits(part.table, repeated, unpicked, log)
    return rows.with_columns(reason=reasons)


def _exclude_later_claims(part: Part, rows: pl.DataFrame, log: Log) -> pl.DataFrame:
    """Whoever appeals or applies again has been counted before."""
    column = first_matching(part.table.headers, known.APPLICATION_TYPE)
    if not column or column in part.picked:
        return rows
    stages = part.table.text(column).str.to_lowercase()
    reasons = stages.replace_strict(LATER_STAGES, default=None, return_dtype=pl.String)
    if reasons.count():
        log.note(
            "Appeals and repeat claims are excluded, so that an applicant counts once. To count other stages, "
            f'name each: --where "{column}=N" --where "{column}=A".'
        )
    return rows.with_columns(reason=reasons)


def _splitting_columns(part: Part) -> list[str]:
    """The unused columns that could tell rows of one pair apart. Fractions are other measures."""
    table = part.table
    ignored = part.columns.used.union(
        part.measures.headers, matching(table.headers, f"{known.ROW_NUMBER}|{known.REMARKS}")
    )
    return [
        values.name
        for values in table.frame.select(name for name in table.headers if name not in ignored)
        if (values.dtype in (pl.String, pl.Boolean) or values.dtype.is_integer()) and values.ne_missing(values[0]).any()
    ]


def _parts_of_totals(table: Table, column: str, repeated: pl.DataFrame, log: Log) -> pl.Series:
    """The positions of the rows whose pair also has a row that is the total over `column`."""
    rows = repeated.with_columns(value=table.text(column).gather(repeated["row"]))
    totals = _named_totals(column, rows["value"].unique().drop_nulls()) or sum_of_the_rest(rows, "value", ["pair"])
    is_total = pl.col("value").is_in(totals).fill_null(False)
    parts = rows.filter(is_total.any().over("pair"), ~is_total)["row"] if totals else rows["row"].clear()
    if len(parts):
        log.note(
            f"In {table.name}, {column} has the total {totals[0]!r} beside its parts. The total alone counts. "
            f"Excluded: {counted(len(parts), 'row')}."
        )
    return parts


def _named_totals(column: str, values: pl.Series) -> list[str]:
    """How the total is spelt, if exactly one of the values is a total."""
    lower = values.str.to_lowercase()
    patterns = (*TOTALS, "t") if matching([column], SEX) else TOTALS
    for pattern in patterns:
        is_total = lower.str.contains(f"^({pattern})$")
        if lower.filter(is_total).n_unique() == 1:
            return values.filter(is_total).sort().to_list()
    return []


def _refuse_opposites(table: Table, column: str) -> None:
    """One country's imports are another's exports, so they must not be added even where no pair repeats."""
    if table.frame[column].dtype != pl.String or table.frame[column].head(10_000).n_unique() > MAX_KINDS:
        return
    values = table.frame[column].drop_nulls().unique(maintain_order=True).head(MAX_KINDS).to_list()
    for word, opposite in OPPOSITES:
        ones, others = _mentioning(values, word), _mentioning(values, opposite)
        if ones - others and others - ones:
            raise _unlike(table, column, values)


def _mentioning(values: list[str], stem: str) -> set[str]:
    return {value for value in values if re.search(rf"(?i)\b{stem}(s|nts?|tions?)?\b", value)}


def _report_splits(table: Table, repeated: pl.DataFrame, columns: list[str], log: Log) -> None:
    splits = []
    for column in columns:
        rows = repeated.with_columns(value=table.text(column).gather(repeated["row"]))
        values = rows.filter(pl.col("value").n_unique().over("pair") > 1)["value"].unique(maintain_order=True)
        if len(values):
            if matching([column], known.VARIABLES):
                raise _unlike(table, column, values.fill_null("").to_list())
            splits.append(f"{column} ({some(values.fill_null('blank').head(10_000), 4)})")
    if splits:
        log.note(
            f"{table.name} has several rows for a pair, which are summed. They differ in {'; '.join(splits[:8])}. "
            "To keep only some, give --where COLUMN=VALUE."
        )


def _unlike(table: Table, column: str, values: list[str]) -> InputError:
    return InputError(
        f"{table.name}: {column} has {some(values, 12)}, which cannot be added up. "
        f'Choose one, as in --where "{column}={values[0]}".'
    )
