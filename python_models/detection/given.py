"""Partitions that the user gives, in place of detection."""

import numpy as np
import polars as pl

from coassoc.errors import InputError
from coassoc.network import Ints, Network


def given_labels(network: Network, partitions: pl.DataFrame) -> tuple[Ints, list[str]]:
    """Labels as (periods, nodes), and notes. A node with an edge that the rows leave out stands alone."""
    numbered = partitions.join(network.nodes.to_frame("node").with_row_index("number"), "node")
    labels = np.full(network.shape, -1, dtype=np.int32)
    unlisted_count = 0
    for index in network.observed:
        period = network.periods[index]
        is_present = period.strengths(len(network.nodes)) > 0
        rows = numbered.filter(pl.col("period").is_null() | (pl.col("period") == period.label))
        row = labels[index]
        row[rows["number"].to_numpy()] = rows["community"].rank("dense").to_numpy()
        row[~is_present] = -1
        if (row < 0).all():
            raise InputError(
                f"--partitions places no node that has an edge in {period.label}, such as "
                f"{network.nodes[int(period.source[0])]!r}. Use the same ids and periods, or narrow --from and --to."
            )
        unlisted = np.flatnonzero(is_present & (row < 0))
        row[unlisted] = row.max() + 1 + np.arange(len(unlisted))
        row[is_present] = np.unique(row[is_present], return_inverse=True)[1]
        unlisted_count += len(unlisted)
    note = f"--partitions leaves out a node that has an edge {unlisted_count:,} times. Each then stands alone."
    return labels, [note] if unlisted_count else []
