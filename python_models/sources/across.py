"""The layout with a column for each period."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources import groups
from coassoc.sources import headers as known
from coassoc.sources.columns import NONE, fits, has_ends, period_column
from coassoc.sources.headers import find_ends, key, matching, measure_of
from coassoc.sources.log import some
from coassoc.sources.table import VALUE, Table, unpivot

# 1990, flow_1990, 1990-1995, 2022M01, Jan 2022, and the World Bank's 1990 [YR1990].
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[- ]"
DATED_HEADER = re.compile(
    rf"(?P<before>\D*?)(?P<period>(?:\b{MONTH}|\bQ\d )?(?:1[89]|20)\d\d(?:(?:[-–/_]?[QMW]|[-–/_])\d{{1,4}}){{0,2}})"
    r"(?:\.0| 00:00:00| \[\w+\]| ?\([a-z]\))?(?P<after>\D*?)(?: \(column \d+\))?"
)


def periods_across(table: Table, settings: Settings) -> Table | None:
    """A column for each period: 1990, 1995; or flow_1990, flow_1995, perhaps beside other series."""
    series = _series(table)
    if not series or not has_ends(table.headers, settings.columns) or "period" in settings.columns:
        return None
    asked = set(map(key, [*settings.measure, settings.columns.get("weight", "")])) - {""}
    if _is_long(table, asked) or NONE in asked:
        return None
    dated = [header for columns in series.values() for header in columns]
    names = [name for name in series if key(name) in asked] or [_main_series(table, series)]
    pieces = [unpivot(table, series[name], "period", name, dated) for name in names]
    frame = pl.concat([piece.frame for piece in pieces], how="diagonal")
    table = replace(pieces[0], frame=frame, roles={**table.roles, "period": "period", "weight": names[0]})
    read = [header for name in names for header in series[name]]
    note = f"{table.name} has a column for each period: {some(read, 3)}."
    if others := [name for name in series if name not in names]:
        note += f" Its other series are not read; --measure chooses from {some(others)}."
    return table.noting(note)


def _is_long(table: Table, asked: set[str]) -> bool:
    """A table with a weight or a period of its own only describes its edges by year. A total is no such weight."""
    headers = table.headers
    weights = set(matching(headers, "|".join(known.WEIGHTS))) - set(matching(headers, "total"))
    has_weight = weights or any(map(measure_of, headers)) or asked.intersection(map(key, headers))
    return bool(has_weight or period_column(table, headers))


def _series(table: Table) -> dict[str, dict[str, str]]:
    """For each series, the period of each of its columns. A period that comes again starts another series."""
    series: dict[str, dict[str, str]] = {}
    for header in table.headers:
        if found := DATED_HEADER.fullmatch(header):
            stem = " ".join(re.findall(r"[^\W_]+", f"{found['before']} {found['after']}"))
            name = stem = VALUE if key(stem) in ("", "x", "y", "yr", "year") else stem
            period, count = found["period"].replace("_", "-"), 1
            while period in series.get(name, {}).values():
                count += 1
                name = f"{stem} {count}"
            series.setdefault(name, {})[header] = period
    return {
        name: columns
        for name, columns in series.items()
        if name == VALUE or any(fits(table, header, r"[-+.]?\d.*") for header in columns)
    }


def _main_series(table: Table, series: Mapping[str, Mapping[str, str]]) -> str:
    """The only series; or the total of the others; or the one that is named like the ends, as countryflow is."""
    longest = max(map(len, series.values()))
    names = [name for name in series if len(series[name]) > 1 or longest == 1]
    sums = {name: _sum(table, list(series[name])) for name in names}
    # A total equals the others together, to within 1%.
    sums_of_others = [name for name, own in sums.items() if abs(2 * own - sum(sums.values())) < own / 99]
    sources = find_ends(table.headers)["source"]
    level = re.split(r"[\W_]", sources[0].header.casefold())[0] if sources else None
    candidates = (
        names,
        [name for name in names if groups.is_everything(name)],
        sums_of_others if len(names) > 2 else [],
        [name for name in names if level and key(name).startswith(level)],
    )
    periods = {period for name in series if not groups.is_everything(name) for period in series[name].values()}
    for found in candidates:
        if len(found) == 1 and periods.issubset(series[found[0]].values()):
            return found[0]
    raise InputError(f"{table.name} has a column for each period of {some(series, 20)}. Choose with --measure.")


def _sum(table: Table, columns: Sequence[str]) -> float:
    """A rough sum, to compare series by."""
    digits = pl.col(columns).cast(pl.String).str.replace_all(r"[\s,]", "")
    return sum(table.frame.select(digits.cast(pl.Float64, strict=False).sum()).row(0))
