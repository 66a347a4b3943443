import igraph
import numpy as np
import pytest

from coassoc.overlay import structure


@pytest.fixture(scope="module")
def network():
    random = np.random.default_rng(0)
    reach = random.pareto(2, 200) + 0.3
    a, b = np.nonzero(np.triu(random.random((200, 200)) < 0.02 * np.outer(reach, reach), 1))
    return igraph.Graph(200, np.column_stack([a, b])), a, b, random.lognormal(0, 1, len(a))


def test_centralities_and_assortativity_equal_igraphs(network):
    graph, a, b, strength = network
    columns, whole = structure.centralities(200, a, b, strength, seed=1)
    assert columns["degree"].tolist() == graph.degree()
    assert columns["strength"] == pytest.approx(graph.strength(weights=strength))
    assert columns["betweenness"] == pytest.approx(np.array(graph.betweenness()) / (199 * 198 / 2))
    assert columns["pagerank"] == pytest.approx(graph.pagerank(weights=strength.tolist()), abs=1e-7)
    assert whole["assortativity"] == pytest.approx(graph.assortativity_degree())
    assert whole["component_count"] == len(graph.connected_components())


def test_sampled_betweenness_is_close_to_exact(network, monkeypatch):
    graph, a, b, strength = network
    monkeypatch.setattr(structure, "PATH_BUDGET", 60 * len(a))
    columns, whole = structure.centralities(200, a, b, strength, seed=1)
    assert whole["betweenness_source_count"] == 60
    assert np.corrcoef(columns["betweenness"], graph.betweenness())[0, 1] > 0.95


def test_removing_hubs_equals_igraphs_result_and_hurts_more_than_chance(network):
    graph, a, b, _ = network
    curve = structure.robustness(a, b, np.array(graph.degree()), np.ones(200), seed=1)
    hubs = sorted(range(200), key=lambda node: -graph.degree(node))
    left = [max(graph.subgraph(hubs[gone:]).connected_components().sizes()) for gone in curve["removed_count"]]
    assert curve["largest_share_without_hubs"] * 200 == pytest.approx(left)
    assert (curve["largest_share_without_hubs"] < curve["largest_share_without_random"])[2:].all()


def test_maximum_likelihood_recovers_a_power_laws_exponent():
    values = np.random.default_rng(0).zipf(2.2, 50_000)
    assert structure.power_law("size", values[values > 1])["size_exponent"] == pytest.approx(2.2, abs=0.03)


def test_the_histogram_fit_is_exact_on_a_straight_histogram():
    fit = structure.power_law("size", np.repeat([0, 1, 2, 4, 8], [9, 64, 16, 4, 1]))
    assert (fit["size_histogram_exponent"], fit["size_histogram_correlation"]) == pytest.approx((2, 1))


@pytest.mark.parametrize("values", [[1, 2, 3], [5] * 20, [0] * 20])
def test_too_few_values_give_no_exponent(values):
    assert np.isnan(list(structure.power_law("size", np.array(values)).values())).all()
