import runpy
from pathlib import Path

import polars as pl
import pytest


def test_every_query_of_the_page_has_an_answer(ask, either):
    answers = ask(either)
    assert len(answers) >= 7
    assert all(len(answer) for answer in answers)


def test_totals_are_unhcrs(ask, unhcr, real_data):
    [totals] = ask(unhcr, "Do the totals")
    rows = pl.read_parquet(real_data / "unhcr" / "population_2025.parquet").filter(pl.col("year") >= 2000)
    people = pl.sum_horizontal("refugees", "asylum_seekers", "oip").sum().alias("people")
    assert totals["total"].to_list() == rows.group_by("year").agg(people).sort("year")["people"].to_list()
    assert totals.filter(period="2025")["kept"].item() == 42_794_839


def test_totals_show_what_was_excluded(ask, invented):
    [totals] = ask(invented, "Do the totals")
    assert set(totals["excluded"]) == set(totals["total"] - totals["kept"]) == {700}


def test_sudan_is_with_its_neighbours_and_the_corridors_stay_among_them(ask, either):
    partners, corridors, _ = ask(either, "Who shares")
    assert {"SSD", "UGA", "ETH"} <= set(partners["partner"])
    assert "USA" not in partners["partner"]
    assert {*corridors["source"], *corridors["target"]} <= {"SDN", *partners["partner"]}


def test_south_sudan_holds_sudan_and_uganda_together(ask, unhcr):
    *_, reasons = ask(unhcr, "Who shares")
    assert reasons.select("via_name", "is_via_with_both").row(0) == ("South Sudan", True)


def test_the_planted_switches_are_found_and_no_others(ask, invented):
    [switches] = ask(invented, "Who switched")
    assert switches.select("period", "node").rows() == [("2011", "KEN"), ("2022", "FRA")]


def test_as_many_switch_as_the_transitions_count(ask, unhcr):
    [switches] = ask(unhcr, "Who switched")
    moved = unhcr.community_transitions.filter(
        pl.col("period").is_in(["2012", "2023"]), pl.col("from_community") != pl.col("to_community")
    )
    assert len(switches) == moved["node_count"].sum()


def test_a_forecast_comes_with_the_record_of_those_like_it(ask, either):
    [answer] = ask(either, "Will two")
    row = answer.row(0, named=True)
    assert len(answer) == 1 and row["period"] == "2026" and row["probability"] > 0.5
    assert row["mean_probability"] == pytest.approx(row["probability"], abs=0.1)
    assert row["observed_share"] == pytest.approx(row["mean_probability"], abs=0.15)


def test_russias_fall_in_2024_is_marked_as_a_possible_break(ask, either):
    [years] = ask(either, "Is this change")
    assert "As a host, Russia" in years.filter(period="2024")["message"].item()
    assert years.filter(period="2023")["message"].item() is None


def test_the_planted_far_tie_ranks_first(ask, invented):
    [ties] = ask(invented, "Which communities")
    origin, host = ties["main_corridor"][0].split(" → ")
    assert origin in {"THA", "MMR", "BGD", "MYS"} and host in {"USA", "MEX", "GTM", "CAN", "FRA"}


def test_each_real_overlay_pair_is_listed_once(ask, unhcr):
    [ties] = ask(unhcr, "Which communities")
    assert sorted(ties["period", "rank"].rows()) == unhcr.overlay_communities["period", "rank"].rows()
    assert ties["excess"].min() >= 2


def test_the_host_of_everyone_is_the_first_bridge(ask, invented):
    [bridges] = ask(invented, "Which countries")
    assert bridges["node"][0] == "DEU"


def test_real_bridges_spread_over_more_than_two_communities(ask, unhcr):
    [bridges] = ask(unhcr, "Which countries")
    assert bridges["participation"].is_between(0.5, 1).all()


def test_the_table_reference_is_up_to_date():
    script = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "make_tables.py"))
    assert script["PAGE"].read_text("utf-8") == script["render"](), "run python docs/make_tables.py"
