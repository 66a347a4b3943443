import numpy as np
import pytest
from statsmodels.tsa.api import VAR
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.arima_process import arma_generate_sample

from coassoc.forecast import arma_fit
from coassoc.forecast.arma import choose_order as choose_arma_order
from coassoc.forecast.arma_fit import fit_arma
from coassoc.forecast.var import choose_order, var, var_forecast
from coassoc.work import Work

pytestmark = pytest.mark.filterwarnings("ignore::statsmodels.tools.sm_exceptions.ModelWarning", "ignore:Non-")


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("shape", [(12, 60), (40, 3)])
def test_var_equals_statsmodels_with_many_series_or_few(order, shape):
    series = np.random.default_rng(order).random(shape)
    expected = VAR(series).fit(order).forecast(series[-order:], 3)
    assert var_forecast(series, order, 3) == pytest.approx(expected, abs=1e-9)


def test_var1_with_equal_series_merged_equals_statsmodels_on_unhcr(refugees, dense, cutoff_of):
    cutoff = cutoff_of(refugees, 18, pair_budget=500)
    series = dense(refugees.communities, 5)[1][4:, cutoff.selection.a, cutoff.selection.b]
    varies = np.ptp(series, axis=0) > 0
    assert varies.sum() > 200
    # statsmodels refuses to add a constant beside a series that only changes last, so it comes as exog.
    expected = series[-1:].repeat(3, axis=0)
    fit = VAR(series[:, varies], exog=np.ones(len(series))).fit(1, trend="n")
    expected[:, varies] = fit.forecast(series[-1:, varies], 3, exog_future=np.ones((3, 1)))
    assert var(cutoff, 3, Work(), 1).pcam == pytest.approx(expected.clip(0, 1), abs=1e-6)


def test_var_takes_the_order_that_the_series_need():
    needs_two_lags = np.tile([0.2, 0.2, 0.8, 0.8], 5)[:, None]
    assert choose_order(needs_two_lags, np.ones(1)) == 2
    assert choose_order(0.8 ** np.arange(20.0)[:, None], np.ones(1)) == 1


def _simulated(ar, ma, length, count):
    draw = np.random.default_rng(0).standard_normal
    return 0.5 + arma_generate_sample(ar, ma, (length, count), 0.1, draw, burnin=50)


@pytest.mark.parametrize(("ar", "ma"), [([1, -0.6], [1, 0.4]), ([1, -0.9, 0.6, -0.5], [1, 0.7, 0.5])])
def test_arma_equals_statsmodels_where_the_likelihood_has_one_peak(ar, ma):
    series, p, q = _simulated(ar, ma, 150, 3), len(ar) - 1, len(ma) - 1
    found = fit_arma(series, p, q, 3)
    for column, values in enumerate(series.T):
        expected = ARIMA(values, order=(p, 0, q)).fit(method_kwargs={"maxiter": 500})
        assert found["log_likelihood"][column] == pytest.approx(expected.llf, abs=0.01)
        assert found["forecast"][:, column] == pytest.approx(expected.forecast(3), abs=2e-3)


def test_arma11_fits_unhcr_series_as_well_as_statsmodels(refugees, cutoff_of):
    series = np.unique(cutoff_of(refugees, 18).series().values, axis=1)
    series = series[:, np.ptp(series, axis=0) > 0][:, ::20]
    found = fit_arma(series, 1, 1, 1)
    expected = [ARIMA(values, order=(1, 0, 1)).fit() for values in series.T]
    assert np.mean(found["log_likelihood"] > [fit.llf - 0.05 for fit in expected]) >= 0.95
    assert np.median(np.abs(found["forecast"][0] - [fit.forecast(1)[0] for fit in expected])) < 1e-3


@pytest.mark.parametrize(("ar", "order"), [([1, -0.6], [1, 1]), ([1, -1.2, 0.7], [2, 1])])
def test_arma_finds_the_order_that_made_the_series(ar, order):
    assert choose_arma_order(_simulated(ar, [1, 0.5], 40, 12), np.ones(12))["order"].tolist() == order


def test_failed_arma_fits_are_counted_and_keep_their_last_value(drifting, run, monkeypatch):
    monkeypatch.setattr(arma_fit, "MAX_STEPS", 0)
    found = run(drifting(), model="arma11", window=3, backtests=0)
    mean = run(drifting(), model="window_mean", window=3, backtests=0)
    assert found.tables["model_fits"].filter(parameter="failed_fits")["value"].item() > 0
    assert any("could not be fitted" in note for note in found.notes)
    columns = ["period", "node_a", "node_b", "probability"]
    assert found.tables["forecasts"][columns].equals(mean.tables["forecasts"][columns])
