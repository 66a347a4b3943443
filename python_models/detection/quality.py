"""How good a partition is. Modularities use the weights; densities count edges."""

import numpy as np

from coassoc.network import Floats, Ints, Snapshot


def measure(snapshot: Snapshot, labels: Ints) -> dict[str, float]:
    """The paper's metrics, from their definitions for directed graphs. NaN where one is undefined.

    An undirected edge counts as one edge, and as half its weight in each direction.
    """
    sizes = np.bincount(labels)
    n = snapshot.size
    leaves, enters = labels[snapshot.source], labels[snapshot.target]
    is_inside = leaves == enters

    def per_community(community: Ints, values: Floats | None = None) -> np.ndarray:
        return np.bincount(community, values, minlength=len(sizes))

    share = snapshot.weight / snapshot.weight.sum()
    out_share, in_share = per_community(leaves, share), per_community(enters, share)
    if not snapshot.directed:
        out_share = in_share = (out_share + in_share) / 2
    covered = share[is_inside].sum()
    by_chance = (out_share * in_share).sum()

    inner_edges = per_community(leaves[is_inside])
    cut_edges = per_community(leaves[~is_inside]) + per_community(enters[~is_inside])
    directions = 2 if snapshot.directed else 1
    inner_pairs = sizes * (sizes - 1) / 2
    has_chance_spread = len(sizes) > 1 and 0 < by_chance < 1

    return {
        "community_count": len(sizes),
        "largest_share": sizes.max() / n,
        "singleton_share": (sizes == 1).sum() / n,
        # Leicht and Newman 2008
        "modularity": covered - by_chance,
        "erdos_renyi_modularity": covered - inner_pairs.sum() / (n * (n - 1) / 2),
        # Miyauchi and Kawase 2016
        "z_modularity": ((covered - by_chance) / np.sqrt(by_chance * (1 - by_chance)) if has_chance_spread else np.nan),
        # Nicosia et al. 2009, with each node in exactly one community
        "link_modularity": covered - ((sizes / n) ** 2 * out_share * in_share).sum(),
        "internal_edge_density": np.mean(inner_edges / np.maximum(directions * inner_pairs, 1)),
        "average_internal_degree": np.mean(2 * inner_edges / sizes),
        "cut_ratio": np.mean(cut_edges / (directions * sizes * (n - sizes))) if len(sizes) > 1 else np.nan,
    }


def agreement(labels: Ints, others: Ints) -> Floats:
    """For each node, the Jaccard index of its community in one partition and its community in another."""
    _, cell, in_both = np.unique(
        labels.astype(np.int64) * len(others) + others, return_inverse=True, return_counts=True
    )
    shared = in_both[cell]
    return shared / (np.bincount(labels)[labels] + np.bincount(others)[others] - shared)
