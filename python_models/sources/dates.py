"""The time of each row, from years, labels, dates, timestamps and numbers."""

import re
from dataclasses import dataclass, field, replace
from datetime import date, datetime

import polars as pl

from coassoc.errors import InputError
from coassoc.periods import SPAN, UNDATED, parse_label, span_years
from coassoc.settings import Settings
from coassoc.sources.columns import Columns
from coassoc.sources.headers import SECONDS, key, matching
from coassoc.sources.log import Log
from coassoc.sources.table import LINE, Table, recode

# What a column holds, when its values are not labels of a grain.
DATES, TIMES = "dates", "times"
TIMESTAMP = pl.Datetime("us")
FIRST_YEAR, LAST_YEAR = 1000, 2200
CLOCK = r"(?i)(?:,?\s+|T)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]m)?\s*(?:Z|UTC|GMT|[-+]\d\d:?(?:\d\d)?)?$"
ISO_TIMESTAMP = r"^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:[0-5]\d(\.\d+)?(Z| UTC|[-+]\d\d(:?\d\d)?)?$"
YEAR_LAST = r"^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)$"
# Tried in turn on text whose punctuation has become single spaces. %B takes Mar as well as March.
FORMATS = (
    (r"^\d{4} \d\d? \d\d?$", "%Y %m %d"),
    (r"^\d\d? \pL+ \d{4}$", "%d %B %Y"),
    (r"^\d\d? \pL+ \d\d$", "%d %B %y"),
    (r"^\pL+ \d\d? \d{4}$", "%B %d %Y"),
)
DAY_SECONDS = 86_400
# Excel's numbers for 1 January 1970 and for a day in 2064.
FIRST_SERIAL, LAST_SERIAL = 25_569, 60_000
# Numbers up to LAST_STEP count periods, and those from FIRST_UNIX_TIME, in 1973, count from 1970.
LAST_STEP, FIRST_UNIX_TIME = 999, 1e8
COMPACT_DAY = r"(1\d|2[0-2])\d\d(0\d|1[0-2])[0-3]\d"  # 20180305
YEAR_OR_COMPACT_MONTH = r"(1\d|2[0-2])\d\d|(19|20)\d\d(0[1-9]|1[0-2])"  # 2018 or 201803
# No calendar has this many labels, so a longer list is a column of something else.
MAX_LABELS = 100_000
NOT_A_PERIOD = (
    f"is not a period like the others. Write years from {FIRST_YEAR} to {LAST_YEAR}, 1990-1995, 2018-Q1, "
    f"2018-03, 2018-W07, dates such as 2018-03-05, Unix times, or numbers up to {LAST_STEP}. For seconds since the "
    "start of a log, give --period."
)


@dataclass(frozen=True)
class Times:
    """When each row's period starts, or the row's own time.

    kind: the grain whose labels the column holds, DATES, TIMES or UNDATED.
    spans: the label of each span, by its first day.
    """

    values: pl.Series
    kind: str
    spans: dict[date, str] = field(default_factory=dict)


def read_times(table: Table, columns: Columns, settings: Settings, log: Log) -> Times:
    column = columns.period
    if table.period:
        column = "period"
        table = replace(table, frame=table.frame.select(LINE, period=pl.lit(table.period)))
    elif not column:
        return Times(pl.repeat(None, len(table.frame), dtype=TIMESTAMP, eager=True), UNDATED)
    elif columns.subperiod:
        labels = _whole_labels(table.text(column), table.text(columns.subperiod))
        column = columns.subperiod
        table = replace(table, frame=table.frame.with_columns(labels.alias(column)))

    values = table.frame[column]
    if values.null_count() or (values.dtype.is_float() and values.is_nan().any()):
        raise table.error(column, None, "needs a period. Fill it in or delete the row.")
    if values.dtype in (pl.Date, pl.Datetime):
        times = _moments(values.dt.replace_time_zone(None) if values.dtype == pl.Datetime else values)
    else:
        times = _from_iso(values) or _from_numbers(table, column, settings, log) or _from_text(table, column, settings)
    is_known = times.values.is_between(datetime(FIRST_YEAR, 1, 1), datetime(LAST_YEAR + 1, 1, 1), closed="left")
    table.refuse(column, ~is_known.fill_null(False), NOT_A_PERIOD)
    return times


def _moments(values: pl.Series) -> Times:
    """Dates, unless some have a time of day."""
    values = values.cast(TIMESTAMP, strict=False)
    return Times(values, TIMES if (values.to_physical() % (DAY_SECONDS * 10**6)).max() else DATES)


def _whole_labels(outer: pl.Series, inner: pl.Series) -> pl.Series:
    """A year with its month, quarter or week, or a day with its hour. `inner` is named after which it holds."""
    letter = key(inner.name)[0].upper()
    if letter == "H":
        return outer.str.replace(CLOCK, "") + " " + inner.str.replace(r"^(\d+)$", "${1}:00")
    marked = inner.str.replace(r"^(\d+)$", f"{letter}${{1}}")
    labels = (
        (outer + " " + marked)
        .str.replace(r" M(\d)", "-$1")  # 2018 M3 as 2018-3
        .str.replace(r"^(\d{4}) (\pL{3,})$", "$2 $1")  # 2018 March as March 2018
    )
    has_own_year = inner.str.contains(r"\d{4}").fill_null(False)
    return inner.zip_with(has_own_year, labels)


def _from_iso(text: pl.Series) -> Times | None:
    """A short cut for logs, whose timestamps nearly all differ. None unless all are valid and of ISO's full form."""
    if text.dtype != pl.String or not re.match(ISO_TIMESTAMP, text[0]) or not text.str.contains(ISO_TIMESTAMP).all():
        return None
    # Polars is several times faster on a format of fixed width, so the fractions are added apart.
    separator, width = text[0][10], len("2018-03-05T14:30:00")
    moments = text.str.head(width).str.to_datetime(f"%Y-%m-%d{separator}%H:%M:%S", strict=False, cache=False)
    if moments.null_count():
        return None
    if text.str.contains(".", literal=True).any():
        fractions = text.str.slice(width).str.replace(r"[^.\d].*", "").cast(pl.Float64, strict=False)
        moments += _duration(fractions.fill_null(0))
    return _moments(moments)


def _from_numbers(table: Table, column: str, settings: Settings, log: Log) -> Times | None:
    """Unix times, 20180305, Excel's dates and seconds, told apart by their size. None for years and other labels."""
    values = table.frame[column] if table.frame[column].dtype.is_integer() else table.text(column)
    if not str(values[0]).replace(".", "", 1).isdigit():
        return None
    sample = values.gather_every(len(values) // MAX_LABELS + 1).cast(pl.Float64, strict=False).drop_nulls().sort()
    smallest, middle, largest = sample[0], sample[len(sample) // 2], sample[-1]
    if middle >= FIRST_UNIX_TIME:
        return _after_epoch(values, _ticks_per_second(middle))

    if not matching([column], SECONDS):
        if _mostly(sample, COMPACT_DAY):
            return _moments(values.cast(pl.String).str.to_date("%Y%m%d", strict=False))
        if largest <= LAST_STEP or _mostly(sample, YEAR_OR_COMPACT_MONTH):
            return None
        if FIRST_SERIAL <= smallest <= largest <= LAST_SERIAL and key(column) != "t":
            return _from_excel(table, column, values, log)
        if not settings.period or matching([column], "year|yr|date|month|quarter|week|day"):
            return None
    log.note(f"In {table.name}, {column} is read as seconds since the start of a log, which is dated 1970-01-01.")
    return replace(_after_epoch(values, 1), kind=TIMES)


def _ticks_per_second(unix_time: float) -> int:
    """Seconds, milliseconds, microseconds or nanoseconds: the first in which the time is not millennia away."""
    return next((ticks for ticks in (1, 10**3, 10**6) if unix_time < 1e11 * ticks), 10**9)


def _mostly(numbers: pl.Series, pattern: str) -> bool:
    return numbers.cast(pl.String).str.contains(rf"^({pattern})\.0$").sum() > len(numbers) / 2


def _from_excel(table: Table, column: str, serials: pl.Series, log: Log) -> Times:
    if not table.has_header or matching([column], "time|timestamp|ts"):
        problem = "could be Excel's date or seconds. Call the column date or seconds."
        raise table.error(column, table.frame[column][0], problem)
    log.note(f"In {table.name}, the numbers in {column} are read as Excel's dates.")
    days = serials.cast(pl.Float64, strict=False) - FIRST_SERIAL
    return _after_epoch((days * DAY_SECONDS).round(), 1)


def _after_epoch(values: pl.Series, per_second: int) -> Times:
    """Numbers that count seconds, or a fraction of them, from 1970."""
    microseconds = values.cast(pl.Float64, strict=False) / per_second * 1e6
    return _moments(microseconds.round().clip(-1e17, 1e17).cast(pl.Int64, strict=False))


def _from_text(table: Table, column: str, settings: Settings) -> Times:
    """Each distinct day, label and time of day is read once."""
    values = table.frame[column]
    if values.dtype.is_integer():
        distinct = values.unique()
        found = _from_labels(distinct.cast(pl.String), values.head(MAX_LABELS).cast(pl.String))
        return replace(found, values=recode(values, distinct, found.values))
    text, clock = _split_clock(table.text(column))
    cells = text.unique(maintain_order=True)
    days = _year_last(table, column, cells, text, settings.date_order).fill_null(_by_formats(cells))
    if days.count():
        moments = recode(text, cells, days.cast(TIMESTAMP))
        return _moments(moments if clock is None else moments + clock)
    found = _from_spans(table.name, column, cells, settings.period) or _from_labels(cells, text)
    return replace(found, values=recode(text, cells, found.values))


def _by_formats(cells: pl.Series) -> pl.Series:
    """The dates that have one of FORMATS."""
    spaced = cells.str.replace_all(r"[-/.,\s]+", " ")
    days = [pl.when(spaced.str.contains(form)).then(spaced.str.to_date(code, strict=False)) for form, code in FORMATS]
    return pl.select(pl.coalesce(days)).to_series()


def _split_clock(text: pl.Series) -> tuple[pl.Series, pl.Series | None]:
    """The text of each date, and the time of day as it is written, whatever the zone."""
    if text.head(1).str.contains(r"T\d\d$").item():  # The label of an hour, 2018-03-05T14.
        text = text + ":00"
    if not text.str.contains(":", literal=True).any():
        return text, None
    is_iso = text.str.contains(r"^\d{4}-\d\d-\d\d[ T]\d").all()
    days = text.str.head(10) if is_iso else text.str.replace(CLOCK, "")
    clocks = text.str.slice(days.str.len_chars())
    cells = clocks.unique()
    return days, recode(clocks, cells, _since_midnight(cells))


def _since_midnight(clocks: pl.Series) -> pl.Series:
    """Zero for no text, and null for what is no time of day."""
    hour, minute, second, am_or_pm = clocks.str.extract_groups(CLOCK).struct.unnest().get_columns()
    hours = hour.cast(pl.Int64)
    is_afternoon = am_or_pm.str.contains("^[Pp]").cast(pl.Int64)
    hours = hours.zip_with(am_or_pm.is_null(), hours % 12 + 12 * is_afternoon)
    seconds = 3_600 * hours + 60 * minute.cast(pl.Int64) + second.str.replace(",", ".").cast(pl.Float64).fill_null(0)
    valid = pl.when(clocks == "").then(0).when(seconds <= DAY_SECONDS).then(seconds)
    return _duration(pl.select(valid).to_series())


def _duration(seconds: pl.Series) -> pl.Series:
    return (seconds * 1e6).round().cast(pl.Int64).cast(pl.Duration("us"))


def _from_spans(name: str, column: str, cells: pl.Series, asked: str | None) -> Times | None:
    """Labels such as 1990-1995. 2010-11 is a month, unless its column is of years or its neighbours are like it."""
    labels = cells.head(MAX_LABELS).to_list()
    if not span_years(labels[0]):
        return None
    if all(map(parse_label, labels)) and (asked or not _are_split_years(column, labels)):
        return None
    starts = [date(max(1, int(label[:4])), 1, 1) if span_years(label) else None for label in labels]
    spans: dict[date, str] = {}
    for start, label in zip(starts, labels, strict=True):
        if start:
            first_label = spans.setdefault(start, re.sub(" ?[-–_] ?", "-", label))
            if span_years(first_label) != span_years(label):
                raise InputError(f"{name}: the periods {first_label} and {label} start together. Keep one of them.")
    values = pl.Series(starts, dtype=pl.Date).cast(TIMESTAMP)
    return Times(values.extend_constant(None, len(cells) - len(labels)), SPAN, spans)


def _are_split_years(column: str, labels: list[str]) -> bool:
    """Whether labels that could all be months are rather years such as 2010-11 and 2011-12."""
    lengths = set(map(span_years, labels))
    are_alike = len(lengths) == 1 and None not in lengths
    return are_alike and "month" not in key(column) and (len(labels) > 1 or "year" in key(column))


def _from_labels(cells: pl.Series, text: pl.Series) -> Times:
    """The start of each distinct label of the grain that most rows have. Others stay null, to be reported."""
    labels = _respelt(cells)
    found = [parse_label(label) or (None, None) for label in labels.head(MAX_LABELS)]
    frame = pl.DataFrame(found, schema={"day": pl.Date, "grain": pl.String}, orient="row")
    grains = recode(text.head(MAX_LABELS), cells.head(len(frame)), frame["grain"]).drop_nulls()
    grain = grains.mode().sort()[-1] if len(grains) else DATES
    days = frame.select(pl.when(pl.col("grain") == grain).then("day")).to_series()
    return Times(days.cast(TIMESTAMP).extend_constant(None, len(labels) - len(days)), grain)


def _respelt(cells: pl.Series) -> pl.Series:
    """Labels in the forms that `parse_label` knows."""
    first_days = ("1 " + cells).str.replace_all(r"[-/\s]+", " ")
    months = first_days.str.to_date("%d %B %Y", strict=False).dt.strftime("%Y-%m")
    names_month = first_days.str.contains(r"^1 \pL+ \d{4}$") & months.is_not_null()
    return (
        months.zip_with(names_month, cells)  # Mar 2018
        .str.replace(r"^(\d+)[.,]0+$", "$1")  # 2018.0
        .str.replace(r"^((?:19|20)\d\d)(\d\d)$", "$1-$2")  # 201803
        .str.replace(r"^(\d\d?)[-/.](\d{4})$", "$2-$1")  # 03/2018
    )


def _year_last(table: Table, column: str, cells: pl.Series, text: pl.Series, order: str | None) -> pl.Series:
    """Dates such as 03/04/2020, in the one order of day and month that fits them all."""
    parts = cells.str.extract_groups(YEAR_LAST).struct.unnest().cast(pl.Int32, strict=False)
    first, second, year = parts.get_columns()
    century = pl.when(year >= 100).then(0).when(year >= 69).then(1900).otherwise(2000)  # As strptime's %y.
    if not order:
        days_first, days_second = (first > 12).sum(), (second > 12).sum()
        doubtful = cells.filter(first != second)
        if len(doubtful) and not days_first and not days_second:
            problem = "could be day/month or month/day. Say which: --date-order dmy or --date-order mdy."
            table.refuse(column, text == doubtful[0], problem)
        order = "dmy" if days_first >= days_second else "mdy"
    day, month = (first, second) if order == "dmy" else (second, first)
    iso = pl.select(pl.concat_str(century + pl.lit(year), month, day, separator="-")).to_series()
    return iso.str.to_date("%Y-%m-%d", strict=False)
