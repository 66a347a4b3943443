import lzma
from pathlib import Path

import duckdb
import polars as pl
import pytest


@pytest.fixture(scope="session")
def unpack_released_warehouse():
    """Write the warehouse that a release wrote in `format_version` to `path`, and return `path`."""

    def unpack_warehouse(format_version, path):
        archive = Path(__file__).with_name(f"format_{format_version}.duckdb.xz")
        path.write_bytes(lzma.decompress(archive.read_bytes()))
        return path

    return unpack_warehouse


@pytest.fixture(scope="session")
def read_towns_tables():
    """Return the rows of the analysis `towns` and of the user's own tables, in `columns` by table or else in all."""

    def read_tables(warehouse, columns=None):
        with duckdb.connect(warehouse, read_only=True) as connection:
            names = columns or dict.fromkeys(name for (name,) in connection.execute("show tables").fetchall())
            frames = {name: connection.table(name).pl().select(names[name] or pl.all()) for name in names}
        return {
            name: (frame.filter(analysis="towns") if "analysis" in frame else frame).sort(pl.all())
            for name, frame in frames.items()
        }

    return read_tables
