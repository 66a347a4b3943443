"""Read an analysis's tables as the arrays that the algorithms take, from the build or the warehouse."""

import numpy as np
import polars as pl

from coassoc.associations import Associations, pair_keys
from coassoc.network import Floats, Ints, Mask, Network, Period
from coassoc.warehouse.schema import STATE
from coassoc.warehouse.sql import Connection, literal, record, records


class AnalysisReader:
    """Nodes are numbered in the order of their ids, and periods by the calendar. A grid is (periods, nodes)."""

    def __init__(self, connection: Connection, analysis: str) -> None:
        self._connection = connection
        self._mine = f"analysis = {literal(analysis)}"
        connection.execute(f"""
            create or replace temp table node_numbers as
            select node, (row_number() over (order by node) - 1)::int as number from nodes where {self._mine};
            create or replace temp table period_numbers as
            select period, period_index from periods where {self._mine} and not is_forecast
        """)
        counts = record(
            connection, "select (select count(*) from period_numbers) as t, count(*) as n from node_numbers"
        )
        self._shape = counts["t"], counts["n"]

    def network(self, by_attribute: bool) -> Network:
        nodes = self._frame(f"from nodes where {self._mine} order by node")
        labels = self._frame("from period_numbers order by period_index")["period"]
        index, *columns = self._arrays(f"""
            select period_index, sources.number as source, targets.number as target, weight
            from edges
            join period_numbers using (period)
            join node_numbers as sources on source = sources.node
            join node_numbers as targets on target = targets.node
            where {self._mine} order by 1, 2, 3
        """)
        starts = np.searchsorted(index, np.arange(len(labels) + 1))
        periods = [
            Period(label, *(column[start:end].copy() for column in columns))
            for label, start, end in zip(labels, starts, starts[1:], strict=False)
        ]
        places = nodes.select(["attribute"] if by_attribute else ["latitude", "longitude"]).to_numpy(order="c")
        is_directed = record(self._connection, f"from analyses where {self._mine}")["is_directed"]
        return Network(nodes["node"], periods, is_directed, places)

    def future(self) -> list[str]:
        """The labels of the periods that were forecast."""
        rows = records(self._connection, f"from periods where {self._mine} and is_forecast order by period_index")
        return [row["period"] for row in rows]

    def filled(self) -> list[int]:
        """The periods that have an interpolated edge."""
        rows = f"period_numbers semi join (from edges where {self._mine} and is_filled) using (period)"
        return self._frame(f"select period_index from {rows} order by 1").to_series().to_list()

    def communities(self) -> Ints:
        """A grid of lasting ids, -1 where a node has no edge."""
        return self._grid(np.int32(-1), "community", "memberships")

    def memory_resets(self) -> Mask:
        return self._grid(np.False_, "true", f"{STATE}.memory_resets")

    def partner_sums(self, algorithm: str) -> Floats:
        """A grid of each node's PCAM with all others, added up. It is zero until a full window exists."""
        rows = f"(from {STATE}.int_partner_sums where algorithm = {literal(algorithm)})"
        return self._grid(np.float64(0), "partner_sum", rows)

    def entropy_rates(self, algorithm: str, cutoff: str) -> Floats:
        """Eq. 4 for each node, as it stood at the cutoff."""
        node, rate = self._arrays(f"""
            select number, entropy_rate from {STATE}.int_entropy_rates join node_numbers using (node)
            where {self._mine} and algorithm = {literal(algorithm)} and cutoff = {literal(cutoff)}
        """)
        return np.bincount(node, rate, self._shape[1]).astype(float)

    def associations(self) -> Associations:
        node, cohort = self._arrays(
            f"select number, cohort from {STATE}.int_cohorts join node_numbers using (node) where {self._mine}"
        )
        cohorts = np.zeros(self._shape[1], dtype=np.int32)
        cohorts[node] = cohort
        period, first, second, *values = self._arrays(f"""
            select period_index, cohort_a, cohort_b, is_together, coalesce(pcam, 0)::double as pcam
            from {STATE}.int_cohort_pairs join period_numbers using (period) where {self._mine}
        """)
        keys, column = np.unique(pair_keys(first, second), return_inverse=True)
        is_together, pcam = (np.zeros((self._shape[0], len(keys) + 1), dtype=value.dtype) for value in values)
        is_together[period, column], pcam[period, column] = values
        return Associations(cohorts, keys, is_together, pcam)

    def _grid(self, default: np.generic, value: str, rows: str) -> np.ndarray:
        period, node, values = self._arrays(f"""
            select period_index, number, {value} as value
            from {rows} join period_numbers using (period) join node_numbers using (node)
            where {self._mine}
        """)
        grid = np.full(self._shape, default)
        grid[period, node] = values
        return grid

    def _arrays(self, query: str) -> list[np.ndarray]:
        return [column.to_numpy() for column in self._frame(query)]

    def _frame(self, query: str) -> pl.DataFrame:
        return self._connection.sql(query).pl()
