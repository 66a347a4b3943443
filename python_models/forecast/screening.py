"""Step 2 of CAP-DSDN: which nodes are persistent, at which cutoffs to forecast, and whose pairs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl

from coassoc.forecast.entropy import Entropies, filter_nodes, pcam_entropies
from coassoc.forecast.history import History
from coassoc.forecast.pairs import pairs_within
from coassoc.network import Floats, Ints, Mask
from coassoc.settings import Settings
from coassoc.work import Work

FEWEST_CUTOFFS, MOST_CUTOFFS = 2, 10
BACKTEST_PAIRS, BACKTEST_EDGES = 2_000_000, 450_000  # over all cutoffs


@dataclass(frozen=True)
class NodeSums:
    """What dbt computed for each node.

    partner_sums: Σ_j P_ij, as (periods, nodes).
    entropy_rates: Eq. 4 as it stood at the cutoff with a given label.
    """

    partner_sums: Floats
    entropy_rates: Callable[[str], Floats]


@dataclass(frozen=True)
class Selection:
    """Whose pairs are forecast at one cutoff. The nodes seen by then are numbered from 0.

    nodes: their numbers in the whole history.
    entropies: None until a full window exists.
    is_forecast: the nodes that fit the pair budget.
    a, b: the pairs of those nodes that have ever shared a community.
    """

    nodes: Ints
    entropies: Entropies | None
    is_forecast: Mask
    a: Ints
    b: Ints


@dataclass(frozen=True)
class Plan:
    """Cutoffs are indices of periods.

    origin: the cutoff of the published forecast, or None if there is to be none.
    selections: for the origin, the backtests, and the earlier cutoffs that those learn from.
    """

    origin: int | None
    backtests: list[int]
    selections: dict[int, Selection]
    threshold: float | None
    tables: dict[str, pl.DataFrame]
    notes: list[str]


class Screen:
    """Applies the entropy filter and the pair budget at any cutoff, on the data up to it."""

    def __init__(self, history: History, sums: NodeSums, settings: Settings, work: Work) -> None:
        self._history, self._sums, self._settings = history, sums, settings
        self._pcam_entropy = pcam_entropies(history.communities, settings.window, work)

    def entropies(self, index: int) -> Entropies | None:
        history, settings, nodes = self._history, self._settings, self._history.seen(index)
        windows = index + 2 - settings.window
        if windows <= 0:
            return None
        total = self._sums.partner_sums[: index + 1, nodes].sum(axis=0)
        partner = self._pcam_entropy[:windows, nodes].sum(axis=0) / np.where(total > 0, total, np.nan)
        score = self._sums.entropy_rates(history.label(index))[nodes] if settings.filter == "paper" else partner
        return filter_nodes(partner, score, settings)

    def select(self, index: int) -> Selection:
        nodes, entropies = self._history.seen(index), self.entropies(index)
        ranking = entropies.ranking if entropies else np.arange(len(nodes))
        by_rank = self._history.communities[: index + 1, nodes[ranking]]
        count, first, second = pairs_within(by_rank, self._settings.pair_budget)
        a, b = np.sort([ranking[first], ranking[second]], axis=0).astype(np.int32)
        return Selection(nodes, entropies, np.argsort(ranking) < count, a, b)


def plan_forecasts(history: History, sums: NodeSums, settings: Settings, work: Work) -> Plan:
    screen, observed = Screen(history, sums, settings, work), history.network.observed
    threshold, tables, notes = _filter_nodes(history, screen, sums, settings.window)
    if settings.horizon == 0 or len(observed) < 2:
        cause = ", because --horizon is 0" if settings.horizon == 0 else ": that takes at least two periods with edges"
        return Plan(None, [], {}, threshold, tables, [*notes, f"Nothing was forecast{cause}."])

    origin = observed[-1]
    selections = {origin: screen.select(origin)}
    backtests, cutoff_notes = _choose_backtests(history, len(selections[origin].a), settings)
    horizons = range(1, history.farthest_step + 1)
    teachers = {start for t in (*backtests, origin) for h in horizons for start, _ in history.lessons(t, h)}
    selections |= {index: screen.select(index) for index in sorted({*backtests, *teachers})}
    chosen = np.unique(np.concatenate([selection.nodes[selection.is_forecast] for selection in selections.values()]))
    tables["forecast_nodes"] = pl.DataFrame({"node": history.network.nodes.gather(chosen)})
    notes += _limit_notes(history, origin, selections[origin], settings) + cutoff_notes
    return Plan(origin, backtests, selections, threshold, tables, notes)


def targets(history: History, index: int, horizon: int) -> list[int]:
    """The periods on which a cutoff is scored. One with no edges is missing data, not an outcome."""
    return [end for end in history.network.observed if 0 < end - index <= horizon]


def _filter_nodes(
    history: History, screen: Screen, sums: NodeSums, window: int
) -> tuple[float | None, dict[str, pl.DataFrame], list[str]]:
    """The threshold, the table of entropies and notes, from the whole history."""
    last = len(history.network.periods) - 1
    if (entropies := screen.entropies(last)) is None:
        return None, {}, [f"No entropies: --window {window} is longer than the data. Choose a shorter window."]
    columns = {
        "node": history.network.nodes,
        "entropy_rate": sums.entropy_rates(history.label(last)),
        "partner_entropy": entropies.partner,
        "is_persistent": entropies.is_persistent,
    }
    notes = (
        [] if entropies.is_persistent.any() else ["No node passes the entropy filter, so none is marked as persistent."]
    )
    return entropies.threshold, {"node_entropies": pl.DataFrame(columns, nan_to_null=True)}, notes


def _choose_backtests(history: History, pair_count: int, settings: Settings) -> tuple[list[int], list[str]]:
    """The latest periods that have edges, a full window, and edges within the horizon after them."""
    wanted, notes = settings.backtests, []
    if wanted == 0:
        return [], ["The forecasts were not scored, because --backtests is 0."]
    usable = [t for t in history.network.observed if t >= settings.window - 1 and targets(history, t, settings.horizon)]
    if leaking := [t for t in usable if t in history.filled]:
        usable = [t for t in usable if t not in history.filled]
        notes.append(
            f"{len(leaking)} periods are no cutoffs of the backtest, because --fill-gaps gave them edges from later "
            "reports. Run without it to score the forecast there."
        )
    if wanted is None:
        edge_count = len(history.network.periods[history.network.observed[-1]].weight)
        affordable = min(BACKTEST_PAIRS // max(pair_count, 1), BACKTEST_EDGES // edge_count)
        wanted = max(FEWEST_CUTOFFS, min(MOST_CUTOFFS, affordable))
        if wanted < min(MOST_CUTOFFS, len(usable)):
            notes.append(f"The network is large, so the backtest has {wanted} cutoffs. --backtests asks for more.")
    if len(usable) < wanted:
        notes.append(
            f"The backtest has {len(usable)} of {wanted} cutoffs: each needs a full window and a later period."
        )
    return usable[-wanted:], notes


def _limit_notes(history: History, origin: int, selection: Selection, settings: Settings) -> list[str]:
    notes = []
    if history.steps_to_future()[0] > 1:
        notes.append(f"There are no edges after {history.label(origin)}, so the forecast starts from there.")
    if not selection.is_forecast.all():
        notes.append(
            f"Only the {selection.is_forecast.sum():,} most persistent of {len(selection.nodes):,} nodes were "
            f"forecast, to stay within --pair-budget {settings.pair_budget}."
        )
    if not history.lessons(origin, 1):
        notes.append("With only two periods to learn from, the forecasts are not calibrated.")
    return notes
