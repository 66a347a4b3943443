"""A file that release 0.2.0 wrote. write_format_2.py says what is in it."""

import polars as pl
import pytest

import coassoc


@pytest.fixture
def released_warehouse(unpack_released_warehouse, warehouse):
    return unpack_released_warehouse(2, warehouse)


def test_it_is_read_without_being_changed(released_warehouse, cli, tmp_path):
    original_bytes = released_warehouse.read_bytes()
    assert "towns" in cli("status", "--warehouse", released_warehouse).stdout
    assert coassoc.query("from partners('towns', 'n01')", released_warehouse).height == 3
    assert "n00" in coassoc.report(tmp_path / "towns.html", "towns", released_warehouse).read_text("utf-8")
    coassoc.export(tmp_path / "export", name="towns", warehouse=released_warehouse)
    assert pl.read_parquet(tmp_path / "export" / "scenarios.parquet")["scenario"].item() == "closed"
    assert released_warehouse.read_bytes() == original_bytes


def test_a_load_joins_its_own_analysis_and_keeps_all_other_rows(released_warehouse, read_towns_tables):
    before = read_towns_tables(released_warehouse)
    assert all(len(before[name]) for name in ("issued_outcomes", "scenario_forecasts", "event_edges", "user_table"))

    new_year = pl.DataFrame({"period": [2005], "source": "a", "target": "b", "weight": 5})
    result = coassoc.load(new_year, name="yearly", warehouse=released_warehouse)

    assert result.edges.select("period", "weight").rows() == [("2001", 1), ("2002", 3), ("2004", 4), ("2005", 5)]
    assert result.revisions.select("period", "change").rows() == [("2002", 1)]
    after = read_towns_tables(released_warehouse, {name: frame.columns for name, frame in before.items()})
    assert [name for name in before if not before[name].equals(after[name])] == []
    assert coassoc.query("select twice(x) from user_table", released_warehouse).item() == 84


def test_a_run_on_the_next_period_scores_the_forecast_that_the_release_issued(released_warehouse):
    query = "select distinct period from issued_outcomes order by period"
    assert coassoc.query(query, released_warehouse).rows() == [("2006",)]
    next_year = coassoc.query(
        "select 2007 as period, source, target, weight from edges where period = '2006'", released_warehouse
    )

    result = coassoc.run(next_year, name="towns", window=2, horizon=1, backtests=2, warehouse=released_warehouse)

    assert result.query(query).rows() == [("2006",), ("2007",)]
    assert result.runs.height == 3


def test_a_scenario_can_be_added(released_warehouse):
    coassoc.what_if("towns", scenario="second", close=["n01"], warehouse=released_warehouse)
    query = "select distinct scenario from scenario_total_forecasts order by scenario"
    assert coassoc.query(query, released_warehouse).rows() == [("closed",), ("second",)]
