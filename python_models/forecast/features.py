"""What the recent past says about each edge, as the regressors of the edge model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coassoc.network import Floats, Ints, Mask, Period, sum_by

MEMORY = 0.6  # what an edge's running averages keep from one period to the next
NODE_SHRINKAGE = 3  # a node's mean is taken as if it had this many more edges, all at zero
# Edges are modelled in classes of weight that start at these quantiles. The absent ones are a last class.
CLASS_QUANTILES = (0.5, 0.8, 0.95)
CLASS_COUNT = len(CLASS_QUANTILES) + 2
# The heaviest edges have no momentum that could be relied on: an edge at this quantile of weight gets half.
HEAVY_QUANTILE = 0.99
STRONG_CHANGE = 0.25  # a larger log change is a jump, which says little about the next


@dataclass(frozen=True)
class EdgeHistory:
    """Every edge of some periods, sorted, with its log weight as (periods, edges), NaN where it is absent."""

    source: Ints
    target: Ints
    logs: Floats

    @classmethod
    def of(cls, periods: Sequence[Period]) -> EdgeHistory:
        keys = [period.source.astype(np.int64) << 32 | period.target for period in periods]
        edges, position = np.unique(np.concatenate(keys), return_inverse=True)
        logs = np.full((len(keys), len(edges)), np.nan)
        row = np.repeat(np.arange(len(keys)), [len(key) for key in keys])
        logs[row, position] = np.log(np.concatenate([period.weight for period in periods]))
        return cls((edges >> 32).astype(np.int32), edges.astype(np.int32), logs)


@dataclass(frozen=True)
class Features:
    """Some edges as they stand in one period.

    index: their places in the history.
    level: their last known log weight.
    presence, drift, spread: regressors of being there, of the median log change, and of its log spread.
    trust: the part of the fitted drift that applies.
    """

    index: Ints
    level: Floats
    size_class: Ints
    presence: Floats
    drift: Floats
    spread: Floats
    trust: Floats


class _Running:
    """What is known of each edge after the periods so far. Its level is its last known log weight.

    again: the edges that are in the latest period and in an earlier one. Only they have a `change`.
    moved, moves: running sums of the sizes of its changes, and of their number.
    regularity: a running share of the periods in which it was there.
    """

    def __init__(self, log: Floats) -> None:
        self.is_on = self.is_seen = ~np.isnan(log)
        self.level, self.average = np.nan_to_num([log, log])
        self.regularity = self.is_on.astype(float)
        self.is_new: Mask = np.zeros(len(log), dtype=bool)
        self.again: Ints = np.zeros(0, dtype=np.intp)
        self.change, self.momentum, self.moved, self.moves = np.zeros((4, len(log)))

    def advance(self, log: Floats) -> None:
        self.is_on = ~np.isnan(log)
        self.is_new = self.is_on & ~self.is_seen
        again = self.again = np.flatnonzero(self.is_on & self.is_seen)
        self.is_seen = self.is_seen | self.is_on
        change = log[again] - self.level[again]
        self.change = np.zeros(len(log))
        self.change[again], self.level[again] = change, log[again]
        self.average[again] = MEMORY * self.average[again] + (1 - MEMORY) * log[again]
        self.level[self.is_new] = self.average[self.is_new] = log[self.is_new]
        for fading in (self.momentum, self.moved, self.moves, self.regularity):
            fading *= MEMORY
        self.momentum[again] += (1 - MEMORY) * _mild(change)
        self.moved[again] += np.abs(change)
        self.moves[again] += 1
        self.regularity += (1 - MEMORY) * self.is_on


def describe(history: EdgeHistory, communities: Ints, sample_size: int, rng: np.random.Generator) -> list[Features]:
    """For each period, the edges seen by then: all of them in the last, and before that a sample to learn from.

    `communities` is (periods, nodes).
    """
    described, running = [], _Running(history.logs[0])
    for t, log in enumerate(history.logs):
        if t:
            running.advance(log)
        *bounds, heavy = np.quantile(running.level[running.is_on], [*CLASS_QUANTILES, HEAVY_QUANTILE])
        size_class = np.full(len(log), CLASS_COUNT - 1)
        size_class[running.is_on] = np.searchsorted(bounds, running.level[running.is_on])
        index: Ints = np.flatnonzero(running.is_seen)
        if t < len(history.logs) - 1:
            index = _sample(index, size_class[index], sample_size, rng)

        level, constant, is_new = running.level[index], np.ones(len(index)), running.is_new[index]
        common = [constant, level - bounds[0], is_new]
        features = Features(
            index=index,
            level=level,
            size_class=size_class[index],
            presence=np.column_stack([*common, running.regularity[index]]),
            drift=np.column_stack([constant, is_new, *_trends(history, running, index, communities[t])]),
            spread=np.column_stack([*common, *_log_unrest(history, running, index)]),
            trust=1 / (1 + np.exp(level - heavy)),
        )
        described.append(features)
    return described


def _trends(history: EdgeHistory, running: _Running, index: Ints, communities: Ints) -> list[Floats]:
    """Which way these edges have been moving, and which way their blocks, their sources and their targets have."""
    again, ends = running.again, (history.source, history.target)

    def lead(edges: Ints) -> Floats:
        return (running.level[edges] - running.average[edges]).clip(-1, 1)

    # One edge that stands above its average tends to fall back, but not if all into that community do.
    by_block = []
    for own, other in (ends, ends[::-1]):
        known, asked = (_blocks(own[edges], communities[other[edges]]) for edges in (again, index))
        by_block.append(_block_means(known, lead(again), asked))
    by_node = [_node_means(end, again, _mild(running.change[again]))[end[index]] for end in ends]
    return [_mild(running.change[index]), running.momentum[index], lead(index), *by_block, *by_node]


def _log_unrest(history: EdgeHistory, running: _Running, index: Ints) -> list[Floats]:
    """How much these edges have moved, over time and just now, and how much their sources and targets have."""
    again = running.again
    sizes = np.abs(running.change[again])
    typical = sizes.mean() if len(again) else 0
    over_time = (running.moved[index] + 0.1 * typical) / (running.moves[index] + 0.1)
    by_node = [_node_means(end, again, _mild(sizes))[end[index]] for end in (history.source, history.target)]
    unrest = [over_time, np.abs(running.change[index]), *by_node]
    return [np.log(values + 0.05 * typical + 1e-4) * (len(again) > 0) for values in unrest]


def _mild(change: Floats) -> Floats:
    return change.clip(-STRONG_CHANGE, STRONG_CHANGE)


def _sample(index: Ints, size_class: Ints, size: int, rng: np.random.Generator) -> Ints:
    """About equally many of each class."""
    chance = size / CLASS_COUNT / np.bincount(size_class)[size_class]
    return index[rng.random(len(index)) < chance] if len(index) > size else index


def _node_means(end: Ints, edges: Ints, values: Floats) -> Floats:
    """For each node, the shrunk mean of the values of those `edges` that have it at this end."""
    count = end.max() + 1
    return sum_by(end[edges], values, count) / (np.bincount(end[edges], minlength=count) + NODE_SHRINKAGE)


def _blocks(nodes: Ints, communities: Ints) -> Ints:
    """One number for each pairing of an edge's one end with the community of its other."""
    return nodes.astype(np.int64) << 32 | (communities + 1)


def _block_means(blocks: Ints, values: Floats, asked: Ints) -> Floats:
    """For each block that is asked about, the shrunk mean of the values in it, and 0 if there are none."""
    distinct, group = np.unique(np.append(blocks, asked), return_inverse=True)
    known, count = group[: len(blocks)], len(distinct)
    means = sum_by(known, values, count) / (np.bincount(known, minlength=count) + NODE_SHRINKAGE)
    return means[group[len(blocks) :]]
