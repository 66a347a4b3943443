"""The forecast in plain words: weights to come, and changes of community."""

from coassoc.reporting.scope import Scope, number
from coassoc.reporting.words import weighing, words_of

SHOWN = 5
LEAST_CHANCE = 0.1


def weights(scope: Scope) -> list[str]:
    """The total for each period ahead, then the heaviest origins and hosts at the last of them."""
    rows = scope.rows(f"""
        select totals.*, name from total_forecasts as totals left join nodes using (analysis, node)
        where {scope.mine} and kind != 'community' and (kind = 'overall' or horizon = {scope.facts["horizon"]})
        qualify row_number() over (partition by kind order by last_weight desc, horizon, node)
            <= if(kind = 'overall', {SHOWN}, 3)
        order by kind != 'overall', kind desc, horizon, last_weight desc, node
    """)
    words, lines = words_of(scope), []
    for row in rows:
        subject = "In all" if row["kind"] == "overall" else f"{words.leads[row['kind']]} {row['name']}"
        low, median, high = (_rounded(row[column]) for column in ("low", "median", "high"))
        lines.append(
            f"{subject}, {row['period']}: about {scope.amount(median)} ({number(low)} to {number(high)}), "
            f"against {number(row['last_weight'])} now"
        )
    return [*lines, f"{_reliability(scope)} {words.shocks} are not foreseen."] if lines else []


def _rounded(weight: float) -> float:
    """To no more digits than a forecast can bear."""
    return float(f"{weight:.3g}" if weight >= 100 else f"{weight:.2g}")


def _reliability(scope: Scope) -> str:
    """How often the backtest's ranges held, for the totals that `weights` shows."""
    rows = scope.rows(f"""
        select if(kind = 'overall', kind, 'nodes') as totals, weighted_avg(coverage, forecast_count) as coverage
        from weight_skill where {scope.mine} and scope = 'all' and kind not in ('edge', 'community') group by totals
    """)
    held = {row["totals"]: row["coverage"] for row in rows}
    aim = "Each range is meant to hold 8 outcomes in 10."
    if len(held) < 2:
        return aim
    return (
        f"{aim} Tried on past {scope.unit}s, they held {held['overall']:.0%} of the time for the total, "
        f"and {held['nodes']:.0%} for single {words_of(scope).nodes}."
    )


def changes(scope: Scope) -> list[str]:
    """By chance times the weight between the two. The lighter node is the one said to move, and is named once."""
    if not scope.facts["model"]:
        return []
    rows = scope.rows(f"""
        with strengths as (
            select node, name, sum(weight) as strength
            from (select analysis, unnest([source, target]) as node, weight from edges where {scope.last})
            join nodes using (analysis, node) group by all
        )
        select
            changes.*, if(a.strength < b.strength, a.name, b.name) as mover,
            if(a.strength < b.strength, b.name, a.name) as anchor
        from forecast_changes as changes join strengths as a on node_a = a.node join strengths as b on node_b = b.node
        where {scope.mine} and horizon = 1 and change_probability >= {LEAST_CHANCE} and weight_at_stake > 0
        qualify row_number() over (partition by mover order by change_probability * weight_at_stake desc, anchor) = 1
        order by change_probability * weight_at_stake desc, mover limit {SHOWN}
    """)
    return [
        f"{row['mover']} may {'join' if row['change'] == 'join' else 'leave'} the community of {row['anchor']} in "
        f"{row['period']} ({_chance(row['change_probability'])} likely), "
        f"with {weighing(scope, row['weight_at_stake'])} between the two."
        for row in rows
    ]


def _chance(probability: float) -> str:
    """To the nearest 5%, and never certain."""
    return f"{min(round(probability * 20) / 20, 0.95):.0%}"
