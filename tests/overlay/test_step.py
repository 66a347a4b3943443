from dataclasses import replace

import numpy as np
import polars as pl
import polars.selectors as cs
import pytest
from polars.testing import assert_frame_equal

from coassoc.geometry import centres, distance
from coassoc.network import Period
from coassoc.warehouse import schema
from coassoc.work import Work

TYPES = {"varchar": pl.String, "integer": pl.Int32, "double": pl.Float64, "boolean": pl.Boolean}
EDGES = [(0, 1, 9), (0, 2, 1), (2, 0, 2), (1, 3, 3), (3, 4, 7)]
COMMUNITIES = [7, 7, 3, 3, 3]
EQUATOR = [(0, -1), (0, 1), (0, 88), (0, 92), (np.nan, np.nan)]
DEGREE_KM = 111.19508


def assert_declared(tables):
    for name, frame in tables.items():
        columns = [column for column in schema.tables()[name].columns[1:] if column.name != "period_date"]
        assert list(frame.schema.items()) == [(column.name, TYPES[column.type]) for column in columns]
    assert all(column.is_finite().all() for frame in tables.values() for column in frame.select(cs.float()))


def test_a_small_network_equals_the_calculation_by_hand(by_hand):
    tables = by_hand([EDGES], COMMUNITIES, EQUATOR).run().tables
    columns = ["community_a", "community_b", "edge_count", "effective_edge_count", "link_strength"]
    link = tables["community_pairs"].select(*columns, "normalized_strength", "distance_km", "edge_distance")
    assert link.rows() == [pytest.approx((3, 7, 3, 36 / 14, 6, 1, 90 * DEGREE_KM, 89 * DEGREE_KM))]
    places = tables["community_places"].sort("community").select("longitude", "radius_km", "located_count")
    assert places.rows() == [pytest.approx((90, 2 * DEGREE_KM, 2)), pytest.approx((0, DEGREE_KM, 2))]


def test_distance_by_an_attribute_is_not_called_kilometres(by_hand):
    tables = by_hand([EDGES], COMMUNITIES, [[10], [20], [100], [110], [150]]).run(distance_by="income").tables
    assert tables["community_pairs"].select("distance", "distance_km").rows() == [(105, None)]
    places = tables["community_places"].sort("community")
    assert places.select("attribute_mean", "attribute_spread", "radius_km").rows() == [
        (120, 20, None),
        (15, 5, None),
    ]


def test_a_tie_across_an_attribute_ranks_first_in_any_unit(towns):
    world, tie = towns(0, tie=0.06)
    km = distance(world.places[0], world.places)[:, None]
    plain, scaled = (replace(world, places=km * unit).run(distance_by="income") for unit in (1, 1e-6))
    links = plain.tables["community_pairs"]
    assert links.sort("p_value").select("community_a", "community_b").row(0) == tie
    assert_frame_equal(
        links.drop(cs.ends_with("distance")), scaled.tables["community_pairs"].drop(cs.ends_with("distance"))
    )


def test_members_on_opposite_sides_of_the_globe_have_no_centroid():
    centroids, radii, located = centres(np.array([[0.0, 10], [0, -170]]), np.array([0, 0]), 1)
    assert np.isnan([*centroids[0], *radii]).all()
    assert located.tolist() == [2]


def test_the_tables_are_those_declared(towns):
    assert_declared(towns(0, tie=0.06)[0].run().tables)


@pytest.mark.parametrize(
    ("edge_lists", "communities", "note"),
    [
        ([[]], [-1] * 5, "no node has a location"),
        ([EDGES], [1] * 5, "in 2000, where no edge joins two communities"),
        ([EDGES, [], EDGES], COMMUNITIES, "in 2 of 2 periods, where gravity could not be fitted"),
        ([EDGES], [1, 2, 3, 4, 5], "1 of 4 links between communities cannot be overlay pairs"),
    ],
)
def test_degenerate_networks_flag_nothing_and_say_why(by_hand, edge_lists, communities, note):
    result = by_hand(edge_lists, communities, EQUATOR).run()
    assert_declared(result.tables)
    assert not (result.tables["community_pairs"]["p_value"] < 0.05).any()
    assert note in " ".join(result.notes)


@pytest.mark.parametrize(("value", "note"), [(np.nan, "no node has a location"), (12.3, "could not be fitted")])
def test_without_distances_links_and_centralities_still_come_out(towns, value, note):
    world, _ = towns(0, tie=0.06)
    located, result = world.run(), replace(world, places=np.full_like(world.places, value)).run()
    links = result.tables["community_pairs"]
    assert links["link_strength"].equals(located.tables["community_pairs"]["link_strength"])
    assert links["expected_strength"].is_null().all() and links["p_value"].is_null().all()
    assert_frame_equal(result.tables["community_centralities"], located.tables["community_centralities"])
    assert note in result.notes[0]
    assert result.warnings.is_empty()


def test_a_period_is_reused_when_other_nodes_appear_and_ids_change(towns):
    world, _ = towns(0)
    first = Work()
    world.run(first)
    old = world.periods[0]
    shifted = replace(
        world,
        periods=[replace(old, source=old.source + 1, target=old.target + 1)],
        communities=np.append(-1, 99 - world.communities)[None],
        places=np.vstack([[5, 5], world.places]),
    )
    second = Work(known=first.used)
    assert_frame_equal(shifted.run(second).tables["community_pairs"], shifted.run().tables["community_pairs"])
    assert (second.computed, second.reused) == (0, 1)


def shuffled(world):
    return replace(world, places=np.random.default_rng(0).permutation(world.places))


def test_shuffled_locations_are_noticed(towns):
    world, _ = towns(0)
    assert world.run().warnings.is_empty()
    assert shuffled(world).run().warnings["kind"].to_list() == ["locations_mismatch"]


def test_in_a_complete_graph_the_weights_tell_whether_locations_match(towns):
    world, _ = towns(0, count=5)
    source, target = np.triu_indices(len(world.places), 1)
    weight = 1 / distance(world.places[source], world.places[target])
    weighted = replace(world, periods=[Period("all", source, target, weight)])
    unweighted = replace(world, periods=[Period("all", source, target, np.ones(len(source)))])
    assert [len(w.run().warnings) for w in (weighted, shuffled(weighted), shuffled(unweighted))] == [0, 1, 0]
