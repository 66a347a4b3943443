"""Join a load with what the warehouse holds of the same analysis. The dbt models tagged `reload` judge each row."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import polars as pl

from coassoc.errors import InputError
from coassoc.warehouse.build import Build
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.schema import STATE
from coassoc.warehouse.sql import Connection, literal, record, records

# Rows can share an analysis only if they agree on these columns of `analyses`.
KIND_OF_DATA = ("measure", "quantity", "grain", "is_countries", "is_synthetic")


@dataclass(frozen=True)
class Reload:
    """What a user asked of a load under a name that exists.

    before: the analysis's row in `analyses`, joined to its last run.
    days: the bounds of --from and --to.
    """

    before: dict[str, Any]
    is_named: bool
    may_replace: bool
    days: tuple[date | None, date | None]


def fetch_earlier(build: Build, warehouse: Warehouse, reload: Reload) -> list[str]:
    """Fill the sources that the reload models read, and return what to tell the user. The new rows must be in."""
    sql, mine = build.connection, f"analysis = {literal(build.analysis)}"
    warehouse.attach(sql, "earlier")
    for source, table in (("earlier_rows", f"{STATE}.input_rows"), ("earlier_loads", "main.loads")):
        wanted, held = sql.sql(f"from {STATE}.{source}").columns, sql.sql(f"from earlier.{table}").columns
        columns = ", ".join(column for column in wanted if column in held)
        sql.execute(f"insert into {STATE}.{source} by name select {columns} from earlier.{table} where {mine}")
    sql.execute("detach earlier")

    is_taken_over = not reload.is_named and not _shares_a_source(sql)
    if is_taken_over and not reload.may_replace:
        raise InputError(
            f"The name {build.analysis} belongs to other data, from {_sources(sql, f'{STATE}.earlier_loads')}. "
            f"Choose another --name, give --name {build.analysis} to add to it, or --replace to take it over."
        )
    now, before = record(sql, "from analyses"), reload.before
    replaces_all = is_taken_over or any(before[key] != now[key] for key in KIND_OF_DATA)
    first, last = reload.days
    row = {"run_id": before["run_id"] + 1, "first_day": first or date.min, "last_day": last or date.max}
    build.write({"reloads": pl.DataFrame([row | {"replaces_all": replaces_all, "is_taken_over": is_taken_over}])})
    was = f"{before['measure']} ({before['quantity']}) by {before['grain']}"
    return [f"This run replaces all earlier data of {build.analysis}, which was {was}."] if replaces_all else []


def keep_earlier(build: Build, reload: Reload) -> list[str]:
    """Add the earlier rows that stay to the input, unless too many go. The reload models must have run."""
    sql, notes = build.connection, []
    if lost := _periods(sql, f"{STATE}.int_period_losses"):
        if not reload.may_replace and not _has_the_same_content(sql):
            raise InputError(_refusal(sql, build.analysis, lost))
        notes.append(f"This load takes all or most of {lost} out of {build.analysis}.")
    if cut_off := _periods(sql, f"{STATE}.int_earlier_rows where fate = 'cut off'"):
        notes.append(f"--from and --to take {cut_off} out of {build.analysis}.")
    if kept := _periods(sql, f"{STATE}.int_kept_rows"):
        notes.append(
            f"What was loaded earlier from {_sources(sql, f'{STATE}.int_kept_loads')} stays in {kept}. "
            "To start afresh, drop the analysis or choose another --name."
        )
    sql.execute(f"""
        insert into {STATE}.input_rows by name from {STATE}.int_kept_rows;
        insert into loads by name select * exclude (earlier_id) from {STATE}.int_kept_loads order by load_id
    """)
    return notes


def _shares_a_source(sql: Connection) -> bool:
    same = "earlier.sources_key = loads.sources_key or earlier.checksum = loads.checksum"
    edges = "earlier.role = 'edges' and loads.role = 'edges'"
    return bool(record(sql, f"select 1 from {STATE}.earlier_loads as earlier join loads on ({same}) and {edges}"))


def _has_the_same_content(sql: Connection) -> bool:
    """Then it is the options alone that leave rows out, and the files still have them."""
    replaced = (
        f"{STATE}.earlier_loads semi join (from {STATE}.int_earlier_rows where fate = 'replaced') using (load_id)"
    )
    return not record(sql, f"select checksum from {replaced} except select checksum from loads")


def _refusal(sql: Connection, analysis: str, lost: str) -> str:
    cause = "Check that the input is complete."
    if record(sql, f"from {STATE}.reloads")["replaces_all"]:
        cause = "Its measure or length of period is another, so the two cannot be mixed: match --measure and --period."
    return (
        f"This load would lose all or most of {lost} in {analysis}, so nothing was changed. {cause} "
        "--replace accepts the loss, and another --name keeps both."
    )


def _sources(sql: Connection, loads: str) -> str:
    rows = records(sql, f"select distinct source from {loads} where role = 'edges' order by 1")
    return ", ".join(row["source"] for row in rows[:3]) + " and more" * (len(rows) > 3)


def _periods(sql: Connection, rows: str) -> str:
    """The periods of some rows in words; empty if there are none."""
    labels = [row["period"] for row in records(sql, f"select distinct period, period_start from {rows} order by 2, 1")]
    return " and ".join(labels) if len(labels) < 3 else f"{len(labels)} periods between {labels[0]} and {labels[-1]}"
