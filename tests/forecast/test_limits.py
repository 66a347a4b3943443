"""Short, empty, degenerate and oversized input gives what can be given, and a note on the rest."""

import polars as pl
import pytest

from coassoc.settings import MODELS

YEAR = pl.col("period")


def _says(found, words):
    return any(words in note for note in found.notes)


def _is_sound(found):
    floats = pl.col(pl.Float64)
    return all(t.select(pl.all_horizontal(True, floats.is_finite().all())).item() for t in found.tables.values())


def test_one_period_gives_no_forecast(drifting, run):
    found = run(drifting(periods=1))
    assert (found.tables, found.node_count) == ({}, 0)
    assert _says(found, "at least two periods") and _says(found, "No entropies")


def test_a_history_shorter_than_the_window_gives_probabilities_and_a_pcam_once_it_can(drifting, run):
    found = run(drifting(periods=2), model=MODELS)
    forecasts = found.tables["forecasts"]
    assert forecasts.drop_nulls("pcam")["horizon"].unique().to_list() == [3]
    assert "backtests" not in found.tables and _is_sound(found)
    assert _says(found, "arma11 was left out") and _says(found, "not calibrated") and _says(found, "0 of 10")


def test_a_first_model_that_cannot_be_fitted_is_not_replaced_by_another(drifting, run):
    found = run(drifting(periods=7), model="var3")
    assert "forecasts" not in found.tables and found.node_count == 0
    assert _says(found, "var3 was left out")


def test_empty_periods_are_neither_cutoffs_nor_outcomes(drifting, run):
    found = run(drifting(periods=6).filter(YEAR != 2003), last=2006, window=2)
    backtest = found.tables["backtest_forecasts"]
    assert {*backtest["cutoff"], *backtest["period"]} == {"2001", "2002", "2004", "2005"}
    assert found.tables["forecasts"]["period"].unique().sort().to_list() == ["2007", "2008", "2009"]
    assert _says(found, "no edges after 2005") and _is_sound(found)


def test_a_single_unchanging_pair_is_certain(run):
    edges = pl.DataFrame({"period": range(2000, 2008), "source": "a", "target": "b", "weight": 1.0})
    found = run(edges, window=1, undirected=True, model=MODELS)
    assert found.tables["forecasts"]["probability"].min() > 0.9
    assert _is_sound(found)


def test_periods_that_share_no_edge_can_be_forecast(run):
    edges = pl.DataFrame({"period": range(2000, 2005), "source": list("acegi"), "target": list("bdfhj"), "weight": 2.0})
    found = run(edges, window=2, model="ensemble,var,arma")
    assert found.node_count == 10 and _is_sound(found)


@pytest.mark.parametrize(("option", "missing"), [("horizon", "forecasts"), ("backtests", "backtests")])
def test_switching_a_part_off_says_so(drifting, run, option, missing):
    found = run(drifting(), model="var1", **{option: 0})
    assert missing not in found.tables and "node_entropies" in found.tables
    assert _says(found, f"--{option} is 0") and not found.plan.backtests


def test_past_the_pair_budget_the_most_persistent_nodes_are_forecast(drifting, run):
    found = run(drifting(), model="var1", pair_budget=100)
    assert found.tables["forecasts"].filter(horizon=1).height <= 100
    assert _says(found, f"{found.node_count} most persistent of 40")
    is_forecast = pl.col("node").is_in(found.tables["node_forecasts"]["node"].implode())
    kept, dropped = (found.tables["node_entropies"].filter(x)["partner_entropy"] for x in (is_forecast, ~is_forecast))
    assert kept.max() <= dropped.min()
    assert found.tables["node_forecasts"]["expected_size"].mean() == pytest.approx(10, abs=1)
