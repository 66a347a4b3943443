"""Single algorithms against the library that a notebook would call, on UNHCR data, in one process."""

import contextlib
import io
import warnings
from functools import cache

import networkx as nx
import numpy as np
import polars as pl
from harness import POPULATION, Cost, call, medians, show
from statsmodels.tsa.api import ARIMA, VAR
from threadpoolctl import threadpool_limits

import coassoc
from coassoc.detection import quality
from coassoc.detection.algorithms import detect
from coassoc.detection.detector import Detector
from coassoc.forecast.arma_fit import fit_arma
from coassoc.forecast.var import var_forecast
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.networks import AnalysisReader

ARMA_SAMPLE = 300


@cache
def _analysis() -> coassoc.Result:
    options = {"measure": "refugees", "algorithm": "infomap", "horizon": 0}
    return coassoc.run(POPULATION, from_=2000, warehouse="kernels.duckdb", **options)


def _varying_series() -> np.ndarray:
    """(periods, pairs) PCAM of the pairs whose PCAM ever changes."""
    pairs = _analysis().co_associations.drop_nulls("pcam")
    wide = pairs.pivot("period", index=["node_a", "node_b"], values="pcam", sort_columns=True)
    series = wide.select(pl.exclude("node_a", "node_b")).fill_null(0).to_numpy().T
    return series[:, np.ptp(series, axis=0) > 0]


def var() -> None:
    series = np.unique(_varying_series(), axis=1)
    # statsmodels refuses a series whose lagged values are constant.
    series = series[:, np.ptp(series[:-1], axis=0) > 0]

    def theirs() -> np.ndarray:
        return VAR(series).fit(1).forecast(series[-1:], 3)

    assert np.allclose(var_forecast(series, 1, 3), theirs(), rtol=0, atol=1e-6)

    def one_thread() -> Cost:
        with threadpool_limits(1):  # as in the pipeline
            return call(lambda: var_forecast(series, 1, 3))

    ours, rival = medians(one_thread, lambda: call(theirs), repeats=5)
    show(f"VAR(1) on {series.shape[1]:,} distinct series", ours, "statsmodels", rival)


def arma() -> None:
    """Both sides fit the same distinct series, on one core."""
    series = np.unique(_varying_series(), axis=1)
    sample = np.random.default_rng(0).choice(series.shape[1], ARMA_SAMPLE, replace=False)
    likelihoods = {}

    def ours() -> None:
        likelihoods["ours"] = fit_arma(series, 1, 1, 3)["log_likelihood"]

    def theirs() -> None:
        with warnings.catch_warnings(action="ignore"):
            fits = (ARIMA(values, order=(1, 0, 1)).fit(cov_type="none") for values in series.T[sample])
            likelihoods["theirs"] = np.array([(fit.forecast(3), fit.llf)[1] for fit in fits])

    with threadpool_limits(1):
        own, rival = medians(lambda: call(ours), lambda: call(theirs))
    as_good = np.mean(likelihoods["ours"][sample] >= likelihoods["theirs"] - 0.01)
    assert as_good > 0.95
    title = f"ARMA(1,1) on {series.shape[1]:,} distinct series ({as_good:.1%} fit at least as well)"
    scaled = Cost(rival.seconds * series.shape[1] / ARMA_SAMPLE)
    show(title, own, f"statsmodels, scaled from {ARMA_SAMPLE} of them", scaled)


def slpa() -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        from cdlib import algorithms

    with Warehouse(_analysis().warehouse).connect() as connection:
        network = AnalysisReader(connection, _analysis().analysis).network(by_attribute=False)
    snapshots = [period.snapshot(True)[1] for period in network.periods]
    # Ours listens along both directions, so cdlib's gets the undirected graph and the same 20 rounds.
    graphs = [nx.Graph(zip(s.source.tolist(), s.target.tolist(), strict=True)) for s in snapshots]
    ours, theirs = medians(
        lambda: call(lambda: [detect(Detector("slpa"), snapshot, 1) for snapshot in snapshots]),
        lambda: call(lambda: [algorithms.slpa(graph, t=21) for graph in graphs]),
    )
    modularity = np.mean([quality.measure(s, detect(Detector("slpa"), s, 1))["modularity"] for s in snapshots])
    show(f"SLPA on {len(snapshots)} years (modularity {modularity:.2f})", ours, "cdlib", theirs)
