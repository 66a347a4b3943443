"""What a row weighs: which measures are summed, and what kind of quantity that is."""

from dataclasses import dataclass, replace

import polars as pl

from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources import headers as known
from coassoc.sources.columns import NUMBER, Columns, spare_columns
from coassoc.sources.headers import key, measure_of
from coassoc.sources.log import Log, counted, some
from coassoc.sources.numbers import read_numbers
from coassoc.sources.table import Table

# Sums and products of larger weights would overflow.
MAX_WEIGHT = 1e100


@dataclass(frozen=True)
class Measures:
    """`chosen` is what is summed, from `headers`; `available` is what could have been. With none, rows are counted."""

    chosen: list[str]
    available: list[str]
    headers: list[str]


def choose_measures(table: Table, columns: Columns, settings: Settings, log: Log) -> tuple[Table, Measures]:
    """The measures of --measure or the default ones, and in a long table only the rows of those."""
    if not columns.population_type:
        offered = _offered(table, columns, settings.measure)
        if not offered and not settings.measure:
            return table, Measures([], [], [])
        chosen = _choose(table, list(offered), settings.measure, columns.weight)
        return table, Measures(chosen, list(offered), [header for name in chosen for header in offered[name]])
    types = _population_types(table, columns.population_type)
    available = list(dict.fromkeys(types.values()))
    chosen = _choose(table, available, settings.measure, None)
    others = [label for label, measure in types.items() if measure not in chosen]
    frame = table.frame.filter(~table.text(columns.population_type).is_in(others))
    if others:
        log.detail(f"Not read, as of other measures: {counted(len(table.frame) - len(frame), 'row')} of {some(others)}")
    return replace(table, frame=frame), Measures(chosen, available, [str(columns.weight)])


def read_weights(table: Table, columns: Columns, measures: Measures, decimal: str | None) -> pl.Series:
    """The sum of the measures in each row; null only where all of them are missing."""
    if not measures.headers:
        return pl.repeat(1.0, len(table.frame), eager=True)
    counts_people = columns.is_unhcr or columns.sources[0].counts_people
    numbers = read_numbers(table, measures.headers, decimal, counts_people)
    for values in numbers:
        table.refuse(values.name, values < 0, "is negative. A weight must be zero or more.")
        table.refuse(values.name, values > MAX_WEIGHT, f"is over the limit of {MAX_WEIGHT:g}. Use a larger unit.")
    if len(numbers) == 1:
        return numbers[0]
    is_given = pl.any_horizontal(values.is_not_null() for values in numbers)
    return pl.select(pl.when(is_given).then(pl.sum_horizontal(numbers))).to_series()


def quantity(columns: Columns, measures: Measures) -> str:
    if not measures.chosen:
        return "count"
    if not columns.is_unhcr:
        return "weight"
    names = set(map(measure_of, measures.chosen))
    if "applied" in names:
        return "applications"
    return "arrivals" if columns.is_flow_table or names <= known.MOVEMENTS else "stock"


def measure_name(text: str, available: list[str]) -> str | None:
    """Which of the available measures the user means by `text`."""
    return next((name for name in available if key(name) == key(text) or name == measure_of(text)), None)


def unknown_measure(name: str, wanted: list[str], available: list[str]) -> InputError:
    have = f"Choose --measure from {', '.join(available)}." if available else "It has no numeric column."
    return InputError(f"{name} has no measure {', '.join(wanted)}. {have}")


def _population_types(table: Table, column: str) -> dict[str, str]:
    """The measure of each value in a long table's type column."""
    types = {}
    for label in table.text(column).unique(maintain_order=True):
        measure = measure_of(label or "")
        # A new code in the flow table may well be refugees, who would go missing unnoticed.
        if not measure and (not label or key(column) == "pt"):
            raise table.error(column, label, "is not a known population type: REF, GRP, TMP, ASY, ASR, ROC or OIP.")
        types[label] = measure or label
    return types


def _offered(table: Table, columns: Columns, asked: tuple[str, ...]) -> dict[str, list[str]]:
    """The columns of every measure that the table has."""
    offered = columns.measures | ({columns.weight: [columns.weight]} if columns.weight else {})
    if asked:
        named = [name for text in asked for name in table.headers if key(name) == key(text)]
        spare = spare_columns(table, columns.used, NUMBER)
        offered |= {name: [name] for name in spare + named if name not in columns.used}
    return offered


def _choose(table: Table, available: list[str], asked: tuple[str, ...], weight: str | None) -> list[str]:
    names: set[str | None]
    if asked:
        names = {measure_name(text, available) for text in asked}
    elif weight:
        names = {weight}
    else:
        names = {name for name in known.DEFAULT_MEASURES if name in available} or {"applied"}
    chosen = [name for name in dict.fromkeys([*known.MEASURES, *available]) if name in names and name in available]
    if not chosen:
        raise unknown_measure(table.name, list(asked or known.DEFAULT_MEASURES), available)
    return chosen
