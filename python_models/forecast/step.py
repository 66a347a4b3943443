"""Step 3 of CAP-DSDN: forecast from the last period, and from earlier cutoffs for the backtest. dbt scores them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import polars as pl
from threadpoolctl import threadpool_limits

from coassoc.associations import Associations
from coassoc.forecast.cutoff import Cutoff, Prediction
from coassoc.forecast.draws import MOST_DRAWS, Futures
from coassoc.forecast.ensemble import with_simulations
from coassoc.forecast.history import History
from coassoc.forecast.models import BASELINES, FORECASTERS
from coassoc.forecast.outlook import Outlook, observed
from coassoc.forecast.partition import likeliest_partitions
from coassoc.forecast.screening import Plan, targets
from coassoc.forecast.tables import Tables
from coassoc.forecast.weights import Weights
from coassoc.settings import Settings
from coassoc.work import Work

# Cutoffs forecast at once. The threads mostly wait for their jobs, which keeps the workers busy.
THREADS = 4


@dataclass(frozen=True)
class Forecast:
    """tables: by name, leaving out empty ones. notes: what was left out or narrowed, and why."""

    tables: dict[str, pl.DataFrame]
    notes: list[str]
    node_count: int
    draws: int


# Threads split a matrix product differently from one machine to the next, and with it the rounding.
@threadpool_limits.wrap(limits=1)
def forecast(
    history: History, plan: Plan, associations: Associations, futures: Futures, settings: Settings, work: Work
) -> Forecast:
    """The forecasts that the plan asks for, which must have an origin."""
    assert plan.origin is not None
    cutoffs = cut(history, plan, associations, futures, settings)
    origin, backtests = cutoffs[plan.origin], [cutoffs[index] for index in plan.backtests]
    rows, notes = _Rows(history, settings, Outlook(history, cutoffs, work)), []
    for cutoff in backtests:
        rows.add_backtest_nodes(cutoff)

    horizon = history.farthest_step
    for model in dict.fromkeys(settings.model + BASELINES):
        *past, future = _predict(model, [*backtests, origin], horizon, work)
        made = [(cutoff, prediction) for cutoff, prediction in zip(backtests, past, strict=True) if prediction]
        for cutoff, prediction in made:
            rows.add_backtest(model, cutoff, prediction)
        if future is None:
            notes.append(f"{model} was left out: it needs more periods, or a shorter --window.")
            continue
        if len(made) < len(backtests):
            notes.append(
                f"{model} was scored at {len(made)} of {len(backtests)} cutoffs; "
                "the others have too few periods before them."
            )
        rows.add_fit(model, origin, future)
        notes += future.notes
        if model == settings.model[0]:
            rows.add_future(origin, future, work)

    for index in sorted(set(plan.backtests) & set(futures.indices)):
        rows.add_backtest_weights(Weights(history, index, futures.at(index)))
    rows.add_future_weights(Weights(history, origin.index, futures.at(origin.index)))

    tables = rows.tables.frames()
    draws = origin.simulated.partitions.shape[1] if origin.simulated else 0
    if 0 < draws < MOST_DRAWS:
        notes.append(f"The network is large, so only {draws} futures were simulated.")
    node_count = int(origin.selection.is_forecast.sum()) if "node_forecasts" in tables else 0
    return Forecast(tables, notes, node_count, draws)


def cut(
    history: History, plan: Plan, associations: Associations, futures: Futures, settings: Settings
) -> dict[int, Cutoff]:
    """What is known at each of the plan's cutoffs."""
    cutoffs = {
        index: Cutoff.at(index, history, selection, associations, settings.window)
        for index, selection in plan.selections.items()
    }
    return (
        with_simulations(history, cutoffs, futures, settings.pair_budget) if "ensemble" in settings.model else cutoffs
    )


def _predict(model: str, cutoffs: list[Cutoff], horizon: int, work: Work) -> list[Prediction | None]:
    with ThreadPoolExecutor(THREADS) as threads:
        return list(threads.map(lambda cutoff: FORECASTERS[model](cutoff, horizon, work), cutoffs))


class _Rows:
    """Turns predictions into the rows of the forecast tables."""

    def __init__(self, history: History, settings: Settings, outlook: Outlook) -> None:
        self._history, self._settings, self._outlook = history, settings, outlook
        self._nodes = history.network.nodes
        self.tables = Tables(self._nodes)

    def add_backtest_nodes(self, cutoff: Cutoff) -> None:
        selection = cutoff.selection
        assert selection.entropies, "a backtest's cutoff has a full window"
        columns = {"node": self._nodes.gather(selection.nodes), "is_persistent": selection.entropies.is_persistent}
        self.tables.add("backtest_nodes", pl.DataFrame(columns).filter(selection.is_forecast), cutoff=cutoff.label)

    def add_backtest(self, model: str, cutoff: Cutoff, prediction: Prediction) -> None:
        self.add_fit(model, cutoff, prediction)
        for end in targets(self._history, cutoff.index, self._settings.horizon):
            horizon = end - cutoff.index
            keys = {"cutoff": cutoff.label, "horizon": horizon, "period": self._history.label(end)}
            self.tables.add("backtests", pl.DataFrame({"model": [model]}), **keys)
            self.tables.add("backtest_forecasts", self.tables.pairs(cutoff, prediction, horizon), model=model, **keys)
            if model == self._settings.model[0]:
                size, has_changed = (
                    pl.Series(values[cutoff.selection.is_forecast], nan_to_null=True)
                    for values in observed(self._history, cutoff.index, end)
                )
                rows = self._outlook.at(cutoff, prediction, horizon)
                rows = rows.with_columns(actual_size=size.cast(int), has_changed=has_changed.cast(bool))
                self.tables.add("backtest_node_forecasts", rows, **keys)

    def add_backtest_weights(self, weights: Weights) -> None:
        history = self._history
        for end in targets(history, weights.index, self._settings.horizon):
            horizon = end - weights.index
            keys = {"cutoff": history.label(weights.index), "horizon": horizon, "period": history.label(end)}
            self.tables.add("backtest_edge_forecasts", weights.edges(horizon), **keys)
            self.tables.add("backtest_total_forecasts", weights.totals(horizon, with_outcome=True), **keys)

    def add_future_weights(self, weights: Weights) -> None:
        for horizon, period, steps in self._history.horizons():
            self.tables.add("edge_forecasts", weights.edges(steps), period=period, horizon=horizon)
            self.tables.add("total_forecasts", weights.totals(steps), period=period, horizon=horizon)

    def add_fit(self, model: str, cutoff: Cutoff, prediction: Prediction) -> None:
        rows = pl.DataFrame({"parameter": list(prediction.fit), "value": map(float, prediction.fit.values())})
        self.tables.add("model_fits", rows, model=model, cutoff=cutoff.label)

    def add_future(self, origin: Cutoff, prediction: Prediction, work: Work) -> None:
        history = self._history
        strengths = history.network.periods[origin.index].strengths(len(self._nodes))
        partitions = likeliest_partitions(origin, prediction, strengths, self._settings.seed, work)
        for horizon, period, steps in history.horizons():
            members = pl.DataFrame({"node": self._nodes, "community": partitions[steps - 1]})
            for table, rows in {
                "forecasts": self.tables.pairs(origin, prediction, steps),
                "node_forecasts": self._outlook.at(origin, prediction, steps),
                "forecast_memberships": members.filter(pl.col("community") >= 0),
            }.items():
                self.tables.add(table, rows, period=period, horizon=horizon)
