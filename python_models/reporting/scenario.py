"""A stored scenario in plain words."""

from coassoc.reporting.scope import Scope, counted, number
from coassoc.reporting.summary import printable
from coassoc.reporting.words import edges_counted, words_of
from coassoc.warehouse.sql import literal

SHOWN = 8
METHOD = [
    "Method",
    "  Figures are medians, each beside the plain forecast's. A chance counts as moved if it stands out",
    "  from the detector's noise. The scenario_ tables have every period, edge and pair.",
]


def describe_scenario(scope: Scope, scenario: str) -> str:
    own = f"{scope.mine} and scenario = {literal(scenario)}"
    [about] = scope.rows(f"from scenarios where {own}")
    opening = [f"Scenario {scenario}: {about['description']}", "This is a scenario, not a causal claim."]
    sections = [opening, _weights(scope, own), _pairs(scope, own), METHOD]
    return "\n\n".join("\n".join(map(printable, lines)) for lines in sections)


def _weights(scope: Scope, own: str) -> list[str]:
    """The edges that change most, in the first period ahead and in the last."""
    rows = scope.rows(f"""
        select
            {scope.edge_name} as edge, min_by(period, horizon) as period, max_by(period, horizon) as last_period,
            min_by([median, baseline_median], horizon) as soon, max_by([median, baseline_median], horizon) as later
        from scenario_edge_forecasts {scope.edge_ends}
        where {own} and median != baseline_median
        group by all order by max(abs(median - baseline_median)) desc, edge
    """)
    lines = [_heading(f"The forecast changes for {edges_counted(scope, len(rows))}", len(rows))]
    for row in rows[:SHOWN]:
        (soon, plain_soon), (later, plain_later) = row["soon"], row["later"]
        line = f"  {row['edge']}: {scope.amount(soon)} in {row['period']}, not {number(plain_soon)}"
        if row["last_period"] != row["period"]:
            line += f"; {number(later)} in {row['last_period']}, not {number(plain_later)}"
        lines.append(line)
    return lines


def _pairs(scope: Scope, own: str) -> list[str]:
    """Each pair at the first horizon where it moves, those with the most weight between them first."""
    rows = scope.rows(f"""
        with between_them as (
            select
                horizon, least(source, target) as node_a, greatest(source, target) as node_b,
                sum(greatest(median, baseline_median)) as weight
            from scenario_edge_forecasts where {own} group by all
        )
        select moves.*, a.name as name_a, b.name as name_b
        from (from scenario_forecasts where {own} and abs(change) >= 0.01) as moves
        left join between_them using (horizon, node_a, node_b)
        join (from nodes where {scope.mine}) as a on node_a = a.node
        join (from nodes where {scope.mine}) as b on node_b = b.node
        qualify horizon = min(horizon) over (partition by node_a, node_b)
        order by weight desc nulls last, abs(change) desc, node_a, node_b
    """)
    pairs = f"{counted(len(rows), 'pair')} of {words_of(scope).nodes}"
    heading = _heading(f"The chance of sharing a community moves for {pairs}", len(rows))
    return [heading] + [
        f"  {row['name_a']} and {row['name_b']}, {row['period']}: {row['probability']:.0%}, "
        f"not {row['baseline_probability']:.0%}"
        for row in rows[:SHOWN]
    ]


def _heading(sentence: str, count: int) -> str:
    return f"{sentence}. The main {SHOWN}:" if count > SHOWN else f"{sentence}."
