"""Eq. 6 by exact maximum likelihood, for many short series at once.

It is the model and likelihood of statsmodels' ARIMA(p, 0, q), which spends most of a fit on setting up.
Coefficients are held as partial autocorrelations, (p + q, series): any values between -1 and 1 give a
stationary, invertible process. The mean and the variance have closed forms, given those.
"""

import numpy as np

from coassoc.network import Floats
from coassoc.work import Arrays

LARGEST_CORRELATION = 0.999
SEARCHES = 3  # the likelihood often has several peaks
STARTS_PER_COEFFICIENT = 20  # in each search
MAX_STEPS = 200
TOLERANCE = 1e-5  # gain in log likelihood at which a fit stops
DIFFERENCE = 1e-6


def fit_arma(series: Floats, p: int, q: int, horizon: int) -> Arrays:
    """Fit each column of (periods, series); none may be constant. A fit that failed forecasts NaN."""
    (length, count), repeated = series.shape, np.tile(series, SEARCHES)
    with np.errstate(all="ignore"):
        correlations, has_converged = _refine(repeated, _best_starts(series, p, q), p)
        residuals, mean, state = _filter(repeated, correlations, p)
        log_likelihood = -length / 2 * (np.log(2 * np.pi * (residuals**2).mean(axis=0)) + 1)
    log_likelihood[~has_converged] = -np.inf
    best = log_likelihood.reshape(SEARCHES, count).argmax(axis=0) * count + np.arange(count)
    ar, steps = _polynomial(correlations[:p], len(state)), []
    for _ in range(horizon):
        steps.append(np.where(has_converged, mean + state[0], np.nan)[best])
        state = _advance(state, ar)
    return {"forecast": np.array(steps), "log_likelihood": log_likelihood[best]}


def _best_starts(series: Floats, p: int, q: int) -> Floats:
    """For each search and series, the likeliest of a fixed spread of coefficients."""
    from statsmodels.tsa.innovations.api import arma_innovations

    count = STARTS_PER_COEFFICIENT * (p + q)
    starts = 0.95 * np.sin(np.random.default_rng(0).uniform(-np.pi, np.pi, (p + q, SEARCHES * count)))
    costs = []
    for ar, ma in zip(_polynomial(starts[:p], p).T, -_polynomial(starts[p:], q).T, strict=True):
        # Innovations are linear in the series, so those of the identity matrix serve for all of them.
        whiten, variance = arma_innovations(np.eye(len(series)), ar, ma)
        residuals, _ = _concentrate(whiten @ series, whiten.sum(axis=1)[:, None], variance[:, None])
        costs.append((residuals**2).sum(axis=0))
    best = np.reshape(costs, (SEARCHES, count, -1)).argmin(axis=1)
    return starts[:, (best + count * np.arange(SEARCHES)[:, None]).ravel()]


def _refine(series: Floats, correlations: Floats, p: int) -> tuple[Floats, np.ndarray]:
    """Levenberg-Marquardt steps within bounds, for the series that still gain. Also says which converged."""
    identity = np.eye(len(correlations))
    damping = np.full(series.shape[1], 0.1)
    active = np.arange(series.shape[1])
    for _ in range(MAX_STEPS):
        y, x = series[:, active], correlations[:, active]
        nudged = np.hstack([x, *(x + DIFFERENCE * unit[:, None] for unit in identity)])
        residuals, *others = np.hsplit(_filter(np.tile(y, len(x) + 1), nudged, p)[0], len(x) + 1)
        slopes = np.nan_to_num((np.array(others) - residuals) / DIFFERENCE).transpose(2, 0, 1)
        descent = -(slopes * residuals.T[:, None]).sum(axis=2)
        is_free = (np.abs(x.T) < LARGEST_CORRELATION) | (descent * x.T < 0)
        slopes *= is_free[..., None]
        cost = (residuals**2).sum(axis=0)
        curvature = slopes @ slopes.mT + (damping[active] * cost)[:, None, None] * identity
        step = np.linalg.solve(curvature, (descent * is_free)[..., None])[..., 0]
        trial = (x + step.T).clip(-LARGEST_CORRELATION, LARGEST_CORRELATION)
        gain = len(series) / 2 * np.log(cost / (_filter(y, trial, p)[0] ** 2).sum(axis=0))
        correlations[:, active] = np.where(gain > 0, trial, x)
        expected = len(series) / 2 * (step * descent).sum(axis=1) / cost
        damping[active] = np.maximum(damping[active] * np.where(gain > expected / 2, 0.3, 4), 1e-6)
        active = active[~(np.maximum(np.abs(gain), expected) < TOLERANCE)]
        if len(active) == 0:
            break
    return correlations, ~np.isin(np.arange(series.shape[1]), active)


def _filter(series: Floats, correlations: Floats, p: int) -> tuple[Floats, Floats, Floats]:
    """The Kalman filter, by Chandrasekhar's recursions: residuals, mean and next state of each series."""
    size, count = max(p, len(correlations) - p + 1), series.shape[1]
    ar = _polynomial(correlations[:p], size)
    noise = np.vstack([np.ones(count), -_polynomial(correlations[p:], size - 1)])
    covariance = _stationary_covariance(ar, noise)
    variance, gain = covariance[0], _advance(covariance, ar)
    increment = gain
    # A series of ones is filtered alongside, to give the mean by generalised least squares.
    inputs = np.stack([series, np.ones_like(series)], axis=1)
    errors, variances, state = np.empty_like(inputs), np.empty_like(series), np.zeros((size, 2, count))
    for t, value in enumerate(inputs):
        errors[t], variances[t] = value - state[0], variance
        state = _advance(state, ar[:, None]) + (gain / variance)[:, None] * errors[t]
        ratio, moved = increment[0] / variance, _advance(increment, ar)
        variance, gain, increment = (
            variance - increment[0] * ratio,
            gain - moved * ratio,
            moved - gain * ratio,
        )
    residuals, mean = _concentrate(errors[:, 0], errors[:, 1], variances)
    return residuals, mean, state[:, 0] - mean * state[:, 1]


def _concentrate(errors: Floats, errors_of_ones: Floats, variances: Floats) -> tuple[Floats, Floats]:
    """Residuals whose sum of squares falls as the likelihood rises, and the best mean."""
    weighted = errors_of_ones / variances
    mean = (weighted * errors).sum(axis=0) / (weighted * errors_of_ones).sum(axis=0)
    scale = np.sqrt(np.exp(np.log(variances).mean(axis=0)) / variances)
    return (errors - mean * errors_of_ones) * scale, mean


def _stationary_covariance(ar: Floats, noise: Floats) -> Floats:
    """The state's covariance with its first element, from P = T P T' + R R'."""
    size = len(ar)
    transition = np.eye(size, k=1) + ar.T[:, :, None] * np.eye(size)[0]
    both_sides = np.einsum("nij,nkl->nikjl", transition, transition).reshape(-1, size**2, size**2)
    shocks = np.einsum("in,jn->nij", noise, noise).reshape(-1, size**2, 1)
    return np.linalg.solve(np.eye(size**2) - both_sides, shocks)[:, :size, 0].T


def _advance(state: Floats, ar: Floats) -> Floats:
    moved = ar * state[0]
    moved[:-1] += state[1:]
    return moved


def _polynomial(correlations: Floats, size: int) -> Floats:
    """Lag coefficients from partial autocorrelations (Durbin-Levinson), padded with zeros to `size`."""
    coefficients = np.zeros((size, correlations.shape[1]))
    for lag, correlation in enumerate(correlations):
        coefficients[:lag] -= correlation * coefficients[:lag][::-1]
        coefficients[lag] = correlation
    return coefficients
