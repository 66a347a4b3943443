"""Forecasts of edges and totals."""

import runpy
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy.stats import norm

import coassoc
from coassoc.forecast.changes import ANY, Edit, Scenario
from coassoc.forecast.edge_model import EdgeModel
from coassoc.forecast.sampling import draw_future
from coassoc.forecast.simulation import QUANTILES, totals
from coassoc.network import Period


@pytest.fixture(scope="module")
def few_draws():
    """No cut here: these tests may be the first to ask for a shared run, which others expect at its defaults."""


SIZE = 50
SOURCE, TARGET = np.nonzero(~np.eye(SIZE, dtype=bool))


def fitted(periods):
    return EdgeModel(periods, np.zeros((len(periods), SIZE), dtype=int), seed=1)


def walk(own=0.2, common=0.0, present=1.0):
    """Every edge's log weight takes normal steps, some of which all edges share."""
    rng = np.random.default_rng(0)
    steps = (
        rng.normal(0, own, (12, len(SOURCE))) + common * rng.permutation(norm.ppf(np.linspace(0.04, 0.96, 12)))[:, None]
    )
    logs = np.cumsum(steps, axis=0) + rng.normal(5, 1, len(SOURCE))
    kept = rng.random(logs.shape) < present
    return [Period("", SOURCE[k], TARGET[k], np.exp(log[k])) for log, k in zip(logs, kept, strict=True)]


@pytest.mark.parametrize("steps", [1, 3, 12])
def test_quantiles_are_those_of_a_known_random_walk(steps):
    periods = walk()
    lead = fitted(periods).lead(steps)
    for level in QUANTILES:
        change = np.log(lead.quantile(level) / periods[-1].weight)
        assert np.median(change) == pytest.approx(norm.ppf(level) * 0.2 * steps**0.5, abs=0.03 * steps**0.5)


def test_draws_have_the_published_quantiles_and_vanish_as_the_observed_edges_did():
    model = fitted(walk(present=0.95))
    lead = model.lead(1)
    grids = np.zeros((40, SIZE, SIZE))
    for seed, grid in enumerate(grids):
        [future] = draw_future(model.edges, [lead], SIZE, seed)
        grid[future.source, future.target] = future.weight
    drawn = grids[:, model.edges.source, model.edges.target]
    assert (drawn > 0).mean() == pytest.approx(0.95, abs=0.01)
    for level in QUANTILES:
        assert (drawn <= lead.quantile(level)).mean() == pytest.approx(level, abs=0.02)


def test_a_common_shock_widens_the_total():
    def spread(periods):
        model = fitted(periods)
        leads = [model.lead(1)]
        return np.std([np.log(draw_future(model.edges, leads, SIZE, seed)[0].weight.sum()) for seed in range(100)])

    assert spread(walk()) < 0.03
    assert spread(walk(common=0.1)) == pytest.approx(0.1, rel=0.35)


def test_edges_that_were_never_seen_are_drawn_as_often_as_they_came():
    rng = np.random.default_rng(0)
    arrival = rng.integers(-20, 100, len(SOURCE))
    periods = [Period("", SOURCE[arrival <= t], TARGET[arrival <= t], np.ones((arrival <= t).sum())) for t in range(8)]
    model = fitted(periods)
    [drawn] = draw_future(model.edges, [model.lead(1)], SIZE, seed=1)
    assert drawn.weight.sum() - periods[-1].weight.sum() == pytest.approx((arrival == 7).sum(), abs=5)


def test_totals_are_by_source_target_community_and_overall():
    edges = Period("", np.array([0, 1, 2]), np.array([1, 2, 3]), np.array([1.0, 10, 100]))
    communities = np.array([4, 4, 2, 2])
    assert totals(edges, communities, True).tolist() == [1, 10, 100, 0, 0, 1, 10, 100, 100, 1, 111]
    assert totals(edges, communities, False).tolist() == [1, 11, 110, 100, 100, 1, 111]


def test_those_turned_away_go_to_their_origins_other_hosts_by_weight():
    edges = Period("", np.array([0, 0, 0, 1]), np.array([2, 3, 4, 2]), np.array([60.0, 30, 10, 5]))
    closed = (Edit("remove", ANY, 2, 0),)
    assert Scenario(closed).apply(edges, True).weight.tolist() == [0, 30, 10, 0]
    assert Scenario(closed, redirects=True).apply(edges, True).weight.tolist() == [0, 75, 25, 0]


def test_the_backtests_outcomes_and_scores_follow_from_the_edges(small):
    edges = small.edges
    hosts = small.backtest_total_forecasts.filter(kind="host", cutoff="2006", horizon=1)
    received = dict(edges.filter(period="2007").group_by("target").agg(pl.sum("weight")).rows())
    assert hosts["actual_weight"].to_list() == pytest.approx([received.get(node, 0) for node in hosts["node"]])

    forecasts = small.backtest_edge_forecasts.filter(horizon=1)
    known = edges.select("source", "target", cutoff="period", last="weight").join(
        forecasts.select("cutoff", "period").unique(), "cutoff"
    )
    key = ["period", "source", "target"]
    both = known.join(forecasts, key, "left").join(edges, key, "left").fill_null(0)
    [score] = small.weight_skill.filter(kind="edge", horizon=1, scope="all").to_dicts()
    assert score["coverage"] == pytest.approx(both["weight"].is_between(both["low"], both["high"]).mean())
    assert score["absolute_error"] == pytest.approx((both["median"] - both["weight"]).abs().mean())
    assert score["no_change_error"] == pytest.approx((both["last"] - both["weight"]).abs().mean())


def test_issued_forecasts_are_kept_and_scored_when_their_period_arrives(small_edges, warehouse):
    options = {"name": "x", "algorithm": "leiden", "model": "persistence", "backtests": 0, "warehouse": warehouse}
    first = coassoc.run(small_edges.filter(pl.col("period") < 2008), **options)
    said = first.total_forecasts.filter(kind="overall", horizon=1)["median"].item()
    assert first.issued_outcomes.is_empty()
    later = coassoc.run(small_edges, **options)
    assert set(later.issued_forecasts.select("run_id", "cutoff").rows()) == {(1, "2007"), (2, "2008")}
    outcomes, arrived = later.issued_outcomes, later.edges.filter(period="2008")
    overall = outcomes.filter(kind="overall").select("median", "actual_weight").rows()
    assert overall == [(said, pytest.approx(arrived["weight"].sum()))]
    host = outcomes.filter(kind="host", target="n1")["actual_weight"].item()
    assert host == pytest.approx(arrived.filter(target="n1")["weight"].sum())
    assert 0 < later.issued_skill.filter(kind="edge")["brier"].item() < 0.5
    assert "As really issued at 1 cutoff" in later.summary


def test_a_backtest_never_starts_from_a_period_with_interpolated_edges(warehouse):
    rows = [(year, a, b, 5) for year in range(2001, 2009) for a, b in ("ab", "bc", "de") if (year, a) != (2005, "b")]
    edges = pl.DataFrame(rows, ["period", "source", "target", "weight"], orient="row")
    result = coassoc.run(edges, fill_gaps=1, window=2, model="persistence", warehouse=warehouse)
    assert set(result.backtest_forecasts["cutoff"]) == {"2002", "2003", "2004", "2006", "2007"}
    assert "--fill-gaps" in result.analyses["notes"].item()


def test_unhcr_corridors_beat_the_random_walk_with_honest_intervals(unhcr, monkeypatch):
    benchmarks = Path(__file__).parents[2] / "benchmarks"
    monkeypatch.setattr(sys, "path", [str(benchmarks), *sys.path])
    script = runpy.run_path(str(benchmarks / "weights.py"))
    rows = script["corridors"](unhcr)
    ours, walked = (script["scores"](rows, f) for f in (unhcr.backtest_edge_forecasts, script["random_walk"](rows)))
    gain = 1 - ours["pinball"] / walked["pinball"]
    assert gain[0] >= 0.2 and gain[2] >= 0.12
    assert ours["coverage"].is_between(0.75, 0.85).all() and (ours["error"] <= 1.02).all()
    overall = unhcr.weight_skill.filter(kind="overall", scope="all")
    assert (overall["absolute_error"] < overall["no_change_error"]).all()


def test_on_unhcr_one_person_moves_nothing_and_a_lost_corridor_parts_its_ends(unhcr, warehouse):
    warehouse.write_bytes(unhcr.warehouse.read_bytes())
    assert coassoc.what_if(add=[("Fiji", "Iceland", 1)], warehouse=warehouse)["change"].abs().max() < 0.01
    moves = coassoc.what_if(remove=[("Myanmar", "Bangladesh")], warehouse=warehouse)
    assert (moves.filter(node_a="BGD", node_b="MMR")["change"] <= -0.5).sum() == 3
    hosted = coassoc.query("from scenario_total_forecasts where kind = 'host' and node = 'BGD'", warehouse)
    assert hosted["median"].max() < 10_000 < 1e6 < hosted["baseline_median"].min()
