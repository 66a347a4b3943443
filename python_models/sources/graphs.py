"""Tables from graphs: networkx's and igraph's objects, and the file formats that those libraries read."""

import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from coassoc.errors import InputError
from coassoc.periods import parse_label, span_years
from coassoc.sources.objects import Record, is_instance, records_table
from coassoc.sources.table import Table

HEAD_CHARACTERS = 4_096


def is_graph(source: object) -> bool:
    return is_instance(source, "networkx", "Graph") or is_instance(source, "igraph", "Graph")


def graph_table(graph: Any, name: str | None = None, checksum: str | None = None) -> Table:
    """A graph's edges, with its nodes in `nodes`."""
    library = "networkx" if is_instance(graph, "networkx", "Graph") else "igraph"
    name = name or f"{library} graph"
    nodes, edges = _from_networkx(graph) if library == "networkx" else _from_igraph(graph)
    if len({node["node"] for node in nodes}) < len(nodes):
        raise InputError(f"{name} has different nodes that read the same, such as 1 and '1'. Relabel them.")
    # As everywhere in networkx, an edge that lacks the weight that others have weighs 1.
    if any(edge.get("weight") is not None for edge in edges):
        edges = [{**edge, "weight": 1} if edge.get("weight") is None else edge for edge in edges]
    table = records_table(name, checksum, edges, first=("source", "target"))
    if not checksum and not graph.is_directed():
        table = replace(table, checksum=sha256(f"undirected {table.checksum}".encode()).hexdigest())
    return replace(
        table,
        is_undirected=not graph.is_directed(),
        roles={"source": "source", "target": "target"},
        nodes=records_table(name, checksum, nodes, first=("node",)),
    )


def read_graph(name: str, checksum: str, text: str) -> Table | None:
    """The graph in a file, or None if the text is in none of FORMATS."""
    for title, (signature, parse) in FORMATS.items():
        if re.search(signature, text[:HEAD_CHARACTERS]):
            try:
                with warnings.catch_warnings(action="ignore"):
                    graph = parse(text)
            # On a damaged file, the parsers raise errors of every kind.
            except Exception as error:
                raise InputError(f"{name} cannot be read as {title}: {str(error)[:200]}") from None
            return graph_table(graph, name, checksum)
    return None


def _from_networkx(graph: Any) -> tuple[list[Record], list[Record]]:
    nodes: list[Record] = [{**data, "node": str(node)} for node, data in graph.nodes(data=True)]
    return nodes, [{**data, "source": str(a), "target": str(b)} for a, b, data in graph.edges(data=True)]


def _from_igraph(graph: Any) -> tuple[list[Record], list[Record]]:
    """A vertex is known by its name, or else by its index."""
    has_names = "name" in graph.vs.attributes() and None not in graph.vs["name"]
    ids = list(map(str, graph.vs["name"] if has_names else range(graph.vcount())))
    nodes: list[Record] = [{**vertex.attributes(), "node": ids[vertex.index]} for vertex in graph.vs]
    return nodes, [{**edge.attributes(), "source": ids[edge.source], "target": ids[edge.target]} for edge in graph.es]


def _graphml(text: str) -> Any:
    import networkx as nx

    graph = nx.parse_graphml(text, force_multigraph=True)
    _fill_edges(graph, graph.graph.get("edge_default", {}))
    # igraph numbers its nodes n0, n1 and so on, and keeps their ids in `name`.
    is_numbered = all(re.fullmatch(r"n\d+", node) for node in graph)
    return _dated(_relabelled(graph, ("name",) if is_numbered else ()))


def _gexf(text: str) -> Any:
    import networkx as nx

    # The text is already decoded, so the encoding that it declares no longer holds.
    graph = nx.read_gexf(BytesIO(re.sub(r"^\s*<\?xml.*?\?>", "", text).encode()))
    for _, data in graph.nodes(data=True):
        data.pop("viz", None)
    return _dated(graph)


def _gml(text: str) -> Any:
    import networkx as nx

    # networkx refuses a repeated edge unless the file announces it, which few do.
    text = re.sub(r"\bmultigraph\s+\d", "", text)
    text = re.sub(r"(?m)^\s*graph\s*\[", "graph [ multigraph 1 ", text, count=1)
    return _relabelled(nx.parse_gml(text, label="id"), ("label", "name"))


def _pajek(text: str) -> Any:
    import igraph

    with TemporaryDirectory() as folder:
        path = Path(folder, "graph.net")
        path.write_text(f"{text}\n", "utf-8")
        return igraph.Graph.Read_Pajek(str(path))


def _edge_list(text: str) -> Any:
    import networkx as nx

    lines = [line for line in text.splitlines() if not line.startswith("# ")]
    return nx.parse_edgelist(lines, comments=None, create_using=nx.MultiDiGraph)


def _relabelled(graph: Any, attributes: Sequence[str]) -> Any:
    """The graph with its nodes known by the first of the attributes that tells them all apart."""
    import networkx as nx

    for attribute in attributes:
        labels = nx.get_node_attributes(graph, attribute)
        if len(set(map(str, labels.values()))) == len(graph):
            return nx.relabel_nodes(graph, labels)
    return graph


def _dated(graph: Any) -> Any:
    """`coassoc export` names a graph after its period."""
    name = str(graph.graph.get("name", ""))
    if parse_label(name) or span_years(name):
        _fill_edges(graph, {"period": name})
    return graph


def _fill_edges(graph: Any, defaults: Record) -> None:
    for *_, data in graph.edges(data=True):
        data.update({**defaults, **data})


# title: (what the start of such a file has, its parser)
FORMATS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "GraphML": (r"<graphml[\s>]", _graphml),
    "GEXF": (r"<gexf[\s>]", _gexf),
    "GML": (r"(?m)^\s*graph\s*\[", _gml),
    "Pajek": (r"(?im)^\*vertices\s+\d", _pajek),
    "a networkx edge list": (r"\A(#.*\n)*\S+[ \t]\S+[ \t]\{('.*)?\}(\s|$)", _edge_list),
}
