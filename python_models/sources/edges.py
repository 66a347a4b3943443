"""The edges of one table: the time and weight of each row."""

from dataclasses import dataclass, replace

import polars as pl

from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources import layouts, rows, weights
from coassoc.sources.columns import DATE, NUMBER, UNIX_TIME, YEAR, Columns, recognise, spare_columns
from coassoc.sources.dates import Times, read_times
from coassoc.sources.headers import key, matching
from coassoc.sources.log import Log, counted, some
from coassoc.sources.table import Table

DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


@dataclass(frozen=True)
class Part:
    """One table's share of a data set. `rows` lines up with `table.frame`, which still holds the nodes.

    rows: `observed_at`, `weight`, `reason`, and `is_case` for counts of cases rather than persons.
    picked: the columns that --where names.
    """

    table: Table
    columns: Columns
    rows: pl.DataFrame
    times: Times
    measures: weights.Measures
    quantity: str
    picked: set[str]


def read_part(table: Table, settings: Settings, log: Log) -> Part:
    log.heading(table.name)
    _report_header(table, log)
    table, columns = _find_data(table, settings, log)
    _require_pairs(table, columns)
    _refuse_unread_columns(table, columns, settings)
    table, picked = rows.where(table, settings.where, log)
    table, measures = weights.choose_measures(table, columns, settings, log)
    _report_roles(table, columns, measures, log)

    times = read_times(table, columns, settings, log)
    found = table.frame.select(
        observed_at=times.values,
        weight=weights.read_weights(table, columns, measures, settings.decimal),
        is_case=table.text(name).str.contains("^[Cc]") if (name := columns.persons_or_cases) else False,
        reason=pl.lit(None, pl.String),
    )
    return Part(table, columns, found, times, measures, weights.quantity(columns, measures), picked)


def _find_data(table: Table, settings: Settings, log: Log) -> tuple[Table, Columns]:
    """The table with an edge in every row, and its columns' roles."""
    table.refuse_empty()
    if key(table.headers[0]) == "footnote":
        raise InputError(f"{table.name} holds footnotes, not edges. Give only the file of data that came with it.")
    try:
        table = layouts.reshape(rows.without_repeated_headers(table), settings)
        columns = recognise(table, settings.columns, settings.period)
        table = rows.data_rows(table, replace(columns, period=None) if table.period else columns)
    finally:
        rows.report_skipped(table, log)
    table.refuse_empty()
    table.refuse_overflow()
    return table, columns


def _require_pairs(table: Table, columns: Columns) -> None:
    for ends, dimension in ((columns.sources, "origin"), (columns.targets, "asylum")):
        if columns.is_unhcr and all((table.text(end.header) == "-").all() for end in ends):
            raise InputError(
                f"{table.name} has totals, not pairs of countries: its country of {dimension} is '-'. "
                "In UNHCR's Data Finder, choose to display all countries for both origin and asylum."
            )


def _refuse_unread_columns(table: Table, columns: Columns, settings: Settings) -> None:
    """Refuse to go without periods or weights while a column with an unknown header seems to hold them."""
    has_period = columns.period or table.period or "period" in settings.columns
    has_weight = columns.weight or columns.measures or settings.measure or "weight" in settings.columns
    if not table.has_header or (has_period and has_weight):
        return
    used = columns.used.union(name for name in table.headers if key(name) in map(key, settings.measure))
    dates = spare_columns(table, used, f"{DATE}|{UNIX_TIME}|{YEAR}")
    calendar = matching(table.headers, "year|quarter|month|week|day|hour|minute")
    numbers = spare_columns(table, used.union(dates, calendar), NUMBER)
    suspects = {}
    if dates and not has_period:
        suspects["period"] = dates
    if numbers and not has_weight:
        suspects["weight"] = numbers
    if suspects:
        raise _unread_error(table, suspects, settings)


def _unread_error(table: Table, suspects: dict[str, list[str]], settings: Settings) -> InputError:
    advice = settings.columns | {role: names[0] if len(names) == 1 else "NAME" for role, names in suspects.items()}
    option = ",".join(f"{role}={name}" for role, name in advice.items())
    guesses = ", and ".join(f"{' or '.join(names[:12])} may be the {role}" for role, names in suspects.items())
    return InputError(
        f"{table.name} has no known {' or '.join(suspects)} column, but {guesses}. "
        f"Use --columns {repr(option) if ' ' in option else option}. "
        f"To go without, say {' or '.join(f'{role}=none' for role in suspects)}."
    )


def _report_header(table: Table, log: Log) -> None:
    if table.delimiter:
        log.detail(f"Text separated by {DELIMITERS[table.delimiter]}")
    if not table.has_header:
        log.detail(f"No header: {counted(len(table.headers), 'column')}, known by their numbers")
    else:
        where = f" on line {table.header_line}" if table.header_line else ""
        log.detail(f"Header{where}: {some(table.headers, 20)}")


def _report_roles(table: Table, columns: Columns, measures: weights.Measures, log: Log) -> None:
    roles = {
        "source": [end.header for end in columns.sources],
        "target": [end.header for end in columns.targets],
        "period": [name for name in (columns.period, columns.subperiod) if name],
        "weight": measures.headers,
        "measure": [name for name in (columns.population_type, columns.persons_or_cases) if name],
    }
    roles["other"] = [name for name in table.headers if not any(name in names for names in roles.values())]
    absent = {"period": table.period or "none", "weight": "none, so each row counts 1"}
    for role, names in roles.items():
        if text := some(names, 20) or absent.get(role):
            log.detail(f"{role:<8}{text}")
