"""Write format_1.duckdb.xz. Run it with the release that wrote format 1 (commit 8e716a1), not with this one."""

import lzma
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import polars as pl

import coassoc

TOWNS, SIZE = 6, 4


def moves() -> pl.DataFrame:
    """Six towns of four in a row, with a tie between the first and the last. One node changes town."""
    random = np.random.default_rng(0)
    rows = []
    for year in range(2001, 2007):
        town = np.arange(TOWNS * SIZE) // SIZE
        town[5] = 1 if year < 2004 else 2
        for a, b in permutations(range(len(town)), 2):
            weight = {0: 100, 1: 2, TOWNS - 1: 6}.get(abs(town[a] - town[b]))
            if weight and random.random() < 0.7:
                rows.append((year, f"n{a:02}", f"n{b:02}", round(weight * random.lognormal(0, 0.3))))
    return pl.DataFrame(rows, ["period", "source", "target", "weight"], orient="row")


def main(folder: Path) -> None:
    warehouse, places = folder / "coassoc.duckdb", folder / "places.csv"
    nodes = np.arange(TOWNS * SIZE)
    longitude = 10.0 * (nodes // SIZE) + 0.1 * (nodes % SIZE)
    pl.DataFrame({"node": [f"n{n:02}" for n in nodes], "latitude": 5.0, "longitude": longitude}).write_csv(places)
    coassoc.run(moves(), name="towns", window=2, horizon=1, backtests=2, locations=places, warehouse=warehouse)
    coassoc.what_if(scenario="closed", close=["n00"], warehouse=warehouse)
    for year, weight in ((2001, 1), (2002, 2), (2002, 3)):
        rows = pl.DataFrame({"period": [year], "source": "a", "target": "b", "weight": weight})
        coassoc.load(rows, name="yearly", warehouse=warehouse)
    with duckdb.connect(warehouse) as connection:
        connection.execute("""
            create table mine as select 42 as x;
            create view my_edges as select analysis, source, weight from edges;
            create macro twice(x) as 2 * x;
            alter table communities add column nickname varchar;
            update communities set nickname = 'the first' where community = 1
        """)
    Path(__file__).with_name("format_1.duckdb.xz").write_bytes(lzma.compress(warehouse.read_bytes()))


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
