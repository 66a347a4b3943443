"""dbt as a data engineer meets it."""

import json
import os
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import duckdb
import polars as pl
import pytest
import yaml

import coassoc
from coassoc.warehouse.schema import FORMAT_VERSION, PROJECT, public_tables, tables

ONE_EDGE = pl.DataFrame({"period": [2001], "source": "a", "target": "b"})


def test_dbt_builds_the_warehouse_to_the_same_rows_and_documents_every_column(
    cli, small, small_copy, assert_same_tables
):
    assert cli("dbt", "build", "--warehouse", small_copy).exit_code == 0
    assert_same_tables(small, coassoc.Result("small", small_copy, "", True))
    built = small_copy.read_bytes()
    assert (
        cli("dbt", "docs", "generate", "--warehouse", small_copy, "--target-path", Path("docs").resolve()).exit_code
        == 0
    )
    assert small_copy.read_bytes() == built

    catalog = json.loads(Path("docs/catalog.json").read_bytes())
    listed = {entry["metadata"]["name"]: entry["columns"] for entry in (catalog["nodes"] | catalog["sources"]).values()}
    for table in tables().values():
        found = [(name, column["type"].lower()) for name, column in listed[table.name].items()]
        assert found == [(column.name, column.type) for column in table.columns], table.name
    assert all(column["comment"] for table in public_tables() for column in listed[table.name].values())


def test_plain_dbt_builds_a_new_file_that_coassoc_then_takes(tmp_path):
    folders = {
        "project-dir": PROJECT,
        "profiles-dir": PROJECT,
        "target-path": tmp_path / "t",
        "log-path": tmp_path / "l",
    }
    dbt = Path(sys.executable).with_name("dbt")
    subprocess.run([dbt, "run", *(f"--{key}={path}" for key, path in folders.items())], cwd=tmp_path, check=True)
    assert coassoc.load(ONE_EDGE, warehouse=tmp_path / "coassoc.duckdb").edges.height == 1
    assert yaml.safe_load((PROJECT / "dbt_project.yml").read_bytes())["vars"]["format_version"] == FORMAT_VERSION


def test_a_users_model_is_published_with_each_refresh_and_their_failing_test_stops_it(cli, tmp_path):
    cli("init")
    Path("coassoc.toml").write_text('dbt_models = "my_models"\n[analyses.x]\nsources = "edges.csv"\n')
    ONE_EDGE.write_csv("edges.csv")
    assert cli("load").exit_code == 0
    assert coassoc.query("select node, received_weight from top_targets").rows() == [("b", 1)]

    before = Path("coassoc.duckdb").read_bytes()
    Path("my_models/tests").mkdir()
    Path("my_models/tests/nobody_receives.sql").write_text("select name from {{ ref('top_targets') }}")
    failed = cli("load")
    assert failed.exit_code == 1 and "nobody_receives fails on 1 row" in failed.stderr
    assert cli("dbt", "build", "--select", "user").exit_code == 1
    assert Path("coassoc.duckdb").read_bytes() == before


@pytest.fixture
def clone(tmp_path):
    """A copy of the package whose dbt project can be edited, and a way to run its command."""
    package = shutil.copytree(files("coassoc"), tmp_path / "clone" / "coassoc", ignore=shutil.ignore_patterns("target"))
    environment = os.environ | {"PYTHONPATH": str(package.parent), "XDG_CACHE_HOME": str(tmp_path / "cache")}

    def command(*arguments):
        line = [sys.executable, "-m", "coassoc", *map(str, arguments)]
        return subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return package / "dbt_project", command


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_broken_eq_2_fails_a_run_and_a_new_mart_or_column_is_published(
    clone, small, small_edges, small_copy, tmp_path
):
    project, command = clone
    small_edges.write_csv(tmp_path / "small.csv")
    method = small.analyses.row(0, named=True)
    run = ["run", "small.csv", "--name", "small", "--warehouse", small_copy, "--model", "var1", "--workers", 1]
    run += ["--algorithm", method["algorithm"], "--memory", method["memory"]]
    edit(project / "macros/equations.sql", "count(*) / {{ windows }}.window_size as pcam", "0.123 as pcam")
    failed = command(*run)
    assert failed.returncode == 1 and "pcam_adds_up" in failed.stderr

    (project / "tests/pcam_adds_up_to_the_pairs_in_each_community.sql").unlink()
    marts = project / "models/marts"
    (marts / "edge_counts.sql").write_text("select analysis, count(*) as n from {{ ref('edges') }} group by all")
    (marts / "edge_counts.yml").write_text(
        "models: [{name: edge_counts, columns: [{name: n, data_tests: [not_null]}]}]"
    )
    edit(marts / "nodes.sql", "places.attribute\n", "places.attribute, 7 as lucky\n")
    assert command(*run).returncode == 0
    assert coassoc.query("select n, min(lucky) from edge_counts, nodes group by n", small_copy).row(0) == (
        len(small.edges),
        7,
    )
    assert coassoc.query("select max(probability) from forecasts", small_copy).item() < 0.5


def test_every_table_with_a_period_has_its_date(small):
    starts = dict(small.periods.select("period", "period_start").rows())
    for table in public_tables():
        label = next((name for name in ("period", "cutoff") if table.has(name)), None)
        if label and table.name != "periods":
            dated = small.table(table.name).select(label, f"{label}_date").unique()
            assert all(date == starts.get(period) for period, date in dated.rows()), table.name


def test_views_work_when_the_file_is_attached_under_any_name(small):
    with duckdb.connect() as connection:
        connection.execute(f"attach '{small.warehouse}' as elsewhere (read_only)")
        for table in (table for table in public_tables() if table.is_view):
            assert connection.sql(f"from elsewhere.{table.name}").pl().height == small.table(table.name).height
