"""The tables, views, macros and comments that a warehouse holds. What users made in it is never overwritten."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from coassoc.errors import WarehouseError
from coassoc.warehouse.dbt import Model
from coassoc.warehouse.schema import FORMAT_VERSION, PROJECT, PUBLIC, STATE, public_tables, tables
from coassoc.warehouse.sql import Connection, literal, name, records


@dataclass(frozen=True)
class Relation:
    """A table or view as a database holds it. `columns` gives each one's type."""

    is_view: bool
    comment: str | None
    columns: dict[str, str]


def relations(connection: Connection, database: str = "current_database()") -> dict[str, Relation]:
    """By lower-case schema.name. `database` is a SQL expression."""
    rows = records(
        connection,
        f"""
        with objects as (
            select database_name, schema_name, table_name, comment, false as is_view from duckdb_tables()
            union all
            select database_name, schema_name, view_name, comment, true from duckdb_views() where not internal
        )
        select
            lower(schema_name || '.' || table_name) as path, is_view, objects.comment,
            list([column_name, data_type] order by column_index) as columns
        from objects left join duckdb_columns() using (database_name, schema_name, table_name)
        where database_name = {database}
        group by all
        """,
    )
    return {row["path"]: Relation(row["is_view"], row["comment"], dict(row["columns"])) for row in rows}


def missing_tables(connection: Connection) -> list[str]:
    """The names of coassoc's that the warehouse lacks."""
    existing = relations(connection)
    return [table.name for table in tables().values() if table.path not in existing]


def refuse_users_tables(existing: dict[str, Relation], released: Collection[str] | None = None) -> None:
    """Stop if a name of coassoc's is taken by another table or view.

    coassoc's own have a comment, and replacing one drops it. `released` names all that an older format had.
    """
    if f"{STATE}.format" not in existing:
        released = ()
    taken = [
        table.name
        for table in public_tables()
        if table.path in existing
        and (
            (released is not None and table.name not in released)
            or (table.description and not existing[table.path].comment)
        )
    ]
    if taken:
        raise WarehouseError(
            f"The file has tables or views that coassoc did not make, named {', '.join(taken)}, and coassoc needs "
            "those names. Rename or drop them, or choose another --warehouse."
        )


def refuse_users_columns(connection: Connection, path: str, columns: Collection[str], rows: str = "true") -> None:
    """Stop if these columns, which coassoc does not fill, hold something in rows that are about to be replaced."""
    for column in columns:
        if records(connection, f"select 1 from {path} where {rows} and {name(column)} is not null limit 1"):
            table = path.removeprefix(f"{PUBLIC}.")
            raise WarehouseError(
                f"{table} has a column {column} that coassoc did not make, and replacing its rows would empty it. "
                f"Copy it to a table of your own, then: alter table {table} drop column {name(column)}"
            )


def stamp(cursor: Connection) -> None:
    cursor.execute(f"create schema if not exists {STATE}")
    cursor.execute(f"create or replace table {STATE}.format as select {FORMAT_VERSION} as version")


def fit_table(cursor: Connection, path: str, columns: dict[str, str], existing: Relation | None) -> None:
    """Create the table, or add the columns that it lacks."""
    if existing is None:
        cursor.execute(f"create table {path} ({', '.join(f'{name(c)} {kind}' for c, kind in columns.items())})")
        return
    for column, kind in columns.items():
        if column not in existing.columns:
            cursor.execute(f"alter table {path} add column {name(column)} {kind}")


def create_views(cursor: Connection, models: Sequence[Model]) -> None:
    cursor.execute(";\n".join(f"create or replace view {m.schema}.{m.name} as {m.sql}\n" for m in models))


def write_comments(cursor: Connection) -> None:
    existing, statements = relations(cursor), []
    for table in public_tables():
        if relation := existing.get(table.path):
            kind = "view" if relation.is_view else "table"
            statements.append(f"comment on {kind} {table.path} is {literal(table.description)}")
            statements += [
                f"comment on column {table.path}.{name(column.name)} is {literal(column.description)}"
                for column in table.columns
                if column.name in relation.columns
            ]
    cursor.execute(";\n".join(statements))


def create_macros(cursor: Connection) -> list[str]:
    """Bring coassoc's macros up to date, and return the names that a user's own macro has taken.

    As with tables, coassoc's own are known by having a comment.
    """
    rows = records(cursor, "from duckdb_functions() where database_name = current_database() and not internal")
    theirs = {row["function_name"].lower() for row in rows if row["schema_name"] == PUBLIC and not row["comment"]}
    paths = sorted(PROJECT.glob("warehouse_macros/*.sql"))
    for path in paths:
        if path.stem not in theirs:
            cursor.execute(path.read_text("utf-8"))
    return [path.stem for path in paths if path.stem in theirs]
