from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from coassoc.work import Work

WEIGHTS = ("backtest_edge_forecasts", "backtest_total_forecasts")


@pytest.mark.parametrize("budget", [1_000_000, 200])
def test_changing_all_data_after_a_cutoff_leaves_its_forecasts_identical(drifting, run, budget):
    """The other future is also shorter, and brings nodes whose ids sort before and between the known ones."""
    options = {"model": "ensemble,var,arma11", "window": 2, "pair_budget": budget, "horizon": 2, "memory": 0.5}
    other = drifting(periods=9, size=55, seed=5).filter(pl.col("period") > 2006)
    other = other.with_columns(pl.col("source", "target").str.replace("n4", "a").str.replace("n5", "n10-"))
    changed = pl.concat([drifting().filter(pl.col("period") <= 2006), other])
    first, second = run(drifting(), **options).tables, run(changed, **options).tables
    for table in ("backtest_forecasts", "backtest_nodes", "backtest_node_forecasts", "model_fits", *WEIGHTS):
        one, two = (
            t[table].filter(cutoff="2006").drop("actual_size", "has_changed", "actual_weight", strict=False)
            for t in (first, second)
        )
        assert len(one) > 0
        assert_frame_equal(one, two, check_exact=True)
    assert not first["forecasts"].equals(second["forecasts"])


def test_a_new_period_reuses_earlier_work_and_gives_the_same_tables(default_run, drifting, run):
    options = {"model": default_run.settings.model, "window": 3}
    earlier = run(drifting(periods=10), **options)
    titles = []
    with ThreadPoolExecutor(2) as pool:
        work = Work(pool, earlier.work.used, lambda title, done, total: titles.append(title))
        later = run(drifting(), work=work, **options)
    assert titles.count("Simulated networks") == 2, "the new origin, and the former one as a backtest"
    for name, table in default_run.tables.items():
        assert_frame_equal(later.tables[name], table, check_exact=True)
    published = earlier.tables["forecasts"].filter(horizon=1)["node_a", "node_b", "probability", "pcam"]
    assert published.equals(
        later.tables["backtest_forecasts"].filter(model="ensemble", cutoff="2009")[published.columns]
    )
