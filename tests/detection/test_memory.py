import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from coassoc.detection import selection
from coassoc.detection.detector import Detector
from coassoc.detection.memory import LOYALTY, Memory
from coassoc.detection.sequence import Method, Partitions, find_partitions
from coassoc.detection.step import detect_all
from coassoc.network import Period
from coassoc.settings import Settings
from coassoc.work import Work

planted = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "planted.py")))


def period(*edges):
    source, target, weight = np.array(edges).T
    return Period("p", source, target, weight.astype(float))


def test_the_past_is_scaled_to_the_present_and_fades_with_age():
    memory = Memory(0.5, np.full(4, -1))
    memory = memory.after(period((0, 2, 7)), np.array([0, -1, 0, -1]))
    memory = memory.after(period((0, 1, 30), (2, 3, 10)), np.array([0, 0, 1, 1]))
    blended = memory.blend(period((0, 1, 2), (1, 2, 6)))
    assert list(zip(blended.source, blended.target, strict=True)) == [(0, 1), (0, 2), (1, 2)]
    assert blended.weight == pytest.approx([(2 + 0.5 * 0.75 * 8) * LOYALTY, 0.25 * 8, 6])


@pytest.mark.parametrize(("degree", "outside", "least"), [(6, 0.4, 0.75), (16, 0.3, 0.94)])
def test_the_default_recovers_drifting_communities(degree, outside, least):
    network, truth = planted.drifting(degree, outside, seed=7)
    found = detect_all(network, Settings(), Work())
    assert planted.recovery(truth, planted.as_grid(found.tables["memberships"], network.nodes)).mean() >= least


def test_a_sudden_change_shows_in_its_own_period_under_a_long_memory():
    network, truth = planted.drifting(16, 0.3, seed=0, shuffle_at=17)
    [found] = find_partitions(network, [Method(Detector("leiden"), 0.8)], 1, Work())
    assert planted.recovery(truth, found.labels)[[planted.MERGE_AT, planted.SPLIT_AT, 17]].min() > 0.93


def test_memory_looks_back_only():
    network, _ = planted.drifting(6, 0.4, seed=0)
    whole, early = (
        find_partitions(known, [Method(Detector("leiden"), 0.5)], 1, Work())[0] for known in (network, network.until(9))
    )
    assert (whole.labels[:10] == early.labels).all()


def test_the_next_period_score_is_a_divergence_from_chance():
    edges = period((0, 1, 4), (1, 2, 2), (2, 3, 4), (3, 4, 99))
    assert selection.next_period_score(np.array([0, 0, 1, 1, -1]), edges) == pytest.approx(
        0.8 * np.log(0.8 / 0.5) + 0.2 * np.log(0.2 / 0.5)
    )
    assert selection.next_period_score(np.array([0, 0, 0, 0, 0]), edges) == pytest.approx(0, abs=1e-9)
    assert selection.next_period_score(np.array([0, 1, 0, 1, -1]), edges) < 0


@pytest.mark.parametrize(
    ("scores", "largest", "winner", "reason"),
    [
        ([1.0, 1.2, 1.1], [0.2, 0.5, 0.5], "leiden", "best"),
        ([1.0, 1.02, 1.3], [0.2, 0.5, 0.5], "modn", "best"),
        ([1.0, 1.02, 1.03], [0.5, 0.5, 0.5], "leiden", "flickering"),
        ([1.0, 1.02, 1.03], [0.2, 0.5, 0.1], "infomap_summed", "20% of the nodes, not 50%"),
        ([0.0, -0.1, -0.2], [1.0, 0.5, 0.5], "infomap_summed", "best"),
    ],
)
def test_near_ties_go_to_memory_and_then_to_less_lumping(scores, largest, winner, reason):
    methods = [Method(Detector("infomap_summed"), 0.1), Method(Detector("leiden"), 0.1), Method(Detector("modn"), 0)]
    ratings = [
        selection.Rating(Partitions(method, None, None), *figures)
        for method, *figures in zip(methods, scores, largest, strict=True)
    ]
    chosen, why = selection.select(ratings)
    assert chosen.method.detector.algorithm == winner and reason in why


def test_on_a_large_network_the_candidates_are_tried_on_the_first_periods(monkeypatch):
    monkeypatch.setattr(selection, "TRIAL_EDGES", 0)
    found = detect_all(planted.drifting(6, 0.1, seed=0)[0], Settings(), Work())
    counts = dict(found.tables["partition_scores"].group_by("is_selected").agg(pl.n_unique("period")).rows())
    assert counts == {True: 20, False: 3}
    assert "up to 2002 only" in found.notes[0]


def test_unhcr_communities_follow_the_people_and_hold_steady(unhcr):
    figures = planted.faithfulness(unhcr.edges, unhcr.memberships)
    assert figures["inside"] >= 0.8 and figures["with_main_partner"] >= 0.99
    assert figures["largest"] <= 0.35 and figures["undone"] <= 270


@pytest.mark.parametrize(
    ("year", "event", "origin", "host"),
    [
        ("2013", "surge", "SYR", "LBN"),
        ("2017", "surge", "MMR", "BGD"),
        ("2018", "surge", "VEN", "COL"),
        ("2022", "surge", "UKR", "POL"),
        ("2023", "surge", "SDN", "TCD"),
        ("2025", "collapse", "AFG", "IRN"),
    ],
)
def test_the_great_displacements_are_events_with_their_corridors(unhcr, year, event, origin, host):
    [driver] = unhcr.event_edges.filter(period=year, event=event, source=origin, target=host).to_dicts()
    assert driver["rank"] <= 3
    assert driver["weight"] == unhcr.edges.filter(period=year, source=origin, target=host)["weight"].item()
    assert unhcr.memberships.filter(period=year, node=host)["community"].item() == driver["community"]


def test_the_summary_tells_the_big_stories_and_warns_of_the_unknown_origins(unhcr):
    text = " ".join(unhcr.summary.split())
    assert all(f" {name}, " in text for name in ("Ukraine", "Afghanistan", "Sudan", "Syria", "Venezuela"))
    assert "United States, the excluded weight (mostly: unknown) goes from 16,723 in 2024 to 1,467,507" in text
    assert (unhcr.community_shares.filter(period="2025", node="DEU")["share"] > 0.1).sum() >= 3
