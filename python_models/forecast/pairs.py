"""Pairs of nodes that share a community, listed or merely counted.

A partition is an array of community ids, with -1 for a node that belongs to none.
"""

from math import comb
from typing import TYPE_CHECKING

import numpy as np

from coassoc.network import Floats, Ints, Mask

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BLOCK_NODES = 2_000  # whose pairs are formed at once


def together_in(partitions: Ints, a: Ints, b: Ints) -> Mask:
    """Whether a and b share a community, as (pairs, partitions)."""
    by_node = np.ascontiguousarray(partitions.T)  # Gathering a node's whole row at once is several times faster.
    first = by_node[a]
    return (first == by_node[b]) & (first >= 0)


def share_together(partitions: Ints, a: Ints, b: Ints) -> Floats:
    """For each pair, the share of the partitions in which it is together."""
    counts = np.einsum("ij->i", together_in(partitions, a, b).view(np.uint8), dtype=np.uint16)  # quicker than sum
    return counts / len(partitions)


def partner_counts(partition: Ints) -> Ints:
    """For each node, the other members of its community."""
    return np.where(partition >= 0, np.bincount(partition + 1)[partition + 1] - 1, 0)


def meet(first: Ints, second: Ints) -> Ints:
    """The partition in which two nodes share a community if they do in both."""
    joint = first.astype(np.int64) * (int(second.max(initial=0)) + 1) + second
    return np.where((first >= 0) & (second >= 0), np.unique(joint, return_inverse=True)[1], -1)


def membership_matrix(partitions: Ints) -> csr_array:
    """A row for each node, and a column for each community of each partition. Its square counts shared communities."""
    from scipy.sparse import csr_array

    counts = partitions.max(axis=1, initial=0).astype(np.int64) + 1
    first_column = np.cumsum(counts) - counts
    node, row = np.nonzero(partitions.T >= 0)
    ones = np.ones(len(node), dtype=np.int32)
    return csr_array((ones, (node, first_column[row] + partitions[row, node])), (partitions.shape[1], counts.sum()))


def pairs_within(partitions: Ints, budget: int) -> tuple[int, Ints, Ints]:
    """The pairs that are together in any partition, among as many leading nodes as keep them within budget.

    Returns the number of those nodes, and the pairs a < b in the order of b.
    """
    from scipy.sparse import tril

    count = partitions.shape[1]
    for partition in partitions if comb(count, 2) > budget else ():
        count = _leading_count(partition[:count], budget)
    communities_of = membership_matrix(partitions[:, :count])
    members_of = communities_of.T.tocsr()
    blocks = [np.zeros((2, 0), dtype=np.int32)]
    for start in range(0, count, BLOCK_NODES):
        shared = communities_of[start : start + BLOCK_NODES] @ members_of
        later, earlier = tril(shared, k=start - 1, format="csr").sorted_indices().nonzero()
        blocks.append(np.array([earlier, later + start], dtype=np.int32))
        if sum(block.shape[1] for block in blocks) > budget:
            break
    a, b = np.hstack(blocks)
    if len(b) > budget:
        count = int(b[budget])
    return count, a[b < count], b[b < count]


def _leading_count(partition: Ints, budget: int) -> int:
    """How many leading nodes make no more pairs than the budget, in this partition alone."""
    if partner_counts(partition).sum() <= 2 * budget:
        return len(partition)
    order = np.argsort(partition, kind="stable")
    earlier_partners = np.zeros(len(partition), dtype=np.int64)
    earlier_partners[order] = np.arange(len(order)) - np.searchsorted(partition[order], partition[order])
    pair_counts = np.cumsum(earlier_partners * (partition >= 0))
    return int(np.searchsorted(pair_counts, budget, side="right"))


def distinct_columns(values: np.ndarray) -> tuple[Ints, Ints]:
    """Where each distinct column first stands, and which of them each column is."""
    rows = np.ascontiguousarray(values.T)
    packed = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    return np.unique(packed, return_index=True, return_inverse=True)[1:]
