"""An analysis in plain words, from its published tables. The summary, the report and notebooks all show this."""

from typing import Any

from coassoc.reporting import method, outlook
from coassoc.reporting.scope import Scope, counted, number
from coassoc.reporting.words import edges_counted, members, weighing, words_of
from coassoc.warehouse.sql import literal

SHOWN = 5
QUANTITIES = {
    "stock": "year-end stocks, not arrivals",
    "arrivals": "new arrivals, not stocks",
    "applications": "asylum applications",
}
MEASURE_NAMES = {
    "refugee_like": "people in refugee-like situations",
    "asylum_seekers": "asylum-seekers",
    "oip": "other people in need of international protection",
}
# The columns of `edges` that hold a node of each kind.
ENDS = {"origin": "source", "host": "target", "node": "source, target"}

type Sections = dict[str, list[str]]


class Findings(Scope):
    """`subject` and `method` each give lines by title, without the sections that do not apply."""

    def subject(self) -> Sections:
        """What was found, in the words of the data."""
        return _filled(
            {
                "Data": self.data(),
                self.communities_title: self.communities(),
                "Biggest shifts": self.shifts(),
                f"Far apart, yet strongly tied{self.when}": self.overlay(),
                "Outlook": outlook.weights(self),
                "Changes to watch": outlook.changes(self),
                "Warnings": self.warnings(),
            }
        )

    def method(self) -> Sections:
        """How it was found, and how well. Technical terms belong here."""
        return _filled(
            {
                "Input": method.reading(self),
                "Algorithm": method.detection(self) + method.overlay_leads(self),
                "Forecast record": method.forecast_record(self),
                "Left out": (self.facts["notes"] or "").splitlines(),
            }
        )

    def sections(self) -> Sections:
        return self.subject() | self.method()

    @property
    def communities_title(self) -> str:
        return f"Largest communities{self.when}"

    def weight(self) -> str:
        """A sentence on what the weights are, or nothing if the input only calls them weights."""
        measure, quantity = self.facts["measure"], self.facts["quantity"]
        if quantity in QUANTITIES:
            measures = " + ".join(MEASURE_NAMES.get(part, part) for part in measure.split(" + "))
            return f"Counted: {measures} ({QUANTITIES[quantity]})."
        if quantity == "count":
            return "Each row of the input weighs 1."
        return "" if measure == "weight" else f"Weight: {measure}."

    def data(self) -> list[str]:
        """Stocks do not add up over periods, so every total is that of one period."""
        lines = ["SYNTHETIC: these places and numbers are generated, not real."] if self.facts["is_synthetic"] else []
        lines.append(f"{self._extent()} {self.weight()}".strip())
        if self.periods:
            kinds = ("origin", "host") if self.facts["is_directed"] else ("node",)
            lines += [self._total(), *self._not_counted(), *map(self._heaviest, kinds)]
        return lines + self._revisions()

    def _extent(self) -> str:
        words = words_of(self)
        nodes = counted(self.facts["node_count"], words.node, words.nodes)
        if len(self.periods) < 2:
            return f"{nodes}."
        return f"{nodes} over {counted(len(self.periods), self.unit)}, {self.periods[0]} to {self.periods[-1]}."

    def _total(self) -> str:
        last = self._reported(self.periods[-1])
        edges = edges_counted(self, last["count"])
        is_unweighted = self.facts["quantity"] == "count" and last["weight"] == last["count"] and not self.when
        line = f"Total: {edges}" if is_unweighted else f"Total{self.when}: {weighing(self, last['weight'])} on {edges}"
        if len(self.periods) > 1:
            line += f", against {number(self._reported(self.periods[-2])['weight'])} in {self.periods[-2]}"
        return f"{line}."

    def _reported(self, period: str) -> dict[str, Any]:
        [edges] = self.rows(
            "select count(*) as count, coalesce(fsum(weight), 0) as weight "
            f"from edges where {self.mine} and period = {literal(period)} and not is_filled"
        )
        return edges

    def _not_counted(self) -> list[str]:
        rows = self.rows(
            f"select reason, fsum(weight) as total from excluded_rows where {self.last} "
            "group by reason having total > 0 order by total desc, reason"
        )
        reasons = words_of(self).reasons
        parts = [f"{number(row['total'])} ({reasons.get(row['reason'], row['reason'])})" for row in rows]
        return [f"Not in that total: {', '.join(parts)}."] if parts else []

    def _heaviest(self, kind: str) -> str:
        rows = self.rows(f"""
            with heaviest as (
                select analysis, node, fsum(weight) as total
                from (select analysis, unnest([{ENDS[kind]}]) as node, weight from edges where {self.last})
                group by all order by total desc, node limit 3
            )
            select name, total from heaviest join nodes using (analysis, node) order by total desc, node
        """)
        listed = ", ".join(f"{row['name']} ({number(row['total'])})" for row in rows)
        return f"Main {words_of(self).roles[kind]}: {listed}."

    def _revisions(self) -> list[str]:
        revised = self.rows(
            "select period, fsum(change) as change, count(*) as pairs "
            f"from revisions left join periods using (analysis, period) where {self.mine} "
            f"and run_id = {self.facts['run_id']} group by period, period_index order by period_index desc"
        )
        if not revised:
            return []
        latest = revised[0]
        sign = "+" if latest["change"] > 0 else ""
        return [
            f"This load revised {counted(len(revised), self.unit)}; the latest, {latest['period']}, by "
            f"{sign}{self.amount(latest['change'])} over {edges_counted(self, latest['pairs'])}. "
            "See the table revisions."
        ]

    def largest_communities(self) -> list[dict[str, Any]]:
        """Rows of `communities` by the weight inside them, with its `share` of all and the period's `count` of them."""
        return self.rows(f"""
            select
                *, inner_weight / (select fsum(weight) from edges where {self.last}) as share, count(*) over () as count
            from communities where {self.last} order by weight_rank limit {SHOWN}
        """)

    def communities(self) -> list[str]:
        """A line for each of `largest_communities`, then one on what a community is."""
        rows = self.largest_communities()
        if not rows:
            return []
        lines = [
            f"{members(row['label'], row['size'])}: {weighing(self, row['inner_weight'])} within it, "
            f"{_percentage(row['share'])} of the total"
            for row in rows
        ]
        words, count = words_of(self), rows[0]["count"]
        in_all = f" There are {count:,} in all." if count > len(rows) else ""
        return [*lines, words.community.format(nodes=words.nodes) + in_all]

    def shifts(self) -> list[str]:
        """The surges and collapses of the last period, and the largest earlier ones, each with its main edge."""
        rows = self.rows(f"""
            select
                events.*, {self.edge_name} as edge, main.previous_weight as edge_before, main.weight as edge_after,
                abs(weight_after - weight_before) as change
            from community_events as events
            join (from event_edges where rank = 1) as main using (analysis, period, community, event)
            join periods using (analysis, period) {self.edge_ends}
            where {self.mine}
            qualify row_number() over (partition by {self.last} order by change desc, period, community)
                <= if({self.last}, 2, {SHOWN + 1})
            order by period_index desc, change desc
        """)
        return [
            f"{row['period']}: a {'rise' if row['event'] == 'surge' else 'fall'} from {number(row['weight_before'])} "
            f"to {self.amount(row['weight_after'])} among {members(row['community_label'], row['size'])}, "
            f"led by {row['edge']} ({number(row['edge_before'])} to {number(row['edge_after'])})."
            for row in rows
        ]

    def overlay(self) -> list[str]:
        rows = self.rows(f"""
            select pairs.*, {self.edge_name} as edge
            from overlay_communities as pairs
            join overlay_edges as main using (analysis, period, community_a, community_b) {self.edge_ends}
            where {self.last}
            qualify row_number() over (partition by rank order by main.weight desc, source, target) = 1
            order by rank
        """)
        if not rows:
            return ["No pair of communities stands out from chance."] if method.overlay_leads(self) else []
        lines = [self._tie(row) for row in rows[:3]]
        if more := len(rows) - len(lines):
            lines.append(f"{more:,} more in the table overlay_communities.")
        return lines

    def _tie(self, row: dict[str, Any]) -> str:
        distance = number(row["edge_distance"] or row["distance"]) + ("" if row["distance_km"] is None else " km")
        line = (
            f"({row['label_a']}) and ({row['label_b']}): {weighing(self, row['link_strength'])} over typically "
            f"{distance}, {row['excess']:.1f} times as much as expected, led by {row['edge']}"
        )
        return f"{line}; {row['periods_lasted']} {self.unit}s running" if row["periods_lasted"] > 1 else line

    def warnings(self) -> list[str]:
        """The latest of each kind, and of those the heaviest."""
        rows = self.rows(
            "select first(message order by period_index desc, weight_at_stake desc, node) as message, "
            f"count(*) - 1 as others from data_warnings left join periods using (analysis, period) where {self.mine} "
            "group by kind order by kind"
        )
        return [
            f"{row['message']} ({row['others']:,} more like it in data_warnings)" if row["others"] else row["message"]
            for row in rows
        ]


def _filled(sections: Sections) -> Sections:
    return {title: lines for title, lines in sections.items() if lines}


def _percentage(share: float) -> str:
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}"
