"""Draw one future from the edge model."""

from collections.abc import Sequence

import numpy as np

from coassoc.forecast.edge_model import Lead
from coassoc.forecast.features import EdgeHistory
from coassoc.network import Period, joined


def draw_future(edges: EdgeHistory, leads: Sequence[Lead], size: int, seed: int) -> list[Period]:
    """A network for each lead, between `size` nodes, with its edges `joined`.

    All leads share the same shocks, so that an edge moves steadily from one to the next.
    """
    rng = np.random.default_rng(seed)
    luck = rng.random(len(edges.source), dtype=np.float32)
    is_present = [luck < lead.presence for lead in leads]
    # Most edges of a large network's past are absent, and they need no shock.
    candidates = np.flatnonzero(np.any(is_present, axis=0))
    source, target = edges.source[candidates], edges.target[candidates]
    common, of_sources, of_targets = rng.standard_normal(), rng.standard_normal(size), rng.standard_normal(size)
    own = rng.standard_normal(len(candidates))
    shocks = np.array([np.full(len(own), common), of_sources[source], of_targets[target], own])

    future = []
    for lead, is_there in zip(leads, is_present, strict=True):
        scores = np.sqrt([*lead.variances, 1 - lead.variances.sum()]) @ shocks
        known = Period("", source, target, lead.weights(candidates, scores)).where(is_there[candidates])
        future.append(joined([known, _shuffled(lead.newcomers, rng)]))
    return future


def _shuffled(newcomers: Period, rng: np.random.Generator) -> Period:
    """New edges like the last ones: as many from each source and to each target, and as heavy, but paired anew."""
    source, target = newcomers.source, rng.permutation(newcomers.target)
    if (source < newcomers.target).all():  # as in an undirected network
        source, target = np.minimum(source, target), np.maximum(source, target)
    return Period("", source, target, rng.permutation(newcomers.weight)).where(source != target)
