"""The in-memory database in which one analysis is built, by Python and dbt in turn."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import duckdb
import polars as pl

from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.schema import STATE, sources, tables
from coassoc.warehouse.sql import Connection, literal, record, records

# As named in the dbt profile. It belongs to the process, so the process's threads take turns.
DATABASE = ":memory:coassoc"
_turn = threading.Lock()

# Past this, DuckDB spills to the warehouse's scratch folder. Left alone it would take most of the machine.
LEAST_BYTES, BYTES_PER_ROW = 2_400_000_000, 240
ROWS_AT_ONCE = 2_000_000  # Handing rows to DuckDB copies them.
DATE_COLUMNS = {"period_date": "period", "cutoff_date": "cutoff"}


@dataclass(frozen=True)
class Build:
    connection: Connection
    analysis: str

    def append(self, name: str, frame: pl.DataFrame) -> None:
        """Add rows to a dbt source, with the analysis's name and their period's first day.

        Columns that the source does not declare are ignored, and missing ones are null.
        """
        table = tables()[name]
        declared = [column.name for column in table.columns]
        rows = frame.select(column for column in frame.columns if column in declared and column != "analysis")
        for date, label in DATE_COLUMNS.items():
            if date in declared and label in rows.columns:
                starts = dict(self.connection.sql("select period, period_start from periods").fetchall())
                dates = pl.col(label).cast(pl.String).replace_strict(starts, default=None, return_dtype=pl.Date)
                rows = rows.with_columns(dates.alias(date))
        for part in rows.iter_slices(ROWS_AT_ONCE):
            self.connection.register("frame", part.to_arrow())
            self.connection.execute(
                f"insert into {table.path} by name select {literal(self.analysis)} as analysis, * from frame"
            )
            self.connection.unregister("frame")

    def write(self, frames: Mapping[str, pl.DataFrame]) -> None:
        """Replace the rows of these sources, in the order given."""
        for name, frame in frames.items():
            self.connection.execute(f"delete from {tables()[name].path}")
            self.append(name, frame)

    def empty_tables(self) -> set[str]:
        rows = records(self.connection, "from duckdb_tables() where database_name = 'memory' and estimated_size = 0")
        return {row["table_name"] for row in rows}

    def describe(self, facts: Mapping[str, Any], notes: Sequence[str] = ()) -> None:
        """Set columns of the analysis's row in `analyses`, and add to its notes."""
        row = record(self.connection, "from analyses") | dict(facts)
        row["notes"] = "\n".join([*(row.get("notes") or "").splitlines(), *notes]) or None
        self.write({"analyses": pl.DataFrame([row])})


@contextmanager
def open_build(analysis: str, warehouse: Warehouse, row_count: int = 0) -> Iterator[Build]:
    """An empty build database with every source table, and memory for an input of so many rows."""
    with _turn, duckdb.connect(DATABASE) as connection:
        _empty(connection)
        connection.execute(f"set temp_directory = {literal(warehouse.scratch)}")
        connection.execute(f"set memory_limit = '{max(LEAST_BYTES, BYTES_PER_ROW * row_count)} bytes'")
        connection.execute(f"set enable_progress_bar = false; create schema {STATE}")
        connection.execute(";".join(f"create table {table.path} ({table.definition})" for table in sources()))
        try:
            yield Build(connection, analysis)
        finally:
            _empty(connection)


def _empty(connection: Connection) -> None:
    """The database can outlive this connection, if an interrupted dbt left one of its own open."""
    with suppress(duckdb.Error):  # After a fatal error nothing can be done, and that error is the one to report.
        for row in records(connection, "from duckdb_databases() where path is not null"):
            connection.execute(f"detach {row['database_name']}")
        connection.execute(f"drop schema if exists {STATE} cascade")
        for row in records(connection, "from information_schema.tables where table_catalog = 'memory'"):
            connection.execute(f"drop {row['table_type'].split()[-1]} main.{row['table_name']}")
