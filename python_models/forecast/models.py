"""The forecasters, behind one signature, and the baselines."""

from collections.abc import Callable
from functools import partial

import numpy as np

from coassoc.forecast.arma import ARMA_ORDERS, arma
from coassoc.forecast.cutoff import Cutoff, Prediction
from coassoc.forecast.ensemble import ensemble
from coassoc.forecast.var import VAR_ORDERS, var
from coassoc.network import Floats
from coassoc.work import Work

# A prediction up to the given horizon, or None if the history is too short for the model.
type Forecaster = Callable[[Cutoff, int, Work], Prediction | None]

BASELINES = ("persistence", "window_mean", "baseline_mean", "var1")


def persistence(cutoff: Cutoff, horizon: int, work: Work) -> Prediction:
    """Same as the last period."""
    return _constant(cutoff, cutoff.associations.is_together[-1].astype(float), horizon)


def window_mean(cutoff: Cutoff, horizon: int, work: Work) -> Prediction | None:
    """Same as the last PCAM."""
    return _constant(cutoff, cutoff.associations.pcam[-1], horizon) if cutoff.window_count else None


def baseline_mean(cutoff: Cutoff, horizon: int, work: Work) -> Prediction | None:
    """Halfway between the last period and the last PCAM."""
    halfway = (cutoff.associations.is_together[-1] + cutoff.associations.pcam[-1]) / 2
    return _constant(cutoff, halfway, horizon) if cutoff.window_count else None


def _constant(cutoff: Cutoff, by_column: Floats, horizon: int) -> Prediction:
    probability = np.tile(by_column[cutoff.columns], (horizon, 1))
    return cutoff.prediction(cutoff.selection.a, cutoff.selection.b, cutoff.columns, probability, {})


FORECASTERS: dict[str, Forecaster] = {
    "ensemble": ensemble,
    "persistence": persistence,
    "window_mean": window_mean,
    "baseline_mean": baseline_mean,
    "var": partial(var, order=None),
    **{f"var{order}": partial(var, order=order) for order in VAR_ORDERS},
    "arma": partial(arma, order=None),
    **{f"arma{p}{q}": partial(arma, order=(p, q)) for p, q in ARMA_ORDERS},
}
