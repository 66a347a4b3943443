"""A published analysis, as Python sees it."""

# Without this, inspect.signature() raises NameError on the types that are imported only for type checking.
from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from coassoc.errors import CoassocError
from coassoc.warehouse import layout, reading
from coassoc.warehouse.export import PAIR_VIEWS
from coassoc.warehouse.export_graph import PeriodGraph, read_graph
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.schema import PUBLIC, public_tables
from coassoc.warehouse.sql import literal
from coassoc.warehouse.sql import name as quoted

if TYPE_CHECKING:
    import igraph
    import networkx as nx
    import polars as pl

    from coassoc.reporting.plots import Plots


@dataclass(frozen=True)
class Result:
    """Each public table is an attribute, such as `result.forecasts`: a polars frame."""

    analysis: str
    warehouse: Path
    summary: str
    is_up_to_date: bool

    def table(self, name: str) -> pl.DataFrame:
        """This analysis's rows of a table, as the warehouse holds them now. One with no `analysis` comes whole."""
        with Warehouse(self.warehouse).connect() as connection:
            existing = layout.relations(connection)
            if (relation := existing.get(f"{PUBLIC}.{name}")) is None:
                names = sorted(path.removeprefix(f"{PUBLIC}.") for path in existing if path.startswith(f"{PUBLIC}."))
                raise AttributeError(f"There is no table {name!r}. Choose from {', '.join(names)}.")
            rows = f"analysis = {literal(self.analysis)}" if "analysis" in relation.columns else "true"
            return connection.sql(f"from {quoted(name)} where {rows} order by all").pl()

    def query(self, sql: str) -> pl.DataFrame:
        """Run SQL on the whole warehouse, read-only."""
        with reading.asking(Warehouse(self.warehouse), sql) as answer:
            return answer.pl()

    @property
    def plot(self) -> Plots:
        """The report's charts: map(), alluvial(), weights(), history(), together(), distance() and calibration()."""
        from coassoc.reporting.plots import Plots

        return Plots(self.warehouse, self.analysis)

    def to_networkx(self, period: str | int | None = None) -> nx.Graph:
        """A period's network, by default the last, as a DiGraph or, if the analysis is undirected, a Graph.

        Edges have `weight`. Nodes go by id and have, where known, `label` (the name), `region`, `latitude`,
        `longitude`, `community`, `community_label` and the input's own attributes.
        """
        return self._graph(period).to_networkx()

    def to_igraph(self, period: str | int | None = None) -> igraph.Graph:
        """As `to_networkx`, with each vertex's id in `name`."""
        return self._graph(period).to_igraph()

    def _graph(self, period: str | int | None) -> PeriodGraph:
        with Warehouse(self.warehouse).connect() as connection:
            label = None if period is None else str(period)
            return read_graph(connection, self.analysis, label, has_attributes=True)

    __getitem__ = table

    def __getattr__(self, name: str) -> pl.DataFrame:
        if name.startswith("_"):  # Python and notebooks probe for many such names.
            raise AttributeError(name)
        return self.table(name)

    def __dir__(self) -> list[str]:
        # Completers and debuggers fetch what is listed here, and the views of all pairs can outgrow the memory.
        return [*super().__dir__(), *(name for name in self._ipython_key_completions_() if name not in PAIR_VIEWS)]

    def _ipython_key_completions_(self) -> list[str]:
        return [table.name for table in public_tables()]

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<coassoc.Result {self.analysis!r} in {str(self.warehouse)!r}; print() it for the findings>"

    def _repr_html_(self) -> str | None:
        """None, on which a notebook shows the plain repr, once the analysis has left the warehouse."""
        from coassoc.reporting.display import display

        try:
            return display(Warehouse(self.warehouse), self.analysis, self.summary, _usage(type(self)))
        except CoassocError:
            return None


def _usage(class_: type) -> dict[str, str]:
    """Each public method or property as it is typed, with the first line of its docstring."""
    public = {name: member for name, member in vars(class_).items() if not name.startswith("_")}
    return {
        f"{name}()" if callable(member) else name: (member.__doc__ or "").strip().partition("\n")[0]
        for name, member in public.items()
    }
