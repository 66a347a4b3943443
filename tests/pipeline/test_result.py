"""What `coassoc.run` returns: its graphs, its display and its summary."""

import re
from dataclasses import replace
from html import escape

import networkx as nx
import pytest

import coassoc

MARKUP = "<img src=x>"
JARGON = r"Brier|entropy|PCAM|modularity|memory|infomap|leiden|backtest|cutoff|q_value|median"


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    """Undated, undirected, and not analysed."""
    graph = nx.Graph([("a", "b", {"weight": 2}), ("b", MARKUP, {"weight": 3})])
    graph.nodes["a"].update(age=31, county="01001", community="north")
    graph.nodes["b"].update(age=4.5, county="36061")
    return coassoc.load(graph, name="<b>mine", warehouse=tmp_path_factory.mktemp("loaded") / "loaded.duckdb")


@pytest.mark.parametrize(("asked", "period"), [(None, "2025"), (2016, "2016")])
def test_a_graph_has_the_periods_edges_and_communities(demo, asked, period):
    graph = demo.to_networkx(period=asked)
    assert graph.is_directed()
    assert sorted(graph.edges(data="weight")) == demo.edges.filter(period=period)["source", "target", "weight"].rows()
    assert dict(graph.nodes(data="community")) == dict(
        demo.memberships.filter(period=period)["node", "community"].rows()
    )
    node = demo.nodes.filter(name="Lumolawa").row(0, named=True)
    assert graph.nodes[node["node"]].items() >= {"label": "Lumolawa", "latitude": node["latitude"]}.items()


@pytest.mark.parametrize("name", ["demo", "loaded"])
def test_igraph_gets_the_same_graph(request, name):
    result = request.getfixturevalue(name)
    ours, expected = result.to_igraph(), result.to_networkx()
    assert ours.is_directed() == expected.is_directed()
    edges = [(edge.source_vertex["name"], edge.target_vertex["name"], edge["weight"]) for edge in ours.es]
    assert sorted(edges) == sorted(expected.edges(data="weight"))
    for vertex in ours.vs:
        known = {key: value for key, value in vertex.attributes().items() if value is not None}
        assert known == {"name": vertex["name"], **expected.nodes[vertex["name"]]}


def test_a_loaded_graph_keeps_its_attributes_and_has_no_communities(loaded):
    graph = loaded.to_networkx()
    assert not graph.is_directed()
    assert graph.nodes["a"] == {"label": "a", "age": 31, "county": "01001", "input_community": "north"}
    assert loaded.query("select is_together, pcam from pair_history('<b>mine', 'a', 'b')").rows() == [(False, None)]


def test_a_period_without_edges_is_refused_with_the_choice(demo, loaded):
    with pytest.raises(coassoc.InputError, match=r"no edges in 2026\. Choose from 2010 to 2025"):
        demo.to_networkx(2026)
    with pytest.raises(coassoc.InputError, match="Its only period is all"):
        loaded.to_igraph(2020)


def test_the_display_has_the_findings_the_largest_communities_and_what_to_call(demo):
    html = demo._repr_html_()
    largest = demo.communities.filter(period="2025", weight_rank=1).row(0, named=True)
    first_row = re.findall(r"<td.*?>(.*?)</td>", html)[:4]
    assert first_row == [
        *(str(largest[key]) for key in ("community", "label", "size")),
        f"{largest['inner_weight']:,.0f}",
    ]
    assert all(text in html for text in ("SYNTHETIC", "Outlook", "<code>forecasts</code>", ".to_networkx()"))


def test_the_display_escapes_users_text_and_keeps_the_runs_news(loaded):
    html = replace(loaded, summary="Loaded\n\nThis run\n  It takes 2001\n    out.\n  <i>\n\nData")._repr_html_()
    assert "<li>It takes 2001 out.</li><li>&lt;i&gt;</li>" in html
    assert escape(MARKUP) in html
    assert MARKUP not in html and "<b>mine" not in html


def test_a_result_whose_analysis_is_gone_still_has_a_repr(demo):
    gone = replace(demo, analysis="gone")
    assert gone._repr_html_() is None
    assert repr(gone).startswith("<coassoc.Result 'gone' in ")


def test_tables_complete_except_those_of_all_pairs(demo):
    assert {"forecasts", "edges", "to_igraph", "summary"} <= set(dir(demo))
    assert "node_partners" not in dir(demo)


@pytest.mark.parametrize("name", ["demo", "unhcr"])
def test_the_summary_keeps_jargon_for_its_last_section(request, name):
    _, _, body = request.getfixturevalue(name).summary.partition("\nData\n")
    subject, method = body.split("\nMethod\n")
    assert not re.findall(JARGON, subject)
    assert "Brier" in method and "modularity" in method
    assert bool(re.search("people|origin|host|corridor|crises", subject)) == (name == "unhcr")


def test_the_summary_counts_the_people_of_one_year(unhcr):
    text = " ".join(unhcr.summary.split())
    unknown = unhcr.excluded_rows.filter(period="2025", reason="unknown")["weight"].sum()
    assert "Total in 2025: 42,794,839 people" in text
    assert f"Not in that total: {unknown:,.0f} (origin or host unknown)" in text
    assert "Main hosts: Germany (2,900,727)" in text
