"""`coassoc dbt`: dbt itself on the warehouse, under the lock, and through a draft like any other write."""

from collections.abc import Callable, Sequence

import duckdb

from coassoc.errors import BuildError
from coassoc.flows.upgrade import upgraded_draft
from coassoc.warehouse import layout
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.project import dbt_for
from coassoc.warehouse.schema import public_tables

WRITING_COMMANDS = {"build", "run", "seed", "snapshot", "run-operation", "retry", "clone"}


class _DiscardDraft(Exception):
    """Leaves a draft without swapping it in."""


def run_dbt(
    warehouse: Warehouse, arguments: Sequence[str], user_models: str | None, say: Callable[[str], None]
) -> None:
    """The warehouse changes only if the command is one that writes, and all of it succeeds."""
    warehouse.require()
    output, words = warehouse.dbt_folder, set(arguments)
    if {"docs", "serve"} <= words:  # It runs until it is stopped, and reads only what `docs generate` wrote.
        outcome = dbt_for(warehouse).command(arguments, output)
    else:
        try:
            with warehouse.locked(say), upgraded_draft(warehouse):
                if writes := words & WRITING_COMMANDS:
                    _refuse_users_changes(warehouse)
                outcome = dbt_for(warehouse, user_models).command(arguments, output)
                if not (writes and outcome.success):
                    raise _DiscardDraft
        except _DiscardDraft:
            pass
    if not outcome.success:
        cause = f" {outcome.exception}" if outcome.exception else ""
        raise BuildError(f"dbt failed, so {warehouse.name} is unchanged.{cause}")


def _refuse_users_changes(warehouse: Warehouse) -> None:
    """dbt rebuilds a mart whole, and would drop a column that a user added to it."""
    with duckdb.connect() as connection, warehouse.writing(connection) as cursor:
        existing = layout.relations(cursor)
        layout.refuse_users_tables(existing)
        for table in public_tables():
            if table.columns and not table.is_source and table.path in existing:
                extra = [column for column in existing[table.path].columns if not table.has(column)]
                layout.refuse_users_columns(cursor, table.path, extra)
