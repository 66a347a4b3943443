"""The totals that UNHCR publishes, from files as their users saved them."""

import json

import polars as pl
import pytest

from coassoc.periods import calendar
from coassoc.sources import countries

SOURCE, TARGET = pl.col("source"), pl.col("target")
NOT_PLACES = ["UNK", "STA"]


def kept(rows):
    ends = ~SOURCE.is_in(NOT_PLACES) & ~TARGET.is_in(NOT_PLACES)
    return rows.filter(ends, SOURCE != TARGET, pl.col("weight") > 0, pl.col("reason").is_null())


@pytest.mark.parametrize(
    ("name", "year", "total"),
    [
        ("unhcr/population_2025.parquet", 2018, 20_359_553),
        ("unhcr/population_2025.parquet", 2022, 29_429_078),
        ("unhcr/population_2022.parquet", 2022, 29_413_033),
        ("unhcr_files/data_finder_population.csv", 2023, 31_637_408),
        ("unhcr_files/persons_of_concern.csv", 2024, 30_958_200),
        ("unhcr_files/persons_of_concern.xlsx", 2024, 30_958_200),
        ("unhcr_files/persons_of_concern_long.csv", 2024, 3_602_520),
        ("unhcr_files/popstats_wide.csv", 2014, 14_376_295),
        ("unhcr_files/popstats_time_series.csv", 2014, 14_376_295),
        ("unhcr_files/hdx_hxl.csv", 2022, 5_437_961),
        ("unhcr_files/hdx_feed.csv", 2000, 3_869_460),
        ("unhcr_files/names_only.csv", 2018, 20_087_248),
    ],
)
def test_refugees_add_up_to_the_published_total(load, real_data, name, year, total):
    data = load(real_data / name, measure="refugees")
    assert data.rows.filter(pl.col("period_start").dt.year() == year)["weight"].sum() == total
    assert (data.grain, data.quantity, data.is_countries) == ("year", "stock", True)
    assert data.loads.select("row_count", pl.col("credit").str.contains("CC BY")).rows() == [(len(data.rows), True)]
    assert data.warnings.is_empty()


@pytest.mark.parametrize("name", ["unhcr/population_2025.parquet", "unhcr_files/names_only.csv"])
def test_2018_has_4070_edges_between_countries(load, real_data, name):
    rows = kept(load(real_data / name, measure="refugees", from_=2018, to=2018).rows)
    assert (rows["weight"].sum(), rows.n_unique(["source", "target"])) == (20_087_248, 4_070)
    assert rows.filter(source="SYR", target="TUR")["weight"].to_list() == [3_622_366]


def test_the_default_measure_sums_everyone_in_need_of_protection(load, real_data):
    data = load(real_data / "unhcr/population_2025.parquet")
    assert (len(data.rows), data.measure) == (138_893, "refugees + asylum_seekers + oip")
    assert kept(data.rows).filter(pl.col("period_start").dt.year() == 2025)["weight"].sum() == 42_794_839


def test_the_flow_table_holds_arrivals(load, real_data):
    data = load(real_data / "unhcr/flows_2025.parquet")
    assert data.quantity == "arrivals"
    assert {"UNK", "STA", "TIB"} <= set(data.rows["source"])
    assert data.warnings.is_empty()


def test_applications_keep_persons_and_cases_and_give_both_totals(load, real_data):
    stages = [f"Application type={stage}" for stage in ("N", "A", "R", "J", "NA", "NR", "FA", "RA", "SP")]
    data = load(real_data / "unhcr_files/asylum_applications.csv", from_=2015, to=2015, where=stages)
    assert (data.quantity, data.rows["weight"].sum()) == ("applications", 444_731 + 2_587)
    assert "2,587 cases to 444,731 persons" in data.warnings.filter(kind="persons_and_cases")["message"].item()


def test_applications_leave_out_appeals_and_repeat_claims(load, real_data):
    rows = load(real_data / "unhcr/applications_2025.parquet").rows
    germany = rows.filter(period="2024", target="DEU").group_by("reason").agg(pl.sum("weight"))
    assert dict(germany.rows()) == {None: 229_740, "appeal": 111_619, "repeat claim": 21_179}
    assert rows.filter(period="2003")["reason"].count() == 0


@pytest.mark.parametrize(
    ("name", "periods", "period", "total", "pair", "weight"),
    [
        ("eurostat_asylum_applications", 5, "2016", 1_204_730, ("SYR", "DEU"), 266_250),
        ("undesa_migrant_stock_matrix", 7, "2019", pytest.approx(260.3e6, abs=5e4), ("MEX", "USA"), 11_489_684),
        ("abel_sander_flows", 4, "2005", 41_485_600, ("MEX", "USA"), 1_957_397),
    ],
)
def test_other_publishers_files_need_no_option(load, real_data, name, periods, period, total, pair, weight):
    data = load(real_data / f"other_files/{name}.csv.gz")
    rows = kept(data.rows).filter(period=period)
    assert len(calendar(data.rows.select("period", "period_start").unique(), data.grain)) == periods
    assert rows["weight"].sum() == total
    assert rows.filter(source=pair[0], target=pair[1])["weight"].to_list() == [weight]
    assert set(data.warnings["node"]) <= {"British overseas countries and territories"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("data_finder_world_totals.csv", "Data Finder"),
        ("persons_of_concern_origin_only.csv", "Data Finder"),
        ("data_finder_solutions.zip", "Data Finder"),
        ("api_population_reply.json", "not pairs"),
        ("api_applications_reply.json", "not pairs"),
        ("data_finder_footnotes.csv", "footnotes, not edges"),
    ],
)
def test_a_download_without_pairs_is_refused(refusal, real_data, name, cause):
    assert cause in refusal(real_data / "unhcr_files" / name)


@pytest.mark.parametrize("order", [1, -1])
def test_two_releases_together_equal_the_newer_alone(load, real_data, order):
    old, new = (real_data / f"unhcr/population_{year}.parquet" for year in (2022, 2025))
    both = load(*[old, new][::order]).rows
    assert both.filter(pl.col("reason").is_null()).drop("load_id").equals(load(new).rows.drop("load_id"))
    assert len(both.filter(reason="superseded")) == 120_338


def test_the_api_gives_the_same_rows_as_the_file(load, real_data, unhcr_api):
    path = real_data / "unhcr/population_2025.parquet"
    unhcr_api.tables["population"] = pl.read_parquet(path)
    assert load("unhcr", api_url=unhcr_api.url).rows.equals(load(path, from_=2000).rows)


def test_every_code_and_name_of_a_country_gives_one_located_node(real_data):
    listed = (
        pl.read_parquet(real_data / "unhcr/countries.parquet")
        .select("iso_code", "unhcr_code", "name")
        .drop_nulls()
        .rows()
    )
    reply = json.loads((real_data / "unhcr_files/api_countries_reply.json").read_text())
    listed += [(item["iso"], item["code"], item["name"]) for item in reply["items"] if item["iso"]]
    nodes = set()
    for iso, own, name in listed:
        node = countries.resolve([iso])[iso]
        assert countries.resolve([own], "unhcr") == {own: node}
        assert countries.resolve([name]) == {name: node}
        nodes.add(node)
    unlocated = countries.describe(pl.Series(list(nodes))).filter(pl.col("latitude").is_null())
    assert set(unlocated["node"]) <= set(NOT_PLACES)


@pytest.mark.parametrize(
    ("name", "places", "grain", "nodes", "located"),
    [
        ("brightkite_edges", "brightkite", "all", 58_228, 50_510),
        ("gowalla_edges", "gowalla", "all", 196_591, 32_335),
        ("irs_county_yearly_edges", "irs_county", "year", 3_117, 3_110),
        ("us_state_mobility_weekly_edges", "us_state", "week", 52, 52),
        ("trade_yearly_edges", None, "year", 69, 0),
        ("enron_monthly_edges", None, "month", 182, 0),
    ],
)
def test_other_networks_keep_their_nodes(load, real_data, name, places, grain, nodes, located):
    folder = real_data / "networks"
    data = load(folder / f"{name}.parquet", locations=places and folder / f"{places}_locations.parquet")
    assert pl.concat([data.rows["source"], data.rows["target"]]).n_unique() == nodes
    assert (data.grain, len(data.places), data.is_countries) == (grain, located, name.startswith("trade"))
