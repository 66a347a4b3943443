"""Drifting communities with a known answer, as the tests and benchmarks use them."""

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_mutual_info_score

from coassoc.network import Network, Period

NODES, PERIODS, GROUPS, MOVING_SHARE = 300, 20, 6, 0.03
MERGE_AT, SPLIT_AT = 7, 13


def drifting(degree: int, outside: float, seed: int, shuffle_at: int | None = None) -> tuple[Network, np.ndarray]:
    """A network whose edges are drawn anew in each period, and its groups as (periods, nodes).

    Each period 3% of the nodes move. Two groups merge, one splits, and at `shuffle_at` all are dealt out again.
    """
    random = np.random.default_rng(seed)
    group = np.arange(NODES) % GROUPS
    periods, truth = [], []
    for t in range(PERIODS):
        moves = (random.random(NODES) < MOVING_SHARE) & (t > 0)
        group = np.where(moves, random.choice(np.unique(group), NODES), group)
        if t == MERGE_AT:
            group[group == 1] = 0
        if t == SPLIT_AT:
            group[np.flatnonzero(group == 2)[::2]] = GROUPS
        if t == shuffle_at:
            group = random.permutation(group)
        source = random.integers(NODES, size=NODES * degree // 2)
        is_allowed = (group[source, None] == group) != (random.random((len(source), 1)) < outside)
        target = (random.random(is_allowed.shape) * is_allowed).argmax(axis=1)
        pairs, counts = np.unique(np.column_stack([source, target])[source != target], axis=0, return_counts=True)
        periods.append(Period(str(2000 + t), *pairs.T, counts.astype(float)))
        truth.append(group)
    ids = pl.Series([f"n{node:03}" for node in range(NODES)])
    return Network(ids, periods, True, np.full((NODES, 2), np.nan)), np.array(truth)


def recovery(truth: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each period's adjusted mutual information, over the nodes that were placed."""
    return np.array(
        [adjusted_mutual_info_score(t[found >= 0], found[found >= 0]) for t, found in zip(truth, labels, strict=True)]
    )


def as_grid(memberships: pl.DataFrame, nodes: pl.Series) -> np.ndarray:
    """Communities as (periods, nodes), -1 where absent. Periods must sort as text."""
    grid = np.full((memberships["period"].n_unique(), len(nodes)), -1)
    grid[memberships["period"].rank("dense") - 1, nodes.search_sorted(memberships["node"])] = memberships["community"]
    return grid


def faithfulness(edges: pl.DataFrame, memberships: pl.DataFrame) -> dict[str, float]:
    """How well real communities follow the weight, and how steady they are. docs/communities.md defines each figure."""
    nodes = memberships["node"].unique().sort()
    grid = as_grid(memberships, nodes)
    together = (grid[:, :, None] == grid[:, None]) & (grid >= 0)[:, None]
    weight = np.zeros(together.shape)
    cells = (edges["period"].rank("dense") - 1, *(nodes.search_sorted(edges[end]) for end in ("source", "target")))
    weight[cells] = edges["weight"]
    weight += weight.mT
    has_main_partner = (weight.sum(axis=2) > 1_000) & (2 * weight.max(axis=2) > weight.sum(axis=2))
    is_with_it = np.take_along_axis(together, weight.argmax(axis=2, keepdims=True), axis=2)[..., 0]
    is_undone = (together[:-2] == together[2:]) & (together[:-2] != together[1:-1])
    return {
        "inside": np.mean((weight * together).sum(axis=(1, 2)) / weight.sum(axis=(1, 2))),
        "with_main_partner": is_with_it[has_main_partner].mean(),
        "largest": (together.sum(axis=2).max(axis=1) / (grid >= 0).sum(axis=1)).max(),
        "undone": np.triu(is_undone, 1).sum() / len(is_undone),
    }
