"""Whether the shortcuts on a large network keep the answer good."""

from pathlib import Path

import numpy as np
from generate import write_network
from harness import fresh, show
from planted import recovery

import coassoc

MEMBERSHIPS = "select period_index, node::int, community from memberships join periods using (analysis, period)"
GAINS = "select horizon, gain, best_baseline from forecast_skill where model = 'ensemble' and scope = 'all' order by 1"


def large() -> None:
    for node_count in (10_000, 100_000):
        planted = write_network(node_count, Path("edges.parquet"), Path("places.parquet"))
        cost = fresh("run", "edges.parquet", "--locations", "places.parquet")
        show(f"{node_count:,} nodes, {len(planted)} periods: {_recovery(planted)}; {_gains()}", cost)


def _recovery(planted: np.ndarray) -> str:
    period, node, community = coassoc.query(MEMBERSHIPS).to_numpy().T
    found = np.full(planted.shape, -1)
    found[period, node] = community
    scores = recovery(planted, found)
    return f"adjusted mutual information with the planted communities {scores.mean():.3f}, at worst {scores.min():.3f}"


def _gains() -> str:
    rows = coassoc.query(GAINS).rows()
    return ", ".join(f"gain at horizon {horizon} {gain:.1%} over {baseline}" for horizon, gain, baseline in rows)
