"""An analysis as files: tables for spreadsheets and data lakes, graphs for Gephi and the like."""

from collections.abc import Sequence
from pathlib import Path

from coassoc.errors import InputError
from coassoc.warehouse import layout
from coassoc.warehouse.export_folder import staging
from coassoc.warehouse.export_graph import choose_period, credit_of, read_graph
from coassoc.warehouse.formats import spreadsheet_safe
from coassoc.warehouse.schema import public_tables
from coassoc.warehouse.sql import Connection, literal, record

FORMATS = ("parquet", "csv", "graphml", "gexf")
CREDIT_FILE = "CREDIT.txt"
PAIR_VIEWS = ("co_associations", "node_partners")
MAX_PAIR_ROWS = 50_000_000


def export(
    connection: Connection,
    analysis: str,
    format_: str,
    folder: Path,
    tables: Sequence[str],
    period: str | None,
) -> list[str]:
    """Write the files and the data's credit into `folder`, and return what to tell the user."""
    mine = f"analysis = {literal(analysis)}"
    credit = credit_of(connection, analysis)
    notes: list[str] = []
    if format_ not in FORMATS:
        raise InputError(f"There is no format {format_!r}. Choose from {', '.join(FORMATS)}.")
    if format_ in ("graphml", "gexf"):
        names = [choose_period(connection, analysis, period)]
    else:
        names, notes = _tables(connection, mine, tables)
    file_names = [f"{name}.{format_}" for name in names]

    with staging(folder, [*file_names, CREDIT_FILE]) as stage:
        (stage / CREDIT_FILE).write_text(credit + "\n", "utf-8")
        for name, path in zip(names, (stage / file_name for file_name in file_names), strict=True):
            if format_ == "parquet":
                options = f"format parquet, kv_metadata {{credit: {literal(credit)}}}"
                connection.execute(f"copy (from {name} where {mine}) to {literal(path)} ({options})")
            elif format_ == "csv":
                spreadsheet_safe(connection.sql(f"from {name} where {mine}")).write_csv(str(path))
            else:
                read_graph(connection, analysis, name).write(path)
    what = file_names[0] if len(names) == 1 else f"{len(names)} tables"
    return [f"Wrote {what} and {CREDIT_FILE} to {folder}.", *notes]


def _tables(connection: Connection, mine: str, wanted: Sequence[str]) -> tuple[list[str], list[str]]:
    existing = layout.relations(connection)
    names = [table.name for table in public_tables() if table.path in existing]
    if unknown := [name for name in wanted if name not in names]:
        raise InputError(f"There is no table {unknown[0]!r}. Choose from {', '.join(names)}.")
    if wanted:
        return list(dict.fromkeys(wanted)), []
    pairs = record(connection, f"select sum(size * (size - 1.0) / 2) as count from communities where {mine}")
    if (pairs["count"] or 0) <= MAX_PAIR_ROWS:
        return names, []
    note = (
        f"{' and '.join(PAIR_VIEWS)} are left out, as they would have over {pairs['count']:,.0f} rows. "
        "memberships holds the same, and --table exports them all the same."
    )
    return [name for name in names if name not in PAIR_VIEWS], [note]
