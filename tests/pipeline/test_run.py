import networkx as nx
import polars as pl
import pytest

import coassoc
from coassoc.sources import demo as planted
from coassoc.warehouse.schema import public_tables


def test_the_demo_finds_its_planted_truth_and_says_that_it_is_synthetic(demo):
    events = (
        demo.community_events.filter(~pl.col("event").is_in(["surge", "collapse"])).select("period", "event").rows()
    )
    assert events == [(str(planted.SPLIT_YEAR), "split"), (str(planted.MERGE_YEAR), "merge")]
    tie = demo.query("""
        select mode(region) as region from overlay_communities as pair
        join memberships as member on member.period = pair.period and community in (community_a, community_b)
        join nodes using (node)
        where rank = 1 and pair.period = '2025' group by community
    """)
    assert set(tie["region"]) == set(planted.FAR_TIE)
    assert "SYNTHETIC" in demo.summary
    assert demo.analyses["is_synthetic"].item()


def test_the_unhcr_run_fills_every_table_of_a_plain_run(unhcr):
    empty = {table.name for table in public_tables() if unhcr.table(table.name).is_empty()}
    on_request = {"excluded_locations", "revisions", "issued_outcomes", "issued_skill"}
    assert {name for name in empty if not name.startswith(("paper_", "scenario"))} == on_request
    assert unhcr.edges.filter(period="2025")["weight"].sum() == 42_794_839


def test_row_order_and_worker_count_change_nothing(small, small_edges, warehouse, assert_same_tables):
    shuffled = small_edges.sample(fraction=1, shuffle=True, seed=1)
    assert_same_tables(small, coassoc.run(shuffled, workers=1, warehouse=warehouse))


def test_a_new_period_reuses_work_renames_nothing_and_equals_a_fresh_run(
    small, small_edges, warehouse, assert_same_tables
):
    options = {"name": "growing", "warehouse": warehouse}
    before = coassoc.run(small_edges.filter(pl.col("period") < 2008), **options).memberships
    after = coassoc.run(small_edges, **options)
    assert_same_tables(small, after)
    assert after.memberships.filter(pl.col("period") < "2008").equals(before)
    assert after.runs["jobs_reused"][1] > after.runs["jobs_computed"][1]

    written = warehouse.read_bytes()
    assert coassoc.run(small_edges, workers=1, **options).is_up_to_date
    assert coassoc.load(small_edges, **options).is_up_to_date
    assert warehouse.read_bytes() == written


def test_changing_all_data_after_a_cutoff_leaves_its_forecasts_identical(small, small_edges, warehouse):
    is_later = pl.col("period") > 2006
    scrambled = small_edges.with_columns(
        source=pl.when(is_later).then("a new " + pl.col("source").shuffle(1)).otherwise("source"),
        weight=pl.when(is_later).then(1 / pl.col("weight")).otherwise("weight"),
    )
    method = small.analyses.select("algorithm", "memory").row(0, named=True)
    other = coassoc.run(scrambled, name="small", warehouse=warehouse, **method)
    ours, theirs = (result.backtest_forecasts.filter(cutoff="2006") for result in (small, other))
    assert "ensemble" in ours["model"]
    assert ours.equals(theirs)
    assert not small.forecasts.equals(other.forecasts)


def test_a_changed_algorithm_is_announced(small, small_edges, small_copy):
    result = coassoc.run(small_edges, name="small", algorithm="cdlib:walktrap", horizon=0, warehouse=small_copy)
    assert f"changed from {small.analyses['algorithm'].item()} with memory" in result.summary
    assert result.forecasts.is_empty()
    assert not result.periods["is_forecast"].any()


def test_a_short_history_with_a_gap_gives_communities_and_says_what_is_missing(small_edges, warehouse):
    result = coassoc.run(small_edges.filter(pl.col("period").is_in([2001, 2002, 2004])), warehouse=warehouse)
    assert set(result.memberships["period"]) == {"2001", "2002", "2004"}
    assert result.co_associations["pcam"].is_null().all()
    assert result.node_probabilities.is_empty()
    assert "window" in result.analyses["notes"].item()
    assert "2003 has no edges" in result.summary


def test_a_single_edge_runs(warehouse):
    edges = pl.DataFrame({"period": range(2001, 2009), "source": "a", "target": "b"})
    result = coassoc.run(edges, warehouse=warehouse)
    assert "say little" in result.summary
    assert result.community_links.is_empty()


def test_an_undated_graph_gets_communities_and_no_forecast(warehouse):
    result = coassoc.run(nx.ring_of_cliques(4, 5), warehouse=warehouse)
    assert result.communities.select("period", "size").rows() == [("all", 5)] * 4
    assert result.analyses.select("algorithm", "is_directed").row(0) == ("leiden", False)
    assert "Forecasting is skipped" in result.summary


def test_past_the_pair_budget_the_most_persistent_nodes_are_forecast(small_edges, warehouse):
    result = coassoc.run(small_edges, pair_budget=30, warehouse=warehouse)
    facts = result.analyses.row(0, named=True)
    assert 1 < facts["forecast_node_count"] < facts["node_count"]
    assert "most persistent" in facts["notes"]
    assert result.node_entropies.height == 24


@pytest.mark.parametrize(
    ("file", "to"), [("trade_yearly", None), ("enron_monthly", None), ("us_state_mobility_weekly", "2019-W15")]
)
def test_other_networks_run_and_do_not_end_as_one_community(file, to, real_data, warehouse):
    source = real_data / "networks" / f"{file}_edges.parquet"
    result = coassoc.run(source, to=to, model="var1", backtests=2, warehouse=warehouse)
    assert result.partition_scores.filter("is_selected")["community_count"].median() > 1
    assert result.forecasts.height > 0
