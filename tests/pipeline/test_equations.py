import numpy as np
import polars as pl
import pytest
from scipy.special import entr

from coassoc.warehouse.schema import tables


@pytest.mark.parametrize("name", ["small", "unhcr"])
def test_equations_1_to_4_equal_a_dense_calculation(name, request):
    result = request.getfixturevalue(name)
    periods = result.periods.filter(~pl.col("is_forecast")).sort("period_index")["period"].to_numpy()
    nodes = np.sort(result.nodes["node"].to_numpy())

    def dense(frame, value, *node_columns, fill=0.0):
        grid = np.full((len(periods), *[len(nodes)] * len(node_columns)), fill)
        cells = [np.searchsorted(nodes, frame[column].to_numpy()) for column in node_columns]
        grid[np.searchsorted(periods, frame["period"].to_numpy()), *cells] = frame[value].to_numpy()
        return grid

    labels = dense(result.memberships, "community", "node", fill=np.nan)
    cam = (labels[:, :, None] == labels[:, None, :]) & ~np.eye(len(nodes), dtype=bool)
    pcam = np.array([cam[end - 5 : end].mean(axis=0) for end in range(5, len(periods) + 1)])
    probability = pcam.sum(axis=2) / (len(nodes) - 1)

    pairs = result.co_associations
    assert (dense(pairs, "is_together", "node_a", "node_b") == np.triu(cam)).all()
    assert pairs.filter(pl.col("period") < periods[4])["pcam"].is_null().all()
    assert dense(pairs, "pcam", "node_a", "node_b")[4:] == pytest.approx(np.triu(pcam), abs=1e-9)
    assert dense(result.node_partners, "pcam", "node", "partner")[4:] == pytest.approx(pcam, abs=1e-9)
    stored = dense(result.node_probabilities, "probability", "node", fill=np.nan)
    assert np.isnan(stored[:4]).all()
    assert stored[4:] == pytest.approx(probability, abs=1e-9)
    rates = result.node_entropies.sort("node")["entropy_rate"].to_numpy()
    assert rates == pytest.approx(entr(probability).sum(axis=0), abs=1e-9)


def test_every_column_is_described_and_analysis_comes_first():
    for table in tables().values():
        assert table.columns[0].name == "analysis"
        assert table.description and all(column.description for column in table.columns)


def test_the_series_that_forecasters_see_are_the_published_pcam(small):
    baseline = small.backtest_forecasts.filter(pl.col("probability") > 0, model="window_mean", horizon=1)
    published = small.co_associations.filter(pl.col("period").is_in(baseline["cutoff"].implode()))
    assert baseline.select("cutoff", "node_a", "node_b").rows() == published.select("period", "node_a", "node_b").rows()
    assert baseline["probability"].to_list() == pytest.approx(published["pcam"].to_list(), abs=1e-12)
