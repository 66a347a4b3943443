import csv
import io
import json
import os
import subprocess
import sys

import networkx as nx
import polars as pl
import pytest

import coassoc

ODD_NAMES = ["=1+1", "O'Brien", "a\x1b[2Jb", "-5", "x; drop table edges"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "missing.csv"], "missing.csv"),
        (["run", "demo", "--window", "0"], "--window cannot be '0'"),
        (["run", "demo", "--model", "var9"], "choose from"),
        (["run", "demo", "--columns", "from=A"], "period, source"),
        (["run", "demo", "--algorithm", "cdlib:nothing"], "no algorithm 'nothing'"),
        (["run", "demo", "--seed", "4294967296"], "--seed cannot be"),
        (["run", "demo", "--dbt-models", "nowhere"], "none at nowhere"),
        (["status", "--check", "--max-age", "soon"], "--max-age cannot be"),
        (["run"], "coassoc init"),
        (["query", "select nonsense from edges"], "nonsense"),
        (["query", "delete from edges"], "read-only"),
        (["drop", "other"], "holds: small"),
        (["export", "--table", "nothing"], "no table 'nothing'"),
        (["what-if"], "--scale"),
        (["what-if", "--scale", "n1", "n222", "2"], "Did you mean 'n22'"),
    ],
)
def test_a_mistake_exits_2_with_its_cause_and_changes_nothing(arguments, message, cli, small_copy):
    before = small_copy.read_bytes()
    outcome = cli(*arguments, "--warehouse", small_copy)
    assert outcome.exit_code == 2
    assert message in outcome.stderr
    assert small_copy.read_bytes() == before


def test_light_commands_import_nothing_heavy(small):
    script = (
        "import sys; from coassoc.flows.cli import main\n"
        "for command in ['status'], ['query', 'from nodes']:\n"
        f"    main([*command, '--warehouse', {str(small.warehouse)!r}], standalone_mode=False)\n"
        "assert not {'dbt', 'prefect', 'polars', 'pandas'} & set(sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "small.csv" in output
    assert "n23" in output


def test_users_text_stays_text(cli, tmp_path):
    pl.DataFrame({"source": ODD_NAMES, "target": "hub"}).write_csv(tmp_path / "odd.csv")
    summary = cli("run", "odd.csv", "--name", "it's $odd").stdout
    assert "Published it's $odd" in summary
    assert "\x1b" not in summary

    sql = "select source, -weight as negative from edges order by 1"
    as_json = json.loads(cli("query", sql, "--format", "json").stdout)
    assert [row["source"] for row in as_json] == sorted(ODD_NAMES)
    as_csv = list(csv.reader(io.StringIO(cli("query", sql, "--format", "csv").stdout)))
    assert as_csv[:3] == [["source", "negative"], ["'-5", "-1.0"], ["'=1+1", "-1.0"]]
    assert cli("query", 'select 1 as "=1+1"', "--format", "csv").stdout == "'=1+1\n1\n"
    for format_, read in ("graphml", nx.read_graphml), ("gexf", nx.read_gexf):
        cli("export", "--format", format_)
        assert "a\\x1b[2Jb" in read(tmp_path / "export" / f"all.{format_}")
    cli("export", "--format", "csv")
    assert "'=1+1" in pl.read_csv(tmp_path / "export" / "nodes.csv")["node"]


def test_the_largest_weights_allowed_reach_the_report(small_edges, warehouse, tmp_path):
    huge = small_edges.with_columns(pl.col("weight") * 1e96)
    assert "Largest communities" in coassoc.run(huge, algorithm="leiden", backtests=1, warehouse=warehouse).summary
    assert coassoc.report(tmp_path / "huge.html", warehouse=warehouse).exists()


def test_exports_hold_the_tables_the_graph_and_the_credit(demo, tmp_path):
    for format_ in ("parquet", "graphml", "gexf"):
        coassoc.export(tmp_path, format_, warehouse=demo.warehouse)
    assert pl.read_parquet(tmp_path / "edges.parquet").equals(demo.edges)
    assert "synthetic" in pl.read_parquet_metadata(tmp_path / "edges.parquet")["credit"].lower()
    assert "synthetic" in (tmp_path / "CREDIT.txt").read_text().lower()
    members = dict(demo.memberships.filter(period="2025").select("node", "community").rows())
    for graph in nx.read_graphml(tmp_path / "2025.graphml"), nx.read_gexf(tmp_path / "2025.gexf"):
        assert graph.size("weight") == demo.edges.filter(period="2025")["weight"].sum()
        assert dict(graph.nodes(data="community")) == members


def test_an_export_does_not_overwrite_a_users_file(small, tmp_path):
    (tmp_path / "edges.csv").write_text("mine")
    with pytest.raises(coassoc.InputError, match="not from an earlier export"):
        coassoc.export(tmp_path, "csv", warehouse=small.warehouse)
    assert (tmp_path / "edges.csv").read_text() == "mine"


def test_a_scenario_is_stored_against_the_plain_forecast(cli, small, small_copy):
    outcome = cli("what-if", "--add", "n0", "n23", 5000, "--add", "n23", "n0", 5000, "--warehouse", small_copy)
    assert "not a causal claim" in outcome.stdout
    moves = coassoc.query("from scenario_forecasts where horizon = 1", small_copy)
    assert moves.filter(node_a="n0", node_b="n23")["change"].item() > 0.1
    both = moves.join(small.forecasts, ["period", "node_a", "node_b"])
    assert both["baseline_probability"].to_list() == pytest.approx(both["probability_right"].to_list())

    unmoved = coassoc.what_if(scenario="nothing", scale=[("any", "n1", 1)], warehouse=small_copy)
    assert (unmoved["change"] == 0).all()
    assert coassoc.query("from scenarios", small_copy).height == 2


def test_the_example_configuration_is_valid_and_never_overwritten(cli):
    from coassoc.flows.config import read_config

    assert cli("init").exit_code == 0
    assert all(analysis.schedule for analysis in read_config("coassoc.toml").values())
    assert "already exists" in cli("init").stderr


def test_a_failing_analysis_stops_no_other_and_shows_in_status(cli, tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    (folder / "good.csv").write_text("period,source,target\n2001,a,b\n")
    config = folder / "coassoc.toml"
    config.write_text('[analyses.bad]\nsources = "gone.csv"\n[analyses.good]\nsources = "good.csv"\nwindow = 2\n')
    assert cli("load", "--config", config).exit_code == 2
    bad, good = coassoc.status(folder / "coassoc.duckdb")
    assert "gone.csv" in bad["last_error"]
    assert (good["last_error"], good["last_period"], good["parameters"]["window"]) == (None, "2001", 2)
    assert "FAILED" in cli("status", "--warehouse", folder / "coassoc.duckdb").stdout

    config.write_text('[analyses.good]\nsources = "good.csv"\nwindwo = 2\n')
    assert "Did you mean 'window'" in cli("load", "--config", config).stderr


def test_output_is_utf_8_whatever_the_locale(small):
    command = [sys.executable, "-m", "coassoc", "query", "select 'Jos' || chr(233) as name", "--format", "csv"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    output = subprocess.check_output([*command, "--warehouse", small.warehouse], env=ascii_only)
    assert output.decode().split() == ["name", "José"]
