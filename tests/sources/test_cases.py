"""Small files with the faults that people meet, and their right answers."""

from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
TRADE = {"columns": "source=Reporter,target=Partner"}
CONTACTS = {"columns": "period=1,source=2,target=3", "period": "day"}
COUNTIES = """
    select y1_statefips || y1_countyfips as source, y2_statefips || y2_countyfips as target, n2 as weight
    from input where y1_statefips <= '56'
"""


@pytest.mark.parametrize(
    ("name", "options", "count", "total", "first", "periods"),
    [
        ("aggregates.csv", {}, 6, 205, "SYR DEU", "2020"),
        ("sex_total.csv", {}, 1, 100, "SYR DEU", "2020"),
        ("mixed_variables.csv", TRADE | {"where": "Trade Flow=Export"}, 1, 100, "DEU FRA", "2020"),
        ("micronesia.csv", {}, 3, 850, "PHL FSM", "2020"),
        ("t_i_j.dat", CONTACTS, 6, 6, "11 15", "1970-01-01 1970-01-02"),
        ("hashtag_nodes.csv", {}, 4, 9, "#a #b", "all"),
        ("gephi_timeset.csv", {}, 3, 12, "1 2", "2017 2018 2019"),
        ("gephi_undirected.csv", {}, 2, 8, "a b", "all"),
        ("graph.gml", {}, 1, 1, "a b", "all"),
        ("graph.graphml", {}, 1, 1, "a b", "all"),
        ("networkx_edgelist.txt", {}, 2, 7, "a b", "all"),
        ("eurostat_bulk.tsv", {}, 3, 170, "SYR DEU", "2022"),
        ("eurostat_colon.csv", {}, 2, 1_240, "SYR SWE", "2020"),
        ("matrix.csv", {}, 6, 21, "MLI NER", "all"),
        ("years_across.csv", {}, 4, 33, "MEX CAN", "1990 1995"),
        ("year0.csv", {"columns": "weight=estimate"}, 2, 12, "MEX CAN", "2010 2015"),
        ("five_yearly.csv", {}, 8, 32_380, "MEX CAN", "1990 1995 2000 2005"),
        ("year_ranges.csv", {}, 2, 11, "MEX CAN", "1990-1995 1995-2000"),
        ("windows1252.csv", {}, 1, 5, "CIV FRA", "2020"),
        ("utf16.txt", {}, 1, 5, "TUR DEU", "2020"),
        ("eurostat_codes.csv", {}, 4, 10, "SYR GRC", "2022"),
        ("official_names.csv", {}, 11, 47, "SYR DEU", "2020"),
        ("kosovo.csv", {}, 6, 77, "XKX DEU", "2020"),
        ("hxl_plain_tags.csv", {}, 1, 5, "SYR DEU", "2020"),
        ("weight_none.csv", {"columns": "weight=none", "period": "month"}, 2, 2, "6 2", "2010-11 2010-12"),
        ("irs_split_ids.csv", {"sql": COUNTIES}, 2, 90, "41005 06001", "all"),
    ],
)
def test_a_case_gives_its_right_answer(load, name, options, count, total, first, periods):
    data = load(CASES / name, **options)
    kept = data.rows.filter(data.rows["reason"].is_null(), data.rows["weight"] > 0)
    assert (len(kept), kept["weight"].sum()) == (count, total)
    assert " ".join(kept.select("source", "target").row(0)) == first
    assert " ".join(kept["period"].unique().sort()) == periods
    assert set(data.warnings["kind"]) <= {"incomplete_period"}


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("mixed_variables.csv", TRADE, '--where "Trade Flow=Export"'),
        ("t_i_j.dat", {}, "--columns period=1,source=2,target=3"),
        ("header_word_in_data.csv", {}, "line 4: from, to looks like a header"),
        ("year0.csv", {}, "Use --columns weight=estimate."),
    ],
)
def test_a_doubtful_case_is_refused_with_advice_that_leads_to_the_answer(refusal, name, options, cause):
    assert cause in refusal(CASES / name, **options)


def test_official_names_and_kosovos_codes_are_placed(edges):
    assert [source for source, *_ in edges(CASES / "official_names.csv")[1:5]] == ["CHN", "XKX", "MMR", "PRK"]
    assert sum(weight for source, _, weight in edges(CASES / "kosovo.csv") if source == "XKX") == 75


def test_what_was_assumed_is_in_the_summary(load):
    assert "rows as sources" in load(CASES / "matrix.csv").notes[0]
    assert load(CASES / "gephi_undirected.csv").is_undirected
