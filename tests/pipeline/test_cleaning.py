import polars as pl
import pytest

import coassoc


def edges(*rows):
    return pl.DataFrame(list(rows), ["period", "source", "target", "weight"], orient="row")


def kept(result):
    return result.edges.select("period", "source", "target", "weight").rows()


def test_unhcr_rows_are_summed_or_excluded_with_a_reason(tmp_path, warehouse):
    file = tmp_path / "rows.csv"
    file.write_text(
        "year,coo_iso,coa_iso,refugees\n"
        "2012,AUS,AUS,5\n2012,SYR,TUR,30\n2012,SYR,TUR,12\n2012,TIB,IND,1e+05\n"
        "2012,,DEU,1\n2012,UNK,DEU,2\n2012,UKN,DEU,3\n2012,Various/Unknown,DEU,4\n2012,STA,DEU,6\n"
        "2012,IRQ,DEU,*\n2012,IRN,DEU,-\n2012,AFG,DEU,0\n2012,IRQ,SYR,303000\n"
        "2013,SYR,TUR,50\n2013,TIB,IND,90000\n2013,UNK,TUR,200000\n"
        "2015,SYR,TUR,50\n"
    )
    result = coassoc.load(file, warehouse=warehouse)

    assert kept(result)[:3] == [
        ("2012", "IRQ", "SYR", 303000),
        ("2012", "SYR", "TUR", 42),
        ("2012", "TIB", "IND", 100000),
    ]
    reasons = result.excluded_rows.filter(period="2012").group_by("reason").agg(pl.len(), pl.sum("weight"))
    assert sorted(reasons.rows()) == [
        ("missing weight", 2, 0),
        ("self loop", 1, 5),
        ("stateless", 1, 6),
        ("unknown", 4, 10),
        ("zero weight", 1, 0),
    ]
    assert result.periods["period"].to_list() == ["2012", "2013", "2014", "2015"]
    assert result.nodes["latitude"].null_count() == 0
    assert set(result.data_warnings.select("period", "node", "kind").rows()) >= {
        ("2013", "SYR", "reporting_stopped"),
        ("2013", None, "mostly_unknown"),
        ("2014", None, "empty_period"),
        ("2015", None, "provisional_period"),
    }
    assert "year-end" in result.summary
    assert result.memberships.is_empty()


def test_a_tie_listed_both_ways_counts_once_and_two_flows_add_up(warehouse, monkeypatch):
    monkeypatch.setenv("DBT_EMPTY", "true")  # as for a user's own dbt project
    rows = edges(
        *[(2001, "a", "b", 2), (2001, "b", "a", 2), (2001, "c", "b", 7)],
        *[(2002, "a", "b", 3), (2002, "b", "a", 5)],
    )
    result = coassoc.load(rows, undirected=True, warehouse=warehouse)
    assert kept(result) == [("2001", "a", "b", 2), ("2001", "b", "c", 7), ("2002", "a", "b", 8)]
    assert result.excluded_rows.select("weight", "reason").rows() == [(2, "listed both ways")]


def test_short_gaps_are_filled_and_light_edges_dropped_on_request(warehouse):
    rows = edges(
        *[(2001, "a", "b", 10), (2004, "a", "b", 40)],
        *[(2001, "long", "gap", 10), (2005, "long", "gap", 10)],
        *[(2001, "said", "zero", 10), (2002, "said", "zero", 0), (2003, "said", "zero", 10)],
        *[(2001, "UNK", "NA", 3), (2001, "UNK", "NA", 3), (2002, "too", "light", 4)],
    )
    result = coassoc.load(rows, fill_gaps=2, min_weight=5, warehouse=warehouse)
    filled = result.edges.filter("is_filled").select("period", "source", "weight")
    assert filled.rows() == [("2002", "a", 20), ("2003", "a", 30)]
    assert ("2001", "UNK", "NA", 6) in kept(result)
    assert result.excluded_rows.select("source", "reason").rows() == [
        ("said", "zero weight"),
        ("too", "below min weight"),
    ]


def test_a_reload_replaces_its_periods_whole_and_records_what_changed(warehouse):
    options = {"name": "x", "warehouse": warehouse}
    coassoc.load(edges((2001, "a", "b", 1), (2002, "a", "b", 2), (2002, "a", "c", 3), (2002, "b", "c", 9)), **options)
    result = coassoc.load(edges((2002, "a", "b", 5), (2002, "b", "c", 9), (2003, "a", "d", 7)), **options)

    assert [row[0] + row[2] for row in kept(result)] == ["2001b", "2002b", "2002c", "2003d"]
    revised = result.revisions.select("run_id", "period", "target", "previous_weight", "weight", "change")
    assert revised.rows() == [(2, "2002", "b", 2, 5, 3), (2, "2002", "c", 3, None, -3)]
    assert result.loads.height == 2
    assert "stays in 2001" in result.summary

    with pytest.raises(coassoc.InputError, match="would lose all or most of 3 periods"):
        coassoc.load(edges((2004, "a", "b", 1)).rename({"weight": "money"}), measure="money", **options)

    narrowed = coassoc.load(edges((2003, "a", "d", 7)), from_=2002, **options)
    assert narrowed.periods["period"].to_list() == ["2002", "2003"]
    assert "take 2001 out" in narrowed.summary


def test_a_file_read_again_replaces_all_that_it_brought(warehouse, tmp_path):
    file = tmp_path / "rows.csv"
    file.write_text("year,source,target,people,money\n2001,a,b,1,100\n2020,a,b,2,200\n")
    coassoc.load(file, measure="people", warehouse=warehouse)
    file.write_text(file.read_text().replace("2020", "2002"))
    result = coassoc.load(file, measure="people", replace=True, warehouse=warehouse)
    assert kept(result) == [("2001", "a", "b", 1), ("2002", "a", "b", 2)]
    assert result.revisions.select("period", "change").rows() == [("2020", -2)]

    result = coassoc.load(file, measure="money", warehouse=warehouse)
    assert result.edges["weight"].to_list() == [100, 200]
    assert "replaces all earlier data" in result.summary


def test_a_run_with_no_edge_left_is_refused(warehouse):
    with pytest.raises(coassoc.InputError, match="self loop"):
        coassoc.run(edges((2001, "a", "a", 1)), warehouse=warehouse)
    assert not warehouse.exists()
