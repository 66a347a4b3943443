"""Write format_2.duckdb.xz. Run it with the release that wrote format 2 (commit a0b5a11), not with this one."""

import lzma
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import polars as pl
from write_format_1 import SIZE, TOWNS, moves

import coassoc

OUTPUT_PATH = Path(__file__).resolve().with_name("format_2.duckdb.xz")
OPTIONS = {"name": "towns", "window": 2, "horizon": 1, "backtests": 2, "locations": "locations.csv"}


def write_locations() -> None:
    nodes = np.arange(TOWNS * SIZE)
    columns = {
        "node": [f"n{node:02}" for node in nodes],
        "latitude": 5.0,
        "longitude": 10.0 * (nodes // SIZE) + 0.1 * (nodes % SIZE),
        "sector": np.where(nodes % 2, "public", "private"),
    }
    pl.DataFrame(columns).write_csv("locations.csv")


def write_warehouse() -> None:
    """Write `towns` in two runs, so that an issued forecast is scored, and `yearly` with one revision."""
    write_locations()
    self_loop = pl.DataFrame({"period": [2001], "source": "n00", "target": "n00", "weight": [5]})
    # The first town's weights rise tenfold in the last period, which is a surge.
    is_surging = (pl.col("period") == 2006) & (pl.col("source") < "n04") & (pl.col("target") < "n04")
    edges = pl.concat([self_loop, moves()]).with_columns(pl.col("weight") * pl.when(is_surging).then(10).otherwise(1))
    for last_period in (2005, 2006):
        edges.filter(pl.col("period") <= last_period).write_csv("towns.csv")
        coassoc.run("towns.csv", **OPTIONS)
    coassoc.what_if(scenario="closed", close=["n00"])
    for year, weight in ((2001, 1), (2002, 2), (2002, 3), (2004, 4)):
        coassoc.load(pl.DataFrame({"period": [year], "source": "a", "target": "b", "weight": weight}), name="yearly")
    with duckdb.connect("coassoc.duckdb") as connection:
        connection.execute("""
            create table user_table as select 42 as x;
            create view user_view as select analysis, source, weight from edges;
            create macro twice(x) as 2 * x
        """)


if __name__ == "__main__":
    with TemporaryDirectory() as directory, chdir(directory):
        write_warehouse()
        OUTPUT_PATH.write_bytes(lzma.compress(Path("coassoc.duckdb").read_bytes()))
