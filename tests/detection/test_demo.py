from functools import cache

import polars as pl
import pytest
from sklearn.metrics import adjusted_rand_score

from coassoc.detection.detector import Detector
from coassoc.detection.sequence import Method, find_partitions
from coassoc.detection.tracking import track
from coassoc.network import Network, Period
from coassoc.sources import demo
from coassoc.sources.dataset import ROWS
from coassoc.work import Work

TOWNS = demo.TOWNS.sort("node")
NODES = TOWNS["node"]
each_run = pytest.mark.parametrize(
    ("algorithm", "seed"), [("infomap", 1), ("infomap_summed", 1), ("modn", 1), ("modn", 2)]
)


@cache
def analysed(algorithm, seed):
    rows = demo.generate(seed).rows.filter(pl.col("weight") > 0, pl.col("source") != pl.col("target"))
    ends = pl.col("source", "target").cast(pl.Enum(NODES)).to_physical().cast(pl.Int32)
    rows = rows.select(pl.col("period_start").dt.year(), ends, "weight").sort(pl.all())
    periods = [
        Period(str(year), *(column.to_numpy() for column in rows.filter(period_start=year).drop("period_start")))
        for year in demo.YEARS
    ]
    network = Network(NODES, periods, True, TOWNS.select("latitude", "longitude").to_numpy())
    method = Method(Detector(algorithm), 0.1 if algorithm == "infomap_summed" else 0.0)
    [found] = find_partitions(network, [method], seed, Work())
    return periods, track(found.labels, network.strengths())


def ids_of(regions, year, tracks):
    planted, ids = demo.planted_communities(year), tracks.communities[demo.YEARS.index(year)]
    return {number for node, number in zip(NODES, ids, strict=True) if planted.get(node) in regions}


def test_the_demo_is_marked_synthetic_and_follows_its_seed():
    one, same, other = map(demo.generate, (1, 1, 2))
    assert one.is_synthetic and "Synthetic" in one.loads["credit"].item()
    assert one.rows.schema == ROWS and one.loads["row_count"].item() == len(one.rows)
    assert one.rows.equals(same.rows) and not one.rows.equals(other.rows)
    assert NODES.is_unique().all()


def test_a_few_rows_are_there_to_be_excluded():
    rows = demo.generate(1).rows
    assert (rows["source"] == rows["target"]).sum() == demo.SELF_LOOPS
    assert (rows["weight"] == 0).sum() == demo.ZEROS


@each_run
def test_the_planted_communities_are_found_in_every_year(algorithm, seed):
    _, tracks = analysed(algorithm, seed)
    for year, ids in zip(demo.YEARS, tracks.communities, strict=True):
        planted, found = demo.planted_communities(year), dict(zip(NODES, ids, strict=True))
        assert adjusted_rand_score(list(planted.values()), [found[node] for node in planted]) == 1


@each_run
def test_the_planted_split_and_merge_are_the_only_events(algorithm, seed):
    _, tracks = analysed(algorithm, seed)
    assert [(demo.YEARS[index], event, {one, other}) for index, one, event, other, *_ in tracks.events.rows()] == [
        (demo.SPLIT_YEAR, "split", ids_of(demo.SPLIT, demo.SPLIT_YEAR, tracks)),
        (demo.MERGE_YEAR, "merge", ids_of(demo.MERGE, demo.MERGE_YEAR - 1, tracks)),
    ]


@each_run
def test_some_towns_change_community_in_most_years(algorithm, seed):
    ids = analysed(algorithm, seed)[1].communities
    assert (ids[1:] != ids[:-1]).any(axis=1).mean() > 0.75


def test_the_planted_tie_ranks_first_in_every_year(request):
    result = request.getfixturevalue("demo")
    regions = result.query("""
        with sides as (
            select period, community, mode(region) as region from memberships join nodes using (node) group by all
        )
        select pair.period, list_sort(list(region)) as regions
        from overlay_communities as pair
        join sides on pair.period = sides.period and community in (community_a, community_b)
        where rank = 1 group by all
    """)
    assert regions["regions"].to_list() == [sorted(demo.FAR_TIE)] * len(demo.YEARS)
    assert "locations_mismatch" not in result.data_warnings["kind"]
