"""Follow communities from period to period: ids that last, and births, deaths, splits and merges.

A node's part of its community is two thirds its share of the weight, and one third its share of the members.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coassoc.network import Floats, Ints, sum_by

WEIGHT_PART = 2 / 3
# To pass an id on, the nodes that two communities share are at least these parts of the one and of the other.
CONTINUITY, LEAST_CONTINUITY = 1 / 3, 1 / 5
# This few members, no heavier than so many average nodes, are drift when they leave or join a much larger community.
DRIFT_MEMBERS, DRIFT_WEIGHT = 2, 3
DECIMALS = 9  # Rounding noise must not decide whether a part reaches a bound.

EVENTS = pl.Schema(
    {
        "period_index": pl.Int32,
        "community": pl.Int32,
        "event": pl.String,
        "other_community": pl.Int32,
        "size": pl.Int32,
        "moved_count": pl.Int32,
    }
)


@dataclass(frozen=True)
class Tracks:
    """`communities` is (periods, nodes): lasting ids from 1, and -1 where a node is absent.

    `events` has one row where an id begins (birth or split; none in the first period with members) and
    one where it is first missing (death or merge). Drift is no event: moves between continuing
    communities, and one or two light members who leave or join a community over three times their size.
    """

    communities: Ints
    events: pl.DataFrame


@dataclass(frozen=True)
class _Partition:
    """One period's communities, numbered from 0 by falling weight.

    labels, part, heft: for each node, its community, its part of that, and its strength over the mean strength.
    """

    labels: Ints
    part: Floats
    heft: Floats
    sizes: Ints


@dataclass(frozen=True)
class _Side:
    """One period's side of each overlap between its communities and another period's."""

    sizes: Ints  # of all its communities
    community: Ints
    part: Floats
    heft: Floats


def track(labels: Ints, strengths: Floats) -> Tracks:
    """Give lasting ids to (periods, nodes) labels, which mean nothing across periods; -1 is absent.

    Each period is matched with the latest earlier one that has members, so later data renames nothing.
    """
    communities = np.full(labels.shape, -1, dtype=np.int32)
    events = [EVENTS.to_frame()]
    old_ids: Ints = np.zeros(0, dtype=np.int64)
    previous, next_id = None, 1
    for index in np.flatnonzero((labels >= 0).any(axis=1)).tolist():
        current = _heaviest_first(labels[index], strengths[index])
        ids: Ints = np.zeros(len(current.sizes), dtype=np.int64)
        if previous:
            before, after, shared = _overlaps(previous, current)
            ids = _inherit(old_ids, before, after)
        fresh = np.flatnonzero(ids == 0)
        ids[fresh] = next_id + np.arange(len(fresh))
        next_id += len(fresh)
        communities[index] = np.where(current.labels >= 0, ids[current.labels], -1)
        if previous:
            begun = _unmatched(after, ids, before, old_ids, shared, joint="split", lone="birth")
            ended = _unmatched(before, old_ids, after, ids, shared, joint="merge", lone="death")
            events += [frame.with_columns(period_index=index)[EVENTS.names()].cast(EVENTS) for frame in (begun, ended)]
        previous, old_ids = current, ids
    return Tracks(communities, pl.concat(events).sort("period_index", "community"))


def _heaviest_first(labels: Ints, strengths: Floats) -> _Partition:
    """Of equally heavy communities, the one with the first member comes first."""
    is_present = labels >= 0
    _, first, own, sizes = np.unique(labels[is_present], return_index=True, return_inverse=True, return_counts=True)
    strength = strengths[is_present]
    weights = np.bincount(own, strength)
    order = np.lexsort((first, -weights))
    renumbered, part, heft = np.full(len(labels), -1), np.zeros(len(labels)), np.zeros(len(labels))
    renumbered[is_present] = np.argsort(order)[own]
    part[is_present] = WEIGHT_PART * strength / weights[own] + (1 - WEIGHT_PART) / sizes[own]
    heft[is_present] = strength / strength.mean()
    return _Partition(renumbered, part, heft, sizes[order])


def _overlaps(previous: _Partition, current: _Partition) -> tuple[_Side, _Side, Ints]:
    """Both sides of every overlap, and the number of nodes in it."""
    in_both = (previous.labels >= 0) & (current.labels >= 0)
    keys = previous.labels[in_both] * len(current.sizes) + current.labels[in_both]
    _, first, overlap, shared = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)

    def side(partition: _Partition) -> _Side:
        part, heft = (sum_by(overlap, x[in_both]).round(DECIMALS) for x in (partition.part, partition.heft))
        return _Side(partition.sizes, partition.labels[in_both][first], part, heft)

    return side(previous), side(current), shared


def _inherit(old_ids: Ints, before: _Side, after: _Side) -> Ints:
    """Hand ids on along the overlaps, those that are most of both sides first. Communities left without get 0."""
    order = np.argsort(-before.part * after.part, kind="stable")
    lesser, greater = np.sort([before.part[order], after.part[order]], axis=0)
    order = order[(greater >= round(CONTINUITY, DECIMALS)) & (lesser >= LEAST_CONTINUITY)]
    ids, taken = [0] * len(after.sizes), set()
    for offered, heir in zip(old_ids[before.community[order]].tolist(), after.community[order].tolist(), strict=True):
        if not ids[heir] and offered not in taken:
            ids[heir] = offered
            taken.add(offered)
    return np.array(ids)


def _unmatched(
    side: _Side, ids: Ints, other: _Side, other_ids: Ints, shared: Ints, joint: str, lone: str
) -> pl.DataFrame:
    """An event for each id that one side has and the other lacks.

    It is `joint` if one community of the other side holds at least half of it, and `lone` if none does.
    """
    is_drift = (shared <= DRIFT_MEMBERS) & (side.heft <= DRIFT_WEIGHT) & (other.part < round(CONTINUITY, DECIMALS))
    halves = pl.DataFrame(
        {
            "community": ids[side.community],
            "other_community": other_ids[other.community],
            "moved_count": shared,
            "is_drift": is_drift,
        }
    ).filter(side.part >= 0.5)
    return (
        pl.DataFrame({"community": ids, "size": side.sizes})
        .filter(~np.isin(ids, other_ids))
        .join(halves.unique("community", keep="first"), "community", "left")
        .filter(pl.col("is_drift").ne_missing(True))
        .with_columns(event=pl.when(pl.col("moved_count").is_null()).then(pl.lit(lone)).otherwise(pl.lit(joint)))
    )
