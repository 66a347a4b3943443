"""How an analysis was made and how well its forecasts did, for readers who know the terms."""

from typing import Any

from coassoc.reporting.scope import Scope, counted
from coassoc.reporting.words import words_of
from coassoc.settings import method_name
from coassoc.warehouse.sql import literal

SHOWN = 5
BASELINE_NAMES = {
    "persistence": '"same as last period"',
    "window_mean": "the recent average",
    "baseline_mean": "the mean of last period and recent average",
    "var1": "the paper's VAR",
}


def reading(scope: Scope) -> list[str]:
    """What became of the rows. They are counted, not weighed, as stocks do not add up over periods."""
    loads = scope.rows(f"from loads where {scope.mine} and role = 'edges' order by load_id")
    [edges] = scope.rows(f"select count(*) as count, count_if(is_filled) as filled from edges where {scope.mine}")
    excluded = scope.rows(
        f"select reason, count(*) as count from excluded_rows where {scope.mine} "
        "group by reason order by count desc, reason"
    )
    read = counted(sum(load["row_count"] for load in loads), "row")
    sources = ", ".join(load["source"] for load in loads[:3]) + (" and more" if len(loads) > 3 else "")
    kept = counted(edges["count"], "directed edge" if scope.facts["is_directed"] else "undirected edge")
    lines = [f"Read {read} from {sources}, and kept {kept}."]
    if excluded:
        reasons = ", ".join(f"{row['count']:,} {row['reason']}" for row in excluded)
        lines.append(f"Excluded rows: {reasons}.")
    if edges["filled"]:
        lines.append(f"Interpolated in reporting gaps: {counted(edges['filled'], 'edge')}.")
    if 0 < (scope.facts["located_share"] or 0) < 0.995:
        lines.append(f"{scope.facts['located_share']:.0%} of the {words_of(scope).nodes} are located.")
    return lines


def detection(scope: Scope) -> list[str]:
    facts = scope.facts
    if not facts["algorithm"]:
        return []
    [score] = scope.rows(
        "select median(community_count) as count, avg(modularity) as modularity "
        f"from partition_scores where {scope.mine} and is_selected"
    )
    communities = counted(round(score["count"]), "community", "communities")
    found = f"{communities} in a typical period, at a mean" if len(scope.periods) > 1 else f"{communities}, at a"
    return [
        f"{method_name(facts['algorithm'], facts['memory'])}, because {facts['algorithm_reason']}.",
        f"It finds {found} modularity of {score['modularity']:.3f}.",
    ]


def overlay_leads(scope: Scope) -> list[str]:
    """Where to look when the last period has candidates for a far-apart tie, but none that is significant."""
    [leads] = scope.rows(f"select count(q_value) as count from community_links where {scope.last}")
    if not leads["count"] or scope.rows(f"from overlay_communities where {scope.last} limit 1"):
        return []
    pairs = counted(leads["count"], "pair of communities meets", "pairs of communities meet")
    return [f"{pairs} every condition for a far-apart tie but significance: see community_links.q_value."]


def forecast_record(scope: Scope) -> list[str]:
    """The backtest against the best simple rival, then what came of the forecasts that earlier runs issued."""
    skills = scope.rows(f"""
        select everyone.*, weighted.gain as weighted_gain
        from (from forecast_skill where scope = 'all') as everyone
        left join (from forecast_skill where scope = 'weighted') as weighted using (analysis, model, horizon)
        where {scope.mine} and model = {literal(scope.facts["model"])} order by horizon limit {SHOWN}
    """)
    lines = [_pair_record(scope, row) for row in skills if row["best_baseline"]]
    tested = scope.rows(f"from weight_skill where {scope.mine} and kind = 'edge' and scope = 'all' and horizon = 1")
    lines += [f"Weights of edges, 1 {scope.unit} ahead: {_weight_record(row)}" for row in tested]
    if lines:
        lines.append(f"From a backtest at {counted(scope.facts['backtests'] or 0, 'cutoff')}.")
    issued = scope.rows(f"from issued_skill where {scope.mine} and kind = 'edge' and horizon = 1")
    return lines + [
        f"As really issued at {counted(row['cutoff_count'], 'cutoff')}, for the heaviest edges: {_weight_record(row)}"
        for row in issued
    ]


def _pair_record(scope: Scope, row: dict[str, Any]) -> str:
    against_faultless_rival = "more error" if row["brier"] else "no more error"
    verdict = against_faultless_rival if row["gain"] is None else _error(row["gain"])
    line = (
        f"Communities, {counted(row['horizon'], scope.unit)} ahead: {verdict} than the best simple rival, "
        f"{BASELINE_NAMES[row['best_baseline']]} (Brier score {row['brier']:#.3g})"
    )
    if row["weighted_gain"] is not None:
        line += f"; with pairs weighted by their edges, {_error(row['weighted_gain'])}"
    return line


def _weight_record(row: dict[str, Any]) -> str:
    gain = 1 - row["absolute_error"] / row["no_change_error"] if row["no_change_error"] else None
    verdict = "" if gain is None else f', with {_error(gain)} than "no change"'
    return f"{row['coverage']:.0%} fell in their range{verdict}"


def _error(gain: float) -> str:
    return f"{abs(gain):.0%} {'less' if gain >= 0 else 'more'} error"
