"""The default forecaster: simulated networks and pair history, in learned proportions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from coassoc.forecast.cutoff import Cutoff, Prediction, Simulated
from coassoc.forecast.draws import LEAD_COUNT, LESSON_DRAWS, Futures, lead_for
from coassoc.forecast.history import History
from coassoc.forecast.pairs import pairs_within, share_together
from coassoc.network import Floats, Ints, Mask
from coassoc.work import Arrays, Work

MEMORIES = (0.6, 0.9)
# Each signal comes twice: for the pairs that are together at the cutoff, and for those that are apart.
STATES = ("together", "apart")
SIGNALS = (*(f"lead_{number}" for number in range(LEAD_COUNT)), "short_memory", "long_memory", "constant")
# What a blend is made of: the draws at the lead nearest to the horizon, those at all leads, and the pair's history.
PARTS = ("near_draws", "all_draws", *SIGNALS[LEAD_COUNT:])
PRIOR = np.array([0.45, 0.3, 0.05, 0.05, 0.15, 0.45, 0.3, 0.05, 0.1, 0])

# Pairs move in blocks, so a cutoff holds far less evidence than its number of pairs suggests. A fit is drawn
# toward the prior by this many times the error that the best weights leave at a typical cutoff.
PULL = 2
# And it counts half when the errors come from this many cutoffs besides one, so a lone upheaval teaches little.
HALF_TRUST = 4
# A large network has many more blocks. Each so many nodes are taken to hold as much evidence as a small one does.
NODES_PER_LESSON = 500
RECENCY = 0.9
DECIMALS = 4
SUREST = 0.999  # No number of draws makes a pair certain.


class Signals(NamedTuple):
    """Where some of the simulated pairs stand, and their values as (SIGNALS, pairs)."""

    pairs: Ints
    values: Floats


def ensemble(cutoff: Cutoff, horizon: int, work: Work) -> Prediction | None:
    """None for the first period, since no change has been seen by then."""
    if (simulated := cutoff.simulated) is None:
        return None
    shape = (-1, *[len(STATES) * len(SIGNALS) + 1] * 2)
    worth = max(1.0, float(cutoff.selection.is_forecast.sum()) / NODES_PER_LESSON)
    jobs = [(np.reshape(cutoff.lessons[h], shape), lead_for(h, horizon), worth) for h in range(1, horizon + 1)]
    blends = work.map("Blends", learn_blend, jobs)
    coefficients = np.reshape([blend["coefficients"] for blend in blends], (horizon, len(STATES), len(SIGNALS)))
    probability = np.zeros((horizon, len(simulated.a)))
    for state, (pairs, signals) in enumerate(_signals(cutoff, simulated)):
        probability[:, pairs] = (coefficients[:, state] @ signals).clip(0, SUREST).round(DECIMALS)
    fit: dict[str, float] = {"draws": simulated.partitions.shape[1], "training_cutoffs": len(cutoff.lessons[1])}
    for h, blend in enumerate(blends, start=1):
        names = (f"weight_h{h}_{state}_{part}" for state, part in product(STATES, PARTS))
        fit |= dict(zip(names, blend["weights"], strict=True))
    return cutoff.prediction(simulated.a, simulated.b, simulated.columns, probability, fit, simulated.notes)


def with_simulations(
    history: History, cutoffs: Mapping[int, Cutoff], futures: Futures, pair_budget: int
) -> dict[int, Cutoff]:
    """The cutoffs, each with the networks drawn from it and the lessons whose outcome it knows."""
    horizons = range(1, history.farthest_step + 1)
    lessons = {
        index: {h: [lesson for lesson in history.lessons(index, h) if lesson[0] in cutoffs] for h in horizons}
        for index in futures.indices
    }
    taught = {lesson for by_horizon in lessons.values() for found in by_horizon.values() for lesson in found}
    outcomes = cutoffs[max(cutoffs)].associations.is_together

    simulations: dict[int, Simulated] = {}
    moments: dict[tuple[int, int], Floats] = {}
    for index in futures.indices:
        cutoff, partitions = cutoffs[index], futures.at(index)["partitions"]
        simulated = simulations[index] = _summarise(cutoff, partitions, pair_budget)
        if ends := [end for start, end in taught if start == index]:
            if partitions.shape[1] > LESSON_DRAWS:
                simulated = _summarise(cutoff, partitions[:, :LESSON_DRAWS], pair_budget)
            signals = _signals(cutoff, simulated)
            moments |= {(index, end): _moments(signals, outcomes[end, simulated.columns]) for end in ends}

    def equipped(index: int) -> Cutoff:
        known = {h: [moments[lesson] for lesson in found] for h, found in lessons[index].items()}
        return replace(cutoffs[index], simulated=simulations[index], lessons=known)

    return {index: equipped(index) if index in simulations else cutoff for index, cutoff in cutoffs.items()}


def _moments(by_state: Sequence[Signals], outcome: Mask) -> Floats:
    """The sums over pairs of the products of any two of the signals and the outcome.

    A pair's signals in the state that it is not in are zero.
    """
    moments = np.zeros((len(STATES) * len(SIGNALS) + 1,) * 2)
    for state, (pairs, signals) in enumerate(by_state):
        own = slice(state * len(SIGNALS), (state + 1) * len(SIGNALS))
        moments[own, own] = signals @ signals.T
        moments[own, -1] = moments[-1, own] = signals @ outcome[pairs].astype(float)
    moments[-1, -1] = outcome.sum()
    return moments


def _summarise(cutoff: Cutoff, partitions: Ints, budget: int) -> Simulated:
    """The pairs that first meet in a draw are added to the cutoff's, if all of them fit the budget."""
    a, b, notes = cutoff.selection.a, cutoff.selection.b, []
    if cutoff.selection.is_forecast.all():
        count, first, second = pairs_within(np.vstack([cutoff.communities, *partitions]), budget)
        if count == len(cutoff.selection.nodes):
            a, b = first, second
        else:
            notes.append("To stay within --pair-budget, pairs that never shared a community are forecast as zero.")
    shares = [share_together(draws, a, b) for draws in partitions]
    shares += shares[-1:] * (LEAD_COUNT - len(shares))  # A short horizon has fewer leads.
    return Simulated(partitions, a, b, cutoff.associations.columns(a, b), np.array(shares), notes)


def _signals(cutoff: Cutoff, simulated: Simulated) -> list[Signals]:
    """Those of the pairs in each of the STATES: shares of draws, and of past periods with edges, spent together."""
    past, columns = cutoff.associations.is_together[cutoff.observed], simulated.columns
    age = np.arange(len(past))[::-1]
    remembered = np.array([np.einsum("t,tp->p", memory**age / (memory**age).sum(), past) for memory in MEMORIES])

    def among(pairs: Ints) -> Signals:
        parts = simulated.shares.take(pairs, axis=1), remembered.take(columns[pairs], axis=1), np.ones(len(pairs))
        return Signals(pairs, np.vstack(parts))

    is_together = past[-1, columns]
    return [among(np.flatnonzero(is_together)), among(np.flatnonzero(~is_together))]


def learn_blend(moments: Floats, lead: int, worth: float = 1.0) -> Arrays:
    """The weights of PARTS that would have had the lowest Brier score, and what they come to per signal.

    `moments` holds, for each earlier cutoff, the sums over pairs of products of the signals and the outcome.
    Each is `worth` so many cutoffs of a small network.
    """
    unit = np.eye(len(SIGNALS))
    in_one_state = np.vstack([unit[lead], unit[:LEAD_COUNT].mean(axis=0), unit[LEAD_COUNT:]])
    parts = np.kron(np.eye(len(STATES)), in_one_state)
    weights = _fit(moments, parts, worth) if moments.any() else PRIOR
    return {"weights": weights, "coefficients": weights @ parts}


def _fit(moments: Floats, parts: Floats, worth: float) -> Floats:
    """Non-negative ridge regression of the outcome on these combinations of signals.

    scikit-learn's Ridge wants the pairs themselves, of which only the sums of products are kept.
    """
    from scipy.optimize import nnls

    def error(sums: Floats, weights: Floats) -> Floats:
        miss = np.append(weights @ parts, -1)
        return sums @ miss @ miss

    def solve(penalty: float) -> Floats:
        penalty = max(penalty, 1e-6 * total.max())
        root = np.linalg.cholesky(parts @ total[:-1, :-1] @ parts.T + penalty * np.eye(len(PRIOR)))
        return nnls(root.T, np.linalg.solve(root, parts @ total[:-1, -1] + penalty * PRIOR))[0]

    # Recent cutoffs count more, and one upheaval must not outweigh several ordinary periods.
    errors = np.maximum(error(moments, PRIOR), 1e-9)
    counts = RECENCY ** np.arange(len(moments))[::-1] / (errors + errors.mean() / 10)
    total = np.tensordot(counts / counts.mean(), moments, axes=1)
    fitted = solve(PULL * float(error(total, solve(0))) / (worth * len(moments)))
    evidence = worth * (errors.sum() ** 2 / (errors @ errors) - 1)
    return PRIOR + (fitted - PRIOR) * evidence**2 / (evidence**2 + HALF_TRUST**2)
