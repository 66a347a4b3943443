"""One model of the future network, from which come both the forecasts of weights and the simulated communities.

An edge is present by chance. Its log weight is then its last one, plus a median drift, plus a spread times a shock.
Shocks follow the observed ones of the edge's class of weight, heavy tails and all. A Gaussian copula ties together
those of all edges, of one source and of one target.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from coassoc.forecast.features import CLASS_COUNT, EdgeHistory, Features, describe
from coassoc.forecast.regression import least_deviations, least_squares, logistic, sigmoid
from coassoc.network import Floats, Ints, Period, sum_by

TRAINING_EDGES = 5_000  # a period
FEWEST_CHANGES = 200  # to fit a class on its own
PRESENCE_PULL = 0.1  # toward even odds. It is weak, since in many networks edges hardly ever vanish.
# A calm edge that jumped has a huge standardised shock, which would be absurd on a restless one. So no change that
# has a given chance may exceed the change that its class really saw this many times less often.
RARER = 4
NORMAL_SCORES = np.linspace(-3, 3, 241)
LARGEST_SHARED_VARIANCE = 0.95


@dataclass(frozen=True)
class Lead:
    """The distribution of every edge, so many periods ahead.

    centre, scale: of its log weight.
    shocks: (classes, NORMAL_SCORES), the standardised shock at each normal score.
    ceilings: the same, for the largest log change that is allowed.
    variances: the parts of a normal score's variance that the whole network, the source and the target account for.
    newcomers: edges as they were so long after an earlier period in which they were unknown.
    """

    presence: Floats
    centre: Floats
    scale: Floats
    size_class: Ints
    shocks: Floats
    ceilings: Floats
    variances: Floats
    newcomers: Period

    def weights(self, edges: Ints, scores: Floats) -> Floats:
        """The weight of each of these edges at its normal score, if it is present."""
        step = NORMAL_SCORES[1] - NORMAL_SCORES[0]
        column = np.rint((scores - NORMAL_SCORES[0]) / step).clip(0, len(NORMAL_SCORES) - 1).astype(np.intp)
        cell = self.size_class[edges] * len(NORMAL_SCORES) + column
        change = np.minimum(self.scale[edges] * self.shocks.take(cell), self.ceilings.take(cell))
        return np.exp(self.centre[edges] + change)

    def quantile(self, probability: float) -> Floats:
        """Of each edge's weight, which is 0 when it is absent."""
        likely = np.flatnonzero(self.presence > 1 - probability)
        among_present = 1 - (1 - probability) / self.presence[likely]
        weights = np.zeros(len(self.presence))
        weights[likely] = self.weights(likely, ndtri(among_present))
        return weights


@dataclass(frozen=True)
class _Lessons:
    """Edges of earlier periods, stacked, with the log change that followed: NaN if the edge was then absent."""

    period: Ints
    index: Ints
    size_class: Ints
    presence: Floats
    drift: Floats
    spread: Floats
    trust: Floats
    change: Floats


class EdgeModel:
    """Fitted on some periods, at least two, that all have edges, and their `communities` as (periods, nodes)."""

    def __init__(self, periods: Sequence[Period], communities: Ints, seed: int) -> None:
        self.edges = EdgeHistory.of(periods)
        self._described = describe(self.edges, communities, TRAINING_EDGES, np.random.default_rng(seed))

    def lead(self, steps: int) -> Lead:
        """Beyond what the periods can teach, the spread grows with the root of the steps."""
        taught = min(steps, max(1, len(self._described) // 2))
        lessons, now = self._lessons(taught), self._described[-1]
        presence, centre, scale = np.zeros((3, len(now.level)))
        shocks, ceilings = np.zeros((2, CLASS_COUNT, len(NORMAL_SCORES)))
        scores = np.full(len(lessons.change), np.nan)
        stays = ~np.isnan(lessons.change)
        for size_class in np.unique(now.size_class):
            own, is_alike = now.size_class == size_class, lessons.size_class == size_class
            if (is_alike & stays).sum() < FEWEST_CHANGES:
                is_alike = (lessons.size_class == CLASS_COUNT - 1) == (size_class == CLASS_COUNT - 1)
            staying = logistic(lessons.presence[is_alike], stays[is_alike], penalty=PRESENCE_PULL)
            presence[own] = sigmoid(now.presence[own] @ staying)
            rows = np.flatnonzero(is_alike & stays)
            drift, scale[own], standardised = _fit_changes(lessons, rows, now, own)
            centre[own] = now.level[own] + drift
            if len(rows):
                shocks[size_class] = np.quantile(standardised, ndtr(NORMAL_SCORES))
                rarer = np.quantile(lessons.change[rows], 1 - ndtr(-NORMAL_SCORES) / RARER)
                ceilings[size_class] = np.maximum(rarer - np.median(lessons.change[rows]), 0)
                scores[rows] = _normal_scores(standardised)
        variances = self._shared_variances(lessons, scores, taught)
        growth = np.sqrt(steps / taught)
        return Lead(
            presence,
            centre,
            scale * growth,
            now.size_class,
            shocks,
            ceilings * growth,
            variances,
            self._newcomers(taught),
        )

    def _lessons(self, steps: int) -> _Lessons:
        # Nothing has a past in the first period, so it teaches only if it must.
        starts = range(len(self._described) - steps > 2, len(self._described) - steps)
        parts = [self._described[t] for t in starts]
        stacked = {
            name: np.concatenate([getattr(part, name) for part in parts])
            for name in ("index", "size_class", "presence", "drift", "spread", "trust", "level")
        }
        period = np.repeat(starts, [len(part.index) for part in parts])
        change = self.edges.logs[period + steps, stacked["index"]] - stacked.pop("level")
        return _Lessons(period=period, change=change, **stacked)

    def _shared_variances(self, lessons: _Lessons, scores: Floats, steps: int) -> Floats:
        """From the mean product of the scores of two edges in one period, with one source, and with one target."""
        known = np.flatnonzero(~np.isnan(scores))
        period, index = lessons.period[known].astype(np.int64), lessons.index[known]
        groupings = [period, *(period << 32 | end[index] for end in (self.edges.source, self.edges.target))]
        common, by_source, by_target = (_mean_product(groups, scores[known]) for groups in groupings)
        # The model was fitted to these very periods, and there are few of them, so they understate the common shock.
        independent = max(len(np.unique(period)) / steps, 2)
        variances = np.maximum(
            [common * (independent + 1) / (independent - 1), by_source - common, by_target - common], 0
        )
        return variances * min(1, LARGEST_SHARED_VARIANCE / max(float(variances.sum()), 1e-9))

    def _newcomers(self, steps: int) -> Period:
        edges = self.edges
        is_new = np.isnan(edges.logs[:-steps]).all(axis=0) & ~np.isnan(edges.logs[-1])
        return Period("", edges.source[is_new], edges.target[is_new], np.exp(edges.logs[-1, is_new]))


def _fit_changes(lessons: _Lessons, rows: Ints, now: Features, own: np.ndarray) -> tuple[Floats, Floats, Floats]:
    """The drift and the spread of the `own` edges now, and the standardised residuals of the lessons' `rows`."""
    change, regressors = lessons.change[rows], lessons.drift[rows] * lessons.trust[rows, None]
    slopes = least_deviations(regressors, change)
    drift, residual = now.drift[own] @ slopes * now.trust[own], change - regressors @ slopes
    if not residual.any():
        return drift, np.zeros(len(drift)), residual
    growth = least_squares(lessons.spread[rows], np.log(np.abs(residual) / np.abs(residual).mean() + 0.05))
    standardised = residual / np.exp(lessons.spread[rows] @ growth)
    return drift, np.exp(now.spread[own] @ growth), standardised - np.median(standardised)


def _normal_scores(values: Floats) -> Floats:
    """Equal values share a score."""
    _, position, counts = np.unique(values, return_inverse=True, return_counts=True)
    return ndtri((np.cumsum(counts) - counts / 2) / len(values))[position]


def _mean_product(groups: Ints, values: Floats) -> float:
    """Over all pairs of values in one group, with each group counting by its size."""
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    products = (sum_by(group, values) ** 2 - sum_by(group, values**2)) / np.maximum(sizes - 1, 1)
    return float(products.sum() / max(sizes[sizes > 1].sum(), 1))
