"""A large dated network with planted communities."""

from pathlib import Path

import numpy as np
import polars as pl

PERIODS = 20
EDGES_PER_NODE = 5
INSIDE_SHARE = 0.92
MOVING_SHARE = 0.01


def write_network(node_count: int, edges: Path, locations: Path) -> np.ndarray:
    """One community holds a fifth of the nodes, and the others 20 to 200 each.

    Each node has five edges a period, mostly to hubs of its community. Hubs are what keeps so sparse
    a community in one piece. Every period 1% of the nodes move and a tenth draw their edges anew.
    Returns the planted communities, as (periods, nodes).
    """
    rng = np.random.default_rng(0)
    sizes = [node_count // 5, *rng.integers(20, 200, node_count // 20)]
    home = np.repeat(np.arange(len(sizes)), sizes)[:node_count]
    starts = np.searchsorted(home, np.arange(home.max() + 1))
    hub_counts = np.minimum(np.bincount(home), 12)
    community = home.copy()
    source = np.repeat(np.arange(node_count), EDGES_PER_NODE)
    target = np.zeros_like(source)
    level = rng.lognormal(3, 1, len(source))
    is_hub = np.arange(node_count) - starts[home] < hub_counts[home]

    frames, planted = [], []
    for period in range(PERIODS):
        moves = (rng.random(node_count) < MOVING_SHARE) & ~is_hub
        community[moves] = home[rng.integers(node_count, size=moves.sum())]
        is_redrawn = (moves | (rng.random(node_count) < 0.1) | (period == 0))[source]
        own = community[source]
        hub = starts[own] + (source * 7 + np.arange(len(source)) + rng.integers(12)) % hub_counts[own]
        is_inside = rng.random(len(source)) < INSIDE_SHARE
        target = np.where(is_redrawn, np.where(is_inside, hub, rng.integers(node_count, size=len(source))), target)
        weight = np.ceil(level * rng.lognormal(0, 0.3, len(source)) * np.where(community[target] == own, 1, 0.2))
        is_reversed = (np.arange(len(source)) % EDGES_PER_NODE) < 2
        ends = {
            "source": np.where(is_reversed, target, source),
            "target": np.where(is_reversed, source, target),
        }
        frames.append(pl.DataFrame({"period": 2001 + period, **ends, "weight": weight}))
        planted.append(community.copy())
    pl.concat(frames).write_parquet(edges)

    centres = rng.uniform((-50, -170), (60, 170), (len(starts), 2))
    points = centres[home] + rng.normal(0, 1, (node_count, 2))
    places = pl.DataFrame({"node": range(node_count), "latitude": points[:, 0], "longitude": points[:, 1]})
    places.write_parquet(locations)
    return np.array(planted)
