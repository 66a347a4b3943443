"""What the page shows, against plain SQL on the warehouse."""

import dataclasses
from itertools import permutations

import polars as pl
import pytest

import coassoc


def whole(number):
    return f"{number:,.0f}"


def percent(text):
    return float(text.strip("<>%")) / 100


def forecast_in(row, title):
    return [float(row[f"{title}, {part}"]) for part in ("low", "median", "high")]


@pytest.fixture(params=["demo", "unhcr"])
def analysis(request, read):
    """A result, and its open page."""
    return request.getfixturevalue(request.param), read(request.getfixturevalue(f"{request.param}_report"))


def test_totals_communities_and_members_are_the_warehouses(analysis):
    result, reader = analysis
    for period in ("2010", "2022", "2025"):
        reader.go(f"period={period}")
        totals = result.query(f"""
            select sum(weight), (select count(*) from memberships where period = '{period}'), count(*),
                (select count(distinct community) from memberships where period = '{period}')
            from edges where period = '{period}'
        """)
        assert list(reader.figures().values()) == [whole(total) for total in totals.row(0)]

        communities = result.query(f"""
            select label, size, inner_weight, community from communities where period = '{period}' order by weight_rank
        """).rows()
        listed = [[label, str(size), whole(weight)] for label, size, weight, _ in communities]
        assert [row[:3] for row in reader.rows("communities")] == listed

        for *_, community in (communities[0], communities[5], communities[-1]):
            reader.go(f"community={community}&period={period}")
            members = result.query(f"""
                select name from memberships join nodes using (node)
                where period = '{period}' and community = {community}
            """)
            assert sorted(row[0] for row in reader.rows("members")) == sorted(members["name"])


def test_the_alluvial_charts_bands_are_the_weights_within_communities(demo, demo_report, read):
    bands = pl.DataFrame(read(demo_report).csv("alluvial")).cast({"Weight within": float})
    within = demo.query("""
        with placed as (select period, node, community from memberships)
        select edges.period, sum(weight) from edges
        join placed as own on (own.period, own.node) = (edges.period, source)
        join placed as other on (other.period, other.node) = (edges.period, target)
        where own.community = other.community group by all
    """)
    assert dict(bands.group_by("Year").agg(pl.sum("Weight within")).rows()) == dict(within.rows())


def test_a_nodes_edges_and_partners_are_those_of_the_period(analysis):
    result, reader = analysis
    nodes = result.query("select source from edges where period = '2010' group by all order by sum(weight) desc, 1")
    for node, period in zip(nodes["source"][[0, 7, 40]], ("2010", "2018", "2025"), strict=True):
        reader.go(f"node={node}&period={period}")
        for table, own, other in (("outgoing", "source", "target"), ("incoming", "target", "source")):
            edges = result.query(f"""
                select name, weight from edges join nodes on node = {other}
                where period = '{period}' and {own} = '{node}'
            """)
            shown = {name: weight for name, weight, *_ in reader.rows(table)}
            assert shown == {name: whole(weight) for name, weight in edges.rows()}

        partners = result.query(f"""
            select name, count(*)
            from memberships as own join memberships as other using (period, community)
            join nodes on nodes.node = other.node
            where own.node = '{node}' and other.node != own.node and {period} - period::int between 0 and 4
            group by name having max(period) = '{period}'
        """)
        assert partners.height > 0
        assert {name: int(times) for name, _, times, *_ in reader.rows("partners")} == dict(partners.rows())


def test_a_pairs_history_and_forecasts_are_the_warehouses(analysis):
    result, reader = analysis
    pairs = result.query("""
        select source, target from edges
        left join (from forecasts where horizon = 1)
            on node_a = least(source, target) and node_b = greatest(source, target)
        where edges.period = '2025'
        qualify row_number() over (partition by round(2 * coalesce(probability, 0)) order by weight desc) = 1
    """).rows()
    assert len(pairs) == 3, "a likely pair, an open one and an unlikely one"
    for source, target in pairs:
        reader.go(f"node={source}&other={target}")
        chances = result.query(f"""
            select period, probability from forecasts where [node_a, node_b] = list_sort(['{source}', '{target}'])
        """)
        expected = dict.fromkeys(("2026", "2027", "2028"), 0) | dict(chances.rows())
        shown = {period: percent(chance) for period, chance, *_ in reader.rows("chances")}
        assert shown == pytest.approx(expected, abs=0.011)

        edge = f"source = '{source}' and target = '{target}'"
        saved = {row["Year"]: row for row in reader.csv("weights-0")}
        history = {year: float(row.get("People") or row["Weight"]) for year, row in saved.items() if year <= "2025"}
        weights = dict(result.query(f"select period, weight from edges where {edge}").rows())
        assert {year: weight for year, weight in history.items() if weight} == weights
        forecasts = result.query(f"select period, [low, median, high] from edge_forecasts where {edge}")
        assert forecasts.height == 3
        for period, forecast in forecasts.rows():
            assert forecast_in(saved[period], "Forecast") == pytest.approx(forecast, rel=0.005)


def test_a_step_in_time_says_who_moved_and_which_edge_was_behind_it(unhcr, unhcr_report, read):
    reader = read(unhcr_report, "period=2021")
    reader.page.click("[aria-label='Next year']")
    reader.arrives_at("unhcr in 2022")
    moves = unhcr.query("""
        with placed as (from memberships join communities using (period, community))
        select name, earlier.label, later.label
        from placed as earlier join placed as later using (node) join nodes using (node)
        where earlier.period = '2021' and later.period = '2022' and earlier.community != later.community
    """)
    shown = reader.rows("moves")
    assert sorted(tuple(row[:3]) for row in shown) == sorted(moves.rows())
    assert {row[0]: row[3] for row in shown}["Poland"] == "Ukraine → Poland\nfrom 531 to 958,519"


def test_left_out_rows_are_given_by_year_and_country(unhcr, unhcr_report, read):
    reader = read(unhcr_report, "period=2018")
    stateless = unhcr.query("select period, sum(weight) from excluded_rows where reason = 'stateless' group by all")
    assert {row["Year"]: float(row["Stateless"]) for row in reader.csv("exclusions")} == dict(stateless.rows())
    hosts = unhcr.query("""
        select name, weight from excluded_rows join nodes on node = target
        where period = '2018' and source = 'STA' and weight > 0
    """)
    shown = {(host, people) for origin, host, _, people in reader.rows("excluded") if origin == "Stateless"}
    assert hosts.height > 10
    assert shown == {(name, whole(weight)) for name, weight in hosts.rows()}
    assert len(reader.rows("excluded")) == unhcr.excluded_rows.filter(pl.col("weight") > 0, period="2018").height


def test_a_far_apart_tie_has_its_weight_and_all_its_edges(demo, demo_report, read):
    reader = read(demo_report, "period=2020")
    ties = demo.community_links.filter("is_overlay", period="2020")
    assert [row[2] for row in reader.rows("ties") if row[1] == "beyond chance"] == list(
        map(whole, ties["link_strength"])
    )

    [(a, b)] = ties.select("community_a", "community_b").rows()
    reader.go(f"community={a}&other={b}&period=2020")
    edges = demo.query(f"""
        with placed as (from memberships join nodes using (node) where period = '2020')
        select own.name || ' → ' || other.name, weight
        from edges join placed as own on own.node = source join placed as other on other.node = target
        where edges.period = '2020' and list_sort([own.community, other.community]) = [{a}, {b}]
    """)
    assert {edge: weight for edge, weight, _ in reader.rows("between")} == {e: whole(w) for e, w in edges.rows()}
    assert reader.figures()["weight between them"] == whole(edges["weight"].sum())


def test_a_scenario_stands_beside_the_plain_forecast_where_it_differs(small, small_copy, report_of, read):
    source = small.edges.filter(period="2008").sort("weight")["source"][-1]
    coassoc.what_if(scenario="triple", scale=[(source, "any", 3)], warehouse=small_copy, workers=1)
    result = dataclasses.replace(small, warehouse=small_copy)
    reader = read(report_of(result), f"node={source}")

    saved = reader.csv("forecast-0")
    for title, table in (("Forecast", "total_forecasts"), ("Scenario: triple", "scenario_total_forecasts")):
        stored = result.query(
            f"select low, median, high from {table} where kind = 'origin' and node = '{source}' order by period"
        )
        assert [forecast_in(row, title) for row in saved] == [pytest.approx(row, rel=0.005) for row in stored.rows()]
    assert "Scenario: triple" in reader.texts("#weights-0 .legend li")
    assert "Scenario: triple" not in reader.texts("#weights-1 .legend li")
    assert "Scenario triple leaves this forecast's median as it is." in reader.text("main")


def test_an_absent_node_is_shown_as_it_was_when_last_seen(small, report_of, read):
    [absent] = set(small.nodes["node"]) - set(small.memberships.filter(period="2008")["node"])
    seen = small.memberships.filter(node=absent)["period"].max()
    reader = read(report_of(small), f"node={absent}")
    assert reader.text("#notices") == f"{absent} has no edges in 2008. This is {seen}, when it was last seen."
    targets = small.edges.filter(period=seen, source=absent)["target"]
    assert sorted(row[0] for row in reader.rows("outgoing")) == sorted(targets)
    assert reader.page.is_visible("#ring svg[role=img]"), "in place of a map, as nothing is located"


@pytest.mark.parametrize("command", ["run", "load"])
def test_in_an_undated_network_the_closest_partners_are_the_neighbours(command, warehouse, report_of, read):
    pairs = [(a, b) for group in ("abcde", "vwxyz") for a, b in permutations(group, 2) if a < b and a + b != "ab"]
    edges = pl.DataFrame([*pairs, ("a", "z")], ["source", "target"], orient="row")
    reader = read(report_of(getattr(coassoc, command)(edges, name="friends", undirected=True, warehouse=warehouse)))
    assert reader.figures() == {"nodes": "10", "edges": "20"} | ({"communities": "2"} if command == "run" else {})
    assert reader.page.locator("#period, #alluvial, .synthetic").count() == 0

    reader.go("node=a")
    assert sorted(row[0] for row in reader.rows("neighbours")) == ["c", "d", "e", "z"]
    reader.go("node=z&other=a")
    assert list(reader.figures().values()) == ["1"]
