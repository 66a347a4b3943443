"""Move rows from the build database into a draft of the warehouse. Each change touches one analysis's rows."""

from collections.abc import Sequence

from coassoc.errors import BuildError
from coassoc.warehouse import layout
from coassoc.warehouse.dbt import Model
from coassoc.warehouse.layout import Relation
from coassoc.warehouse.schema import PUBLIC, STATE, Table, sources, tables
from coassoc.warehouse.sql import Connection, literal, name, record

BUILD = "memory"


def replace_analysis(cursor: Connection, analysis: str, models: Sequence[Model]) -> list[str]:
    """Swap the analysis's rows for those in the build, where dbt made these models. Returns notes for the user.

    Sources and marts are stored. Intermediate models become views, so that dbt's tests and users' models find them.
    """
    existing, built = layout.relations(cursor), layout.relations(cursor, literal(BUILD))
    layout.refuse_users_tables(existing)
    layout.stamp(cursor)
    views = [model for model in models if model.is_view or model.schema != PUBLIC]
    stored = [*sources(), *(tables()[model.name] for model in models if model not in views)]
    mine = f"analysis = {literal(analysis)}"
    is_taken_over = bool(record(cursor, f"from {BUILD}.{STATE}.reloads where is_taken_over"))
    for table in stored:
        if "analysis" not in built[table.path].columns:
            raise BuildError(f"Nothing was published. {table.name} needs a column `analysis`, as every mart does.")
        layout.fit_table(cursor, table.path, built[table.path].columns, existing.get(table.path))
        if is_taken_over or not table.accumulates:
            _delete(cursor, table, mine, existing.get(table.path), built[table.path])
        if not table.is_transient:
            _insert(cursor, table, built[table.path])
    if any(table.path not in existing for table in stored):
        # The other analyses have no rows in a table that is new, so their next run must not be skipped.
        cursor.execute(f"update runs set fingerprint = null where not {mine}")
    layout.create_views(cursor, views)
    layout.write_comments(cursor)
    return [f"Your own macro {macro} stays, so coassoc's is left out." for macro in layout.create_macros(cursor)]


def replace_scenario(cursor: Connection, analysis: str, scenario: str, names: Sequence[str]) -> None:
    """Swap the scenario's rows in these tables for those in the build."""
    existing, built = layout.relations(cursor), layout.relations(cursor, literal(BUILD))
    rows = f"analysis = {literal(analysis)} and scenario = {literal(scenario)}"
    for table in (tables()[table_name] for table_name in names):
        _delete(cursor, table, rows, existing.get(table.path), built[table.path])
        _insert(cursor, table, built[table.path])


def delete_analysis(cursor: Connection, analysis: str) -> None:
    existing = layout.relations(cursor)
    layout.refuse_users_tables(existing)
    for table in tables().values():
        if table.path in existing and not existing[table.path].is_view:
            cursor.execute(f"delete from {table.path} where analysis = {literal(analysis)}")


def _delete(cursor: Connection, table: Table, rows: str, existing: Relation | None, built: Relation) -> None:
    if existing:
        layout.refuse_users_columns(cursor, table.path, existing.columns.keys() - built.columns.keys(), rows)
        cursor.execute(f"delete from {table.path} where {rows}")


def _insert(cursor: Connection, table: Table, built: Relation) -> None:
    # Rows in a stable order compress better and let filters skip blocks. Python writes its own in order.
    ordered = [name(column) for column in built.columns if column != "analysis"]
    order = "" if table.is_source or not ordered else f"order by {', '.join(ordered)}"
    cursor.execute(f"insert into {table.path} by name from {BUILD}.{table.path} {order}")
