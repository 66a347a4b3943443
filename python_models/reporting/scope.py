"""One published analysis, and the words and SQL that every finding about it shares."""

from typing import TYPE_CHECKING, Any

from coassoc.warehouse.reading import choose_analysis, periods_with_edges
from coassoc.warehouse.sql import Connection, literal, records

if TYPE_CHECKING:
    import polars as pl

UNITS = dict.fromkeys(("stock", "arrivals"), ("person", "people")) | {"applications": ("application", "applications")}


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 or value == round(value) else f"{value:.3g}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


class Scope:
    """`mine` and `last` are SQL conditions for the analysis's rows, and for those of its last period with edges."""

    def __init__(self, connection: Connection, analysis: str | None) -> None:
        self._connection = connection
        self.facts = choose_analysis(connection, analysis)
        self.name: str = self.facts["analysis"]
        self.mine = f"analysis = {literal(self.name)}"
        self.periods = periods_with_edges(connection, self.name)
        self.last = f"{self.mine} and period = {literal(self.periods[-1] if self.periods else '')}"
        self.when = f" in {self.periods[-1]}" if self.periods and self.facts["grain"] != "all" else ""
        self.unit: str = self._unit()
        # SQL that names the edge of a row with `source` and `target`.
        self.edge_name = f"source_name || ' {'→' if self.facts['is_directed'] else '–'} ' || target_name"
        self.edge_ends = " ".join(
            f"join (select node as {end}, name as {end}_name from nodes where {self.mine}) using ({end})"
            for end in ("source", "target")
        )

    def rows(self, query: str) -> list[dict[str, Any]]:
        return records(self._connection, query)

    def frame(self, query: str) -> pl.DataFrame:
        return self._connection.sql(query).pl()

    def _unit(self) -> str:
        """What one period is called. Those of a census are labelled by year, but are longer."""
        span = "max(year(period_start)) - min(year(period_start))"
        [years] = self.rows(f"select {span} >= count(*) as are_skipped from periods where {self.mine}")
        grain: str = self.facts["grain"]
        return "period" if grain in ("all", "step", "span") or (grain == "year" and years["are_skipped"]) else grain

    def amount(self, weight: float) -> str:
        """A weight with its unit, where the data names one."""
        one, several = UNITS.get(self.facts["quantity"], ("", ""))
        return f"{number(weight)} {one if weight == 1 else several}".rstrip()
