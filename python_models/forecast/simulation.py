"""One cutoff's job: fit the edge model, draw futures from it, and find their communities and their totals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from coassoc.detection.algorithms import MAX_TRIALS, sketch
from coassoc.detection.memory import Memory
from coassoc.detection.sequence import Partitions, last_memory, snapshot_for
from coassoc.forecast.changes import Scenario
from coassoc.forecast.edge_model import EdgeModel, Lead
from coassoc.forecast.sampling import draw_future
from coassoc.network import Floats, Ints, Network, Period, derive_seed, sum_by, summed
from coassoc.settings import GIVEN
from coassoc.work import Arrays

QUANTILES = (0.1, 0.5, 0.9)
# Restarts of the detector times nodes. In a small network one search that goes astray moves a large share
# of the pairs, and restarts are cheap.
TRIAL_NODES = 360


@dataclass(frozen=True)
class Recent:
    """The last few periods that have edges, between the nodes seen so far, and their partitions."""

    network: Network
    partitions: Partitions
    seed: int


@dataclass(frozen=True)
class Order:
    """What a job is asked for.

    horizon: weights are forecast for every step up to this one.
    detected_steps: those at which communities are found.
    detected, weighed: of how many futures the communities are found, and the totals taken. Either may be 0.
    """

    horizon: int
    detected_steps: tuple[int, ...]
    detected: int
    weighed: int


def simulate(recent: Recent, order: Order, scenario: Scenario) -> Arrays:
    """`partitions` as (detected steps, draws, nodes), and if any futures are to be weighed, what `_weigh` gives."""
    model = EdgeModel(recent.network.periods, recent.partitions.labels, recent.seed)
    steps = range(1, order.horizon + 1) if order.weighed else order.detected_steps
    leads = {step: model.lead(step) for step in steps}
    partitions = _detect(recent, model, [leads[step] for step in order.detected_steps], order.detected, scenario)
    weights = _weigh(recent, model, list(leads.values()), order.weighed, scenario) if order.weighed else {}
    return {"partitions": partitions, **weights}


def _futures(
    recent: Recent, model: EdgeModel, leads: Sequence[Lead], count: int, scenario: Scenario
) -> Iterator[list[Period]]:
    """The first so many futures, each a network for each lead. They are the same whatever they are drawn for."""
    network = recent.network
    for draw in range(count):
        future = draw_future(model.edges, leads, len(network.nodes), derive_seed(recent.seed, draw))
        yield [scenario.apply(edges, network.is_directed) for edges in future]


def _detect(recent: Recent, model: EdgeModel, leads: Sequence[Lead], count: int, scenario: Scenario) -> Ints:
    """The detector remembers the real past, and then each lead at the next."""
    at_cutoff = last_memory(scenario.rewrite_past(recent.network), recent.partitions)
    partitions = np.full((len(leads), count, len(recent.network.nodes)), -1, dtype=np.int32)
    for draw, future in enumerate(_futures(recent, model, leads, count, scenario)):
        memory, seed = at_cutoff, derive_seed(recent.seed, draw, "detect")
        for lead, drawn in enumerate(future):
            edges = summed([drawn.positive()])
            if len(edges.weight):
                nodes, labels = _communities(recent, memory, edges, seed)
                partitions[lead, draw, nodes] = labels
                memory = memory.after(edges, partitions[lead, draw])
    smallest_signed_type = np.min_scalar_type(-partitions.max(initial=0) - 2)
    return partitions.astype(smallest_signed_type)


def _communities(recent: Recent, memory: Memory, edges: Period, seed: int) -> tuple[Ints, Ints]:
    """The nodes that have an edge, and their communities."""
    detector = recent.partitions.method.detector
    nodes, snapshot = snapshot_for(detector, memory.blend(edges), recent.network)
    if detector.algorithm == GIVEN:  # Nothing can say how they would be drawn, so they stay as they are.
        return nodes, recent.partitions.labels[-1, nodes]
    trials = max(1, min(MAX_TRIALS, TRIAL_NODES // len(recent.network.nodes)))
    return nodes, sketch(detector, snapshot, seed, trials)


def _weigh(recent: Recent, model: EdgeModel, leads: Sequence[Lead], count: int, scenario: Scenario) -> Arrays:
    """QUANTILES of the weights, as (leads, QUANTILES, edges), and of `totals`, as (leads, QUANTILES, totals).

    An edge's are exact. Those of a total are over the futures.
    """
    is_directed, communities = recent.network.is_directed, recent.partitions.labels[-1]
    futures = _futures(recent, model, leads, count, scenario)
    sums = [[totals(edges, communities, is_directed) for edges in future] for future in futures]
    # By Weibull's positions a further future falls between two quantiles as often as they say, however few there are.
    total_quantiles = np.quantile(sums, QUANTILES, axis=0, method="weibull").swapaxes(0, 1)

    plain = [Period("", model.edges.source, model.edges.target, lead.quantile(q)) for lead in leads for q in QUANTILES]
    changed = [scenario.apply(edges, is_directed) for edges in plain]
    weights = np.reshape([edges.weight for edges in changed], (len(leads), len(QUANTILES), -1))
    weights.sort(axis=1)  # Redirecting can make the quantiles cross.
    is_listed = weights.any(axis=(0, 1))
    return {
        "source": changed[0].source[is_listed],
        "target": changed[0].target[is_listed],
        "weights": weights[..., is_listed],
        "totals": total_quantiles,
    }


def totals(edges: Period, communities: Ints, is_directed: bool) -> Floats:
    """The weight from each node, then that to each node, that inside each community in order of id, and all of it.

    In an undirected network the first two are one: the weight of each node's edges. These may be in any order.
    """
    sent, received = (sum_by(end, edges.weight, len(communities)) for end in (edges.source, edges.target))
    sent_inside = sum_by(edges.source, edges.weight * edges.is_inside(communities), len(communities))
    is_placed = communities >= 0
    inside = sum_by(communities[is_placed], sent_inside[is_placed])[np.bincount(communities[is_placed]) > 0]
    of_nodes = [sent, received] if is_directed else [sent + received]
    return np.concatenate([*of_nodes, inside, [sent.sum()]])
