"""Forecasts in people beside the usual rivals: python benchmarks/weights.py

Prints the table of docs/forecasting.md. statsforecast is no dependency of the project, so run it as
./dev uv run --with statsforecast python benchmarks/weights.py
"""

import json
import tempfile
import time
from pathlib import Path

import polars as pl
from harness import POPULATION

import coassoc

LEVELS = {"low": 0.1, "median": 0.5, "high": 0.9}
Z = 1.2816  # the 90th percentile of the normal distribution
KEY = ["cutoff", "horizon", "source", "target"]
PAST, HORIZON, LEAST = 12, 3, 1_000
# The stages during which the workers forecast. dbt builds other tables meanwhile, so their time is an upper bound.
SIMULATING = ("simulate", "associate", "tabulate", "forecast")


def corridors(result: coassoc.Result) -> pl.DataFrame:
    """Each corridor of 1,000 or more at a cutoff, with ln(1 + weight) in the last 12 years, and the outcome."""
    return result.query(f"""
        with targets as (select distinct cutoff, horizon, period from backtest_edge_forecasts),
        large as (from edges where weight >= {LEAST} and period in (select cutoff from targets)),
        pasts as (
            select
                large.period as cutoff, large.source, large.target,
                list(ln(1 + coalesce(past.weight, 0)) order by age desc) as past
            from large cross join range({PAST}) as ages (age)
            left join edges as past
                on (past.source, past.target, past.period::int) = (large.source, large.target, large.period::int - age)
            group by all
        )
        select cutoff, horizon, source, target, past, coalesce(weight, 0) as actual
        from targets join pasts using (cutoff) left join edges using (period, source, target)
        order by all
    """)


def random_walk(rows: pl.DataFrame) -> pl.DataFrame:
    """No change, with a normal interval from the corridor's own last 11 changes."""
    last = pl.col("past").list.last()
    spread = Z * pl.col("past").list.diff().list.std() * pl.col("horizon").sqrt()
    return rows.select(*KEY, low=last - spread, median=last, high=last + spread).with_columns(pl.col(*LEVELS).exp() - 1)


def by_statsforecast(rows: pl.DataFrame, model: str) -> pl.DataFrame:
    from statsforecast import StatsForecast, models

    series = rows.filter(horizon=1).with_row_index("unique_id")
    long = series.select("unique_id", ds=pl.int_ranges(PAST), y="past").explode("ds", "y")
    found = StatsForecast([getattr(models, model)()], freq=1, n_jobs=2).forecast(
        df=long.to_pandas(), h=HORIZON, level=[80]
    )
    columns = {f"{model}-lo-80": "low", model: "median", f"{model}-hi-80": "high", "unique_id": "unique_id", "ds": "ds"}
    named = pl.from_pandas(found[list(columns)]).rename(columns).with_columns(horizon=pl.col("ds") - PAST + 1)
    return named.join(series.drop("horizon"), "unique_id").select(*KEY, pl.col(*LEVELS).exp() - 1)


def scores(rows: pl.DataFrame, forecasts: pl.DataFrame) -> pl.DataFrame:
    """By horizon: pinball loss on ln(1 + weight), coverage, and absolute error in people over that of no change."""
    both = rows.join(forecasts.cast({"horizon": pl.Int32}), KEY, "left").with_columns(
        pl.col(*LEVELS).fill_null(0).clip(0)
    )
    actual = pl.col("actual")
    misses = {level: actual.log1p() - pl.col(name).log1p() for name, level in LEVELS.items()}
    no_change = pl.col("past").list.last().exp() - 1
    return (
        both.group_by("horizon")
        .agg(
            pinball=pl.mean_horizontal(
                pl.max_horizontal(q * miss, (q - 1) * miss) for q, miss in misses.items()
            ).mean(),
            coverage=actual.is_between(pl.col("low") * (1 - 1e-6), pl.col("high") * (1 + 1e-6)).mean(),
            error=(pl.col("median") - actual).abs().sum() / (no_change - actual).abs().sum(),
        )
        .sort("horizon")
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        options = {"algorithm": "infomap_summed", "model": "persistence", "warehouse": Path(folder, "w.duckdb")}
        result = coassoc.run(POPULATION, from_=2000, **options)
        rows = corridors(result)
        stage_seconds = json.loads(result.runs["stage_seconds"].item())
        found = {"coassoc": (result.backtest_edge_forecasts, sum(stage_seconds[stage] for stage in SIMULATING))}
    rivals = {"Random walk": random_walk} | {
        m: lambda rows, m=m: by_statsforecast(rows, m) for m in ("Naive", "AutoETS")
    }
    for name, forecast in rivals.items():
        start = time.perf_counter()
        found[name] = forecast(rows), time.perf_counter() - start
    print(f"{len(rows.filter(horizon=1)):,} series\n| Model | Pinball loss | Coverage | Error in people | Time |")
    for name, (forecasts, seconds) in found.items():
        near, far = scores(rows, forecasts).filter(pl.col("horizon").is_in([1, HORIZON])).to_dicts()
        formats = {"pinball": ".4f", "coverage": ".0%", "error": ".3f"}
        cells = " | ".join(f"{near[key]:{shape}}, {far[key]:{shape}}" for key, shape in formats.items())
        print(f"| {name} | {cells} | {seconds:.1f} s |")


if __name__ == "__main__":
    main()
