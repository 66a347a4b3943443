"""Bring a warehouse of an earlier format up to date. Released rows stay as they are; what is new is added."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from coassoc.warehouse import layout
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.project import dbt_for
from coassoc.warehouse.schema import FORMAT_VERSION, STATE, public_tables, sources
from coassoc.warehouse.sql import Connection

NEW_IN_FORMAT_2 = (
    *("candidate_scores", "community_attributes", "community_shares", "event_edges", "node_attributes"),
    *("edge_forecasts", "total_forecasts", "backtest_edge_forecasts", "backtest_total_forecasts", "weight_skill"),
    *("scenario_edge_forecasts", "scenario_total_forecasts", "issued_forecasts", "issued_outcomes", "issued_skill"),
)


@contextmanager
def upgraded_draft(warehouse: Warehouse) -> Iterator[None]:
    """As `Warehouse.draft`, with the draft in the present format."""
    version = warehouse.format_version()
    with warehouse.draft():
        if version == 1:
            _from_format_1(warehouse)
        yield


@contextmanager
def readable(warehouse: Warehouse) -> Iterator[Warehouse]:
    """The warehouse, or if its format is an earlier one, an upgraded copy that is thrown away."""
    if warehouse.format_version() in (None, FORMAT_VERSION):
        yield warehouse
        return
    with TemporaryDirectory() as folder:
        copy = Warehouse(shutil.copyfile(warehouse.path, Path(folder, warehouse.path.name)))
        with copy.locked(), upgraded_draft(copy):
            pass
        yield copy


def _from_format_1(warehouse: Warehouse) -> None:
    with duckdb.connect() as connection, warehouse.writing(connection) as cursor:
        existing = layout.relations(cursor)
        released = [table for table in public_tables() if table.name not in NEW_IN_FORMAT_2]
        layout.refuse_users_tables(existing, [table.name for table in released])
        kept = [table for table in released if not table.is_view and not table.is_source]
        for table in [*sources(), *kept]:
            columns = {column.name: column.type for column in table.columns}
            layout.fit_table(cursor, table.path, columns, existing.get(table.path))
        _fill_sources(cursor)
        layout.stamp(cursor)
    dbt_for(warehouse).invoke("run", "--exclude", *(table.name for table in kept))
    with duckdb.connect() as connection, warehouse.writing(connection) as cursor:
        cursor.execute(f"""
            update communities set inner_weight = weights.inner_weight, weight_rank = weights.weight_rank
            from {STATE}.int_community_weights as weights
            where (communities.analysis, communities.period, communities.community)
                = (weights.analysis, weights.period, weights.community)
        """)
        layout.write_comments(cursor)
        layout.create_macros(cursor)


def _fill_sources(cursor: Connection) -> None:
    from coassoc.overlay.significance import poisson_tail

    for table in public_tables():
        for label in ("period", "cutoff"):
            if not table.is_view and table.name not in NEW_IN_FORMAT_2 and table.has(f"{label}_date"):
                cursor.execute(f"""
                    update {table.name} as dated set {label}_date = periods.period_start from periods
                    where dated.analysis = periods.analysis and dated.{label} = periods.period
                """)
    links = cursor.sql("from community_links where excess > 0").pl()
    p_value = poisson_tail(links["effective_edge_count"].to_numpy(), 1 / links["excess"].to_numpy())
    keys = links.select("analysis", "period", "community_a", "community_b")
    cursor.register("link_p_values", keys.with_columns(p_value=p_value))
    cursor.execute(files("coassoc.warehouse").joinpath("from_format_1.sql").read_text("utf-8"))
