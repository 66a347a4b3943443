"""dbt's scores, against scikit-learn and dense numpy on the published tables."""

import numpy as np
import polars as pl
import pytest
from sklearn import metrics

import coassoc

INDICES = {
    "nmi": metrics.normalized_mutual_info_score,
    "rand_index": metrics.rand_score,
    "adjusted_rand_index": metrics.adjusted_rand_score,
}


class Published:
    def __init__(self, result, dense):
        self.result, self.nodes = result, result.nodes["node"]
        self.forecasts, self.scope_nodes, members = result.backtest_forecasts, result.backtest_nodes, result.memberships
        communities = np.full((members["period"].n_unique(), len(self.nodes)), -1)
        communities[members["period"].cast(int) - 2000, self.nodes.search_sorted(members["node"])] = members[
            "community"
        ]
        self.cam, self.pcam = dense(communities, result.analyses["window_size"].item())

    def pairs(self, model, cutoff, horizon, scope):
        """Forecast and actual values for every pair of the scope, with absent rows as zero."""
        listed = self.scope_nodes.filter(pl.col("is_persistent") | (scope != "persistent"), cutoff=cutoff)
        in_scope = self.nodes.is_in(listed["node"].implode()).to_numpy()
        pairs, end = np.triu(np.outer(in_scope, in_scope), 1), int(cutoff) - 2000 + horizon
        rows = self.forecasts.filter(model=model, cutoff=cutoff, horizon=horizon)
        forecasts = np.zeros((2, len(self.nodes), len(self.nodes)))
        a, b = (self.nodes.search_sorted(rows[column]) for column in ("node_a", "node_b"))
        forecasts[:, a, b] = rows["probability", "pcam"].to_numpy().T
        return *forecasts[:, pairs], self.cam[end][pairs], self.pcam[end][pairs]


@pytest.fixture(scope="module")
def publish(drifting, dense, tmp_path_factory):
    def published(edges=None, **options):
        warehouse = tmp_path_factory.mktemp("scores") / "scores.duckdb"
        edges = drifting() if edges is None else edges
        return Published(coassoc.run(edges, algorithm="infomap", warehouse=warehouse, **options), dense)

    return published


@pytest.fixture(scope="module")
def default(publish):
    return publish(model="ensemble,var,arma11", window=3)


def assert_scores_are_right(found):
    for row in found.result.forecast_scores.filter(pl.col("scope") != "weighted").gather_every(5).iter_rows(named=True):
        probability, pcam, together, actual_pcam = found.pairs(
            *(row[k] for k in ("model", "cutoff", "horizon", "scope"))
        )
        assert row["pair_count"] == len(together)
        assert row["brier"] == pytest.approx(np.mean((probability - together) ** 2), abs=1e-12)
        assert row["pcam_mse"] == pytest.approx(np.mean((pcam - actual_pcam) ** 2), abs=1e-9)
        for name, index in INDICES.items():
            assert row[name] == pytest.approx(index(together, probability >= 0.5), abs=1e-12)


def test_scores_equal_a_recomputation_from_the_tables(default):
    assert_scores_are_right(default)


def test_the_weighted_score_counts_each_pair_by_its_edges_at_the_cutoff(default):
    weight = np.zeros((len(default.nodes),) * 2)
    edges = default.result.edges.filter(period="2007")
    weight[tuple(default.nodes.search_sorted(edges[end]) for end in ("source", "target"))] = edges["weight"]
    for row in default.result.forecast_scores.filter(scope="weighted", cutoff="2007").iter_rows(named=True):
        probability, _, together, _ = default.pairs(row["model"], "2007", row["horizon"], "all")
        by_pair = (weight + weight.T)[np.triu_indices(len(weight), 1)]
        assert row["brier"] == pytest.approx(np.average((probability - together) ** 2, weights=by_pair), abs=1e-12)


def test_the_gain_is_over_the_best_baseline_and_the_summary_admits_a_loss(default, publish):
    scores = default.result.forecast_scores.filter(horizon=1, scope="all").pivot(
        "model", index="cutoff", values="brier"
    )
    rivals = ("persistence", "window_mean", "baseline_mean", "var1")
    gains = {name: 1 - scores.drop_nulls(name)["ensemble"].sum() / scores[name].sum() for name in rivals}
    [skill] = default.result.forecast_skill.filter(model="ensemble", horizon=1, scope="all").to_dicts()
    assert (skill["best_baseline"], skill["gain"]) == (min(gains, key=gains.get), pytest.approx(min(gains.values())))
    assert "more error than the best simple rival" in publish(model="window_mean", horizon=1).result.summary


def test_scores_are_right_past_the_pair_budget(publish):
    assert_scores_are_right(publish(model="var2", window=2, pair_budget=150))


def test_a_single_unchanging_pair_agrees_fully_and_has_no_skill_to_report(publish):
    found = publish(pl.DataFrame({"period": range(2000, 2008), "source": "a", "target": "b"}), window=1)
    assert_scores_are_right(found)
    assert found.result.forecast_skill["skill"].is_null().all()


def test_calibration_and_skill_summarise_the_backtest(default):
    scores = default.result.forecast_scores.filter(horizon=2, scope="all")
    values = [default.pairs("ensemble", cutoff, 2, "all") for cutoff in scores.filter(model="ensemble")["cutoff"]]
    probability, _, together, _ = np.hstack(values)
    bins = default.result.forecast_calibration.filter(model="ensemble", horizon=2)
    assert bins["pair_count"].sum() == len(together)
    for row in bins.iter_rows(named=True):
        inside = np.minimum(probability * 10 // 1, 9) == row["bin"]
        assert row["mean_probability"] == pytest.approx(probability[inside].mean())
        assert row["observed_share"] == pytest.approx(together[inside].mean())

    [skill] = default.result.forecast_skill.filter(model="ensemble", horizon=2, scope="all").to_dicts()
    ours, theirs = (scores.filter(model=model)["brier"].to_numpy() for model in ("ensemble", "persistence"))
    assert skill["skill"] == pytest.approx(1 - ours.sum() / theirs.sum())
    picks = np.random.default_rng(0).integers(len(ours), size=(20_000, len(ours)))
    bounds = np.quantile(1 - ours[picks].sum(axis=1) / theirs[picks].sum(axis=1), [0.05, 0.95])
    assert [skill["skill_low"], skill["skill_high"]] == pytest.approx(bounds, abs=0.1 * np.ptp(bounds))


def test_the_ensemble_beats_the_baselines_on_a_drifting_network(default):
    assert default.result.forecast_skill.filter(horizon=1, scope="all").sort("brier")["model"][0] == "ensemble"
