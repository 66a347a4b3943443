"""Questions to the published warehouse."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

import duckdb

from coassoc.errors import InputError
from coassoc.paths import path_exists
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.schema import STATE
from coassoc.warehouse.sql import Connection, literal, record, records


@contextmanager
def asking(warehouse: Warehouse, sql: str) -> Iterator[duckdb.DuckDBPyRelation]:
    """The answer to a user's SQL. Its faults, also those met while fetching, are the user's to mend."""
    with warehouse.connect() as connection:
        try:
            answer = connection.sql(sql)
            yield connection.sql("select 'done' as status") if answer is None else answer
        except duckdb.Error as error:
            raise InputError(str(error)) from None


def analyses(connection: Connection) -> dict[str, dict[str, Any]]:
    """Each row of `analyses`, joined to its last run, by name. Empty in a file that coassoc never wrote to."""
    if not records(connection, f"from duckdb_schemas() where schema_name = '{STATE}'"):
        return {}
    rows = records(connection, "from analyses join runs using (analysis) order by analysis, run_id")
    return {row["analysis"]: row for row in rows}


def choose_analysis(connection: Connection, name: str | None) -> dict[str, Any]:
    """The analysis with this name; with no name, the only one."""
    known = analyses(connection)
    if name is None and len(known) == 1:
        return next(iter(known.values()))
    require_known(name, known)
    return known[str(name)]


def require_known(name: str | None, known: Collection[str]) -> None:
    if not known:
        raise InputError("The warehouse holds no analysis. Make one with `coassoc run demo`.")
    if name not in known:
        problem = "Choose an analysis with --name" if name is None else f"There is no analysis {name!r}"
        raise InputError(f"{problem}. The warehouse holds: {', '.join(known)}.")


def periods_with_edges(connection: Connection, analysis: str) -> list[str]:
    """Their labels, in calendar order."""
    query = f"from periods semi join edges using (analysis, period) where analysis = {literal(analysis)}"
    return [row["period"] for row in records(connection, f"{query} order by period_index")]


def status(warehouse: Warehouse) -> list[dict[str, Any]]:
    """A row for each analysis that was published or tried. Times are in UTC."""
    outcomes = warehouse.outcomes.read()
    published = {}
    if path_exists(warehouse.path) or not outcomes:
        with warehouse.connect() as connection:
            for name, row in analyses(connection).items():
                mine = f"analysis = {literal(name)}"
                published[name] = row | record(
                    connection,
                    f"""
                    select
                        min_by(period, period_index) as first_period,
                        max_by(period, period_index) as last_period,
                        (select string_agg(source, ', ' order by load_id) from loads where {mine}) as sources
                    from periods where {mine} and not is_forecast
                    """,
                )
    shown = (
        "sources",
        "measure",
        "quantity",
        "first_period",
        "last_period",
        "node_count",
        "algorithm",
        "model",
    )
    rows = []
    for name in sorted(published.keys() | outcomes.keys()):
        facts, outcome = published.get(name, {}), outcomes.get(name, {})
        rows.append(
            {
                "analysis": name,
                "updated_at": f"{facts['started_at']:%Y-%m-%d %H:%M:%S}" if facts else None,
                "checked_at": outcome.get("at"),
                "last_error": outcome.get("error"),
                **{key: facts.get(key) for key in shown},
                "parameters": json.loads(facts.get("parameters", "{}")),
            }
        )
    return rows


def last_success(row: dict[str, Any]) -> datetime | None:
    """When a row of `status` was last found or made up to date, as far as is known."""
    text = row["updated_at"] if row["last_error"] else row["checked_at"] or row["updated_at"]
    return datetime.fromisoformat(text).replace(tzinfo=UTC) if text else None


def problems(rows: list[dict[str, Any]], max_age: timedelta | None) -> list[str]:
    """A sentence for each row of `status` whose last attempt failed, or whose last success is too old."""
    found = [] if rows else ["The warehouse holds no analysis."]
    for row in rows:
        success = last_success(row)
        if row["last_error"]:
            found.append(f"{row['analysis']}: its last attempt failed, at {row['checked_at']} UTC.")
        elif max_age and success and datetime.now(UTC) - success > max_age:
            found.append(f"{row['analysis']}: it is stale, last checked at {success:%Y-%m-%d %H:%M:%S} UTC.")
    return found
