import random
import subprocess
import sys
import time
from dataclasses import replace

import duckdb
import polars as pl
import pytest

import coassoc
from coassoc.detection import step
from coassoc.flows import publishing

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="relies on POSIX file semantics")

# Holds one connection throughout and opens fresh ones too. Edges and their revisions must always agree.
READER = """
import duckdb, pathlib, sys, time
path, stop = sys.argv[1:]
QUERY = '''select (select sum(weight) from edges), (select max(run_id) from runs)'''
held = duckdb.connect(path, read_only=True)
first, seen = held.execute(QUERY).fetchone(), set()
print("ready", flush=True)
while True:
    is_last = pathlib.Path(stop).exists()
    assert held.execute(QUERY).fetchone() == first
    with duckdb.connect() as fresh:
        fresh.execute(f"attach '{path}' as w (read_only); use w")
        weight, run_id = fresh.execute(QUERY).fetchone()
    assert weight == run_id, (weight, run_id)
    seen.add(run_id)
    if is_last:
        break
    time.sleep(0.1)
print(max(seen))
"""

# Does nothing but publish, so that a kill lands in the part that touches files.
PUBLISHER = """
import duckdb, sys
from coassoc.warehouse.file import Warehouse
warehouse = Warehouse(sys.argv[1])
print("ready", flush=True)
while True:
    with warehouse.locked(), warehouse.draft(), duckdb.connect() as connection, warehouse.writing(connection) as cursor:
        cursor.execute("update edges set weight = weight + 1; update analyses set seed = seed + 1")
"""

SESSION = """
import duckdb, sys
session = duckdb.connect(sys.argv[1])
input("opened\\n")
session.execute("create table unsaved (x int)")
input("wrote\\n")
"""


def one_edge(weight):
    return pl.DataFrame({"period": [2001], "source": "a", "target": "b", "weight": weight})


def python(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def files_beside(warehouse):
    return {path.name for path in warehouse.parent.rglob("*") if path.is_file()} - {
        "lock",
        "outcomes.lock",
        "outcomes.json",
    }


def test_a_reader_sees_whole_runs_through_five_refreshes(warehouse, tmp_path):
    coassoc.load(one_edge(1), warehouse=warehouse)
    with python(READER, warehouse, tmp_path / "stop") as reader:
        try:
            assert reader.stdout.readline() == "ready\n"
            for weight in range(2, 7):
                coassoc.load(one_edge(weight), warehouse=warehouse)
        finally:
            (tmp_path / "stop").touch()
        assert reader.communicate()[0] == "6\n"


def test_a_reader_in_the_same_process_does_not_hide_a_refresh(small_copy):
    with duckdb.connect(small_copy, read_only=True) as reader:
        assert coassoc.load(one_edge(7), warehouse=small_copy).edges["weight"].item() == 7
        assert reader.sql("select analysis from analyses").fetchall() == [("small",)]


def test_a_writing_session_in_the_same_process_stops_a_run(small_copy):
    with duckdb.connect(small_copy), pytest.raises(coassoc.WarehouseError, match="open for writing"):
        coassoc.load(one_edge(1), warehouse=small_copy)


def test_twenty_kills_leave_a_whole_file_and_no_copies(small, small_copy):
    rng = random.Random(0)
    for _ in range(20):
        with python(PUBLISHER, small_copy) as publisher:
            publisher.stdout.readline()
            time.sleep(rng.uniform(0, 0.25))
            publisher.kill()
        total, seed = coassoc.query("select sum(weight), any_value(seed) from edges, analyses", small_copy).row(0)
        assert total == pytest.approx(small.edges["weight"].sum() + (seed - 1) * small.edges.height)
    assert seed > 1
    coassoc.load(one_edge(1), warehouse=small_copy)
    assert files_beside(small_copy) == {small_copy.name}


def test_a_failed_write_is_reported_and_harms_nothing(small_copy, tmp_path_factory):
    import resource

    source = tmp_path_factory.mktemp("input") / "one.csv"
    one_edge(1).write_csv(source)
    before = small_copy.read_bytes()
    limit = len(before) // 2  # The copy does not fit.
    outcome = subprocess.run(
        [sys.executable, "-m", "coassoc", "load", source, "--warehouse", small_copy],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
    )
    assert outcome.returncode == 2
    assert "is unchanged" in outcome.stderr
    assert small_copy.read_bytes() == before
    assert files_beside(small_copy) == {small_copy.name}


def test_two_runs_queue_and_both_are_published(warehouse, tmp_path):
    one_edge(1).write_csv(tmp_path / "one.csv")
    command = [
        sys.executable,
        "-m",
        "coassoc",
        "load",
        tmp_path / "one.csv",
        "--warehouse",
        warehouse,
        "--name",
    ]
    runs = [subprocess.Popen([*command, name]) for name in "ab"]
    assert [run.wait() for run in runs] == [0, 0]
    assert coassoc.query("select analysis from edges order by 1", warehouse).rows() == [("a",), ("b",)]


def test_a_writing_session_and_its_stale_log_stop_a_run(small_copy):
    with python(SESSION, small_copy) as session:
        session.stdout.readline()
        with pytest.raises(coassoc.WarehouseError, match="open for writing"):
            coassoc.load(one_edge(1), warehouse=small_copy)
        print(file=session.stdin, flush=True)
        session.stdout.readline()
        session.kill()
    with pytest.raises(coassoc.WarehouseError, match=r"\.wal holds changes"):
        coassoc.load(one_edge(1), warehouse=small_copy)


def test_a_failed_data_test_shows_its_rows_and_publishes_nothing(small_copy, small_edges, monkeypatch):
    real = step.detect_all

    def losing_a_member(*arguments):
        found = real(*arguments)
        members = found.tables["memberships"].filter(pl.col("node") != "n17")
        return replace(found, tables=found.tables | {"memberships": members})

    monkeypatch.setattr(step, "detect_all", losing_a_member)
    before = small_copy.read_bytes()
    with pytest.raises(coassoc.BuildError, match=r"(?s)nodes_have_a_community.*n17"):
        coassoc.run(small_edges, horizon=0, warehouse=small_copy)
    assert small_copy.read_bytes() == before


def test_other_analyses_and_users_tables_outlast_runs_and_drops(small, small_copy, assert_same_tables):
    with duckdb.connect(small_copy) as connection:
        connection.execute("create table mine as select 42 as x; create view my_edges as from edges")
    small_copy.chmod(0o640)
    coassoc.load(one_edge(1), name="other", warehouse=small_copy)
    coassoc.drop("other", small_copy)
    assert_same_tables(small, replace(small, warehouse=small_copy))
    assert coassoc.query("from mine", small_copy).item() == 42
    assert coassoc.query("from my_edges", small_copy).equals(small.edges)
    assert [row["analysis"] for row in coassoc.status(small_copy)] == ["small"]
    assert small_copy.stat().st_mode & 0o777 == 0o640


def test_files_that_are_not_ours_are_left_alone(warehouse, small_copy, tmp_path):
    with duckdb.connect(small_copy) as connection:
        connection.execute("update coassoc_state.format set version = 999")
    with duckdb.connect(tmp_path / "theirs.duckdb") as connection:
        connection.execute("create table edges as select 1 as x")
    (tmp_path / "notes.csv").write_text("a,b\n1,2\n")
    for name, message in {
        warehouse.name: "newer coassoc",
        "theirs.duckdb": "named edges",
        "notes.csv": "DuckDB",
    }.items():
        before = (tmp_path / name).read_bytes()
        with pytest.raises(coassoc.WarehouseError, match=message):
            coassoc.load(one_edge(1), warehouse=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_a_failed_run_resumes_with_the_jobs_that_it_had_done(small_edges, warehouse, monkeypatch):
    options = {"algorithm": "leiden", "backtests": 1, "warehouse": warehouse}
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(publishing, "verify", lambda *arguments: 1 / 0)
        coassoc.run(small_edges, **options)
    computed, reused = coassoc.run(small_edges, **options).runs.select("jobs_computed", "jobs_reused").row(0)
    assert computed == 0 and reused > 20
    assert files_beside(warehouse) == {warehouse.name}
