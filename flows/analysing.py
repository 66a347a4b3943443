"""The stages from clean edges to results. Each takes what earlier ones return, and fills the tables that it names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from coassoc.associations import Associations
from coassoc.detection import step as detection
from coassoc.detection.sequence import Method, Partitions
from coassoc.errors import InputError
from coassoc.flows.loading import Cleaned
from coassoc.flows.workspace import Workspace
from coassoc.forecast import step as forecasting
from coassoc.forecast.draws import Futures, start_futures
from coassoc.forecast.history import History
from coassoc.forecast.screening import NodeSums, Plan, plan_forecasts
from coassoc.network import Network
from coassoc.overlay import step as overlaying
from coassoc.warehouse.dbt import Model
from coassoc.warehouse.networks import AnalysisReader
from coassoc.warehouse.schema import STATE
from coassoc.warehouse.sql import record

# dbt's selectors of the models that read what `forecast` writes.
NEED_A_FORECAST = ("source:forecast+", "source:state.backtests+")


@dataclass(frozen=True)
class Detected:
    """`memberships` and the candidates' tables are filled. `history` is what they and `edges` hold, as arrays."""

    history: History


@dataclass(frozen=True)
class Screened:
    """Eq. 3 and 4 are built, and `node_entropies` and `forecast_nodes` filled."""

    history: History
    plan: Plan
    models: list[Model]


@dataclass(frozen=True)
class Associated:
    """Eq. 1 and 2 are built for the forecast nodes."""

    associations: Associations
    models: list[Model]


@dataclass(frozen=True)
class Filled:
    """The sources that a last stage filled, and the models that dbt built on the way to it."""

    tables: Sequence[str]
    models: Sequence[Model] = ()


def detect(space: Workspace, cleaned: Cleaned) -> Detected:
    """Finding communities"""
    reader = space.reader()
    network = network_with_edges(space, reader)
    if space.settings.partitions:
        found = detection.adopt(network, cleaned.partitions, space.work)
    else:
        found = detection.detect_all(network, space.settings, space.work)
    space.build.write(found.tables)
    method = found.method
    facts = {"algorithm": method.detector.algorithm, "memory": method.memory, "algorithm_reason": found.reason}
    space.build.describe(facts, found.notes)
    return Detected(read_history(reader, network, method, cleaned.future["period"].to_list()))


def screen(space: Workspace, detected: Detected) -> Screened:
    """Finding persistent nodes (dbt)"""
    models = space.dbt.invoke("run", "--select", "tag:screen")
    sums = read_node_sums(space.reader(), detected.history.partitions.method.detector.algorithm)
    plan = plan_forecasts(detected.history, sums, space.settings, space.work)
    space.build.write(plan.tables)
    space.build.describe({"threshold": plan.threshold, "backtests": len(plan.backtests)}, plan.notes)
    return Screened(detected.history, plan, models)


def simulate(space: Workspace, cleaned: Cleaned, screened: Screened) -> Futures:
    """Drawing future networks"""
    if screened.plan.origin is not None:
        space.build.append("periods", cleaned.future)
    return start_futures(screened.history, screened.plan, space.settings, space.work)


def associate(space: Workspace, screened: Screened) -> Associated:
    """Computing co-associations (dbt)"""
    models = space.dbt.invoke("run", "--select", "tag:associate")
    return Associated(space.reader().associations(), [*screened.models, *models])


def tabulate(space: Workspace, cleaned: Cleaned, overlaid: Filled, associated: Associated) -> Filled:
    """Building the tables that need no forecast (dbt)"""
    built = [model.name for model in (*cleaned.models, *associated.models)]
    models = space.dbt.invoke("run", "--exclude", *NEED_A_FORECAST, *built)
    return Filled(overlaid.tables, [*associated.models, *models])


def forecast(
    space: Workspace, screened: Screened, associated: Associated, futures: Futures, tabulated: Filled
) -> Filled:
    """Forecasting"""
    if screened.plan.origin is None:
        return tabulated
    settings = space.settings
    result = forecasting.forecast(
        screened.history, screened.plan, associated.associations, futures, settings, space.work
    )
    space.build.write(result.tables)
    model = settings.model[0] if result.node_count else None
    space.build.describe(
        {"model": model, "draws": result.draws, "forecast_node_count": result.node_count}, result.notes
    )
    return Filled([*tabulated.tables, *result.tables], tabulated.models)


def overlay(space: Workspace, detected: Detected) -> Filled:
    """Finding overlay communities"""
    result = overlaying.overlay(detected.history.network, detected.history.communities, space.settings, space.work)
    space.build.write(result.tables)
    space.build.append("input_warnings", result.warnings)
    space.build.describe({}, result.notes)
    return Filled(list(result.tables))


def network_with_edges(space: Workspace, reader: AnalysisReader) -> Network:
    network = reader.network(by_attribute=space.settings.distance_by is not None)
    if not network.observed:
        reasons = record(
            space.build.connection,
            f"select string_agg(distinct coalesce(reason, 'below min weight'), ', ') as text from {STATE}.stg_rows",
        )
        raise InputError(f"No edge is left after cleaning, because every row is excluded: {reasons['text']}.")
    return network


def read_history(reader: AnalysisReader, network: Network, method: Method, future: Sequence[str]) -> History:
    return History(network, Partitions(method, reader.communities(), reader.memory_resets()), future, reader.filled())


def read_node_sums(reader: AnalysisReader, algorithm: str) -> NodeSums:
    return NodeSums(reader.partner_sums(algorithm), partial(reader.entropy_rates, algorithm))
