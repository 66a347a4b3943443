"""Files that give the same pair for the same date must not be added up.

Files with no such pair in common are pieces of one data set, and all their rows count. Otherwise:

- If the pairs in common have equal weights, they count once.
- If not, the file that reaches a later date is the newer release, and replaces what it covers.
- If neither reaches later, nobody can tell which is right, and they are refused.
"""

from collections.abc import Sequence
from datetime import date
from itertools import combinations

import polars as pl

from coassoc.errors import InputError
from coassoc.periods import GRAINS, name_of
from coassoc.sources.edges import Part

KEY = ["observed_at", "source", "target"]
# A release that covers this share of an older one's rows replaces its periods whole: the rest were recoded.
WHOLE_RELEASE = 0.99


def resolve_overlaps(rows: pl.DataFrame, parts: Sequence[Part]) -> tuple[pl.DataFrame, list[str]]:
    """Set `reason` on rows that another file repeats or supersedes; also return a message per clash.

    `load_id` is a row's position in `parts`, from 1.
    """
    if len(parts) == 1:
        return rows, []
    load = pl.col("load_id")
    dated = rows.with_row_index("row").with_columns(day=pl.col("observed_at").dt.date())
    shared = dated.filter(load.min().over("day") != load.max().over("day"))
    last_day = dict(dated.group_by(load).agg(pl.col("day").max().fill_null(date.min)).iter_rows())
    files = shared.partition_by("load_id", as_dict=True)
    reasons, messages = rows["reason"].clone(), []
    for new, old in _clashing_files(shared, last_day):
        newer, older = parts[new - 1], parts[old - 1]
        if newer.columns.is_unhcr and _are_different_measures(newer, older):
            continue
        kept, stale = (files[(n,)].filter(reasons.gather(files[(n,)]["row"]).is_null()) for n in (new, old))
        common = _totals(stale).join(_totals(kept), on=KEY, nulls_equal=True).sort(KEY)
        if common.is_empty():
            continue
        differing = common.filter(~pl.col("weight").is_close(pl.col("weight_right")))
        is_later = last_day[new] > last_day[old] and newer.quantity != "count"
        if len(differing) and not is_later:
            raise _conflict(older, newer, differing)
        if len(differing):
            dropped = _covered(stale, kept, rows.filter(load == new))
            reason, verb = "superseded", "revises"
        else:
            dropped = stale.join(common, on=KEY, how="semi", nulls_equal=True)
            reason, verb = "duplicate", "repeats"
        reasons.scatter(dropped["row"], reason)
        messages.append(
            f"{newer.table.name} {verb} {len(dropped):,} rows of {older.table.name}. "
            f"They are excluded as {reason}, so that nothing counts twice."
        )
    return rows.with_columns(reason=reasons), messages


def _clashing_files(rows: pl.DataFrame, last_day: dict[int, date]) -> list[tuple[int, int]]:
    """(newer, older) for files that give a pair for the same date.

    The newest come first, so that each file is compared with what is left of the newer ones.
    """
    givers = rows.filter(pl.col("weight") > 0).group_by(KEY).agg(pl.col("load_id").unique().sort())
    clashes: set[tuple[tuple[date, int], ...]] = set()
    for numbers in givers["load_id"].unique().to_list():
        newest_first = sorted(((last_day[number], number) for number in numbers), reverse=True)
        clashes.update(combinations(newest_first, 2))
    return [(new, old) for (_, new), (_, old) in sorted(clashes, reverse=True)]


def _are_different_measures(a: Part, b: Part) -> bool:
    """Refugees in one file and asylum-seekers in another are different people."""
    are_named = all(part.columns.measures or part.columns.population_type for part in (a, b))
    return are_named and not set(a.measures.chosen) & set(b.measures.chosen)


def _totals(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.filter(pl.col("weight") > 0).group_by(KEY).agg(pl.col("weight").sum())


def _covered(stale: pl.DataFrame, kept: pl.DataFrame, release: pl.DataFrame) -> pl.DataFrame:
    """The older rows on the newer file's dates and between its sources and targets."""
    dated = stale.join(kept, on="day", how="semi")
    within = dated.join(release, on="source", how="semi").join(release, on="target", how="semi")
    return dated if len(within) >= WHOLE_RELEASE * len(dated) else within


def _conflict(older: Part, newer: Part, differing: pl.DataFrame) -> InputError:
    moment, source, target, old, new = differing.row(0)
    kind, when = older.times.kind, ""
    if moment:
        when = f" in {name_of(moment, kind)}" if kind in GRAINS else f" on {moment.date()}"
    return InputError(
        f"{older.table.name} and {newer.table.name} both give {source} → {target}{when}, as {old:,.10g} and "
        f"{new:,.10g}, and neither is plainly newer. Give only one, or join them into one file to add them."
    )
