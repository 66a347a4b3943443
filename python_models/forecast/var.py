"""Eq. 5, the vector autoregression of all pairs' PCAM series, without its pairs-by-pairs matrices.

statsmodels' VAR gives the same forecasts, but builds those matrices, which for 10,000 pairs take gigabytes.
"""

import numpy as np

from coassoc.forecast.cutoff import Cutoff, Prediction
from coassoc.network import Floats, Ints
from coassoc.work import Work

VAR_ORDERS = (1, 2, 3)
VALIDATION_PERIODS = 5
# Repeated periods make the design rank-deficient; what remains of those directions is rounding error.
RANK_TOLERANCE = 1e-10


def shortest_series(order: int) -> int:
    """The lags, and two changes to learn from."""
    return order + 2


def var_forecast(series: Floats, order: int, horizon: int, counts: Ints | None = None) -> Floats:
    """Least-squares VAR with a constant on (periods, series), continued as (horizon, series).

    With more series than periods, least squares takes the solution of minimum norm, and the forecast from
    lags x is (x · pinv(X)) · Y. Constant series stay constant and predict nothing. A series that stands
    for `counts` equal ones is scaled by the root of that number, which leaves the solution where it was.
    """
    scale = (np.ptp(series, axis=0) > 0) * (1.0 if counts is None else np.sqrt(counts))

    def lags(past: Floats) -> Floats:
        return np.append(1, past[-order:] * scale)

    design = np.array([lags(series[:end]) for end in range(order, len(series))])
    inverse = np.linalg.pinv(design.T, rtol=RANK_TOLERANCE).T  # LAPACK is quicker on a tall matrix.
    path = series[-order:]
    for _ in range(horizon):
        step = (lags(path) @ inverse) @ series[order:]
        path = np.vstack([path, np.where(scale > 0, step, series[-1])])
    return path[order:]


def choose_order(series: Floats, counts: Ints) -> int:
    """The order that best forecast each of the last few periods from those before it.

    Information criteria cannot tell: with more series than periods, every order fits without error.
    """
    orders = [order for order in VAR_ORDERS if shortest_series(order) < len(series)] or [1]
    ends = range(max(shortest_series(orders[-1]), len(series) - VALIDATION_PERIODS), len(series))

    def error(order: int) -> float:
        forecasts = {end: var_forecast(series[:end], order, 1, counts)[0].clip(0, 1) for end in ends}
        return round(sum((value - series[end]) ** 2 @ counts for end, value in forecasts.items()), 9)

    return min(orders, key=error)


def var(cutoff: Cutoff, horizon: int, work: Work, order: int | None) -> Prediction | None:
    """The clipped PCAM forecast, which the paper also takes as the probability. None if too short."""
    if cutoff.window_count < shortest_series(order or 1):
        return None
    series = cutoff.series()
    order = order or choose_order(series.values, series.counts)
    pcam = var_forecast(series.values, order, horizon, series.counts).clip(0, 1).round(12)[:, series.of_pair]
    fit: dict[str, float] = {"ar_order": order, "distinct_series": len(series.counts)}
    return Prediction(cutoff.selection.a, cutoff.selection.b, pcam, pcam, fit)
