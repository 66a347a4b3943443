from collections import Counter

import igraph
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics.pairwise import haversine_distances

from coassoc.detection.algorithms import detect
from coassoc.detection.detector import Detector
from coassoc.network import Network, Period, derive_seed
from coassoc.overlay.mismatch import looks_shuffled
from coassoc.overlay.step import overlay
from coassoc.settings import Settings
from coassoc.sources.countries import describe
from coassoc.work import Work


def numbered(edges, locations, label="all"):
    nodes = pl.concat([edges["source"], edges["target"]]).cast(pl.String).unique().sort().alias("node")
    ends = pl.col("source", "target").cast(pl.String).cast(pl.Enum(nodes)).to_physical().cast(pl.Int32)
    edges = edges.select(ends, pl.col("weight").cast(pl.Float64)).sort("source", "target")
    places = nodes.to_frame().join(locations.cast({"node": pl.String}), "node", "left", maintain_order="left")
    period = Period(label, *(column.to_numpy() for column in edges))
    return nodes, period, places.select("latitude", "longitude").to_numpy().astype(float)


@pytest.fixture(scope="module")
def brightkite(real_data):
    edges = pl.read_parquet(real_data / "networks/brightkite_edges.parquet").cast(pl.String)
    ends = ["source", "target"]
    edges = edges.select(source=pl.min_horizontal(ends), target=pl.max_horizontal(ends), weight=1)
    nodes, period, places = numbered(edges, pl.read_parquet(real_data / "networks/brightkite_locations.parquet"))
    labels = detect(Detector("leiden"), period.snapshot(False)[1], derive_seed(1, "all")) + 1
    return (
        period,
        places,
        labels,
        overlay(Network(nodes, [period], False, places), labels[None], Settings(), Work()),
    )


def test_brightkite_equals_an_independent_calculation(brightkite):
    period, places, labels, result = brightkite
    ends = zip(labels[period.source].tolist(), labels[period.target].tolist(), strict=True)
    strengths, sizes = Counter((min(pair), max(pair)) for pair in ends if pair[0] != pair[1]), Counter(labels)
    centroids = {}
    for community, members in pd.DataFrame(np.radians(places)).dropna().groupby(pd.Series(labels)):
        level = (np.cos(members[0]) * np.exp(1j * members[1])).sum()
        centroids[community] = (np.arctan2(np.sin(members[0]).sum(), abs(level)), np.angle(level))

    found = result.tables["community_places"].drop_nulls("latitude").sort("community")
    assert found["community"].to_list() == list(centroids)
    assert np.radians(found.select("latitude", "longitude")) == pytest.approx(np.array([*centroids.values()]))
    links = result.tables["community_pairs"]
    assert len(links) == len(strengths)
    columns = ["community_a", "community_b", "link_strength", "normalized_strength", "distance_km"]
    for a, b, strength, normalized, km in links.select(columns).rows():
        assert (strength, normalized) == (strengths[a, b], strengths[a, b] / (sizes[a] * sizes[b]))
        if a in centroids and b in centroids:
            assert km == pytest.approx(6371.0088 * haversine_distances([centroids[a]], [centroids[b]])[0, 0], abs=1e-6)
        else:
            assert km is None


def test_brightkite_has_high_modularity_and_no_strong_evidence_from_a_single_edge(brightkite):
    period, _, labels, result = brightkite
    assert igraph.Graph(np.column_stack([period.source, period.target])).modularity(labels) >= 0.688
    assert result.tables["community_pairs"].filter(pl.col("p_value") < 1e-5)["edge_count"].min() > 1
    assert result.warnings.is_empty()


@pytest.mark.parametrize(
    ("name", "locations"), [("us_state_mobility_weekly", "us_state_locations"), ("trade_yearly", None)]
)
def test_nearly_complete_graphs_look_shuffled_only_when_they_are(real_data, name, locations):
    edges = pl.read_parquet(real_data / f"networks/{name}_edges.parquet")
    edges = edges.filter(pl.col("period") == pl.col("period").max(), pl.col("source") != pl.col("target"))
    where = pl.read_parquet(real_data / f"networks/{locations}.parquet") if locations else describe(edges["source"])
    _, period, places = numbered(edges, where)
    assert not looks_shuffled(period, places, seed=1)
    assert looks_shuffled(period, np.random.default_rng(0).permutation(places), seed=1)


def test_the_corridor_from_china_to_the_united_states_carries_an_overlay_pair(unhcr):
    assert unhcr.overlay_edges.filter(source="CHN", target="USA")["share"].max() > 0.1
    assert unhcr.overlay_communities["edge_distance"].min() > 5_000
    assert "locations_mismatch" not in unhcr.data_warnings["kind"]
