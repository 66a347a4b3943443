from concurrent.futures import ThreadPoolExecutor

import igraph
import leidenalg
import networkx as nx
import numpy as np
import pytest

from coassoc.detection import quality
from coassoc.detection.algorithms import detect, sketch
from coassoc.detection.detector import Detector
from coassoc.errors import InputError
from coassoc.network import Period


def snapshot_of(graph):
    edges = np.array(sorted(graph.edges(data="weight", default=1)), dtype=float)
    period = Period("p", edges[:, 0].astype(int), edges[:, 1].astype(int), edges[:, 2])
    return period.snapshot(graph.is_directed())[1]


@pytest.mark.parametrize(
    "algorithm",
    ["infomap_summed", "infomap", "modn", "slpa", "leiden", "louvain", "cdlib:louvain", "cdlib:greedy_modularity"],
)
def test_communities_that_only_the_weights_show_are_found(algorithm):
    graph = nx.complete_graph(24, nx.DiGraph)
    for a, b in graph.edges:
        graph[a][b]["weight"] = 100 if a % 3 == b % 3 else 1
    assert detect(Detector(algorithm), snapshot_of(graph), seed=1).tolist() == [node % 3 for node in range(24)]


@pytest.mark.parametrize("algorithm", ["infomap_summed", "infomap", "modn", "slpa", "leiden", "louvain"])
def test_the_seed_alone_decides_the_partition_on_any_thread(algorithm):
    snapshot = snapshot_of(nx.watts_strogatz_graph(400, 6, 0.01, seed=0))
    here = sketch(Detector(algorithm), snapshot, seed=1).tolist()
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(sketch, Detector(algorithm), snapshot, 1).result().tolist() == here
    assert sketch(Detector(algorithm), snapshot, seed=2).tolist() != here


@pytest.mark.parametrize("algorithm", ["infomap_summed", "infomap"])
def test_a_sketch_finds_planted_groups_and_keeps_a_node_whose_only_tie_is_faint(algorithm):
    graph = nx.complete_graph(24, nx.DiGraph)
    for a, b in graph.edges:
        graph[a][b]["weight"] = 10_000 if a % 3 == b % 3 else 1
    graph.add_weighted_edges_from([(24, 0, 1), (0, 24, 1)])
    assert sketch(Detector(algorithm), snapshot_of(graph), seed=1).tolist() == [node % 3 for node in range(25)]


def test_slpa_places_nodes_that_only_receive():
    graph = nx.DiGraph([(hub + spoke, hub) for hub in (0, 10) for spoke in range(1, 10)])
    assert detect(Detector("slpa"), snapshot_of(graph), seed=1).tolist() == [0] * 10 + [1] * 10


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_quality_metrics_equal_their_definitions(directed, seed):
    rng = np.random.default_rng(seed)
    graph = nx.gnp_random_graph(20, 0.4, seed, directed)
    nx.set_edge_attributes(graph, {edge: rng.lognormal() for edge in graph.edges}, "weight")
    labels = np.append(rng.permutation(19) % 3, 3)
    groups = [set(np.flatnonzero(labels == label).tolist()) for label in range(4)]
    scores = quality.measure(snapshot_of(graph), labels)

    share = nx.to_numpy_array(graph)
    share /= share.sum()
    same = labels[:, None] == labels
    chance = np.outer(share.sum(axis=1), share.sum(axis=0))
    belonging = same.mean(axis=1)
    modularity = nx.community.modularity(graph, groups)
    p = chance[same].sum()
    cuts = [nx.cut_size(graph, group, set(graph) - group) / len(group) / (20 - len(group)) for group in groups]
    assert scores == pytest.approx(
        {
            "community_count": 4,
            "largest_share": 7 / 20,
            "singleton_share": 1 / 20,
            "modularity": modularity,
            "erdos_renyi_modularity": (share - (1 - np.eye(20)) / 380)[same].sum(),
            "z_modularity": modularity / np.sqrt(p * (1 - p)),
            "link_modularity": (share - np.outer(belonging, belonging) * chance)[same].sum(),
            "internal_edge_density": np.mean([nx.density(graph.subgraph(group)) for group in groups]),
            "average_internal_degree": np.mean(
                [np.mean([degree for _, degree in graph.subgraph(group).degree]) for group in groups]
            ),
            "cut_ratio": np.mean(cuts) / (1 + directed),
        }
    )


def test_agreement_is_the_jaccard_index_of_a_nodes_two_communities():
    found = quality.agreement(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]))
    assert found == pytest.approx([2 / 3, 2 / 3, 1 / 4, 1 / 2])


def test_modn_finds_the_best_partition_of_a_network_that_direction_decides():
    edges = "ah6 bf9 ca1 dc4 fa8 fc7 fd7 fe6 ge3 hc9".split()  # noqa: SIM905
    graph = nx.DiGraph((ord(a) - ord("a"), ord(b) - ord("a"), {"weight": int(w)}) for a, b, w in edges)
    labels = detect(Detector("modn"), snapshot_of(graph), seed=1)
    assert labels.tolist() == [0, 1, 0, 1, 2, 1, 2, 0]
    assert quality.measure(snapshot_of(graph), labels)["modularity"] == pytest.approx(0.238, abs=5e-4)


@pytest.mark.parametrize("seed", range(4))
def test_modn_reaches_the_directed_modularity_of_leidenalg(seed):
    rng = np.random.default_rng(seed)
    graph = nx.DiGraph(nx.scale_free_graph(60, seed=seed))
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    nx.set_edge_attributes(graph, {edge: rng.lognormal(0, 1.5) for edge in graph.edges}, "weight")
    snapshot = snapshot_of(graph)
    rival = igraph.Graph(np.column_stack([snapshot.source, snapshot.target]), directed=True)
    best = max(
        leidenalg.find_partition(rival, leidenalg.ModularityVertexPartition, weights=snapshot.weight, seed=s).quality()
        for s in range(5)
    )
    assert quality.measure(snapshot, detect(Detector("modn"), snapshot, seed=1))["modularity"] >= best - 0.002


def test_summed_infomap_places_a_host_by_whom_it_hosts():
    graph = nx.DiGraph()
    for block in (range(4), range(4, 8)):
        graph.add_edges_from(nx.complete_graph(block, nx.DiGraph).edges, weight=100)
    graph.add_weighted_edges_from([(0, 8, 100), (8, 4, 1), (5, 1, 1)])
    labels = detect(Detector("infomap_summed"), snapshot_of(graph), seed=1)
    assert labels.tolist() == [0, 0, 0, 0, 1, 1, 1, 1, 0]


@pytest.mark.parametrize("algorithm", ["infomap_summed", "infomap", "modn", "leiden", "louvain", "cdlib:rb_pots"])
def test_a_higher_resolution_gives_smaller_communities(algorithm):
    snapshot = snapshot_of(nx.watts_strogatz_graph(200, 6, 0.05, seed=0).to_directed())
    low, plain, high = (detect(Detector(algorithm, resolution), snapshot, 1).max() for resolution in (0.3, 1, 3))
    assert low < plain < high


def test_options_reach_a_cdlib_algorithm():
    snapshot = snapshot_of(nx.ring_of_cliques(6, 4))
    assert detect(Detector("cdlib:async_fluid", options={"k": 2}), snapshot, seed=1).max() == 1


@pytest.mark.parametrize(
    ("detector", "message"),
    [
        (Detector("cdlib:walktrp"), "Try cdlib:walktrap"),
        (Detector("cdlib:async_fluid"), "missing a required argument: 'k'"),
        (Detector("cdlib:louvain", options={"k": 2}), "options are: partition"),
        (Detector("cdlib:walktrap", resolution=2), "no resolution"),
    ],
)
def test_what_a_cdlib_algorithm_lacks_is_named(detector, message):
    with pytest.raises(InputError, match=message):
        detect(detector, snapshot_of(nx.path_graph(3)), seed=1)


def test_a_sketch_heeds_faint_ties_that_together_hold_much_weight():
    """Strong couples, and between all others faint ties that add up to more."""
    graph = nx.complete_graph(300)
    for a, b in graph.edges:
        graph[a][b]["weight"] = 30 if a // 2 == b // 2 else 1
    detector, snapshot = Detector("infomap_summed"), snapshot_of(graph)
    assert sketch(detector, snapshot, seed=1).tolist() == detect(detector, snapshot, seed=1).tolist() == [0] * 300
