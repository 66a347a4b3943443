"""The calendar: what a period is called and which periods lie between two dates."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from statistics import median_high

import polars as pl

from coassoc.errors import InputError

UNDATED = "all"
# Periods numbered 0 to 999. Each is stored as that many days after EPOCH, and labelled with its number.
STEP = "step"
# Periods of a year or more that keep their own labels, such as 1990-1995 or 2010-11. Each starts on 1 January.
SPAN = "span"
SPAN_LABEL = r"(\d{4}) ?[-–/_] ?(\d{4}|\d\d)"
HOUR = "hour"
EPOCH = date(1970, 1, 1)
MAX_PERIODS = 5_000

# grain: (polars interval, strftime pattern of the label)
GRAINS = {
    "year": ("1y", "%Y"),
    "quarter": ("1q", "%Y-Q%q"),
    "month": ("1mo", "%Y-%m"),
    "week": ("1w", "%G-W%V"),
    "day": ("1d", "%Y-%m-%d"),
    HOUR: ("1h", "%Y-%m-%dT%H"),
    STEP: ("1d", ""),
    SPAN: ("1y", "%Y"),
}


def label(start: pl.Expr, grain: str) -> pl.Expr:
    """What the period that starts on a date, or at an hour, is called. A span is called by its first year."""
    if grain == UNDATED:
        return pl.lit(UNDATED)
    return start.dt.epoch("d").cast(pl.String) if grain == STEP else start.dt.strftime(GRAINS[grain][1])


def name_of(start: date, grain: str) -> str:
    """`label`, for one date."""
    return pl.select(label(pl.lit(start), grain)).item()


def last_day(start: date, grain: str) -> date:
    """The last day of the period that starts on `start`."""
    return pl.select(pl.lit(start).dt.offset_by(GRAINS[grain][0])).item() - timedelta(days=1)


def parse_label(text: str) -> tuple[date, str] | None:
    """First day and grain of 2018, 2018-Q1, 2018-03, 2018-W07, 2018-03-05 or 7; None for anything else."""
    text = re.sub(r"^(Q\d)[-/ ]?(\d{4})$", r"\2\1", text.strip().upper())
    if re.fullmatch("[0-9]{1,3}", text):
        return EPOCH + timedelta(days=int(text)), STEP
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}", text):
            return date(int(text), 1, 1), "year"
        if found := re.fullmatch(r"(\d{4})[-/ ]?Q(\d)", text):
            return date(int(found[1]), 3 * int(found[2]) - 2, 1), "quarter"
        if found := re.fullmatch(r"(\d{4})(?:[-/]|-?M)(\d\d?)", text):
            return date(int(found[1]), int(found[2]), 1), "month"
        if found := re.fullmatch(r"(\d{4})[- ]?W(\d\d?)", text):
            return date.fromisocalendar(int(found[1]), int(found[2]), 1), "week"
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text), "day"
    return None


def bounds(from_: str | None, to: str | None, grain: str | None = None) -> tuple[date | None, date | None]:
    """First day of --from and last day of --to. A period is wanted if it starts between them, inclusive.

    `grain` is that of the data, which tells whether 2010-11 is a month or a split year.
    """
    first = _bound("from", from_, grain)[0] if from_ else None
    last = last_day(*_bound("to", to, grain)) if to else None
    if first and last and first > last:
        raise InputError(f"--from {from_} is after --to {to}. Swap them.")
    return first, last


def check_bounds(from_: str | None, to: str | None) -> None:
    """Refuse a --from or --to that no data could fit, before any is read."""
    has_spans = any(span_years(text) and not parse_label(text) for text in (from_, to) if text)
    bounds(from_, to, SPAN if has_spans else None)


def _bound(option: str, text: str, grain: str | None) -> tuple[date, str]:
    found = parse_label(text)
    if span_years(text) and (grain == SPAN or not (grain or found)):
        found = parse_label(text[:4])
    if not found or found[0].year > 9000:
        raise InputError(f"--{option} cannot be {text!r}: write it as 2018, 2018-Q1, 2018-03, 2018-W07 or 2018-03-05.")
    return found


def clip(rows: pl.DataFrame, grain: str, from_: str | None, to: str | None) -> pl.DataFrame:
    """The rows whose `period_start` lies within --from and --to, of which there must be some."""
    if not (from_ or to):
        return rows
    first, last = bounds(from_, to, grain)
    given = {option: text for option, text in (("from", from_), ("to", to)) if text}
    asked = " ".join(f"--{option} {text}" for option, text in given.items())
    if grain == UNDATED:
        raise InputError(f"The input has no periods, so {asked} cannot apply. Name them: --columns period=NAME.")
    start = pl.col("period_start")
    kept = rows.filter(start.is_between(first or date.min, last or date.max))
    if kept.is_empty() or any((_bound(*item, grain)[1] == STEP) != (grain == STEP) for item in given.items()):
        labels = rows.select("period_start", "period").unique().sort(pl.all())["period"]
        raise InputError(f"No period of the input fits {asked}: it runs from {labels[0]} to {labels[-1]}.")
    return kept


def calendar(known: pl.DataFrame, grain: str, ahead: int = 0) -> pl.DataFrame:
    """Every period from the first known to the last, then `ahead` more that are marked as forecast.

    `known` has the `period` and `period_start` of each period with rows. Periods that it lacks are included,
    unless the known ones are rounds: see `round_length`.
    """
    if grain == UNDATED:
        row = {"period": UNDATED, "period_index": 0, "period_start": None, "is_forecast": False}
        return pl.DataFrame([row], schema_overrides={"period_start": pl.Date})
    labels = _labels_by_start(known, grain)
    first, last = min(labels), max(labels)
    unit, length = GRAINS[grain][0][1:], round_length(known, grain)
    past = pl.Series(sorted(labels)) if length else _every(first, last, grain)
    if len(past) > MAX_PERIODS:
        raise InputError(
            f"From {labels[first]} to {labels[last]} there are {len(past):,} periods; the limit is "
            f"{MAX_PERIODS:,}. Look for a stray date, or use --from, --to or a longer --period."
        )
    future = [pl.select(pl.lit(last).dt.offset_by(f"{n * (length or 1)}{unit}")).item() for n in range(1, ahead + 1)]
    starts = [*past, *future]
    names = label(pl.col("start"), grain)
    if grain == SPAN:
        own = [labels.get(start) or _moved_span(labels[last], start.year - last.year) for start in starts]
        names = pl.lit(pl.Series(own))
    return pl.DataFrame({"start": starts}).select(
        period=names,
        period_index=pl.int_range(pl.len()),
        period_start=pl.col("start").dt.date(),
        is_forecast=pl.col("start") > last,
    )


def round_length(known: pl.DataFrame, grain: str) -> int | None:
    """The usual number of years, months and so on between periods, if they are rounds like those of a census.

    Rounds are three or more periods at equal distances, or years that mostly lie apart. Nothing is missing
    between them. Yearly data that lacks a year or two is not in rounds.
    """
    if grain == UNDATED:
        return None
    labels = _labels_by_start(known, grain)
    gaps = distances(sorted(labels), grain)
    usual = median_high(gaps) if gaps else 1
    if grain == SPAN and 1 not in gaps and (years := span_years(labels[max(labels)]) or 1) > 1:
        return usual if gaps else years
    is_even = len(gaps) > 1 and min(gaps) == max(gaps) > 1
    is_census = grain in ("year", SPAN) and 2 * gaps.count(1) < len(gaps) and sum(gaps) - len(gaps) > 2
    return usual if is_even or is_census else None


def distances(starts: Sequence[datetime], grain: str) -> list[int]:
    """How many periods lie from each start to the next."""
    positions = _every(starts[0], starts[-1], grain).search_sorted(pl.Series(starts))
    return positions.diff().drop_nulls().to_list()


def span_years(text: str) -> int | None:
    """The length of 1990-1995, 1990-95 or 2010/11 in years; None for anything else."""
    if not (found := re.fullmatch(SPAN_LABEL, text)):
        return None
    first, last = map(int, found.groups())
    years = last - first if len(found[2]) == 4 else (last - first) % 100
    return years if 0 < years <= (100 if len(found[2]) == 4 else 10) else None


def _every(first: datetime, last: datetime, grain: str) -> pl.Series:
    return pl.datetime_range(first, last, GRAINS[grain][0], eager=True)


def _labels_by_start(known: pl.DataFrame, grain: str) -> dict[datetime, str]:
    """Hours share their `period_start` with the rest of their day, so their start is read from their label."""
    start = pl.col("period_start").cast(pl.Datetime("us"))
    if grain == HOUR:
        start = (pl.col("period") + ":00").str.to_datetime("%Y-%m-%dT%H:%M", time_unit="us")
    labels: dict[datetime, str] = {}
    for moment, name in known.select(start.alias("start"), "period").sort("period").iter_rows():
        if labels.setdefault(moment, name) != name:
            raise InputError(f"The periods {labels[moment]} and {name} start together. Keep one of them.")
    return labels


def _moved_span(text: str, years: int) -> str:
    """2010-11 moved by two years is 2012-13."""
    return re.sub(r"\d+", lambda found: f"{int(found[0]) + years + 10_000}"[-len(found[0]) :], text)
