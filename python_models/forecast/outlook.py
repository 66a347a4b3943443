"""Forecasts for single nodes: the size of their community, and whether they will change community."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from coassoc.forecast.cutoff import Cutoff, Prediction
from coassoc.forecast.history import History
from coassoc.forecast.pairs import meet, partner_counts
from coassoc.forecast.regression import logistic, sigmoid
from coassoc.network import Floats, Ints
from coassoc.work import Arrays, Work

COVERAGE = 0.8
# How many spreads an interval may reach on either side of the expected size. The narrowest wins a tie.
REACHES = np.linspace(0, 4, 81)
LEAST_SPREAD = 0.05
PAST_PARTITIONS = 5
CHANGE_PRIOR, CHANGE_PULL = np.array([0, 0.7, 0.3]), 10


@dataclass(frozen=True)
class _Evidence:
    """What some plausible partitions say of each node seen by a period."""

    plausible: Ints
    mean_size: Floats
    spread: Floats  # of the log of its community's size
    restlessness: Floats  # regressors of a change of community

    def interval(self, reach: Floats | float, expected: Floats) -> tuple[Floats, Floats]:
        """Whole numbers, as many times below `expected` as above it."""
        factor = np.exp(reach * self.spread)
        return np.maximum(np.floor(expected / factor), 1), np.ceil(expected * factor)


class Outlook:
    """Node forecasts, read off recent and simulated partitions, and calibrated on earlier cutoffs."""

    def __init__(self, history: History, cutoffs: Mapping[int, Cutoff], work: Work) -> None:
        self._history, self._cutoffs, self._work = history, cutoffs, work
        self._evidence: dict[int, _Evidence] = {}

    def at(self, cutoff: Cutoff, prediction: Prediction, horizon: int) -> pl.DataFrame:
        """A row for each node forecast at the cutoff."""
        evidence, is_forecast = self._evidence_at(cutoff.index), cutoff.selection.is_forecast
        reach, coefficients = self._calibrate(cutoff.index, horizon)
        probability, size = prediction.probability[horizon - 1], len(cutoff.selection.nodes)
        expected = 1.0 + np.bincount(prediction.a, probability, size) + np.bincount(prediction.b, probability, size)
        if not is_forecast.all():
            left_out = [partner_counts(p) - partner_counts(np.where(is_forecast, p, -1)) for p in evidence.plausible]
            expected = expected + np.mean(left_out, axis=0)
        low, high = evidence.interval(reach, expected)
        change = sigmoid(evidence.restlessness @ coefficients)
        return pl.DataFrame(
            {
                "node": self._history.network.nodes.gather(cutoff.selection.nodes),
                "expected_size": expected,
                "size_low": low.astype(int),
                "size_high": np.minimum(high, size).astype(int),
                "change_probability": np.where(cutoff.communities[-1] >= 0, change, np.nan),
            },
            nan_to_null=True,
        ).filter(is_forecast)

    def _calibrate(self, index: int, horizon: int) -> tuple[float, Floats]:
        """The reach whose earlier intervals came closest to COVERAGE, and the model of change."""
        covered, count = np.zeros(len(REACHES)), 0
        regressors: list[Floats] = [np.zeros((0, len(CHANGE_PRIOR)))]
        changes: list[Floats] = [np.zeros(0)]
        for start, end in self._history.lessons(index, horizon):
            evidence = self._evidence_at(start)
            size, has_changed = observed(self._history, start, end)
            low, high = evidence.interval(REACHES[:, None], evidence.mean_size)
            covered += ((low <= size) & (size <= high)).sum(axis=1)
            count += int((~np.isnan(size)).sum())
            regressors.append(evidence.restlessness[~np.isnan(has_changed)])
            changes.append(has_changed[~np.isnan(has_changed)])
        reach = REACHES[np.argmin(np.abs(covered - COVERAGE * count))] if count else 1.0
        return reach, logistic(np.vstack(regressors), np.concatenate(changes), CHANGE_PRIOR, CHANGE_PULL)

    def _evidence_at(self, index: int) -> _Evidence:
        if index not in self._evidence:
            cutoff = self._cutoffs[index]
            past = cutoff.communities[cutoff.observed[-PAST_PARTITIONS:]]
            plausible = np.vstack([*(cutoff.simulated.partitions if cutoff.simulated else ()), past])
            [found] = self._work.map("Node forecasts", weigh, [(past, plausible)])
            self._evidence[index] = _Evidence(plausible, **found)
        return self._evidence[index]


def weigh(past: Ints, plausible: Ints) -> Arrays:
    """Each node is judged by the partitions in which it has a community; with none, it stands alone."""
    is_present = plausible >= 0
    present = is_present.sum(axis=0)
    sizes = np.array([partner_counts(partition) + 1.0 for partition in plausible])

    def mean(values: Floats) -> Floats:
        return (values * is_present).sum(axis=0) / np.maximum(present, 1)

    mean_size = np.maximum(mean(sizes), 1)
    spread = np.sqrt(mean(np.log(sizes / mean_size) ** 2) + LEAST_SPREAD**2)
    leaves = np.sum([_leaves(past[-1], p) for p in plausible], axis=0)
    is_comparable = (past[1:] >= 0) & (past[:-1] >= 0)
    moves = (is_comparable & (past[1:] != past[:-1])).sum(axis=0)
    odds = [
        (leaves + 0.5) / (present - leaves + 0.5),
        (moves + 0.5) / (is_comparable.sum(axis=0) - moves + 0.5),
    ]
    restlessness = np.column_stack([np.ones(len(moves)), *np.log(odds)])
    return {"mean_size": mean_size, "spread": spread, "restlessness": restlessness}


def _leaves(now: Ints, later: Ints) -> np.ndarray:
    """Whether a node's two communities fail to be each other's largest overlap, which passes an id on."""
    in_both = (now >= 0) & (later >= 0)
    overlap = partner_counts(meet(now, later))
    stays = in_both.copy()
    for partition in (now, later):
        largest = np.zeros(partition.max() + 2, dtype=overlap.dtype)
        np.maximum.at(largest, partition, overlap)
        stays &= overlap == largest[partition]
    return in_both & ~stays


def observed(history: History, start: int, end: int) -> tuple[Floats, Floats]:
    """For nodes seen by `start`: their community's size at `end`, and if its id differs. NaN if absent."""
    before, after = history.communities[[start, end]]
    size = np.where(after >= 0, partner_counts(after) + 1, np.nan)
    has_changed = np.where((before >= 0) & (after >= 0), before != after, np.nan)
    return size[history.seen(start)], has_changed[history.seen(start)]
