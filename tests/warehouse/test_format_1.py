"""A file that the first release wrote. write_format_1.py says what is in it."""

import shutil

import duckdb
import polars as pl
import pytest

import coassoc
from coassoc.warehouse.schema import FORMAT_VERSION, public_tables


def year(number, weight):
    return pl.DataFrame({"period": [number], "source": "a", "target": "b", "weight": weight})


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, unpack_released_warehouse, read_towns_tables):
    """The rows before, and the file after a load under another name."""
    warehouse = unpack_released_warehouse(1, tmp_path_factory.mktemp("old") / "old.duckdb")
    before = read_towns_tables(warehouse)
    coassoc.load(year(2003, 4), name="yearly", warehouse=warehouse)
    return before, warehouse


def test_it_is_read_as_it_is(cli, warehouse, tmp_path, unpack_released_warehouse):
    before = unpack_released_warehouse(1, warehouse).read_bytes()
    assert "towns" in cli("status", "--warehouse", warehouse).stdout
    assert coassoc.query("from partners('towns', 'n01')", warehouse).height == 3
    assert "n00" in coassoc.report(tmp_path / "towns.html", "towns", warehouse).read_text("utf-8")
    coassoc.export(tmp_path / "export", name="towns", warehouse=warehouse)
    assert pl.read_parquet(tmp_path / "export" / "scenarios.parquet")["scenario"].item() == "closed"
    assert coassoc.compare("towns", "towns", warehouse).nodes.is_empty()
    assert warehouse.read_bytes() == before


def test_the_next_write_keeps_every_row_of_other_analyses_and_all_that_the_user_made(upgraded, read_towns_tables):
    before, warehouse = upgraded
    assert all(len(before[name]) for name in ("overlay_edges", "scenario_forecasts", "forecast_skill", "mine"))
    after = read_towns_tables(warehouse, {name: frame.columns for name, frame in before.items()})
    assert [name for name in before if not before[name].equals(after[name])] == []
    assert coassoc.query("select twice(version) from coassoc_state.format", warehouse).item() == 2 * FORMAT_VERSION


def test_the_load_joins_what_the_old_release_had_loaded(upgraded):
    _, warehouse = upgraded
    assert coassoc.query("select weight from edges where analysis = 'yearly' order by period", warehouse).rows() == [
        (1,),
        (3,),
        (4,),
    ]
    assert coassoc.query("select change, year(period_date) from revisions", warehouse).rows() == [(1, 2002)]


def test_old_analyses_get_the_new_tables_and_columns(upgraded, read_towns_tables):
    now = read_towns_tables(upgraded[1])
    for table in public_tables():
        assert {column.name for column in table.columns} <= set(now[table.name].columns)
        if table.has("period_date"):
            assert now[table.name]["period_date"].null_count() == now[table.name]["period"].null_count(), table.name
    assert len(now["community_shares"]) and now["communities"]["inner_weight"].null_count() == 0


def test_dbt_can_rebuild_them_and_a_scenario_can_be_added(upgraded, cli, warehouse, read_towns_tables):
    before, _ = upgraded
    shutil.copy(upgraded[1], warehouse)
    assert "nickname" in cli("dbt", "build", "--warehouse", warehouse).stderr
    with duckdb.connect(warehouse) as connection:
        connection.execute("alter table communities drop column nickname")
    assert cli("dbt", "run", "--warehouse", warehouse).exit_code == 0
    rebuilt = read_towns_tables(warehouse)
    for name in ("edges", "nodes", "node_probabilities", "overlay_edges", "community_transitions"):
        assert rebuilt[name].select(before[name].columns).equals(before[name]), name
    scores = rebuilt["forecast_scores"].filter(pl.col("scope") != "weighted")  # a scope that format 1 lacks
    assert scores["brier"].to_list() == pytest.approx(before["forecast_scores"]["brier"].to_list())
    assert coassoc.what_if("towns", close=["n01"], warehouse=warehouse).height > 0


def test_a_users_table_with_a_name_that_is_new_stops_the_upgrade(warehouse, unpack_released_warehouse):
    with duckdb.connect(unpack_released_warehouse(1, warehouse)) as connection:
        connection.execute(
            "create table community_shares as select 1 as x; comment on table community_shares is 'mine'"
        )
    before = warehouse.read_bytes()
    with pytest.raises(coassoc.WarehouseError, match="named community_shares"):
        coassoc.drop("yearly", warehouse)
    assert warehouse.read_bytes() == before
