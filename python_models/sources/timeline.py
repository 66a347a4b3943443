"""The periods that the rows' times fall in: how long they are, what they are called, and what is odd about them."""

from collections.abc import Sequence
from datetime import timedelta

import polars as pl

from coassoc import periods
from coassoc.errors import InputError
from coassoc.periods import EPOCH, GRAINS, HOUR, SPAN, STEP, UNDATED, last_day, name_of
from coassoc.settings import Settings
from coassoc.sources.dataset import DataWarning
from coassoc.sources.dates import DATES, TIMES, Times
from coassoc.sources.log import Log, counted, some


def in_periods(
    rows: pl.DataFrame, times: Sequence[Times], settings: Settings, log: Log
) -> tuple[pl.DataFrame, str, list[DataWarning]]:
    """The rows within --from and --to with their `period` and `period_start`, the grain, and warnings."""
    kinds = {one.kind for one in times}
    if kinds == {UNDATED}:
        if settings.period:
            raise InputError("The input has no dates for --period to group. Name them: --columns period=NAME.")
        log.detail("Periods: none, so the network is undated")
        rows = rows.with_columns(period=pl.lit(UNDATED), period_start=pl.lit(None, pl.Date))
        return periods.clip(rows, UNDATED, settings.from_, settings.to), UNDATED, []

    # No period is shorter than an hour, so each distinct hour is named once.
    hours = rows["observed_at"].dt.truncate("1h") if TIMES in kinds else rows["observed_at"]
    distinct = hours.unique().sort()
    days = distinct.dt.date().unique(maintain_order=True)
    if TIMES in kinds:
        native = HOUR if _is_hourly(distinct) and hours.equals(rows["observed_at"]) else None
    elif DATES in kinds:
        native = _spacing(days)
    else:
        native = max(kinds, key=_length)
    grain = _choose_grain(native, kinds, settings.period)

    named = _periods_of(distinct, grain, times)
    count = len(rows)
    rows = rows.hstack(named[distinct.search_sorted(hours)])
    rows = periods.clip(rows, grain, settings.from_, settings.to)
    if len(rows) < count:
        log.detail(f"Outside --from and --to: {counted(count - len(rows), 'row')}")

    if grain in kinds or (grain == native and not settings.period):
        rows = rows.with_columns(observed_at=None)  # Each row stands for its whole period.

    known = periods.clip(named.unique(maintain_order=True), grain, settings.from_, settings.to)
    warnings = _describe(known, grain, log)
    keeps_last_period = known["period"][-1] == named["period"][-1]
    if grain not in (native, HOUR) and keeps_last_period:
        warnings += _incomplete(days, None if native == HOUR else native, grain)
    return rows, grain, warnings


def _periods_of(moments: pl.Series, grain: str, times: Sequence[Times]) -> pl.DataFrame:
    """The `period` and `period_start` of each moment."""
    starts = moments.dt.truncate(GRAINS[grain][0])
    spans = {start: label for one in times for start, label in one.spans.items()}
    labels = pl.lit(starts.dt.date().replace_strict(spans)) if spans else periods.label(pl.lit(starts), grain)
    return pl.select(period=labels, period_start=starts.dt.date())


def _is_hourly(hours: pl.Series) -> bool:
    """Whether most hours from the first to the last have rows."""
    return len(hours) > 1 and 2 * len(hours) > (hours[-1] - hours[0]) / timedelta(hours=1)


def _spacing(days: pl.Series) -> str | None:
    """The grain of dates, given the distinct ones in order. None for events at irregular times."""
    day, month = days.dt.day(), days.dt.month()
    is_several = len(days) > 1
    # A date on its own stands for a month or a year only if it is the first or last day of one.
    is_same_day_of_month = day.n_unique() == 1 and (is_several or day[0] == 1)
    if is_same_day_of_month or (days == days.dt.month_end()).all():
        if month.n_unique() == 1 and (is_several or (month[0], day[0]) in ((1, 1), (12, 31))):
            return "year"
        return "quarter" if is_several and (month % 3).n_unique() == 1 else "month"
    if is_several and days.dt.weekday().n_unique() == 1:
        return "week"
    return "day" if 2 * len(days) > (days[-1] - days[0]).days else None


def _choose_grain(native: str | None, kinds: set[str], asked: str | None) -> str:
    """--period if the input allows it, or else the input's own grain."""
    labelled = kinds - {DATES, TIMES}
    if len(kinds) > 1 and labelled and (labelled & {STEP, SPAN} or not asked):
        raise InputError(f"The files give periods as {' and '.join(sorted(kinds))}. Choose one with --period.")
    if not asked:
        if not native:
            raise InputError(
                "The input has timestamps or irregular dates, not periods. "
                "Group them with --period year, quarter, month, week, day or hour."
            )
        return native
    if labelled & {STEP, SPAN}:
        what = "numbers, not dates" if STEP in kinds else "spans of years"
        raise InputError(f"The periods are {what}, so --period {asked} cannot apply. Leave it out.")
    longer = [grain for grain in sorted(labelled) if asked == HOUR or _length(grain) > _length(asked)]
    if longer or (asked == HOUR and TIMES not in kinds):
        grain = longer[0] if longer else "day"
        raise InputError(f"The input is by {grain}, so it cannot be split by --period {asked}. Leave it out.")
    return asked


def _length(grain: str) -> timedelta:
    return last_day(EPOCH, grain) - EPOCH


def _describe(known: pl.DataFrame, grain: str, log: Log) -> list[DataWarning]:
    """Tell of the calendar, and warn if no two of its periods with data are neighbours."""
    calendar, labels = periods.calendar(known, grain), known["period"]
    shown = some(labels, 12) if len(labels) <= 12 else f"{labels[0]} to {labels[-1]}"
    log.detail(f"Periods: {len(labels):,}, by {grain}: {shown}")
    if periods.round_length(known, grain):
        if grain != SPAN:
            log.note(f"The periods {shown} are taken as consecutive rounds, with nothing missing between them.")
        return []
    has_rows = calendar["period"].is_in(labels.implode())
    if not has_rows.all():
        log.detail(f"Periods with no rows: {some(calendar['period'].filter(~has_rows))}")
    if len(labels) < 3 or (has_rows & has_rows.shift()).any():
        return []
    message = (
        "No two periods with data are neighbours, and those between count as empty. "
        "To treat them as consecutive, number them 1, 2, 3 or use a longer --period."
    )
    return [DataWarning(None, None, "spaced_periods", message)]


def _incomplete(days: pl.Series, native: str | None, grain: str) -> list[DataWarning]:
    """Warn if the distinct days stop well short of their last period's end."""
    if native:
        covered = last_day(days.dt.truncate(GRAINS[native][0])[-1], native)
    else:
        # Sparse events rarely fall on a period's very last day, so allow for their usual gaps.
        gaps = days.diff().drop_nulls().sort()
        covered = days[-1] + (gaps[len(gaps) * 9 // 10] - timedelta(days=1) if len(gaps) else timedelta())
    start = days.dt.truncate(GRAINS[grain][0])[-1]
    if covered >= last_day(start, grain):
        return []
    period = name_of(start, grain)
    message = (
        f"The input ends on {covered if native else days[-1]}, before {period} does, so that period's weights are "
        "too low. Leave it out with --to."
    )
    return [DataWarning(period, None, "incomplete_period", message)]
