"""Distance modularity (Shakarian et al. 2013): modularity whose null model expects near nodes to link.

    Q = Σ_ij (A_ij − P_ij) δ(c_i, c_j) / Σ_ij A_ij
    P_ij = (R_ij + R_ji) / 2,   R_ij = k_i k_j f(d_ij) / Σ_l k_l f(d_il),   f(d) = exp(−d / σ)

A sums both directions, k is strength, and σ is the weighted mean length of the located edges.
A pair with an unlocated node gets the mean f of located pairs. With f constant, Q is Newman's.
"""

import numpy as np

from coassoc.errors import InputError
from coassoc.geometry import distance, is_located
from coassoc.network import Floats, Ints, Snapshot

# The null model is a dense matrix of node pairs.
MAX_NODES = 2_000
MIN_GAIN = 1e-12


def score(snapshot: Snapshot, labels: Ints) -> float | None:
    """Q of a partition, or None past MAX_NODES or with too few locations."""
    if snapshot.size > MAX_NODES or (places := _usable_places(snapshot)) is None:
        return None
    return _quality(_surplus(snapshot, places), labels)


def maximise(snapshot: Snapshot, seed: int, trials: int, resolution: float) -> Ints:
    """The best partition that the Louvain method finds in `trials` tries."""
    if snapshot.size > MAX_NODES:
        raise InputError(
            f"--algorithm distance takes at most {MAX_NODES:,} nodes in a period, and one has "
            f"{snapshot.size:,}. Use --algorithm leiden, which also finds overlay communities."
        )
    if (places := _usable_places(snapshot)) is None:
        raise InputError(
            "--algorithm distance needs locations for at least half of each period's nodes, and for both "
            "ends of some edge. Give them with --locations, or choose another algorithm."
        )
    surplus = _surplus(snapshot, places, resolution)
    random = np.random.default_rng(seed)
    found = (_louvain(surplus, random) for _ in range(trials))
    return max(found, key=lambda labels: _quality(surplus, labels))


def _usable_places(snapshot: Snapshot) -> Floats | None:
    if snapshot.places is None:
        return None
    known = is_located(snapshot.places)
    has_length = known[snapshot.source] & known[snapshot.target]
    return snapshot.places if has_length.any() and 2 * known.sum() >= snapshot.size else None


def _surplus(snapshot: Snapshot, places: Floats, resolution: float = 1.0) -> Floats:
    """(A − resolution × P) / ΣA."""
    share = snapshot.weight / snapshot.weight.sum()
    one_way = np.zeros((snapshot.size, snapshot.size))
    one_way[snapshot.source, snapshot.target] = share
    strength = (one_way.sum(axis=0) + one_way.sum(axis=1)) / 2
    distances = distance(places[:, None], places)
    lengths = distances[snapshot.source, snapshot.target]
    has_length = np.isfinite(lengths)
    sigma = float(np.average(lengths[has_length], weights=share[has_length]))
    decay = np.exp(-distances / max(sigma, 1e-100))
    if not is_located(places).all():
        decay[np.isnan(decay)] = np.nanmean(decay)
    pull = decay * strength
    one_way -= resolution * pull * (strength / pull.sum(axis=1))[:, None]
    return (one_way + one_way.T) / 2


def _quality(surplus: Floats, labels: Ints) -> float:
    return float(surplus.sum(where=labels[:, None] == labels))


def _louvain(surplus: Floats, random: np.random.Generator) -> Ints:
    """Move nodes, then whole communities, in turn, until neither helps.

    Library implementations have their null model built in, so they cannot take this one.
    """
    labels: Ints = np.arange(len(surplus))
    while True:
        labels = _move(surplus, labels, random)
        order = np.argsort(labels, kind="stable")
        starts = np.flatnonzero(np.diff(labels[order], prepend=-1))
        between = np.add.reduceat(np.add.reduceat(surplus[order], starts)[:, order], starts, axis=1)
        merged = _move(between, np.arange(len(starts)), random)
        if merged.max() + 1 == len(starts):
            return labels
        labels = merged[labels]


def _move(surplus: Floats, start: Ints, random: np.random.Generator) -> Ints:
    """Put each node where it adds most, which may be alone, until none moves. Labels come back gapless."""
    labels = start.copy()
    has_moved = True
    while has_moved:
        has_moved = False
        for node in random.permutation(len(labels)):
            gains = np.bincount(labels, surplus[node], len(labels))
            gains[labels[node]] -= surplus[node, node]
            best = gains.argmax()
            if gains[best] > gains[labels[node]] + MIN_GAIN:
                labels[node], has_moved = best, True
    return np.unique(labels, return_inverse=True)[1]
