"""The community detectors, behind one signature. Libraries are imported where they are used."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from coassoc.detection import distance_modularity, external, map_equation
from coassoc.detection.detector import Detector
from coassoc.detection.seeding import seeded
from coassoc.detection.slpa import slpa
from coassoc.network import Ints, Snapshot

MAX_TRIALS = 10
TRIAL_EDGE_BUDGET = 200_000
LEIDEN_ITERATIONS = 2

# Takes (snapshot, seed, trials, resolution), and gives labels.
type Algorithm = Callable[[Snapshot, int, int, float], Ints]


def detect(detector: Detector, snapshot: Snapshot, seed: int) -> Ints:
    """A community for each node of the snapshot, numbered from 0 in order of first appearance."""
    return _search(ALGORITHMS, detector, snapshot, seed, trials_for(len(snapshot.weight)))


def sketch(detector: Detector, snapshot: Snapshot, seed: int, trials: int = 1) -> Ints:
    """The same with less care, for the many networks that are drawn at random, whose partitions are only averaged."""
    return _search(SKETCHES, detector, snapshot, seed, trials)


def _search(table: Mapping[str, Algorithm], detector: Detector, snapshot: Snapshot, seed: int, trials: int) -> Ints:
    if snapshot.size == 0:
        return np.zeros(0, dtype=np.int32)
    if detector.algorithm in table:
        labels = table[detector.algorithm](snapshot, seed, trials, detector.resolution)
    elif detector.function:
        labels = external.by_function(detector, snapshot, seed)
    else:
        labels = external.by_cdlib(detector, snapshot, seed)
    return renumber(labels)


def renumber(labels: Ints) -> Ints:
    """The same communities, numbered from 0 in order of first appearance."""
    _, first, position = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first)).astype(np.int32)[position]


def trials_for(edge_count: int) -> int:
    """Restarts to take the best of: ten, fewer once a snapshot has over 20,000 edges."""
    return max(1, min(MAX_TRIALS, TRIAL_EDGE_BUDGET // max(edge_count, 1)))


def _modn(snapshot: Snapshot, seed: int, trials: int, resolution: float) -> Ints:
    """igraph's "modularity" objective ignores direction, so Leicht and Newman's is spelt out as a Potts model."""
    if not snapshot.directed:
        return _leiden(snapshot, seed, trials, resolution)

    def search(graph: Any, weights: list[float]) -> Any:
        return graph.community_leiden(
            "CPM",
            weights,
            resolution / sum(weights),
            n_iterations=LEIDEN_ITERATIONS,
            node_weights=graph.strength(mode="out", weights=weights),
            node_in_weights=graph.strength(mode="in", weights=weights),
        )

    return _best_modularity(snapshot, seed, trials, resolution, search, is_directed=True)


def _leiden(snapshot: Snapshot, seed: int, trials: int, resolution: float) -> Ints:
    def search(graph: Any, weights: list[float]) -> Any:
        return graph.community_leiden("modularity", weights, resolution, n_iterations=LEIDEN_ITERATIONS)

    return _best_modularity(snapshot, seed, trials, resolution, search)


def _louvain(snapshot: Snapshot, seed: int, trials: int, resolution: float) -> Ints:
    def search(graph: Any, weights: list[float]) -> Any:
        return graph.community_multilevel(weights, resolution=resolution)

    return _best_modularity(snapshot, seed, trials, resolution, search)


def _best_modularity(
    snapshot: Snapshot,
    seed: int,
    trials: int,
    resolution: float,
    search: Callable[[Any, list[float]], Any],
    is_directed: bool = False,
) -> Ints:
    import igraph

    # Undirected igraph keeps a→b and b→a as parallel edges, which sums the two directions.
    edges = zip(snapshot.source.tolist(), snapshot.target.tolist(), strict=True)
    graph = igraph.Graph(snapshot.size, edges, directed=is_directed)
    weights = snapshot.weight.tolist()
    with seeded(seed):
        found = [search(graph, weights).membership for _ in range(trials)]
    if trials == 1:
        return np.array(found[0])
    return np.array(max(found, key=lambda labels: graph.modularity(labels, weights, resolution)))


ALGORITHMS: dict[str, Algorithm] = {
    "infomap_summed": partial(map_equation.minimise, heeds_direction=False),
    "infomap": partial(map_equation.minimise, heeds_direction=True),
    "modn": _modn,
    "slpa": lambda snapshot, seed, _trials, _resolution: slpa(snapshot, seed),
    "leiden": _leiden,
    "louvain": _louvain,
    "distance": distance_modularity.maximise,
}
SKETCHES: dict[str, Algorithm] = ALGORITHMS | {
    "infomap_summed": map_equation.sketch_summed,
    "infomap": partial(map_equation.minimise, heeds_direction=True, tunings=map_equation.FEW_TUNINGS),
}
