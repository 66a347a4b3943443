"""Small ridge regressions. Hundreds are fitted in a run, and they need a prior other than zero."""

import numpy as np

from coassoc.network import Floats

NEWTON_STEPS = 25
MEDIAN_STEPS = 4


def sigmoid(z: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(z / 2)


def least_squares(x: Floats, y: Floats, weight: Floats | None = None) -> Floats:
    weighted = x.T if weight is None else x.T * weight
    return np.linalg.solve(weighted @ x + np.eye(x.shape[1]), weighted @ y)


def least_deviations(x: Floats, y: Floats) -> Floats:
    """Coefficients of the median, which a few huge values of y do not move."""
    coefficients: Floats = np.zeros(x.shape[1])
    for _ in range(MEDIAN_STEPS if y.any() else 0):
        weight = 1 / (np.abs(y - x @ coefficients) + 0.05 * np.abs(y).mean())
        coefficients = least_squares(x, y, weight / weight.mean())
    return coefficients


def logistic(x: Floats, y: np.ndarray, prior: Floats | float = 0.0, penalty: float = 1.0) -> Floats:
    """Minimise the log loss plus penalty / 2 times the squared distance from the prior."""

    def loss(coefficients: Floats) -> float:
        z = x @ coefficients
        return (np.logaddexp(0, z) - y * z).sum() + (penalty * (coefficients - prior) ** 2).sum() / 2

    coefficients = np.zeros(x.shape[1])
    current = loss(coefficients)
    for _ in range(NEWTON_STEPS):
        p = sigmoid(x @ coefficients)
        curvature = (x.T * (p * (1 - p))) @ x + penalty * np.eye(x.shape[1])
        step = np.linalg.solve(curvature, x.T @ (y - p) - penalty * (coefficients - prior))
        if np.abs(step).max() < 1e-3:
            return coefficients + step
        while (lower := loss(coefficients + step)) > current:
            step /= 2
        coefficients, current = coefficients + step, lower
    return coefficients
