"""Graphs in files and in memory, and snapshots."""

import igraph
import networkx as nx
import polars as pl
import pytest

from coassoc.sources.read import listed

EDGES = [("a", "b", 2.5), ("b", "São", 1)]
WRITERS = {
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "graphml.gz": nx.write_graphml,
    "igraph.graphml": lambda graph, path: as_igraph(graph).write_graphml(str(path)),
}


def network(kind=nx.DiGraph):
    graph = kind()
    graph.add_weighted_edges_from(EDGES)
    graph.add_node("a", lat=10.0, lon=20.5, party="red")
    return graph


def as_igraph(graph):
    return igraph.Graph.from_networkx(graph, vertex_attr_hashable="name")


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.Graph])
@pytest.mark.parametrize("form", [*WRITERS, "igraph"])
def test_a_graph_gives_its_edges_direction_and_node_attributes(load, tmp_path, form, kind):
    source = as_igraph(network(kind)) if form == "igraph" else tmp_path / f"moves.{form}"
    if form in WRITERS:
        WRITERS[form](network(kind), source)
    data = load(source)
    assert data.rows.select("source", "target", "weight").rows() == EDGES
    assert data.is_undirected == (kind is nx.Graph)
    assert data.places.drop_nulls("latitude").select("node", "latitude", "longitude").rows() == [("a", 10, 20.5)]
    assert data.attributes.filter(node="a").rows() == [("a", "party", "red")]


def test_pajek_and_repeated_edges_in_gml_are_read(edges):
    assert edges('*Vertices 3\n1 "a"\n2 "b"\n3 "São"\n*Arcs\n1 2 2.5\n2 3 1\n') == EDGES
    edge = "edge [ source 1 target 2 value 3 ]"
    assert edges(f'Creator "x"\ngraph\n[ node [ id 1 ] node [ id 2 ] {edge} {edge} ]\n') == [("1", "2", 3)] * 2


@pytest.mark.parametrize("text", ["<graphml>\n<graph>", "<gexf >\n", "graph [\nnode [", "*Vertices 1\n*Arcs\n1 9\n"])
def test_a_damaged_graph_file_is_refused(refusal, text):
    assert "a.csv cannot be read as" in refusal(text)


def test_an_igraph_without_names_is_known_by_its_indices(edges):
    assert edges(igraph.Graph([(0, 2)])) == [("0", "2", 1)]


def test_direction_is_part_of_a_graphs_checksum(load):
    assert load(network()).loads["checksum"][0] != load(network(nx.Graph)).loads["checksum"][0]


def test_a_dict_of_snapshots_is_dated_by_its_keys(load, write):
    frame = pl.DataFrame({"source": ["a"], "target": ["c"], "weight": [4]})
    data = load({2019: network(), 2020: frame, 2021: nx.DiGraph(), "2022": write("x.txt", "a b 3\n")})
    assert data.rows["period"].to_list() == ["2019", "2019", "2020", "2022"]
    assert "period 2021 has no edges" in data.notes[0]
    assert load({2019: frame}).loads["checksum"][0] != load({2020: frame}).loads["checksum"][0]


def test_a_list_of_snapshots_is_numbered_unless_they_have_periods(load):
    graphs = [network(nx.Graph), as_igraph(network(nx.Graph))]
    data = load(*listed([graphs]))
    assert (data.rows["period"].to_list(), data.is_undirected) == (["0", "0", "1", "1"], True)
    assert load(*graphs).grain == "all"
    frames = [pl.DataFrame({"year": [year], "source": "a", "target": "b"}) for year in (2019, 2020)]
    assert load(frames).rows["period"].to_list() == ["2019", "2020"]


def test_what_is_no_snapshot_is_refused(refusal):
    assert "'spring'" in refusal({"spring": network()})
    assert "cannot be a list" in refusal({"source": ["a"], "target": ["b"]})
