"""What users make in the warehouse, and what they do to coassoc's tables."""

import os

import duckdb
import polars as pl
import pytest

import coassoc


def edge(weight):
    return pl.DataFrame({"period": [2001], "source": "a", "target": "b", "weight": weight})


def change(warehouse, sql):
    with duckdb.connect(warehouse) as connection:
        connection.execute(sql)


def test_a_refresh_keeps_a_users_macro_their_column_elsewhere_and_the_files_owner(small_copy):
    change(small_copy, "create or replace macro partners(x) as table select x + 1 as y")
    change(small_copy, "alter table nodes add column note varchar; update nodes set note = 'mine'")
    owner = (12345, 23456) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(small_copy, *owner)
    assert "Your own macro partners stays" in coassoc.load(edge(1), warehouse=small_copy).summary
    assert coassoc.query("from partners(1)", small_copy).item() == 2
    assert coassoc.query("select count(note) from nodes", small_copy).item() == 24
    assert (small_copy.stat().st_uid, small_copy.stat().st_gid) == owner


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("alter table nodes add column note varchar default 'mine'", "column note that coassoc did not make"),
        ("create or replace table edges as select 1 as x", "did not make, named edges"),
        ("drop table forecasts; create view forecasts as select 1 as x", "did not make, named forecasts"),
        ("drop table loads", "loads was dropped"),
    ],
)
def test_a_refresh_that_would_harm_what_a_user_changed_is_refused(small_copy, small_edges, sql, message):
    change(small_copy, sql)
    before = small_copy.read_bytes()
    with pytest.raises(coassoc.CoassocError, match=message):
        coassoc.load(small_edges, name="small", warehouse=small_copy)
    assert small_copy.read_bytes() == before


def test_a_dropped_table_is_named_and_the_next_run_makes_it_again(cli, warehouse):
    coassoc.load(edge(1), warehouse=warehouse)
    change(warehouse, "drop table edges")
    outcome = cli("report", "--warehouse", warehouse)
    assert outcome.exit_code == 2 and "dropped or changed" in outcome.stderr
    assert coassoc.load(edge(1), warehouse=warehouse).edges.height == 1
