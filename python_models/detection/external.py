"""Algorithms that take a networkx graph: cdlib's, and a user's own function."""

import contextlib
import inspect
import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np

from coassoc.detection.detector import Detector
from coassoc.detection.seeding import seeded
from coassoc.errors import InputError
from coassoc.network import Ints, Snapshot

CDLIB = "cdlib:"
# The cdlib algorithms that use direction. The others get both directions summed.
DIRECTED = {"infomap", "rb_pots", "rber_pots", "cpm", "slpa", "surprise_communities", "threshold_clustering"}
# What cdlib's algorithms call each thing that we hand them.
WEIGHT_PARAMETERS = ("weights", "weight", "weightName")
SEED_PARAMETERS = ("seed", "random_seed")
RESOLUTION_PARAMETERS = ("resolution", "resolution_parameter", "modularity_resolution")


def by_cdlib(detector: Detector, snapshot: Snapshot, seed: int) -> Ints:
    function, keywords = cdlib_call(detector, seed)
    graph = cdlib_graph(snapshot, function.__name__ in DIRECTED)
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"), seeded(seed):
            communities = function(graph, **keywords).communities
        return _labels([[int(member) for member in members] for members in communities], snapshot.size)
    except Exception as error:
        raise InputError(f"{detector.algorithm} cannot run on this network: {error}. Choose another.") from None


def cdlib_call(detector: Detector, seed: int) -> tuple[Callable[..., Any], dict[str, Any]]:
    """cdlib's function and the keywords for it. A name or parameter that it lacks is refused."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        from cdlib import algorithms

    name, functions = detector.algorithm.removeprefix(CDLIB), dict(inspect.getmembers(algorithms, inspect.isfunction))
    if name not in functions:
        [close] = get_close_matches(name, functions, n=1) or ["walktrap"]
        raise InputError(f"cdlib has no algorithm {name!r}. Try cdlib:{close}.")
    signature = inspect.signature(functions[name])
    offered: dict[str, Any] = dict.fromkeys(WEIGHT_PARAMETERS, "weight")
    offered |= dict.fromkeys(SEED_PARAMETERS, seed)
    if detector.resolution != 1:
        if not signature.parameters.keys() & RESOLUTION_PARAMETERS:
            raise InputError(f"{detector.algorithm} has no resolution. Leave out --resolution.")
        offered |= dict.fromkeys(RESOLUTION_PARAMETERS, detector.resolution)
    keywords = {key: value for key, value in offered.items() if key in signature.parameters} | dict(detector.options)
    try:
        signature.bind("the graph", **keywords)
    except TypeError as error:
        known = ", ".join(list(signature.parameters)[1:]) or "nothing"
        raise InputError(f"{detector.algorithm}: {error}. Its --algorithm-options are: {known}.") from None
    return functions[name], keywords


def cdlib_graph(snapshot: Snapshot, directed: bool) -> Any:
    """A networkx graph with nodes 0..n-1 inserted in order, without which cdlib returns wrong members."""
    import networkx as nx

    graph = nx.empty_graph(snapshot.size, nx.DiGraph if directed and snapshot.directed else nx.Graph)
    edges = zip(*(x.tolist() for x in (snapshot.source, snapshot.target, snapshot.weight)), strict=True)
    if graph.is_directed():
        graph.add_weighted_edges_from(edges)
        return graph
    for a, b, weight in edges:
        graph.add_edge(a, b, weight=weight + graph.get_edge_data(a, b, {"weight": 0})["weight"])
    return graph.to_directed() if directed else graph


def by_function(detector: Detector, snapshot: Snapshot, seed: int) -> Ints:
    """The function gets a graph of the node ids. It returns groups of them, a label for each, or cdlib's result."""
    import networkx as nx

    assert detector.function and snapshot.ids is not None
    ids = snapshot.ids.tolist()
    graph = nx.relabel_nodes(cdlib_graph(snapshot, snapshot.directed), dict(enumerate(ids)))
    with seeded(seed):
        found = detector.function(graph, **detector.options)
    found = getattr(found, "communities", found)
    number = {node: position for position, node in enumerate(ids)}
    try:
        groups = nx.utils.groups(found).values() if isinstance(found, Mapping) else found
        return _labels([[number[node] for node in members] for members in groups], snapshot.size)
    except (KeyError, TypeError) as error:
        raise InputError(
            f"{detector.algorithm} must return sets of the graph's nodes, or a dict from node to community ({error!r})."
        ) from None


def _labels(communities: Sequence[list[int]], size: int) -> Ints:
    """A node in several communities goes to the largest, and a node in none stands alone."""
    labels = np.arange(size) + len(communities)
    for label, members in enumerate(sorted(communities, key=len)):
        labels[members] = label
    return labels
