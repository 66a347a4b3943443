from dataclasses import replace
from itertools import product

import igraph
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from coassoc.detection.algorithms import detect
from coassoc.detection.detector import Detector
from coassoc.detection.distance_modularity import MAX_NODES, score
from coassoc.errors import InputError
from coassoc.network import Snapshot


def random_snapshot(size, seed=0):
    random = np.random.default_rng(seed)
    source, target = np.nonzero((random.random((size, size)) < 0.5) & ~np.eye(size, dtype=bool))
    weight = random.lognormal(0, 1, len(source))
    return Snapshot(size, source, target, weight, True, random.uniform(0, 50, (size, 1)))


def test_the_score_equals_the_formula_written_out():
    snapshot, labels, nodes = random_snapshot(12), np.arange(12) % 3, range(12)
    x = snapshot.places[:, 0]
    edges = list(zip(snapshot.source, snapshot.target, snapshot.weight, strict=True))
    total = sum(w for _, _, w in edges)
    sigma = sum(w * abs(x[i] - x[j]) for i, j, w in edges) / total
    k = [sum(w for i, j, w in edges if node in (i, j)) for node in nodes]
    f = [[np.exp(-abs(x[i] - x[j]) / sigma) for j in nodes] for i in nodes]
    expected = sum(k[i] * k[j] * f[i][j] / np.dot(k, f[i]) for i, j in product(nodes, nodes) if labels[i] == labels[j])
    inside = 2 * sum(w for i, j, w in edges if labels[i] == labels[j])
    assert score(snapshot, labels) == pytest.approx((inside - expected) / (2 * total))


def test_with_all_located_nodes_in_one_place_it_is_newmans_modularity():
    places = np.full((12, 2), 10.0)
    places[:3] = np.nan
    snapshot, labels = replace(random_snapshot(12), places=places), np.arange(12) % 3
    graph = igraph.Graph(np.column_stack([snapshot.source, snapshot.target]))
    assert score(snapshot, labels) == pytest.approx(graph.modularity(labels, snapshot.weight))


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_the_best_of_all_partitions_of_a_small_network(seed):
    snapshot = random_snapshot(6, seed)
    best = max(score(snapshot, np.array(labels)) for labels in product(*(range(n + 1) for n in range(6))))
    assert score(snapshot, detect(Detector("distance"), snapshot, seed=1)) == pytest.approx(best)


def test_it_finds_dispersed_groups_where_leiden_finds_the_towns():
    random = np.random.default_rng(0)
    town, group = np.arange(120) // 60, np.arange(120) % 2
    chance = np.where(town[:, None] == town, 0.4, 0.04) * np.where(group[:, None] == group, 2, 0.5)
    source, target = np.nonzero(np.triu(random.random((120, 120)) < chance, 1))
    snapshot = Snapshot(120, source, target, np.ones(len(source)), False, np.column_stack([town, town]) * 40.0)
    assert adjusted_rand_score(group, detect(Detector("distance"), snapshot, seed=1)) == 1
    assert adjusted_rand_score(group, detect(Detector("leiden"), snapshot, seed=1)) < 0.6


@pytest.mark.parametrize("places", [None, np.full((12, 2), np.nan), np.array([[1.0]] * 5 + [[np.nan]] * 7)])
def test_too_few_locations_give_no_score_and_a_clear_error(places):
    snapshot = replace(random_snapshot(12), places=places)
    assert score(snapshot, np.zeros(12, dtype=int)) is None
    with pytest.raises(InputError, match="--locations"):
        detect(Detector("distance"), snapshot, seed=1)


def test_too_many_nodes_give_no_score_and_a_clear_error():
    chain = np.arange(MAX_NODES + 1)
    snapshot = Snapshot(len(chain), chain[:-1], chain[1:], np.ones(MAX_NODES), True, chain[:, None] * 1.0)
    assert score(snapshot, chain) is None
    with pytest.raises(InputError, match="at most 2,000 nodes"):
        detect(Detector("distance"), snapshot, seed=1)
