"""The sources and marts of the dbt project, as its YAML declares them. Reading it here spares starting dbt."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

PROJECT = Path(str(files("coassoc.dbt_project")))
FORMAT_VERSION = 2
PUBLIC, STATE = "main", "coassoc_state"
INTERNAL_FOLDERS = ("staging", "intermediate")


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str


@dataclass(frozen=True)
class Table:
    """A source, which Python writes, or a mart. A mart that no YAML describes has no `columns` here.

    A run adds to a table that accumulates, leaves a transient one empty, and replaces its analysis's rows in the rest.
    """

    name: str
    schema: str
    description: str
    columns: tuple[Column, ...]
    is_source: bool
    is_view: bool
    accumulates: bool
    is_transient: bool

    @property
    def path(self) -> str:
        return f"{self.schema}.{self.name}"

    def has(self, column_name: str) -> bool:
        return any(column.name == column_name for column in self.columns)

    @property
    def definition(self) -> str:
        return ", ".join(f'"{column.name}" {column.type}' for column in self.columns)


@cache
def tables() -> dict[str, Table]:
    """Every source and mart, by name."""
    models = PROJECT / "models"
    paths = [path for path in sorted(models.rglob("*")) if path.relative_to(models).parts[0] not in INTERNAL_FOLDERS]
    documents = [yaml.load(path.read_bytes(), yaml.CSafeLoader) or {} for path in paths if path.suffix == ".yml"]
    described = {entry["name"]: entry for document in documents for entry in document.get("models", [])}
    marts = [described.get(path.stem, {"name": path.stem}) for path in paths if path.suffix == ".sql"]
    found = [_table(entry, PUBLIC, is_source=False) for entry in marts]
    for source in (source for document in documents for source in document.get("sources", [])):
        found += [_table(entry, source["schema"], is_source=True) for entry in source["tables"]]
    return {table.name: table for table in sorted(found, key=lambda table: table.name)}


def public_tables() -> list[Table]:
    return [table for table in tables().values() if table.schema == PUBLIC]


def sources() -> list[Table]:
    return [table for table in tables().values() if table.is_source]


def _table(entry: dict[str, Any], schema: str, is_source: bool) -> Table:
    config = entry.get("config", {})
    meta = config.get("meta", {})
    columns = [Column(c["name"], c.get("data_type", ""), c.get("description", "")) for c in entry.get("columns", [])]
    return Table(
        name=entry["name"],
        schema=schema,
        description=entry.get("description", ""),
        columns=tuple(columns),
        is_source=is_source,
        is_view=config.get("materialized") == "view",
        accumulates=meta.get("accumulates", False),
        is_transient=meta.get("transient", False),
    )
