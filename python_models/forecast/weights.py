"""Forecasts of weights, as the rows of the tables for edges and for totals."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coassoc.forecast.history import History
from coassoc.forecast.simulation import totals
from coassoc.network import Floats
from coassoc.work import Arrays

COLUMNS = ("low", "median", "high")
SIGNIFICANT_DIGITS = 7


@dataclass(frozen=True)
class Weights:
    """What `simulate` found from the period `index`."""

    history: History
    index: int
    found: Arrays

    def edges(self, steps: int) -> pl.DataFrame:
        """The edges whose upper quantile is above zero."""
        ids = self.history.network.nodes
        ids = ids.cast(pl.Enum(ids)).gather(self.history.seen(self.index))
        ends = {end: ids.gather(self.found[end]) for end in ("source", "target")}
        return pl.DataFrame(ends).hstack(_quantiles(self.found["weights"][steps - 1])).filter(pl.col("high") > 0)

    def totals(self, steps: int, with_outcome: bool = False) -> pl.DataFrame:
        """Those that have weight now or may have then. A community is its members at the cutoff."""
        rows = self._subjects().hstack(_quantiles(self.found["totals"][steps - 1]))
        rows = rows.with_columns(last_weight=self._actual(self.index))
        if with_outcome:
            rows = rows.with_columns(actual_weight=self._actual(self.index + steps))
        return rows.filter(pl.max_horizontal("high", "last_weight") > 0)

    def _subjects(self) -> pl.DataFrame:
        """In the order of `totals`."""
        network, communities = self.history.network, self.history.communities[self.index]
        nodes = network.nodes.gather(self.history.seen(self.index))
        parts = [pl.DataFrame({"kind": kind, "node": nodes}) for kind in self._node_kinds()]
        parts.append(pl.DataFrame({"kind": "community", "community": np.unique(communities[communities >= 0])}))
        return pl.concat([*parts, pl.DataFrame({"kind": ["overall"]})], how="diagonal")

    def _actual(self, index: int) -> Floats:
        """The totals that a period really had, its edges to nodes unknown at the cutoff included."""
        network = self.history.network
        values = totals(network.periods[index], self.history.communities[self.index], network.is_directed)
        is_seen = np.isin(np.arange(len(network.nodes)), self.history.seen(self.index))
        is_listed = np.tile(is_seen, len(self._node_kinds()))
        return np.append(values[: len(is_listed)][is_listed], values[len(is_listed) :])

    def _node_kinds(self) -> tuple[str, ...]:
        return ("origin", "host") if self.history.network.is_directed else ("node",)


def _quantiles(values: Floats) -> pl.DataFrame:
    """Rounded, so that a weight that is forecast not to change comes out as it went in."""
    return pl.DataFrame(dict(zip(COLUMNS, values, strict=True))).select(pl.all().round_sig_figs(SIGNIFICANT_DIGITS))
