import numpy as np
import polars as pl
import pytest
from sklearn.linear_model import LogisticRegression

from coassoc.errors import InputError
from coassoc.forecast.ensemble import PRIOR, SIGNALS, learn_blend
from coassoc.forecast.regression import logistic
from coassoc.forecast.scenario import Change, scenario_of, what_if
from coassoc.work import Work


def test_logistic_regression_equals_scikit_learn():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 3))
    y = x @ [2, -1, 0] + rng.logistic(size=300) > 0
    expected = LogisticRegression(alpha=4, fit_intercept=False, tol=1e-10).fit(x, y).coef_[0]
    assert logistic(x, y, penalty=4) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("informative", ["lead_0", "long_memory"])
def test_the_blend_leans_on_what_foretold_the_outcome_once_several_cutoffs_show_it(informative):
    rng = np.random.default_rng(0)
    signals = rng.integers(0, 2, (10, len(SIGNALS), 500)).astype(float)
    signals[:, -1] = 1
    is_together = rng.random((10, 1, 500)) < 0.5
    outcome = signals[:, [SIGNALS.index(informative)]]
    columns = np.concatenate([signals * is_together, signals * ~is_together, outcome], axis=1)
    blend = learn_blend(columns @ columns.mT, 0)
    assert (blend["coefficients"].reshape(2, -1)[:, SIGNALS.index(informative)] > 0.75).all()
    assert (blend["weights"] >= 0).all()
    assert learn_blend(columns[:1] @ columns[:1].mT, 0)["weights"] == pytest.approx(PRIOR)


def test_node_forecasts_agree_with_the_pairs_and_with_what_happened(default_run):
    pairs, nodes = (default_run.tables[name].filter(horizon=2) for name in ("forecasts", "node_forecasts"))
    for row in nodes.iter_rows(named=True):
        own = pairs.filter((pl.col("node_a") == row["node"]) | (pl.col("node_b") == row["node"]))
        assert row["expected_size"] == pytest.approx(1 + own["probability"].sum())
        assert row["size_low"] <= row["expected_size"] <= row["size_high"]
    past = default_run.tables["backtest_node_forecasts"].filter(horizon=1)
    communities = default_run.history.communities
    assert past.filter(cutoff="2007")["actual_size"].to_list() == np.bincount(communities[8])[communities[8]].tolist()
    movers, stayers = (past.filter(has_changed=moved)["change_probability"].mean() for moved in (True, False))
    assert movers > 2 * stayers


def test_the_likeliest_partition_of_persistence_is_the_last_one_with_its_ids(drifting, run):
    found = run(drifting(), model="persistence", backtests=0)
    for (_,), members in found.tables["forecast_memberships"].group_by("period"):
        assert members["community"].to_list() == found.history.communities[-1].tolist()


@pytest.fixture
def scenario(default_run):
    found = default_run

    def moves(*changes):
        asked, work = scenario_of(changes, False, found.history), Work(known=found.work.used)
        return what_if(found.history, found.plan, found.associations, found.settings, asked, work)["scenario_forecasts"]

    return moves


def test_a_scenario_that_changes_nothing_is_the_plain_forecast(scenario, default_run):
    moves = scenario(Change("scale", None, None, 1), Change("add", "n08", "n09", 0))
    plain = default_run.tables["forecasts"].filter(pl.col("probability") > 0)
    assert (moves["change"] == 0).all()
    keys = ["period", "horizon", "node_a", "node_b"]
    assert moves.select(*keys, probability="baseline_probability").sort(keys).equals(plain.drop("pcam").sort(keys))


def test_a_heavy_new_corridor_joins_its_ends(scenario):
    moves = scenario(Change("add", "n08", "n09", 1e5), Change("add", "n09", "n08", 1e5))
    ends = moves.filter(node_a="n08", node_b="n09")
    assert ends["probability"].to_list() == [1, 1, 1]
    assert ends["baseline_probability"].max() < 0.25
    assert (moves.filter(node_a="n10", node_b="n14")["change"].abs() < 0.1).sum() == 3


def test_a_node_that_loses_all_its_edges_keeps_no_partner(scenario):
    moves = scenario(Change("remove", "n08", None), Change("remove", None, "n08")).filter(node_a="n08")
    assert moves["baseline_probability"].max() > 0.9
    assert moves["probability"].max() == 0
    assert scenario(Change("remove", None, None))["probability"].max() == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (Change("remove", "nowhere", None), "no node 'nowhere'"),
        (Change("scale", "n01", None, -2), "from 0 to"),
        (Change("add", "n01", "n01", 5), "to itself"),
    ],
)
def test_an_impossible_change_is_refused(scenario, change, message):
    with pytest.raises(InputError, match=message):
        scenario(change)


def test_a_large_network_moves_the_blend_further_from_its_prior():
    rng = np.random.default_rng(0)
    signals = rng.random((4, 2 * len(SIGNALS), 500))
    columns = np.concatenate([signals, rng.random((4, 1, 500)) < signals[:, :1]], axis=1)
    small, large = (learn_blend(columns @ columns.mT, 0, worth)["weights"] for worth in (1, 20))
    assert PRIOR[0] < small[0] < large[0] and large[0] > 0.8
