"""Notice locations that were joined to the wrong nodes."""

import numpy as np

from coassoc.geometry import distance, is_located
from coassoc.network import Floats, Period

MIN_NODES, MIN_EDGES = 30, 100
MAX_EDGES = 5_000
SHUFFLES = 50
MIN_DEVIATIONS = 3.0
COMPLETE = 0.8


def looks_shuffled(period: Period, places: Floats, seed: int) -> bool:
    """Whether edge lengths are like those with the coordinates dealt out at random. False if too few tell.

    Two things are compared: the mean log length, and its covariance with the rank of the weight, which
    is all that a nearly complete graph can show. Ranks keep a few huge edges from drowning the rest.
    """
    random = np.random.default_rng(seed)
    known = is_located(places)
    located = np.flatnonzero(known[period.source] & known[period.target])
    edges = random.choice(located, min(len(located), MAX_EDGES), replace=False)
    nodes, ends = np.unique([period.source[edges], period.target[edges]], return_inverse=True)
    if len(nodes) < MIN_NODES or len(edges) < MIN_EDGES:
        return False
    weight = period.weight[edges]
    # Where nearly all pairs are linked, only the weights can show where nodes are.
    count = len(np.union1d(period.source[located], period.target[located]))
    if not np.ptp(weight) and len(located) > COMPLETE * count * (count - 1) / 2:
        return False
    rank = np.searchsorted(np.sort(weight), weight)
    centred_rank = rank - rank.mean()

    def statistics(where: Floats) -> tuple[np.floating, np.floating]:
        length = np.log1p(distance(where[ends[0]], where[ends[1]]))
        return length.mean(), (length * centred_rank).mean()

    shuffled = np.array([statistics(places[random.permutation(nodes)]) for _ in range(SHUFFLES)])
    gap = np.abs(statistics(places[nodes]) - shuffled.mean(axis=0))
    # Equal weights, or one shared place, give a statistic that no shuffle moves.
    varies = shuffled.std(axis=0) > 1e-9
    return bool(varies.any() and (gap < MIN_DEVIATIONS * shuffled.std(axis=0))[varies].all())
