import json
import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import normalized_mutual_info_score, rand_score

import coassoc
from coassoc.errors import InputError
from coassoc.paper.published import TABLE_2

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
agree = runpy.run_path(str(BENCHMARKS / "protocol.py"))["agree"]


@pytest.fixture(scope="module")
def stored(rows, run_protocol, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    source, warehouse = folder / "invented.parquet", folder / "paper.duckdb"
    rows.write_parquet(source)
    text = run_protocol(source, warehouse)
    return SimpleNamespace(source=source, warehouse=warehouse, text=text)


@pytest.fixture(scope="module")
def notebook_tables(stored):
    output = stored.source.with_suffix(".json")
    runpy.run_path(str(BENCHMARKS / "notebook.py"))["main"](stored.source, output)
    return output


def facts(warehouse):
    return dict(coassoc.query("select fact, value from paper_facts", warehouse).rows())


def differences(notebook_tables, warehouse):
    """Past (1, 1), ARMA fits end on different peaks, and among these 78 pairs one series decides a score."""
    return [line for line in agree(notebook_tables, warehouse) if not re.search(r"arma(?!11)", line)]


def test_the_tables_equal_those_of_the_independent_notebook(stored, notebook_tables):
    assert differences(notebook_tables, stored.warehouse) == []


def test_a_changed_value_and_a_missing_row_count_as_differences(stored, notebook_tables, tmp_path):
    tables = json.loads(notebook_tables.read_bytes())
    tables["paper_entropies"][0]["entropy_rate"] += 1e-6
    tables["paper_scores"].pop()
    (tmp_path / "changed.json").write_text(json.dumps(tables))
    changed, missing = differences(tmp_path / "changed.json", stored.warehouse)
    assert "entropy_rate" in changed and "one side only" in missing


def test_the_examples_and_the_filter_find_what_was_planted(stored):
    found = facts(stored.warehouse)
    assert (found["countries"], found["kept_imap"]) == (33, 13)
    assert (found["australia_2015"], found["australia_2018"]) == (2, 3)
    assert found["usa_mexico_2015"] == found["usa_mexico_2018_forecast"] == found["usa_mexico_2018"] == 1


def test_the_text_puts_ours_beside_the_published_values_with_a_control(stored):
    assert all(part in stored.text for part in ("33 (190)", "13 (40)", "(3.647)", "(0.943)", "\n  constant "))


def test_only_the_selected_algorithm_is_published_as_an_analysis(stored):
    query = "select analysis from nodes union select analysis from node_probabilities"
    assert coassoc.query(query, stored.warehouse).rows() == [("paper",)]
    assert coassoc.query("select partner from partners('paper', 'KEN')", stored.warehouse).rows() == [("UGA",)]


def test_an_unchanged_rerun_prints_the_same_and_computes_nothing(stored, run_protocol):
    assert run_protocol(stored.source, stored.warehouse) == stored.text
    assert len(coassoc.query("from runs", stored.warehouse)) == 1


def test_a_network_that_the_filter_empties_has_no_table_2_and_says_so(rows, run_protocol, tmp_path):
    thirds = [["FRA", "DEU", "ITA"], ["KEN", "UGA", "ETH"], ["PER", "CHL", "BOL"]]
    edges = [(a, b) for block in thirds for a in block for b in block if a != b]
    pairs = pl.DataFrame(edges, ["coo_iso", "coa_iso"], orient="row").with_columns(refugees=100)
    text = run_protocol(rows.select("year").unique().join(pairs, how="cross"), tmp_path / "w.duckdb")
    assert "Table 2 is left out" in text and "none (65)" in text
    assert facts(tmp_path / "w.duckdb")["kept_imap"] == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows.filter(pl.col("year") != 2007), "no people between two countries in 2007"),
        (lambda rows: rows.filter(pl.col("year") > 2018), "every year from 2000 to 2018"),
        (lambda rows: pl.DataFrame({"period": [2005], "source": ["a"], "target": ["b"]}), "other data"),
        (lambda rows: pl.DataFrame({"source": ["a"], "target": ["b"]}), "needs UNHCR's populations"),
        (lambda rows: "demo", "other data"),
    ],
)
def test_other_sources_are_refused_with_the_reason(rows, run_protocol, tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        run_protocol(change(rows), tmp_path / "w.duckdb")
    assert not (tmp_path / "w.duckdb").exists()


@pytest.mark.parametrize(("year", "minority"), [("2016", 23), ("2017", 7), ("2018", 3)])
def test_the_published_scores_are_those_of_answers_that_know_nothing(year, minority):
    truth = np.arange(40 * 39 // 2) < minority
    for model, answer in (("var1", np.zeros(len(truth), int)), ("arma11", np.arange(len(truth)))):
        scores = (normalized_mutual_info_score(truth, answer), rand_score(truth, answer))
        published = TABLE_2.filter(model=model, period=year).row(0)[2:]
        assert scores == pytest.approx(published, abs=0.0005)


def test_on_real_data_var_beats_the_constant_control(real_data, run_protocol, tmp_path):
    warehouse = tmp_path / "w.duckdb"
    run_protocol(real_data / "unhcr" / "population_2025.parquet", warehouse)
    scores = coassoc.query("from paper_scores order by period", warehouse)
    var, constant = scores.filter(model="var1"), scores.filter(model="constant")
    assert (var["nmi"] > 0.2).all() and (var["brier"] < constant["brier"]).all()
    assert (constant["nmi"] < 1e-9).all() and (constant["rand_index"] > 0.8).all()
    assert facts(warehouse)["usa_mexico_2015"] == 1
