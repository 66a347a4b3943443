"""`coassoc compare`: how the communities of two analyses differ."""

from dataclasses import dataclass

import polars as pl

from coassoc.errors import InputError
from coassoc.reporting.scope import counted
from coassoc.reporting.summary import printable
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.reading import choose_analysis
from coassoc.warehouse.sql import literal

PERIODS_SHOWN, NODES_SHOWN = 30, 10


@dataclass(frozen=True)
class Comparison:
    """Over the nodes that have a community in both analyses.

    periods: for each, `node_count`, scikit-learn's `adjusted_mutual_information` and `adjusted_rand_index`, and the
        `differing_count` and `differing_weight_share` of the nodes that differ.
    nodes: each period and node that differs, with its `community` and `label` on either side, and its `weight`
        in the first analysis. A node differs unless its two communities are each other's best match by weight.
    """

    first: str
    second: str
    periods: pl.DataFrame
    nodes: pl.DataFrame

    def __str__(self) -> str:
        shown = self.periods.tail(PERIODS_SHOWN)
        lines = [f"{self.first} beside {self.second}. Agreement is adjusted mutual information: 1 is the same.", ""]
        lines.append(f"  {'period':<14}{'nodes':>8}{'agreement':>11}{'differ':>8}{'their weight':>14}")
        lines += [
            f"  {row['period']:<14}{row['node_count']:>8,}{row['adjusted_mutual_information']:>11.2f}"
            f"{row['differing_count']:>8,}{row['differing_weight_share']:>14.1%}"
            for row in shown.iter_rows(named=True)
        ]
        if len(shown) < len(self.periods):
            lines.append(f"  These are the last {len(shown)} of {len(self.periods)} periods.")
        lines += ["", *self._latest_differences()]
        return "\n".join(map(printable, lines))

    def _latest_differences(self) -> list[str]:
        if self.nodes.is_empty():
            return ["No node differs."]
        latest = self.nodes.filter(period=self.nodes["period"][-1])
        cut = f"; the heaviest {NODES_SHOWN}" if len(latest) > NODES_SHOWN else ""
        return [
            f"Placed differently in {latest['period'][0]}: {counted(len(latest), 'node')}{cut}.",
            *(
                f"  {row['name']}: ({row['label_first']}) in {self.first}, ({row['label_second']}) in {self.second}"
                for row in latest.head(NODES_SHOWN).iter_rows(named=True)
            ),
            "",
            "--format csv lists them all, for every period.",
        ]


def compare(warehouse: Warehouse, first: str, second: str) -> Comparison:
    from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

    members = _members(warehouse, first, second)
    if members.is_empty():
        raise InputError(f"{first} and {second} have no node with a community in the same period.")
    sides = ["community_first", "community_second"]
    overlap = pl.col("weight").sum().over("period", *sides)
    members = members.with_columns(overlap=overlap).with_columns(
        differs=pl.any_horizontal(_is_not_best_match(one, other) for one, other in (sides, sides[::-1]))
    )
    periods = [
        {
            "period": period,
            "node_count": len(rows),
            "adjusted_mutual_information": adjusted_mutual_info_score(*rows[sides]),
            "adjusted_rand_index": adjusted_rand_score(*rows[sides]),
            "differing_count": rows["differs"].sum(),
            "differing_weight_share": rows.select(pl.col("weight").filter("differs").sum() / pl.sum("weight")).item(),
        }
        for (period,), rows in members.group_by("period", maintain_order=True)
    ]
    return Comparison(first, second, pl.DataFrame(periods), members.filter("differs").drop("overlap", "differs"))


def _is_not_best_match(one: str, other: str) -> pl.Expr:
    best = pl.col(other).sort_by("overlap", other).last().over("period", one)
    return pl.col(other) != best


def _members(warehouse: Warehouse, first: str, second: str) -> pl.DataFrame:
    """In the order of the calendar, and the heaviest first."""
    with warehouse.connect() as connection:
        for name in (first, second):
            choose_analysis(connection, name)
        return connection.sql(f"""
            with labelled as (
                select memberships.*, label from memberships join communities using (analysis, period, community)
            ), strengths as (
                select period, node, fsum(weight) as weight
                from (select analysis, period, unnest([source, target]) as node, weight from edges)
                where analysis = {literal(first)}
                group by all
            )
            select
                period, node, name, weight, a.community as community_first, a.label as label_first,
                b.community as community_second, b.label as label_second
            from (from labelled where analysis = {literal(first)}) as a
            join nodes using (analysis, node)
            join periods using (analysis, period)
            join strengths using (period, node)
            join (from labelled where analysis = {literal(second)}) as b using (period, node)
            order by period_index, weight desc, node
        """).pl()
