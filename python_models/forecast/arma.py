"""The paper's ARMA forecaster: each pair's PCAM series on its own, equal series fitted once."""

import numpy as np

from coassoc.forecast.arma_fit import fit_arma
from coassoc.forecast.cutoff import Cutoff, Prediction
from coassoc.network import Floats, Ints
from coassoc.work import Arrays, Work

type Order = tuple[int, int]
ARMA_ORDERS = tuple((p, q) for p in (1, 2, 3) for q in (1, 2))
SERIES_PER_JOB = 2_000
SERIES_TO_CHOOSE_ORDER = 200


def shortest_series(order: Order) -> int:
    """Two values more than there are parameters, counting the mean and the variance."""
    return sum(order) + 4


def choose_order(series: Floats, counts: Ints) -> Arrays:
    """The order with the lowest AICc, summed over the pairs that the series stand for."""
    orders = np.array([order for order in ARMA_ORDERS if shortest_series(order) <= len(series)])
    if series.size == 0:
        return {"order": orders[0]}
    likelihood = np.array([fit_arma(series, p, q, 0)["log_likelihood"] for p, q in orders])
    k = orders.sum(axis=1, keepdims=True) + 2
    criterion = 2 * k * len(series) / (len(series) - k - 1) - 2 * likelihood
    is_fitted = np.isfinite(criterion).all(axis=0)
    return {"order": orders[np.argmin(criterion[:, is_fitted] @ counts[is_fitted])]}


def arma(cutoff: Cutoff, horizon: int, work: Work, order: Order | None) -> Prediction | None:
    """The clipped PCAM forecast, which the paper also takes as the probability. None if too short.

    A constant series, or one whose fit failed, keeps its last value.
    """
    if cutoff.window_count < shortest_series(order or ARMA_ORDERS[0]):
        return None
    series = cutoff.series()
    varying = np.flatnonzero(np.ptp(series.values, axis=0) > 0)
    varying = varying[np.argsort(-series.counts[varying], kind="stable")]
    if order is None:
        commonest = varying[:SERIES_TO_CHOOSE_ORDER]
        [chosen] = work.map("ARMA orders", choose_order, [(series.values[:, commonest], series.counts[commonest])])
        order = tuple(chosen["order"].tolist())
    batches = [varying[start : start + SERIES_PER_JOB] for start in range(0, len(varying), SERIES_PER_JOB)]
    fits = work.map("ARMA fits", fit_arma, [(series.values[:, batch], *order, horizon) for batch in batches])

    pcam, failed = np.repeat(series.values[-1:], horizon, axis=0), 0
    for batch, fit in zip(batches, fits, strict=True):
        is_fitted = np.isfinite(fit["forecast"]).all(axis=0)
        pcam[:, batch[is_fitted]] = fit["forecast"][:, is_fitted]
        failed += int((~is_fitted).sum())
    pcam = pcam.clip(0, 1)[:, series.of_pair]
    facts: dict[str, float] = {"ar_order": order[0], "ma_order": order[1], "distinct_series": len(series.counts)}
    note = f"{failed:,} series keep their last PCAM, because ARMA{order} could not be fitted to them."
    notes = [note] if failed else []
    return Prediction(cutoff.selection.a, cutoff.selection.b, pcam, pcam, facts | {"failed_fits": failed}, notes)
