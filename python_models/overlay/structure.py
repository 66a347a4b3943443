"""The community network's own analysis: communities are its nodes, and their links its edges."""

import numpy as np

from coassoc.network import Floats, Ints
from coassoc.work import Arrays

# Betweenness starts paths from this many / links communities, at least MIN_SOURCES, if that is not all.
PATH_BUDGET = 200_000
MIN_SOURCES = 10
REMOVED_PERCENT = np.array([0, 1, 2, 5, 10, 20, 30, 50])
RANDOM_REMOVALS = 5
MIN_POWER_LAW_VALUES = 10


def centralities(count: int, a: Ints, b: Ints, strength: Floats, seed: int) -> tuple[Arrays, dict[str, float]]:
    """Columns with a value per community, and figures for the whole network."""
    import networkx as nx

    graph = nx.empty_graph(count)
    graph.add_weighted_edges_from(zip(a.tolist(), b.tolist(), strength.tolist(), strict=True))
    ends = np.append(a, b)
    degree = np.bincount(ends, minlength=count)
    sources = min(count, max(MIN_SOURCES, PATH_BUDGET // max(len(a), 1)))
    betweenness = nx.betweenness_centrality(graph, k=sources if sources < count else None, seed=seed)
    pagerank = nx.pagerank(graph, tol=1e-10, max_iter=1000)
    has_spread = len(np.unique(degree[ends])) > 1
    columns = {
        "degree": degree,
        "strength": np.bincount(ends, np.tile(strength, 2), count).astype(float),
        "betweenness": np.array([betweenness[node] for node in graph], dtype=float),
        "pagerank": np.array([pagerank[node] for node in graph], dtype=float),
    }
    return columns, {
        "component_count": nx.number_connected_components(graph),
        "assortativity": nx.degree_assortativity_coefficient(graph) if has_spread else np.nan,
        "betweenness_source_count": sources,
    }


def robustness(a: Ints, b: Ints, degree: Ints, sizes: Ints, seed: int) -> Arrays:
    """The share of all communities in the largest component, after removing hubs or random communities.

    Hubs go in order of their degree in the whole network, and of equals the larger first.
    """
    count = len(degree)
    percent = REMOVED_PERCENT if count else REMOVED_PERCENT[:0]
    removed = percent * count // 100
    random = np.random.default_rng(seed)
    orders = [np.lexsort((-sizes, -degree)), *(random.permutation(count) for _ in range(RANDOM_REMOVALS))]
    largest = np.array([_largest_components(a, b, np.argsort(order), removed) for order in orders])
    return {
        "removed_share": percent / 100,
        "removed_count": removed,
        "largest_share_without_hubs": largest[0] / count,
        "largest_share_without_random": largest[1:].mean(axis=0) / count,
    }


def _largest_components(a: Ints, b: Ints, turn: Ints, removed: Ints) -> Ints:
    """The largest component's size once the nodes whose turn is below each of `removed` are gone."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # What is left at each step lies side by side in one graph, so one search serves all steps.
    count, steps = len(turn), len(removed)
    step, link = np.nonzero(np.minimum(turn[a], turn[b]) >= removed[:, None])
    ends = (step * count + a[link], step * count + b[link])
    _, component = connected_components(coo_array((np.ones(len(link)), ends), (count * steps,) * 2), False)
    return np.bincount(component)[component].reshape(steps, count).max(axis=1, initial=0)


def power_law(name: str, values: Ints) -> dict[str, float]:
    """The exponent α of frequency ∝ value^−α over the positive values, two ways. NaN if they are too few.

    One maximises the likelihood of a discrete power law that starts at the smallest value. The other is a
    least-squares line through the log-log histogram, with the size of its correlation.
    """
    from scipy.optimize import minimize_scalar
    from scipy.special import zeta

    distinct, frequency = np.unique(values[values > 0], return_counts=True)
    exponent = slope = correlation = np.nan
    if frequency.sum() >= MIN_POWER_LAW_VALUES and len(distinct) >= 3:
        x, y = np.log(distinct), np.log(frequency)
        mean_log = np.average(x, weights=frequency)
        # Beyond this, ζ underflows.
        steepest = 600 / max(x[0], 1)
        best = minimize_scalar(lambda e: e * mean_log + np.log(zeta(e, distinct[0])), bounds=(1, steepest)).x
        exponent = best if best < 0.99 * steepest else np.nan
        slope = np.polyfit(x, y, 1)[0]
        correlation = abs(np.corrcoef(x, y)[0, 1]) if np.ptp(frequency) else np.nan
    return {
        f"{name}_exponent": exponent,
        f"{name}_histogram_exponent": -slope,
        f"{name}_histogram_correlation": correlation,
    }
