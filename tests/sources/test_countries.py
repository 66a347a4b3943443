from datetime import date
from importlib.resources import files

import numpy as np
import polars as pl
import pytest
import xlsxwriter

from coassoc.data.build_countries import centroids
from coassoc.sources import countries
from coassoc.sources.dataset import PLACES

ISO = "year,coo_iso,coa_iso,refugees\n"
PLAIN = "period,source,target,weight\n"
FLOW_HEADER = [
    "origin",
    "OriginISO",
    "OriginName",
    "asylum",
    "AsylumISO",
    "AsylumName",
    "AsylumRegion",
    "PT",
    "Year",
    "Count",
]


def test_aus_is_austria_in_unhcr_codes_and_australia_in_iso_codes(edges):
    assert edges("year,coo,coa,refugees\n2020,SYR,AUS,100") == [("SYR", "AUT", 100)]
    assert edges(ISO + "2020,SYR,AUS,100") == [("SYR", "AUS", 100)]


def test_a_code_that_only_one_scheme_has_settles_the_scheme(edges):
    assert edges("year,origin,asylum,refugees\n2020,SYR,AUS,1\n2020,SYR,GFR,2")[0] == ("SYR", "AUT", 1)
    assert edges("year,coo,coa,refugees\n2020,SYR,AUS,1\n2020,SYR,DEU,2")[0] == ("SYR", "AUS", 1)


def test_self_loops_and_repeated_pairs_are_left_for_cleaning(edges):
    rows = edges(ISO + "2012,AUS,AUS,5\n2012,SYR,TUR,30\n2012,SYR,TUR,12")
    assert rows == [("AUS", "AUS", 5), ("SYR", "TUR", 30), ("SYR", "TUR", 12)]


@pytest.mark.parametrize("header", [PLAIN, "Year,Origin,Destination,Refugees\n"])
@pytest.mark.parametrize(
    ("a", "b", "node"),
    [("Curacao ", "Curaçao", "CUW"), ("Turkey", "Türkiye", "TUR"), ("Swaziland", "Eswatini", "SWZ")],
)
def test_two_spellings_of_a_country_are_one_node(edges, header, a, b, node):
    assert edges(f"{header}2020,Haiti,{a},1\n2021,Haiti,{b},2") == [("HTI", node, 1), ("HTI", node, 2)]


def test_every_spelling_of_unknown_is_unknown_and_tibetans_are_kept(edges):
    origins = ["", "UNK", "UKN", "Various/Unknown", "NA", "XXA", "Stateless", "TIB"]
    rows = edges(ISO + "".join(f"2020,{origin},IND,1\n" for origin in origins))
    assert [row[0] for row in rows] == ["UNK"] * 5 + ["STA", "STA", "TIB"]


def test_countries_with_like_names_stay_apart():
    names = {
        "Niger": "NER",
        "Nigeria": "NGA",
        "Congo, Rep.": "COG",
        "Congo, Dem. Rep.": "COD",
        "Korea, Rep.": "KOR",
        "Dem. People's Rep. of Korea": "PRK",
        "Guinea": "GIN",
        "Guinea-Bissau": "GNB",
        "Equatorial Guinea": "GNQ",
    }
    assert countries.resolve([*names, "Korea", "Nigerr", "Virgin Islands", "?"]) == names


def test_no_name_in_the_table_stands_for_two_countries():
    table = pl.read_csv(files("coassoc.data").joinpath("countries.csv").read_bytes())
    for node, name, others in table.select("node", "name", pl.col("other_names").str.split("|")).iter_rows():
        for spelling in [name, *(others or [])]:
            assert countries.resolve([spelling]) == {spelling: node}


@pytest.mark.parametrize(
    ("ids", "nodes"),
    [
        (["4", "004", "276", "840", "900"], ["AFG", "AFG", "DEU", "USA", None]),
        (["1", "2", "3", "4", "6", "7", "8"], [None] * 7),
        (["EL", "UK", "XK", "NA", "CN_X_HK", "STLS"], ["GRC", "GBR", "XKX", "NAM", "CHN", "STA"]),
        (["ZAR", "WBG", "ROM", "CHI"], ["COD", "PSE", "ROU", "CHI"]),
        (["SY:Syria", "Cook Islands (NZ)", "Serbia*"], ["SYR", "COK", "SRB"]),
        (["Congo (Kinshasa)", "Congo (Zaire)", "Micronesia"], ["COD", None, "FSM"]),
    ],
)
def test_other_publishers_codes_and_names_are_placed(ids, nodes):
    assert [countries.resolve(ids).get(text) for text in ids] == nodes


def test_numbers_are_countries_only_where_a_header_or_their_count_says_so(load, edges):
    assert edges("origin_m49,destination_m49,value\n760,276,5\n760,001,5") == [("SYR", "DEU", 5)]
    assert not load("source,target\n760,276\n4,8").is_countries
    assert not load("source,target\n" + "".join(f"{n},{n + 1}\n" for n in range(900))).is_countries


def test_a_name_is_trusted_before_a_number(edges):
    text = "origin_country_code,origin_name,dest_country_code,dest_name,value\n4,Algeria,8,Antigua and Barbuda,1"
    assert edges(text) == [("DZA", "ATG", 1)]


def test_chi_is_china_in_unhcr_files(edges):
    assert edges("year,origin,asylum,refugees\n2020,CHI,CAN,1") == [("CHN", "CAN", 1)]


def test_a_name_that_cannot_be_placed_stays_a_node_and_is_reported(load):
    data = load("Year,Origin,Country of asylum,Refugees\n2020,Atlantis,Chad,5")
    assert data.rows["source"].to_list() == ["Atlantis"]
    assert data.warnings.select("node", "kind").rows() == [("Atlantis", "unplaced_name")]


@pytest.mark.parametrize(
    "ids",
    [
        "01001 01003 NA",
        "MAR FRA CAN",
        "MAR FRA CAN PER MAD JFK LHR CDG AMS DXB SIN LAX",
        "AL AR AZ CA CO DE GA ID IL IN KY LA MA MD NY TX",
        "Georgia Alabama Texas Jordan Ohio",
    ],
)
def test_ids_of_other_networks_stay_as_typed(load, ids):
    first, *others = ids.split()
    data = load(PLAIN + "".join(f"2020,{first},{other},1\n" for other in others))
    assert not data.is_countries
    assert data.rows.select("source", "target").rows() == [(first, other) for other in others]


def test_a_plain_list_of_iso_codes_is_never_read_as_unhcr_codes(load):
    hosts = ["AUS", "ARE", "MAR", "FRA", "CAN", "USA", "ITA", "JPN", "KEN", "GFR"]
    data = load(PLAIN + "".join(f"2020,SYR,{host},1\n" for host in hosts))
    assert data.is_countries
    assert data.rows["target"].to_list() == hosts
    assert data.warnings["node"].to_list() == ["GFR"]


def test_countries_are_described_and_other_names_keep_their_text():
    places = countries.describe(pl.Series(["TUR", "Atlantis", "EGY", "TUR", "TIB"]))
    assert places.schema == PLACES
    assert places["name"].to_list() == ["Atlantis", "Egypt", "Tibetan", "Türkiye"]
    assert places["latitude"].is_null().to_list() == [True, False, False, False]
    # Egypt's people live by Cairo, far from the middle of its territory at 26.5° N.
    assert places.row(1)[2:5] == ("Northern Africa", pytest.approx(30, abs=0.7), pytest.approx(31.2, abs=0.5))


def test_a_centroid_is_weighted_by_population_across_longitude_180():
    cities = pl.DataFrame({"countrycode": "FJ", "latitude": 0.0, "longitude": [178.0, -178.0], "population": [1, 3]})
    expected = np.angle(np.exp(1j * np.radians(178)) + 3 * np.exp(-1j * np.radians(178)), deg=True)
    assert centroids(cities) == {"FJ": (0, round(expected, 2))}


def flow_workbook(path, types):
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("READ ME").write(0, 0, "Flow data by origin and asylum")
        sheet = book.add_worksheet("DATA")
        sheet.write_row(0, 0, FLOW_HEADER)
        for row, kind in enumerate(types):
            sheet.write_row(row + 1, 0, ["SYR", "SYR", "Syria", "AUS", "AUT", "Austria", "Europe", kind, 2020, 2**row])
    return path


@pytest.mark.parametrize(
    ("measure", "total"),
    [(None, 127), ("refugees", 7), ("asylum_seekers", 24), ("refugee_like", 32), ("oip", 64)],
)
def test_the_flow_workbook_sorts_its_types_into_measures(load, tmp_path, measure, total):
    data = load(flow_workbook(tmp_path / "f.xlsx", ["REF", "GRP", "TMP", "ASY", "ASR", "ROC", "OIP"]), measure=measure)
    assert (data.quantity, data.rows["weight"].sum()) == ("arrivals", total)
    assert data.rows.select("period_start", "source", "target").unique().rows() == [(date(2020, 1, 1), "SYR", "AUT")]


def test_an_unknown_type_in_the_flow_workbook_is_an_error(refusal, tmp_path):
    assert "f.xlsx, row 3: 'XYZ'" in refusal(flow_workbook(tmp_path / "f.xlsx", ["REF", "XYZ"]))
