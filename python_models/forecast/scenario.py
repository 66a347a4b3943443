"""What if some corridors were different? The same futures again, with the changes made to each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from coassoc.associations import Associations, pair_keys
from coassoc.errors import InputError
from coassoc.forecast.changes import ANY, UNCHANGED, Edit, Scenario
from coassoc.forecast.cutoff import Cutoff, Prediction
from coassoc.forecast.draws import Futures, full_order, lead_for, start_futures
from coassoc.forecast.ensemble import DECIMALS, ensemble
from coassoc.forecast.history import History
from coassoc.forecast.pairs import pairs_within, together_in
from coassoc.forecast.screening import Plan
from coassoc.forecast.step import cut
from coassoc.forecast.weights import COLUMNS, Weights
from coassoc.network import Floats, Ints
from coassoc.settings import Settings
from coassoc.work import Work

LARGEST_AMOUNT = 1e18  # far from where weights overflow
MORE_DRAWS = 3  # times as many as a forecast has, to tell smaller moves from noise
# A detector's search is chaotic, so any change flips some pairs in some draws, as often one way as the other.
LEAST_DEVIATIONS = 4.0


@dataclass(frozen=True)
class Change:
    """Multiply the weight from source to target by `amount`, add `amount` to it, or remove the edge.

    None stands for any node. Adding creates an edge only when both of its ends are named.
    """

    kind: Literal["scale", "add", "remove"]
    source: str | None
    target: str | None
    amount: float = 0.0


def scenario_of(changes: Sequence[Change], redirects: bool, history: History) -> Scenario:
    if redirects and not history.network.is_directed:
        raise InputError("--redirect sends people to their origin's other hosts, so it needs a directed network.")
    return Scenario(tuple(_edit(change, history.network.nodes) for change in changes), redirects)


@threadpool_limits.wrap(limits=1)
def what_if(
    history: History, plan: Plan, associations: Associations, settings: Settings, scenario: Scenario, work: Work
) -> dict[str, pl.DataFrame]:
    """The scenario's tables by name, each with the plain forecast beside it."""
    if plan.origin is None:
        raise InputError("A scenario needs a forecast: two periods with edges, and a --horizon of at least 1.")
    order = full_order(history, plan.origin)
    orders = {plan.origin: replace(order, detected=MORE_DRAWS * order.detected)}
    plain_futures, changed_futures = (Futures(history, orders, settings.seed, work, s) for s in (UNCHANGED, scenario))
    origin = cut(history, plan, associations, start_futures(history, plan, settings, work), settings)[plan.origin]
    plain = ensemble(origin, order.horizon, work)
    assert plain, "two periods are enough for the ensemble"
    usual = Weights(history, origin.index, plain_futures.at(origin.index))
    changed = Weights(history, origin.index, changed_futures.at(origin.index))
    before, after = usual.found["partitions"], changed.found["partitions"]

    def at(steps: int) -> dict[str, pl.DataFrame]:
        lead = lead_for(steps, order.horizon)
        pairs = _pairs(origin, plain, steps, before[lead], after[lead], settings.pair_budget)
        named = pairs.with_columns(
            pl.lit(history.network.nodes).gather(pl.col(end)).alias(end) for end in ("node_a", "node_b")
        )
        return {
            "scenario_forecasts": named,
            "scenario_edge_forecasts": _beside(changed.edges(steps), usual.edges(steps), ["source", "target"]),
            "scenario_total_forecasts": _beside(
                changed.totals(steps), usual.totals(steps), ["kind", "node", "community"]
            ),
        }

    parts: dict[str, list[pl.DataFrame]] = {}
    for number, label, steps in history.horizons():
        for name, rows in at(steps).items():
            parts.setdefault(name, []).append(
                rows.select(pl.lit(label).alias("period"), pl.lit(number).alias("horizon"), pl.all())
            )
    return {name: pl.concat(frames) for name, frames in parts.items()}


def _pairs(origin: Cutoff, plain: Prediction, steps: int, before: Ints, after: Ints, budget: int) -> pl.DataFrame:
    """The plain probabilities, and the same moved by as much as the changes move the share of the draws.

    The move is not damped by the blend, whose other parts describe a past without the changes.
    All nodes have been seen by the origin, so its numbers are those of the history.
    """
    nodes, known = np.flatnonzero(origin.selection.is_forecast), pair_keys(plain.a, plain.b)
    count, first, second = pairs_within(after[:, nodes], budget)
    keys = np.union1d(known, pair_keys(nodes[first], nodes[second])) if count == len(nodes) else np.sort(known)
    a, b = np.divmod(keys, 1 << 32)
    baseline = np.zeros(len(keys))
    baseline[np.searchsorted(keys, known)] = plain.probability[steps - 1]
    is_gone = (after.max(axis=0) < 0) & (before.max(axis=0) >= 0)
    moved = (baseline + _clear_moves(before, after, a, b)).clip(0, 1).round(DECIMALS) * ~(is_gone[a] | is_gone[b])
    columns = {"node_a": a, "node_b": b, "baseline_probability": baseline, "probability": moved}
    return pl.DataFrame(columns | {"change": moved - baseline}).filter((baseline > 0) | (moved > 0))


def _clear_moves(before: Ints, after: Ints, a: Ints, b: Ints) -> Floats:
    """The change in each pair's share of the draws, or 0 unless McNemar's test sets it apart from noise."""
    was, is_now = together_in(before, a, b), together_in(after, a, b)
    net, flips = is_now.sum(axis=1) - was.sum(axis=1), (was != is_now).sum(axis=1)
    # With very few draws nothing could pass that test, so a flip in every one of them counts too.
    is_clear = np.abs(net) >= np.minimum(LEAST_DEVIATIONS * np.sqrt(flips), len(before))
    return np.where(is_clear, net / len(before), 0)


def _beside(changed: pl.DataFrame, usual: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    baseline = usual.select(*key, baseline_median="median")
    both = changed.select(*key, *COLUMNS).join(baseline, key, "full", coalesce=True, nulls_equal=True)
    return both.with_columns(pl.col(*COLUMNS, "baseline_median").fill_null(0)).sort(key)


def _edit(change: Change, nodes: pl.Series) -> Edit:
    if not 0 <= change.amount <= LARGEST_AMOUNT:
        raise InputError(f"Cannot {change.kind} by {change.amount}: give a number from 0 to {LARGEST_AMOUNT:g}.")
    if change.source is not None and change.source == change.target:
        raise InputError(f"An edge from {change.source} to itself is never counted. Name two different nodes.")

    def number(node: str | None) -> int:
        found = ANY if node is None else nodes.index_of(node)
        if found is None:
            raise InputError(f"There is no node {node!r} with an edge in this analysis. See the nodes table.")
        return found

    return Edit(change.kind, number(change.source), number(change.target), float(change.amount))
