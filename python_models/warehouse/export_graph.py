"""One period of an analysis as a graph: for networkx, for igraph, or in a file."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coassoc.errors import InputError
from coassoc.warehouse.reading import choose_analysis, periods_with_edges
from coassoc.warehouse.sql import Connection, literal, record, records

if TYPE_CHECKING:
    import igraph
    import networkx as nx

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# A leading zero marks a code, such as a county's, so it is no number.
NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
# igraph keeps a vertex's id in `name`.
OWN_ATTRIBUTES = ("name", "label", "latitude", "longitude", "community", "community_label")


@dataclass(frozen=True)
class PeriodGraph:
    """`nodes` has each node's known attributes by its id, and `edges` has (source, target, weight)."""

    period: str
    credit: str
    is_directed: bool
    nodes: dict[str, dict[str, Any]]
    edges: list[tuple[str, str, float]]

    def to_networkx(self) -> nx.Graph:
        import networkx as nx

        graph = (nx.DiGraph if self.is_directed else nx.Graph)(name=self.period, description=self.credit)
        graph.add_nodes_from(self.nodes.items())
        graph.add_weighted_edges_from(self.edges)
        return graph

    def to_igraph(self) -> igraph.Graph:
        import igraph

        index = {node: position for position, node in enumerate(self.nodes)}
        keys = dict.fromkeys(key for known in self.nodes.values() for key in known)
        columns = {key: [known.get(key) for known in self.nodes.values()] for key in keys}
        return igraph.Graph(
            n=len(index),
            edges=[(index[source], index[target]) for source, target, _ in self.edges],
            directed=self.is_directed,
            graph_attrs={"name": self.period, "description": self.credit},
            vertex_attrs={"name": list(self.nodes), **columns},
            edge_attrs={"weight": [weight for _, _, weight in self.edges]},
        )

    def write(self, path: Path) -> None:
        """As GEXF or GraphML, by the path's suffix."""
        import networkx as nx

        nodes = {
            _for_xml(node): {key: _for_xml(value) for key, value in known.items()} for node, known in self.nodes.items()
        }
        edges = [(_for_xml(source), _for_xml(target), weight) for source, target, weight in self.edges]
        graph = replace(self, credit=_for_xml(self.credit), nodes=nodes, edges=edges).to_networkx()
        (nx.write_gexf if path.suffix == ".gexf" else nx.write_graphml)(graph, path)


def choose_period(connection: Connection, analysis: str, wanted: str | None) -> str:
    """The period, if it has edges; by default the last that has."""
    known = periods_with_edges(connection, analysis)
    if not known:
        raise InputError("The analysis has no edges.")
    if wanted and wanted not in known:
        choice = f"Its only period is {known[0]}" if len(known) == 1 else f"Choose from {known[0]} to {known[-1]}"
        raise InputError(f"The analysis has no edges in {wanted}. {choice}.")
    return wanted or known[-1]


def read_graph(connection: Connection, analysis: str, period: str | None, has_attributes: bool = False) -> PeriodGraph:
    """A period's edges, with each node's name, place and community, and if asked its `node_attributes`."""
    is_directed = choose_analysis(connection, analysis)["is_directed"]
    period = choose_period(connection, analysis, period)
    mine = f"analysis = {literal(analysis)}"
    then = f"{mine} and period = {literal(period)}"
    edges = connection.execute(f"select source, target, weight from edges where {then} order by all").fetchall()
    described = f"""
        select node, name as label, region, latitude, longitude, community, communities.label as community_label
        from (from nodes where {mine})
        semi join (select unnest([source, target]) as node from edges where {then}) using (node)
        left join (select node, community from memberships where {then}) using (node)
        left join (select community, label from communities where {then}) as communities using (community)
        order by node
    """
    nodes = {}
    for row in records(connection, described):
        node = row.pop("node")
        nodes[node] = {key: value for key, value in row.items() if value is not None}
    if has_attributes:
        _add_attributes(connection, mine, nodes)
    return PeriodGraph(period, credit_of(connection, analysis), is_directed, nodes, edges)


def credit_of(connection: Connection, analysis: str) -> str:
    """What everything that leaves the warehouse says about its data."""
    mine = f"analysis = {literal(analysis)}"
    facts = record(connection, f"from analyses where {mine}")
    loads = records(connection, f"from loads where {mine} order by load_id")
    lines = [f"Analysis {analysis}, made with coassoc. Weight: {facts['measure']} ({facts['quantity']})."]
    lines += [f"Source: {load['source']}. {load['credit'] or ''}".strip() for load in loads]
    return "\n".join(lines)


def _add_attributes(connection: Connection, mine: str, nodes: dict[str, dict[str, Any]]) -> None:
    """The warehouse has them as text. One whose values are all numbers gets them back as such."""
    query = f"""
        select attribute, list(node) as nodes, list(value) as texts from node_attributes
        where {mine} and value is not null and attribute != 'region' group by attribute order by attribute
    """
    for attribute, ids, texts in connection.execute(query).fetchall():
        key = f"input_{attribute}" if attribute in OWN_ATTRIBUTES else attribute
        values = map(json.loads, texts) if all(map(NUMBER.fullmatch, texts)) else texts
        for node, value in zip(ids, values, strict=True):
            if node in nodes:
                nodes[node][key] = value


def _for_xml(value: Any) -> Any:
    """XML cannot hold control characters in any form, so text has them spelt out, as in \\x1b."""
    return NOT_XML.sub(lambda found: ascii(found[0]).strip("'"), value) if isinstance(value, str) else value
