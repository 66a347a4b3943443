"""Forecast accuracy on real networks: python benchmarks/accuracy.py [NAME...]

Prints the table of docs/forecasting.md. The data folder is COASSOC_TEST_DATA, by default ../shared/data.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import polars as pl
from harness import DATA

import coassoc

NETWORKS: dict[str, tuple[str, dict[str, Any]]] = {
    "refugees": ("unhcr/population_2025.parquet", {"from_": 2000, "measure": "refugees"}),
    "default": ("unhcr/population_2025.parquet", {"from_": 2000}),
    "arrivals": ("unhcr/flows_2025.parquet", {"from_": 2000}),
    "enron": ("networks/enron_monthly_edges.parquet", {}),
    "states": ("networks/us_state_mobility_weekly_edges.parquet", {}),
    "trade": ("networks/trade_yearly_edges.parquet", {}),
    "counties": ("networks/irs_county_yearly_edges.parquet", {}),
}

ACCURACY = """
    with gains as (
        select
            horizon,
            max(brier) filter (scope = 'all') as brier,
            max(best_baseline) filter (scope = 'all') as best_baseline,
            format('{:.1f}%', 100 * max(gain) filter (scope = 'all')) as gain,
            format('{:.1f}%', 100 * max(gain) filter (scope = 'weighted')) as weighted_gain
        from forecast_skill where model = 'ensemble' group by horizon
    ),
    calibration as (
        select horizon, sum(pair_count * abs(mean_probability - observed_share)) / sum(pair_count) as calibration_error
        from forecast_calibration where model = 'ensemble' group by horizon
    ),
    sizes as (
        select horizon, format('{:.0f}%', 100 * avg((actual_size between size_low and size_high)::int)) as sizes
        from backtest_node_forecasts group by horizon
    ),
    weights as (
        select
            horizon,
            format('{:.0f}%', 100 * max(coverage) filter (kind = 'edge')) as edges,
            format('{:.0f}%', 100 * weighted_avg(coverage, if(kind = 'edge', 0, forecast_count))) as totals
        from weight_skill where scope = 'all' group by horizon
    )
    from gains join calibration using (horizon) join sizes using (horizon) join weights using (horizon)
    order by horizon
"""


def accuracy(name: str) -> pl.DataFrame:
    file, options = NETWORKS[name]
    with tempfile.TemporaryDirectory() as folder:
        warehouse = Path(folder) / "accuracy.duckdb"
        result = coassoc.run(DATA / file, warehouse=warehouse, backtests=10, **options)
        return result.query(ACCURACY).select(pl.lit(name).alias("network"), pl.all())


if __name__ == "__main__":
    with pl.Config(
        tbl_formatting="MARKDOWN",
        tbl_hide_column_data_types=True,
        tbl_hide_dataframe_shape=True,
        tbl_rows=-1,
        tbl_cols=-1,
        tbl_width_chars=200,
        float_precision=5,
    ):
        print(pl.concat([accuracy(name) for name in sys.argv[1:] or NETWORKS]))
