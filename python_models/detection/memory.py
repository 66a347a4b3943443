"""What detection remembers of earlier periods, and when it forgets.

A period is partitioned together with the earlier ones. Each is scaled to the present total weight and multiplied
by `strength` to the power of its age, and edges inside the last communities get a bonus.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from coassoc.network import Floats, Ints, Mask, Period, sum_by, summed

# A node stays where it is unless another community is clearly better for it.
LOYALTY = 1.25
# A period that would count for less than this is dropped.
FAINTEST = 0.05
# A period's own partition is fitted to its noise too, so it must gain more than it costs to describe.
DESCRIPTION_MARKUP, LEAST_EVIDENCE = 1.5, 5.0  # a factor, and nats


@dataclass(frozen=True)
class Memory:
    """Nodes are numbered as in the periods, and a partition has -1 for a node without an edge.

    communities: the last partition.
    past: earlier periods, latest first, each with weights that summed to 1.
    """

    strength: float
    communities: Ints
    past: tuple[Period, ...] = ()

    def blend(self, period: Period) -> Period:
        """The network to partition: the period, plus what is remembered between the nodes that it has."""
        if not (self.strength and self.past and len(period.weight)):
            return period
        is_present = period.strengths(len(self.communities)) > 0
        remembered = self._trace.between(is_present)
        both = summed([period, remembered.scaled(period.weight.sum())])
        return both.scaled(np.where(both.is_inside(self.communities), LOYALTY, 1.0))

    def after(self, period: Period, communities: Ints) -> Memory:
        """The memory once this period has been given these communities."""
        past = (period.scaled(1 / period.weight.sum()), *self.past)
        kept = tuple(old for age, old in enumerate(past, start=1) if age == 1 or self.strength**age >= FAINTEST)
        return Memory(self.strength, communities, kept if self.strength else ())

    def without(self, is_forgotten: Mask) -> Memory:
        """The memory with no trace of these nodes."""
        if not is_forgotten.any():
            return self
        past = tuple(period.between(~is_forgotten) for period in self.past)
        return replace(self, communities=np.where(is_forgotten, -1, self.communities), past=past)

    @cached_property
    def _trace(self) -> Period:
        return summed([period.scaled(self.strength**age) for age, period in enumerate(self.past, start=1)])


def contradicted(last: Ints, fresh: Ints, period: Period) -> Mask:
    """The members of those `last` communities that the period's edges, on their own, show to have changed.

    `fresh` is the period's partition without memory. A community has changed if `fresh` explains its members'
    edges better than `last` does, by more than it takes to say where each member went.
    """
    in_both = (last >= 0) & (fresh >= 0)
    edges = period.between(in_both)
    if not len(edges.weight):
        return np.zeros(len(last), dtype=bool)
    weight = np.tile(edges.weight / edges.weight.sum(), 2)
    inside_share = np.clip(np.average(edges.is_inside(fresh), weights=edges.weight), 0.05, 0.95)
    gain = _log_likelihoods(fresh, edges, inside_share) - _log_likelihoods(last, edges, inside_share)

    def by_community(values: Floats) -> Floats:
        """Each edge has two ends, so each counts half."""
        return sum_by(last[np.append(edges.source, edges.target)], values / 2, last.max() + 1)

    # Weights have no unit, so evidence is counted in effective edges: (Σw)² / Σw².
    evidence = by_community(weight * gain) * by_community(weight) / np.maximum(by_community(weight**2), 1e-300)
    cost = _description_lengths(last[in_both], fresh[in_both], len(evidence))
    return (last >= 0) & (evidence > DESCRIPTION_MARKUP * cost + LEAST_EVIDENCE)[last]


def _log_likelihoods(partition: Ints, edges: Period, inside_share: float) -> Floats:
    """For each source and then each target, how much likelier than by chance the edge's other end is.

    The model keeps `inside_share` of the weight inside communities. Chance goes by a community's share of strength.
    """
    own = partition[np.append(edges.source, edges.target)]
    strength = np.bincount(own, np.tile(edges.weight, 2))
    chance = (strength / strength.sum()).clip(1e-9, 1 - 1e-9)[own]
    is_inside = np.tile(edges.is_inside(partition), 2)
    return np.log(np.where(is_inside, inside_share / chance, (1 - inside_share) / (1 - chance)))


def _description_lengths(last: Ints, fresh: Ints, count: int) -> Floats:
    """For each last community, the nats that it takes to give its members' fresh ones."""
    _, route, route_sizes = np.unique(last.astype(np.int64) * (fresh.max() + 1) + fresh, False, True, True)
    return sum_by(last, np.log(np.bincount(last)[last] / route_sizes[route]), count)
