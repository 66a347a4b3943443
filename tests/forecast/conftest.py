"""Histories built with dense numpy, which also serves as the stand-in for dbt's Eq. 1-4."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from scipy.special import entr

from coassoc.associations import Associations, pair_keys
from coassoc.detection.detector import Detector
from coassoc.detection.sequence import Method, find_partitions
from coassoc.detection.tracking import track
from coassoc.forecast import draws
from coassoc.forecast.cutoff import Cutoff
from coassoc.forecast.history import History
from coassoc.forecast.screening import NodeSums, Screen, plan_forecasts
from coassoc.forecast.step import forecast
from coassoc.network import Network, Period
from coassoc.settings import Settings
from coassoc.work import Work


def _dense(communities, window):
    """Eq. 1 and 2 as (periods, nodes, nodes); the PCAM is NaN until a full window exists."""
    cam = (communities[:, :, None] == communities[:, None, :]) & (communities >= 0)[:, :, None]
    cam &= ~np.eye(communities.shape[1], dtype=bool)
    pcam = np.full(cam.shape, np.nan)
    for end in range(window, len(cam) + 1):
        pcam[end - 1] = cam[end - window : end].mean(axis=0)
    return cam, pcam


def _history(edges, horizon=3, directed=True, last=None, memory=0.0):
    nodes = pl.concat([edges["source"], edges["target"]]).unique().sort()
    years = range(edges["period"].min(), (last or edges["period"].max()) + 1)
    periods = []
    for year in years:
        rows = edges.filter(period=year).sort("source", "target")
        ends = (nodes.search_sorted(rows[end]).to_numpy().astype(np.int32) for end in ("source", "target"))
        periods.append(Period(str(year), *ends, rows["weight"].to_numpy().astype(float)))
    network = Network(nodes, periods, directed, np.full((len(nodes), 2), np.nan))
    [found] = find_partitions(network, [Method(Detector("infomap"), memory)], 1, Work())
    tracked = replace(found, labels=track(found.labels, network.strengths()).communities)
    return History(network, tracked, [str(years[-1] + step) for step in range(1, horizon + 1)])


def _equations(history, window):
    """What dbt hands over. Each node is a cohort of its own."""
    cam, pcam = _dense(history.communities, window)
    pcam = np.nan_to_num(pcam)
    a, b = np.nonzero(np.triu(cam.any(axis=0)))
    columns = (np.pad(values[:, a, b], ((0, 0), (0, 1))) for values in (cam, pcam))
    associations = Associations(np.arange(cam.shape[1]) + 1, pair_keys(a + 1, b + 1), *columns)

    def entropy_rates(label):
        index = int(label) - int(history.label(0))
        return entr(pcam[: index + 1].sum(axis=2) / (len(history.seen(index)) - 1)).sum(axis=0)

    return NodeSums(pcam.sum(axis=2), entropy_rates), associations


def _cutoff(history, index, **options):
    settings = Settings(**options)
    sums, associations = _equations(history, settings.window)
    selection = Screen(history, sums, settings, Work()).select(index)
    return Cutoff.at(index, history, selection, associations, settings.window)


def _drifting(periods=11, size=40, seed=0):
    """Four groups with noisy weights. Nodes 0-7 shift their traffic, bit by bit, to the next group."""
    rng = np.random.default_rng(seed)
    group = np.arange(size) % 4
    rows = []
    for t in range(periods):
        mix = np.eye(4)[group]
        shifted = 1 / (1 + np.exp(0.8 * (np.arange(8) + 4 - t)))
        mix[:8] = mix[:8] * (1 - shifted[:, None]) + np.roll(mix[:8], 1, axis=1) * shifted[:, None]
        weight = np.round((100 * mix @ mix.T + 0.3) * rng.lognormal(0, 0.6, (size, size)))
        weight[np.eye(size, dtype=bool) | (rng.random((size, size)) < 0.2)] = 0
        rows += [(2000 + t, f"n{a:02}", f"n{b:02}", weight[a, b]) for a, b in np.argwhere(weight)]
    return pl.DataFrame(rows, ["period", "source", "target", "weight"], orient="row")


def _run(edges, last=None, work=None, **options):
    settings = Settings(**options)
    history = _history(edges, settings.horizon, not settings.undirected, last, settings.memory or 0.0)
    work = work or Work()
    sums, associations = _equations(history, settings.window)
    plan = plan_forecasts(history, sums, settings, work)
    found = SimpleNamespace(history=history, plan=plan, associations=associations, settings=settings, work=work)
    found.notes, found.node_count, tables = plan.notes, 0, plan.tables
    if plan.origin is not None:
        futures = draws.start_futures(history, plan, settings, work)
        result = forecast(history, plan, associations, futures, settings, work)
        found.notes, found.node_count, tables = plan.notes + result.notes, result.node_count, tables | result.tables
    as_text = pl.col(pl.Enum, pl.Categorical).cast(pl.String)
    found.tables = {name: table.with_columns(as_text) for name, table in tables.items()}
    return found


@pytest.fixture(scope="session")
def cutoff_of():
    return _cutoff


@pytest.fixture(scope="session")
def dense():
    return _dense


@pytest.fixture(scope="session")
def drifting():
    return _drifting


@pytest.fixture(scope="session")
def run():
    return _run


@pytest.fixture(scope="module", autouse=True)
def few_draws():
    """Simulation is most of these tests' cost."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(draws, "MOST_DRAWS", 12)
        yield


@pytest.fixture(scope="module")
def default_run(few_draws):
    return _run(_drifting(), model="ensemble,var,arma11", window=3)


@pytest.fixture(scope="session")
def refugee_edges(real_data):
    not_places = ["UNK", "UKN", "STA", "XXA"]
    return (
        pl.read_parquet(real_data / "unhcr" / "population_2025.parquet")
        .select(period=pl.col("year").cast(int), source="coo_iso", target="coa_iso", weight="refugees")
        .filter(pl.col("period").is_between(2000, 2018), pl.col("source") != pl.col("target"))
        .filter(~pl.col("source").is_in(not_places), ~pl.col("target").is_in(not_places), pl.col("weight") > 0)
        .group_by("period", "source", "target")
        .sum()
    )


@pytest.fixture(scope="session")
def refugees(refugee_edges):
    """UNHCR's refugee stocks of 2000-2018."""
    return _history(refugee_edges)
