"""How true the communities are: python benchmarks/communities.py

Prints the tables of docs/communities.md. Each rival gets the coupling that does best against the planted answer,
which no user could know. coassoc gets its defaults.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import igraph
import infomap
import leidenalg
import numpy as np
import planted
from harness import POPULATION

import coassoc
from coassoc.detection.step import detect_all
from coassoc.network import Network
from coassoc.settings import Settings
from coassoc.work import Work

CASES = ((6, 0.4), (10, 0.45), (16, 0.3))
SEEDS = range(3)


def ours(network: Network, **options: object) -> np.ndarray:
    return planted.as_grid(detect_all(network, Settings(**options), Work()).tables["memberships"], network.nodes)


def temporal_leiden(network: Network, coupling: float) -> np.ndarray:
    graphs = [
        igraph.Graph(planted.NODES, np.column_stack([p.source, p.target]), edge_attrs={"weight": p.weight.tolist()})
        for p in network.periods
    ]
    for graph in graphs:
        graph.vs["id"] = range(planted.NODES)
    labels, _ = leidenalg.find_partition_temporal(
        graphs, leidenalg.ModularityVertexPartition, interslice_weight=coupling, seed=1
    )
    return np.array(labels)


def multilayer_infomap(network: Network, coupling: tuple[float, int]) -> np.ndarray:
    layers = infomap.Network()
    for t, p in enumerate(network.periods):
        for source, target, weight in zip(p.source.tolist(), p.target.tolist(), p.weight.tolist(), strict=True):
            layers.add_multilayer_intra_link(t, source, target, weight)
    rate, reach = coupling
    result = layers.run(seed=1, two_level=True, multilayer_relax_rate=rate, multilayer_relax_limit=reach)
    labels = np.full(network.shape, -1)
    for node in result.nodes(states=True):
        labels[node.layer_id, node.node_id] = node.module_id
    return labels


RIVALS: dict[str, tuple[Callable[..., np.ndarray], list]] = {
    "leidenalg, temporal": (temporal_leiden, [1e-4, 3e-4, 0.001, 0.003, 0.01, 0.1, 1]),
    "Infomap, multilayer": (multilayer_infomap, [(rate, reach) for rate in (0.15, 0.5, 0.8) for reach in (1, 3)]),
}


def measured(find: Callable[[Network], np.ndarray], degree: int, outside: float) -> tuple[float, float]:
    """Mean recovery, and seconds for one network."""
    cases = [planted.drifting(degree, outside, seed) for seed in SEEDS]
    start = time.perf_counter()
    found = [find(network) for network, _ in cases]
    seconds = (time.perf_counter() - start) / len(cases)
    return np.mean([planted.recovery(truth, labels) for (_, truth), labels in zip(cases, found, strict=True)]), seconds


def show_planted() -> None:
    print(f"| Mean degree, share outside | `--algorithm infomap` | coassoc's default | {' | '.join(RIVALS)} |")
    for case in CASES:
        cells = [measured(lambda network: ours(network, algorithm="infomap"), *case), measured(ours, *case)]
        for rival, couplings in RIVALS.values():
            cells.append(max(measured(lambda network, c=c, f=rival: f(network, c), *case) for c in couplings))
        print(f"| {case[0]}, {case[1]:.0%} | {' | '.join(f'{ami:.2f} ({s:.1f} s)' for ami, s in cells)} |", flush=True)


def show_unhcr() -> None:
    print("| Method | Weight inside | With main partner | Largest community | Changes undone |")
    for options in ({"algorithm": "infomap"}, {"algorithm": "leiden"}, {"algorithm": "infomap_summed"}, {}):
        with tempfile.TemporaryDirectory() as folder:
            result = coassoc.run(POPULATION, from_=2000, horizon=0, warehouse=Path(folder, "w.duckdb"), **options)
            figures = planted.faithfulness(result.edges, result.memberships)
        row = "{inside:.1%} | {with_main_partner:.1%} | {largest:.0%} | {undone:.0f}".format(**figures)
        print(f"| {options.get('algorithm', 'the default')} | {row} |", flush=True)


if __name__ == "__main__":
    show_unhcr()
    show_planted()
