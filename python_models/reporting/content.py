"""What a page holds of an analysis: the answers to the queries in assets/queries, cut to fit."""

import re
from importlib.resources import files
from typing import Any

import polars as pl
from jinja2 import StrictUndefined, Template

from coassoc.reporting.colours import assign_colours
from coassoc.reporting.outlook import LEAST_CHANCE
from coassoc.reporting.scope import Scope
from coassoc.warehouse.sql import literal

ASSETS = files(__package__) / "assets"
QUERY_FILES = ("network.sql", "communities.sql", "forecasts.sql", "method.sql")
# Which nodes and periods are held at all. A state is a node in a period.
SCOPE_LIMITS = {"nodes": 200_000, "periods": 400, "states": 600_000}
# The most rows of a query.
ROW_LIMITS = {
    "edges": 1_500_000,
    "shares": 600_000,
    "attributes": 200_000,
    "links": 100_000,
    "excluded_rows": 50_000,
    "warnings": 5_000,
    "pair_forecasts": 600_000,
    "changes": 5_000,
    "total_forecasts": 120_000,
    "edge_forecasts": 120_000,
    "past_totals": 100_000,
    "past_edges": 100_000,
    "scenario_totals": 120_000,
    "scenario_edges": 60_000,
    "scenario_pairs": 60_000,
}


def _named_queries() -> dict[str, str]:
    """Each query that follows a `-- name:` line."""
    queries: dict[str, str] = {}
    for file in QUERY_FILES:
        text = (ASSETS / "queries" / file).read_text("utf-8")
        _, *parts = re.split(r"^-- name: (\w+)$", text, flags=re.MULTILINE)
        queries.update(zip(parts[::2], parts[1::2], strict=True))
    return queries


class Content:
    """`tables` holds the rows of each query that was added, and `cuts` the full count of whatever was cut."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.tables: dict[str, pl.DataFrame] = {}
        self.cuts: dict[str, dict[str, int]] = {}
        self._queries = _named_queries()
        self._values: dict[str, Any] = {
            "mine": scope.mine,
            "last": scope.last,
            "last_period": literal(scope.periods[-1] if scope.periods else ""),
            "facts": scope.facts,
            "limit": SCOPE_LIMITS,
            "least_chance": LEAST_CHANCE,
        }
        scope.rows(self._fill((ASSETS / "queries" / "setup.sql").read_text("utf-8")))
        self.colours = assign_colours(scope.rows(self._fill(self._queries.pop("lives"))))
        self._values["coloured"] = f"({', '.join(map(str, self.colours)) or 'null'})"

        self.add("nodes")
        self.add("periods")
        [calendar] = scope.rows(f"select count(*) as count from periods where {scope.mine} and not is_forecast")
        self._note_cut("nodes", self.tables["nodes"].height, scope.facts["node_count"])
        self._note_cut("periods", self.tables["periods"].filter(is_forecast=False).height, calendar["count"])

    def add(self, name: str, where: str = "true") -> None:
        """Hold a query's rows, or those that meet a SQL condition."""
        query = f"from ({self._fill(self._queries[name])}\n) where {where}"
        limit = ROW_LIMITS.get(name)
        self.tables[name] = self.scope.frame(query if limit is None else f"{query} limit {limit}")
        if limit is not None and self.tables[name].height == limit:
            [whole] = self.scope.rows(f"select count(*) as count {query}")
            self._note_cut(name, limit, whole["count"])

    def add_all(self) -> None:
        for name in self._queries:
            if name not in self.tables:
                self.add(name)

    def _note_cut(self, name: str, held: int, total: int) -> None:
        if held < total:
            self.cuts[name] = {"held": held, "total": total}

    def _fill(self, query: str) -> str:
        return Template(query, undefined=StrictUndefined).render(self._values)
