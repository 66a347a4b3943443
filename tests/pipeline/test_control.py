"""What a network scientist can set, and the tables that describe communities."""

import csv
import io

import networkx as nx
import polars as pl
import pytest
from sklearn.metrics import adjusted_mutual_info_score

import coassoc


def test_a_python_function_is_the_algorithm_and_is_never_taken_for_unchanged(small_edges, warehouse):
    divisor = 2

    def by_number(graph, shift):
        assert graph.is_directed() and all("weight" in data for *_, data in graph.edges(data=True))
        return {node: (int(node[1:]) + shift) % divisor for node in graph}

    options = {"algorithm": by_number, "algorithm_options": "shift=1", "backtests": 1, "warehouse": warehouse}
    result = coassoc.run(small_edges, **options)
    assert result.analyses["algorithm"].item() == "python:by_number"
    assert result.forecasts.filter(node_a="n0", node_b="n2")["probability"].min() > 0.8
    with pytest.raises(coassoc.InputError, match="python:by_number"):
        coassoc.what_if(close=["n0"], warehouse=warehouse)
    divisor = 3
    assert coassoc.run(small_edges, horizon=0, **options).communities["community"].n_unique() == 3


def test_a_function_may_return_sets_and_is_told_when_it_returns_something_else(warehouse):
    graph = nx.ring_of_cliques(3, 4)
    result = coassoc.run(graph, algorithm=nx.community.greedy_modularity_communities, warehouse=warehouse)
    assert result.communities["size"].to_list() == [4, 4, 4]
    with pytest.raises(coassoc.InputError, match="must return sets"):
        coassoc.run(graph, algorithm=lambda graph: [0] * len(graph), warehouse=warehouse)


def test_given_partitions_are_tracked_forecast_and_compared(small, small_edges, small_copy, cli, tmp_path):
    given = small.memberships.select("period", "node", community=pl.format("group {}", "community"))
    given.filter(pl.col("node") != "n3").write_csv(tmp_path / "mine.csv")
    result = coassoc.run(small_edges, name="mine", partitions=tmp_path / "mine.csv", warehouse=small_copy)
    assert "stands alone" in result.analyses["notes"].item()
    assert result.forecasts.height > 0

    comparison = coassoc.compare("small", "mine", small_copy)
    assert set(comparison.nodes["node"]) == {"n3"}
    labels = (side.memberships.filter(period="2008")["community"] for side in (small, result))
    assert comparison.periods["adjusted_mutual_information"][-1] == pytest.approx(adjusted_mutual_info_score(*labels))
    assert "n3: (" in cli("compare", "small", "mine", "--warehouse", small_copy).stdout
    listed = cli("compare", "small", "mine", "--format", "csv", "--warehouse", small_copy).stdout
    assert len(list(csv.DictReader(io.StringIO(listed)))) == len(comparison.nodes)
    assert "No node differs" in str(coassoc.compare("small", "small", small_copy))


def test_shares_are_the_parts_of_a_nodes_weight_that_go_to_each_community(small):
    edges, members = small.edges.filter(period="2008"), small.memberships.filter(period="2008")
    community = dict(members.select("node", "community").rows())
    graph = nx.MultiGraph([(a, b, {"weight": w}) for a, b, w in edges.select("source", "target", "weight").rows()])
    expected = {}
    for node in graph:
        for _, other, weight in graph.edges(node, data="weight"):
            key = node, community[other]
            expected[key] = expected.get(key, 0) + weight / graph.degree(node, "weight")
    found = small.community_shares.filter(period="2008").select("node", "community", "share").rows()
    assert {(node, number): share for node, number, share in found} == pytest.approx(expected)


def test_attributes_need_no_coordinates_and_give_each_communitys_make_up(warehouse):
    graph = nx.karate_club_graph()
    result = coassoc.run(graph, resolution=0.5, warehouse=warehouse)
    clubs = dict(result.node_attributes.filter(attribute="club").select("node", "value").rows())
    assert clubs == {str(node): club for node, club in graph.nodes(data="club")}
    make_up = result.community_attributes
    assert make_up["node_count"].sum() == 34 and make_up["community"].n_unique() == 2
    assert make_up.group_by("community").agg(pl.max("node_share"))["node_share"].min() > 0.9
    assert make_up.group_by("community").agg(pl.sum("weight_share"))["weight_share"].to_list() == pytest.approx([1, 1])


def test_a_surge_and_a_collapse_name_their_edges(warehouse):
    rows = [
        (year, f"{block}{a}", f"{block}{b}", 100.0 * (20 if (year, block, a, b) == (2004, "x", 0, 1) else 1))
        for year in range(2001, 2007)
        for block in "xyz"
        for a, b in nx.complete_graph(4).edges
    ]
    edges = pl.DataFrame(rows, ["period", "source", "target", "weight"], orient="row")
    result = coassoc.run(edges, horizon=0, warehouse=warehouse)
    events = result.community_events.select("period", "event", "weight_before", "weight_after")
    assert events.rows() == [("2004", "surge", 600, 2500), ("2005", "collapse", 2500, 600)]
    assert result.event_edges.select("source", "target", "share").rows() == [("x0", "x1", 1)] * 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "cdlib:nothing"}, "no algorithm 'nothing'"),
        ({"algorithm": "leidn"}, "choose from"),
        ({"memory": 2}, "--memory cannot be 2"),
        ({"algorithm": "slpa", "resolution": 2}, "no resolution"),
        ({"algorithm_options": "k=2"}, "is for cdlib"),
        ({"algorithm": "leiden", "partitions": "mine.csv"}, "replaces detection"),
    ],
)
def test_a_wrong_method_fails_before_the_input_is_read(options, message, warehouse):
    with pytest.raises(coassoc.InputError, match=message):
        coassoc.run("no such file.csv", warehouse=warehouse, **options)
