"""Totals as nodes, totals beside their parts, and --where."""

import pytest

HEADER = "year,origin,destination,value\n"
PAIRS = HEADER + "2020,Syria,Germany,100\n2020,Iraq,Germany,40\n"
BY_SEX = "origin,destination,sex,age,note,value\n"


@pytest.mark.parametrize(
    "name",
    [
        *("World", "Grand Total", "All countries", "WLD", "EU27_2020", "EXT_EU27_2020", "TOTAL:Total", "OECD"),
        *("European Union - 27 countries (from 2020)", "Euro area", "Extra-EU27", "High income", "SSF", "Africa"),
        *("Sub-Saharan Africa", "Latin America & the Caribbean", "Australia/New Zealand", "South-Eastern Asia"),
        *("Land-locked Developing Countries (LLDC)", "Oceania (excluding Australia and New Zealand)"),
    ],
)
def test_a_total_among_countries_is_excluded(load, name):
    data = load(f"{PAIRS}2020,{name},Germany,140\n")
    assert data.rows["reason"].to_list() == [None, None, "total"]
    assert (len(data.warnings), name in data.notes[0]) == (0, True)


def test_countries_named_like_regions_and_remainders_are_no_totals(edges):
    names = ("South Africa", "Central African Republic", "New Zealand", "Micronesia", "Other")
    rows = edges(HEADER + "".join(f"2020,{name},Germany,1\n" for name in names))
    assert [source for source, *_ in rows] == ["ZAF", "CAF", "NZL", "FSM", "UNK"]


def test_regions_are_nodes_where_there_are_no_countries_beside_them(edges):
    regions = "2020,Africa,{0},5\n2020,Asia,{1},7\n2020,World,{1},7\n"
    assert [row[0] for row in edges(HEADER + regions.format("Asia", "Europe"))] == ["Africa", "Asia"]
    assert [row[0] for row in edges(HEADER + regions.format("Chad", "Peru"))] == ["Africa", "Asia"]


def test_outside_countries_a_total_is_known_by_its_weight(edges):
    towns = "from,to,weight\nAsh,Elm,3\nOak,Elm,4\nTotal,Elm,{}\n"
    assert len(edges(towns.format(7))) == 2
    assert len(edges(towns.format(1))) == 3
    assert [len(edges(towns.replace("Total", "All").format(weight))) for weight in (7, 5)] == [2, 3]
    assert len(edges("from,to\nthe,cup\nworld,cup\n")) == 2


@pytest.mark.parametrize(
    ("header", "row", "reason"),
    [
        ("year,from,to,value", "{year},{name},Elm,{weight}", "total"),
        ("year,from,to,Geschlecht,value", "{year},Ash,Elm,{name},{weight}", "part of a total"),
    ],
)
@pytest.mark.parametrize("surplus", [0, 30])
def test_a_total_by_another_name_is_known_by_being_the_sum(load, header, row, reason, surplus):
    weights = {"Insgesamt": 100 + surplus, "x": 60, "y": 40}
    lines = [row.format(year=year, name=name, weight=weights[name]) for year in range(2015, 2021) for name in weights]
    reasons = load("\n".join([header, *lines])).rows["reason"].drop_nulls()
    assert set(reasons) == (set() if surplus else {reason})


def test_a_total_and_its_parts_may_spell_their_country_differently(edges):
    assert edges(BY_SEX + "Syria,Türkiye,Total,,,10\nSyria,Turkey,Male,,,6\n") == [("SYR", "TUR", 10)]


def test_a_file_of_totals_alone_is_refused(refusal):
    assert "no pairs" in refusal(HEADER + "2020,Syria,World,5\n2020,Iraq,World,6\n")
    assert "no pairs" in refusal(HEADER + "2020,Syria,EU27_2020,5\n2020,Iraq,EU27_2020,6\n")


def test_only_the_grand_total_of_several_breakdowns_counts(load):
    cells = [f"{sex},{age}" for sex in ("T", "M", "F") for age in ("TOTAL", "Y_LT18", "Y_GE18")]
    rows = load(BY_SEX + "".join(f"a,b,{cell},{n},{9 - n}\n" for n, cell in enumerate(cells))).rows
    assert rows["reason"].to_list() == [None, *["part of a total"] * 8]


def test_parts_count_where_their_total_is_missing(edges):
    text = BY_SEX + "a,b,Both sexes,,,10\na,b,Male,,,6\na,c,Both sexes,,,:\na,c,Male,,,2\na,d,Male,,,1\n"
    assert [weight for *_, weight in edges(text)] == [10, None, 2, 1]


def test_t_is_a_total_of_sexes_only_and_other_splits_are_named(load):
    data = load("from,to,mode,value\na,b,T,5\na,b,B,3\n")
    assert data.rows["reason"].count() == 0
    assert "differ in mode (T, B)" in data.notes[0]
    assert not load("from,to,mode,value\na,b,T,5\na,c,B,3\n").notes


@pytest.mark.parametrize(
    "text",
    [
        "from,to,kind,value\na,b,Imports,5\nb,a,Exports,3\n",
        "from,to,kind,value\na,b,Inflows of people,5\na,b,Outflows of people,3\n",
        "from,to,unit,value\na,b,tonnes,5\na,b,euros,3\n",
    ],
)
def test_unlike_things_are_not_added_up(refusal, text):
    assert "cannot be added up" in refusal(text)


def test_where_takes_alternatives_within_a_column_and_all_columns_together(edges, refusal):
    text = BY_SEX + "a,b,Total,old,,10\na,b,Male,old,,6\na,b,Female,old,,4\na,b,Male,young,,1\n"
    assert edges(text, where=["SEX=male", "sex=Female", "age=old"]) == [("a", "b", 6), ("a", "b", 4)]
    assert "has sex=man. It has Total, Male, Female" in refusal(text, where="sex=man")
    assert "no column 'gender'" in refusal(text, where="gender=Male")
    assert "COLUMN=VALUE" in refusal(text, where="Male")


def test_where_may_leave_nothing_of_one_file_among_several(load):
    data = load(PAIRS, PAIRS.replace("2020", "2021"), where="year=2021")
    assert data.loads["source"].to_list() == ["b.csv"]
    assert "No row of a.csv" in data.notes[0]


def test_appeals_and_repeat_claims_count_only_if_asked_for(load, edges):
    stages = ("N", "V", "NA", "A", "J", "RA", "R")
    text = "year,coo,coa,app_type,applied\n" + "".join(f"2020,SYR,TUR,{stage},1\n" for stage in stages)
    assert load(text).rows["reason"].to_list() == [None] * 3 + ["appeal"] * 3 + ["repeat claim"]
    assert len(edges(text, where=["app_type=N", "app_type=A"])) == 2
