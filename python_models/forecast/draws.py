"""Which futures are simulated, and how many."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from coassoc.detection.sequence import Partitions
from coassoc.forecast.changes import UNCHANGED, Scenario
from coassoc.forecast.history import History
from coassoc.forecast.screening import Plan
from coassoc.forecast.simulation import Order, Recent, simulate
from coassoc.network import Period, derive_seed
from coassoc.settings import Settings
from coassoc.work import Arrays, Work

LEAD_COUNT = 3  # Communities are detected at so many steps ahead, spread over the horizon.
RECENT_PERIODS = 12
FEWEST_DRAWS, MOST_DRAWS, DRAWN_EDGES = 2, 40, 480_000  # edges at each lead
# A blend has only ten weights to learn, so this many of a cutoff's draws teach it as well as all would.
LESSON_DRAWS = 12
# Totals need no detection, so they are taken over more futures.
FEWEST_WEIGHED, MOST_WEIGHED, WEIGHED_EDGES = 20, 200, 4_000_000
# The backtest averages over thousands of totals, so it needs only this share of them.
BACKTEST_WEIGHED_SHARE = 0.25


class Futures:
    """What `simulate` finds at some periods, each of which has edges, as does an earlier one.

    The workers start at once, from the latest period back. Asking for a period waits for its job.
    """

    def __init__(
        self, history: History, orders: Mapping[int, Order], seed: int, work: Work, scenario: Scenario = UNCHANGED
    ) -> None:
        self.indices = sorted(orders, reverse=True)
        jobs = [(_recent(history, index, seed), orders[index], scenario) for index in self.indices]
        self._arriving = zip(self.indices, work.start("Simulated networks", simulate, jobs), strict=True)
        self._arrived: dict[int, Arrays] = {}

    def at(self, index: int) -> Arrays:
        while index not in self._arrived:
            self._arrived.update([next(self._arriving)])
        return self._arrived[index]


def start_futures(history: History, plan: Plan, settings: Settings, work: Work) -> Futures:
    """The futures of all the plan's cutoffs, but for a first period: by then no change has been seen."""
    orders = {}
    for index in plan.selections.keys() - history.network.observed[:1]:
        order = full_order(history, index)
        if "ensemble" not in settings.model:
            order = replace(order, detected=0)
        if index in plan.backtests:
            order = replace(order, weighed=max(FEWEST_WEIGHED, int(BACKTEST_WEIGHED_SHARE * order.weighed)))
        elif index != plan.origin:
            order = replace(order, detected=min(order.detected, LESSON_DRAWS), weighed=0)
        if order.detected or order.weighed:
            orders[index] = order
    return Futures(history, orders, settings.seed, work)


def full_order(history: History, index: int) -> Order:
    """What a published forecast from this period rests on."""
    edge_count = len(history.network.periods[index].weight)
    return Order(
        horizon=history.farthest_step,
        detected_steps=leads(history.farthest_step),
        detected=max(FEWEST_DRAWS, min(MOST_DRAWS, DRAWN_EDGES // edge_count)),
        weighed=max(FEWEST_WEIGHED, min(MOST_WEIGHED, WEIGHED_EDGES // edge_count)),
    )


def leads(horizon: int) -> tuple[int, ...]:
    """The steps ahead at which communities are detected."""
    return tuple(sorted({round(step) for step in np.linspace(1, horizon, LEAD_COUNT).tolist()}))


def lead_for(step: int, horizon: int) -> int:
    """Which of the `leads` is nearest."""
    return int(np.abs(np.array(leads(horizon)) - step).argmin())


def _recent(history: History, index: int, seed: int) -> Recent:
    network, found, nodes = history.network, history.partitions, history.seen(index)
    local = np.zeros(len(network.nodes), dtype=np.int32)
    local[nodes] = np.arange(len(nodes))
    rows = network.until(index).observed[-RECENT_PERIODS:]
    periods = [network.periods[t] for t in rows]
    renumbered = [Period(period.label, local[period.source], local[period.target], period.weight) for period in periods]
    # Only a user's function sees the ids, and without them a job is the same whatever the nodes are called.
    ids = network.nodes.gather(nodes) if found.method.detector.function else pl.Series(np.arange(len(nodes)))
    return Recent(
        replace(network, nodes=ids, periods=renumbered, places=network.places[nodes]),
        Partitions(found.method, found.labels[rows][:, nodes], found.is_reset[rows][:, nodes]),
        derive_seed(seed, history.label(index), "futures"),
    )
