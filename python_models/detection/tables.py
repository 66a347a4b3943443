"""Partitions as the rows of the published tables."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from coassoc.detection import distance_modularity, quality
from coassoc.detection.sequence import Partitions
from coassoc.detection.tracking import track
from coassoc.network import Ints, Network, Snapshot
from coassoc.work import Arrays, Work


def tabulate(
    network: Network, selected: Partitions, rivals: Sequence[Partitions], work: Work
) -> dict[str, pl.DataFrame]:
    """The selected partitions with lasting ids, and every candidate's with their scores."""
    calendar = pl.Series([period.label for period in network.periods])
    tracks = track(selected.labels, network.strengths())

    def listed(grid: Ints) -> pl.DataFrame:
        period, node = np.nonzero(grid >= 0)
        return pl.DataFrame(
            {"period": calendar.gather(period), "node": network.nodes.gather(node), "community": grid[period, node]}
        )

    def named(rows: pl.DataFrame, partitions: Partitions) -> pl.DataFrame:
        method = partitions.method
        return rows.with_columns(
            algorithm=pl.lit(method.detector.algorithm), memory=method.memory, is_selected=partitions is selected
        )

    candidates = [selected, *rivals]
    return {
        "memberships": listed(tracks.communities),
        "memory_resets": listed(np.where(selected.is_reset, 0, -1)),
        "membership_events": tracks.events.with_columns(period=calendar.gather(tracks.events["period_index"])),
        "candidate_memberships": pl.concat(
            named(listed(one.labels), one).with_columns(pl.col("community") + 1) for one in candidates
        ),
        "partition_scores": pl.concat(named(_scores(network, one.labels, work), one) for one in candidates),
    }


def _scores(network: Network, labels: Ints, work: Work) -> pl.DataFrame:
    """The quality of each partition on its own period's edges. The partitions may stop before the network does."""
    periods = [(network.periods[index], labels[index]) for index in network.observed if index < len(labels)]
    jobs = [(period.snapshot(network.is_directed, network.places)[1], row[row >= 0]) for period, row in periods]
    return pl.DataFrame(
        {"period": period.label} | {name: value.item() for name, value in result.items()}
        for (period, _), result in zip(periods, work.map("Scoring partitions", score, jobs), strict=True)
    ).fill_nan(None)


def score(snapshot: Snapshot, labels: Ints) -> Arrays:
    by_distance = distance_modularity.score(snapshot, labels)
    scores = quality.measure(snapshot, labels) | {"distance_modularity": np.nan if by_distance is None else by_distance}
    return {name: np.asarray(value) for name, value in scores.items()}
