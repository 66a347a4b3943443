"""The table that --sql returns."""

import re
from collections.abc import Sequence
from hashlib import sha256

import duckdb
import polars as pl

from coassoc.errors import InputError
from coassoc.sources.grid import starts_like_number
from coassoc.sources.objects import frame_table
from coassoc.sources.table import MAX_ROWS, Row, Table

# What a query calls the sources that are named beside it.
INPUT = "input"


def uses_input(sql: str) -> bool:
    return bool(re.search(rf"""(?i)(?<![\w'/.-]){INPUT}(?![\w'/-]|\.(csv|tsv|txt|parquet|json))""", sql))


def any_header(cells: Row, below: Sequence[Row]) -> int:
    """A query's input can have any words for headers. The row with the most is taken for the header."""
    words = [cell for cell in cells if cell and not starts_like_number(cell)]
    recur_below = any(word in row for row in below[:20] for word in words)
    return len(words) if len(words) > 1 and not recur_below else 0


def query_table(sql: str, inputs: Sequence[Table]) -> Table:
    """The query's rows. They are sorted, since SQL promises no order and the checksum must not change."""
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        try:
            kinds = [statement.type.name for statement in connection.extract_statements(sql)]
            # DuckDB counts a PIVOT as several statements in one.
            if kinds != ["SELECT"] and not (kinds == ["MULTI"] and "pivot" in sql.lower()):
                raise InputError("--sql takes one query that returns rows, such as SELECT.")
            connection.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
            if inputs:
                frames = [table.frame.select(table.headers) for table in inputs]
                connection.register(INPUT, pl.concat(frames, how="diagonal_relaxed"))
            frame = connection.sql(sql).limit(MAX_ROWS + 1).order("all").pl()
        except (duckdb.Error, pl.exceptions.PolarsError) as error:
            raise InputError(f"--sql failed. {error}") from None
    # The name tells one query from another without repeating it, since it may hold a password.
    return frame_table(f"query {sha256(sql.strip().encode()).hexdigest()[:8]}", frame)
