import shutil

import duckdb
import polars as pl
import pytest


def test_partners_are_those_of_the_window_with_the_present_ones_first(invented):
    found = invented.query("select partner, is_together, pcam from partners('unhcr', 'SDN', in_period := 2014)")
    assert found.rows() == [("ETH", True, 1), ("SSD", True, 1), ("UGA", True, 1), ("KEN", False, 0.4)]
    assert set(invented.query("from partners('unhcr', 'SDN')")["period"]) == {"2025"}


@pytest.mark.parametrize("pair", ["'KEN', 'SDN'", "'SDN', 'KEN'"])
def test_a_pairs_history_has_every_period_in_either_order(invented, pair):
    history = invented.query(f"from pair_history('unhcr', {pair})")
    assert history["period"].to_list() == [str(year) for year in range(2010, 2029)]
    assert history["is_together"].to_list() == [True] * 2 + [False] * 14 + [None] * 3
    assert history["pcam"].to_list()[:16] == [None] * 4 + [0.4, 0.2] + [0] * 10
    assert history["probability"].is_null().to_list() == [True] * 16 + [False] * 3


def test_a_pairs_future_is_the_published_forecast(invented):
    future = invented.query("from pair_history('unhcr', 'USA', 'MEX') where is_forecast")
    columns = ["period", "probability", "pcam"]
    assert future[columns].equals(invented.forecasts.filter(node_a="MEX", node_b="USA")[columns])


def test_why_together_weighs_the_direct_tie_and_each_shared_neighbour(invented):
    edges = invented.edges.filter(period="2011")

    def weight(*nodes):
        touches = [(pl.col("source") == node) | (pl.col("target") == node) for node in nodes]
        return edges.filter(touches)["weight"].sum()

    reasons = invented.query("from why_together('unhcr', 'UGA', 'SDN', in_period := '2011')")
    assert len(reasons) == len(invented.nodes) - 1
    assert reasons["is_together"].all()
    assert set(reasons.filter("is_via_with_both")["via"]) == {"SSD", "ETH", "KEN"}
    assert reasons.filter(tie="direct")["first_weight"].item() == weight("UGA", "SDN")
    through = reasons.filter(via="KEN").row(0, named=True)
    assert through["first_share"] == pytest.approx(weight("UGA", "KEN") / weight("UGA"))
    assert through["second_share"] == pytest.approx(weight("SDN", "KEN") / weight("SDN"))
    assert not invented.query("from why_together('unhcr', 'USA', 'SDN')")["is_together"].any()


@pytest.mark.parametrize("period", ["2011", "2014", "2025"])
def test_partners_agree_with_the_view_of_all_pairs(invented, period):
    found = invented.query(f"from partners('unhcr', 'KEN', in_period := {period})").sort("partner")
    assert found.equals(invented.node_partners.filter(node="KEN", period=period)[found.columns].sort("partner"))


def test_a_pairs_past_agrees_with_the_view_of_all_pairs(invented):
    pairs = invented.co_associations.filter(node_a="FRA", node_b="USA")["period", "is_together", "pcam"]
    history = invented.query("from pair_history('unhcr', 'FRA', 'USA') where pcam > 0 and not is_forecast")
    assert pairs.height == 3
    assert history[pairs.columns].equals(pairs)


@pytest.mark.parametrize(
    "call", ["partners('unhcr', {})", "pair_history('unhcr', {}, {})", "why_together('unhcr', {}, {})"]
)
def test_nodes_go_by_name_or_id_in_any_letter_case(invented, call):
    by_id = invented.query("from " + call.format("'SDN'", "'UGA'"))
    assert not by_id.is_empty()
    for nodes in ("'Sudan'", "'UGANDA'"), ("'sdn'", "'uganda'"):
        assert invented.query("from " + call.format(*nodes)).equals(by_id)


def test_find_node_takes_columns(invented):
    found = invented.query("select node, find_node(analysis, name) as found from nodes")
    assert found["found"].to_list() == found["node"].to_list()


@pytest.mark.parametrize(
    "call",
    [
        "partners('unhcr', 'Atlantis')",
        "partners('other', 'SDN')",
        "pair_history('unhcr', 'SDN', 'Atlantis')",
        "pair_history('unhcr', 'SDN', 'SDN')",
        "why_together('unhcr', 'SDN', 'SDN')",
        "why_together('unhcr', 'SDN', 'UGA', in_period := 1900)",
    ],
)
def test_what_does_not_exist_gives_no_rows(invented, call):
    assert invented.query(f"from {call}").is_empty()


@pytest.fixture
def renamed(invented, tmp_path):
    with duckdb.connect(shutil.copy(invented.warehouse, tmp_path / "renamed.duckdb")) as connection:
        yield connection


def test_an_id_wins_over_a_name_and_a_shared_name_is_refused(renamed):
    renamed.execute("""
        update nodes set name = 'SDN' where node = 'KEN';
        update nodes set name = 'Twin' where node in ('USA', 'MEX')
    """)
    assert renamed.sql("select find_node('unhcr', 'SDN')").fetchall() == [("SDN",)]
    with pytest.raises(duckdb.Error, match=r"Several nodes are called twin\. Use an id: MEX, USA"):
        renamed.sql("from partners('unhcr', 'twin')").fetchall()


def test_a_node_that_was_not_forecast_has_no_probability_rather_than_zero(renamed):
    renamed.execute("delete from node_forecasts where node = 'SDN'; delete from forecasts where node_a = 'SDN'")
    future = renamed.sql("select probability from pair_history('unhcr', 'SDN', 'UGA') where is_forecast")
    assert future.fetchall() == [(None,)] * 3


def test_a_community_of_twenty_thousand_is_answered_without_forming_its_pairs(renamed):
    renamed.execute("""
        insert into nodes by name
            select 'unhcr' as analysis, 'n' || range as node, 'Town ' || range as name from range(20000);
        insert into memberships by name
            select 'unhcr' as analysis, '2025' as period, 'n' || range as node, 999 as community
            from range(20000);
        set memory_limit = '200MB'; set temp_directory = ''; set threads = 1
    """)
    assert len(renamed.sql("from partners('unhcr', 'Town 7')").fetchall()) == 19_999
    together = renamed.sql("select period from pair_history('unhcr', 'n7', 'Town 8') where is_together")
    assert together.fetchall() == [("2025",)]
