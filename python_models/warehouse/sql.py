"""Small helpers for talking to DuckDB."""

from typing import Any

from duckdb import DuckDBPyConnection as Connection

__all__ = ["Connection", "literal", "name", "record", "records"]


def literal(text: object) -> str:
    """A SQL string literal.

    Used in place of bound parameters, which some statements do not take, and whose first use makes
    DuckDB import pandas, at a cost greater than most commands' whole work.
    """
    return "'" + str(text).replace("'", "''") + "'"


def name(text: str) -> str:
    """A quoted SQL identifier."""
    return '"' + text.replace('"', '""') + '"'


def records(connection: Connection, query: str) -> list[dict[str, Any]]:
    result = connection.execute(query)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def record(connection: Connection, query: str) -> dict[str, Any]:
    """The first row, or an empty dict."""
    return next(iter(records(connection, query)), {})
