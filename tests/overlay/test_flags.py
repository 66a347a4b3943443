"""Which links dbt flags. Many invented worlds go through the pipeline at once, each as one period."""

from dataclasses import replace
from itertools import product

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.stats import false_discovery_control

import coassoc
from coassoc.detection.algorithms import detect
from coassoc.detection.detector import Detector
from coassoc.network import Period

DECAYS = ["power", "gentle", "exponential", "floored"]
PLANTED = list(product([0, 180], DECAYS[:3], [(8, 0), (25, 1.5)], range(3)))
PLAIN = [*product([25], DECAYS, [0, 1.5], range(3)), *product([200], DECAYS, [0], [0])]
PAIR = ["community_a", "community_b"]


def with_edges(world, source, target, weight):
    old = world.periods[0]
    edges = (
        np.append(new, kept)
        for new, kept in zip((source, target, weight), (old.source, old.target, old.weight), strict=True)
    )
    return replace(world, periods=[Period("all", *edges)])


def members(world, town):
    return np.flatnonzero(world.communities[0] == town)


def invent(towns):
    """Each world by name, with its tied towns."""
    worlds = {key: towns(key[3], key[2][0], key[1], tie=0.06, spread=key[2][1], longitude=key[0]) for key in PLANTED}
    worlds |= {key: towns(key[3], key[0], key[1], spread=key[2]) for key in PLAIN}
    worlds["200 tied"] = towns(0, 200, tie=0.06)

    world, tie = towns(0, 40, "gentle")
    present, snapshot = world.periods[0].snapshot(False)
    communities = np.full_like(world.communities, -1)
    communities[0, present] = detect(Detector("leiden"), snapshot, seed=1) + 1
    worlds["detected"] = replace(world, communities=communities), tie

    world, tie = worlds["tied"] = towns(0, tie=0.06, spread=1)
    for unit in (1e-3, 1e9):
        worlds[unit] = replace(world, periods=[world.periods[0].scaled(unit)]), tie
    places = world.places.copy()
    both = np.append(*(members(world, town) for town in tie))
    places[both, 0] = np.where(both % 2, 55, -55)
    worlds["overlapping"] = replace(world, places=places), tie
    places = world.places.copy()
    places[members(world, tie[0])[1:]] = np.nan
    worlds["unlocated"] = replace(world, places=places), tie

    world, tie = towns(2, decay="exponential")
    near, far = (members(world, town) for town in tie)
    worlds["one edge"] = with_edges(world, near[:1], far[:1], [60]), tie
    # Six members of the far town live next door to the near one, and carry the whole tie.
    places = world.places.copy()
    places[far[:6]] = places[near[:6]]
    source, target = np.array(list(product(near[:6], far[:6]))).T
    worlds["far edges"] = with_edges(world, source, target, np.ones(36)), tie
    worlds["near edges"] = replace(worlds["far edges"][0], places=places), tie
    return worlds


def publish(folder, worlds, shares_nodes=False):
    edges, places, partitions = [], [], []
    for period, world in enumerate(worlds):
        ids = pl.Series([f"{0 if shares_nodes else period}-{n:04}" for n in range(len(world.places))])
        [net] = world.periods
        edges.append(
            pl.DataFrame({"period": period, "source": ids[net.source], "target": ids[net.target], "weight": net.weight})
        )
        places.append(pl.DataFrame({"node": ids, "latitude": world.places[:, 0], "longitude": world.places[:, 1]}))
        partitions.append(pl.DataFrame({"period": period, "node": ids, "community": world.communities[0]}))
    files = {name: folder / f"{name}.parquet" for name in ("locations", "partitions")}
    pl.concat(places).fill_nan(None).unique().write_parquet(files["locations"])
    pl.concat(partitions).write_parquet(files["partitions"])
    return coassoc.run(pl.concat(edges), horizon=0, window=1, warehouse=folder / "w.duckdb", **files)


@pytest.fixture(scope="module")
def published(towns, tmp_path_factory):
    worlds = invent(towns)
    return worlds, publish(tmp_path_factory.mktemp("flags"), [world for world, _ in worlds.values()])


@pytest.fixture(scope="module")
def links(published):
    """A world's links, with `is_tie` on that between its tied towns."""
    worlds, result = published
    everything, memberships = result.community_links, result.memberships

    def of(name):
        (world, tie), period = worlds[name], list(worlds).index(name)
        nodes = [[f"{period}-{n:04}" for n in members(world, town)] for town in tie]
        ids = sorted(memberships.filter(pl.col("node").is_in(town))["community"].max() or 0 for town in nodes)
        is_tie = (pl.col("community_a") == ids[0]) & (pl.col("community_b") == ids[1])
        return everything.filter(period=str(period)).with_columns(is_tie=is_tie)

    return of


@pytest.mark.parametrize("name", [*PLANTED, "200 tied", "far edges"], ids=str)
def test_a_planted_far_tie_ranks_first(links, name):
    assert links(name).filter("is_tie")["overlay_rank"].item() == 1


@pytest.mark.parametrize("name", [*PLAIN, "detected"], ids=str)
def test_distance_alone_gives_at_most_one_pair(links, name):
    assert links(name)["expected_strength"].null_count() == 0
    assert links(name)["is_overlay"].sum() <= 1


def test_q_values_are_benjamini_and_hochbergs_over_all_pairs_of_towns(links):
    candidates = links("200 tied").drop_nulls("q_value")
    p_values = np.pad(candidates["p_value"], (0, 200 * 199 // 2 - len(candidates)), constant_values=1)
    assert len(candidates) > 10
    assert candidates["q_value"].to_list() == pytest.approx(false_discovery_control(p_values)[: len(candidates)])


@pytest.mark.parametrize("unit", [1e-3, 1e9])
def test_flags_do_not_depend_on_the_unit_of_weight(links, unit):
    columns = ["distance", "is_overlay", "overlay_rank", "strength_percentile", "excess", "evidence", "q_value"]
    assert_frame_equal(*(links(name).select(columns).sort("distance") for name in ("tied", unit)))


@pytest.mark.parametrize("name", ["one edge", "near edges", "overlapping", "unlocated"])
def test_a_strong_link_is_no_overlay_pair_unless_many_edges_go_far_between_two_places(links, name):
    [link] = links(name).filter("is_tie").to_dicts()
    assert link["strength_percentile"] > 0.8 and not link["is_overlay"]
    assert link["is_separate"] == (name in ("one edge", "near edges"))


def test_the_carrying_edges_are_all_edges_between_a_flagged_pair(published, links):
    worlds, result = published
    world, tie = worlds["tied"]
    [period], town = world.periods, world.communities[0]
    weights = period.weight[(town[period.source] == tie[0]) & (town[period.target] == tie[1])]
    edges = result.overlay_edges.join(links("tied").filter("is_tie"), ["period", *PAIR], "semi")
    assert sorted(edges["share"]) == pytest.approx(sorted(weights / weights.sum()))
    assert set(result.overlay_edges.select("period", *PAIR).rows()) == set(
        result.overlay_communities.select("period", *PAIR).rows()
    )


def test_a_community_across_longitude_180_is_centred_there(towns):
    world, _ = towns(0, longitude=180)
    assert np.ptp(world.places[world.communities[0] == 1, 1]) > 350
    town = world.run().tables["community_places"].row(by_predicate=pl.col("community") == 1, named=True)
    assert abs(town["longitude"]) > 179.5
    assert town["radius_km"] < 150


def test_a_tie_lasts_until_a_period_without_it(towns, tmp_path):
    (tied, _), (plain, _) = towns(0, tie=0.06), towns(0)
    flagged = publish(tmp_path, [tied, tied, plain, tied], shares_nodes=True).overlay_communities
    assert flagged.select("period", "periods_lasted").rows() == [("0", 1), ("1", 2), ("3", 1)]
