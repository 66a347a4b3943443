"""The stages of `coassoc reproduce`: the paper's protocol, between the usual cleaning and publishing."""

from collections.abc import Sequence
from typing import Any

from coassoc.detection.detector import Detector
from coassoc.detection.sequence import Method
from coassoc.errors import InputError
from coassoc.flows import analysing, loading
from coassoc.flows.analysing import Associated, Detected, Filled, Screened
from coassoc.flows.launch import start
from coassoc.flows.loading import Cleaned
from coassoc.flows.pipeline import Recipe, Stages
from coassoc.flows.progress import Progress
from coassoc.flows.request import Request
from coassoc.flows.workspace import Workspace
from coassoc.paper import published, source
from coassoc.paper.communities import find_communities
from coassoc.paper.forecasts import entropy_curves, forecast_tables, plan_protocol
from coassoc.paper.text import describe
from coassoc.sources.dataset import Dataset

SELECTED = published.ALGORITHMS[published.SELECTED]
PROTOCOL = {
    "from": published.YEARS[0],
    "to": published.YEARS[-1],
    "algorithm": SELECTED,
    "window": published.WINDOW,
    "filter": "paper",
    "threshold": published.THRESHOLD,
    "horizon": 0,
}
NOTE = "The protocol has no firmness, no overlay communities and no forecast of the future."


def reproduce(sources: Sequence[Any], warehouse: str, options: dict[str, Any], progress: Progress) -> str:
    """Run and publish the protocol, and return its results as text."""
    request = Request.of(sources, warehouse, options | PROTOCOL, progress)
    imports = ("cdlib.algorithms", "coassoc.paper.communities")
    start(request, Recipe("run", analyse_as_published, imports, read_populations, protocol="paper"))
    return describe(request.warehouse, request.name)


def analyse_as_published(call: Stages, space: Workspace, cleaned: Cleaned) -> Sequence[Filled]:
    screened = call(filter_as_published, space, call(detect_as_published, space, cleaned))
    return [call(forecast_as_published, space, screened, call(analysing.associate, space, screened))]


def read_populations(request: Request) -> Dataset:
    """Reading the input"""
    try:
        dataset = loading.read_input(request)
    except InputError as error:
        raise source.unfit(str(error)) from None
    source.require_populations(dataset)
    return dataset


def detect_as_published(space: Workspace, cleaned: Cleaned) -> Detected:
    """Finding communities (cdlib)"""
    reader = space.reader()
    network = reader.network(by_attribute=False)
    source.require_years(network.periods[index].label for index in network.observed)
    space.build.write(find_communities(network, space.settings.seed, space.work))
    space.build.describe({"algorithm": SELECTED, "memory": 0.0, "algorithm_reason": "the paper selects it"}, [NOTE])
    return Detected(analysing.read_history(reader, network, Method(Detector(SELECTED), 0.0), future=[]))


def filter_as_published(space: Workspace, detected: Detected) -> Screened:
    """Filtering nodes by Eq. 4 (dbt)"""
    models = space.dbt.invoke("run", "--select", "tag:screen")
    reader, history = space.reader(), detected.history
    rates = {
        name: reader.entropy_rates(algorithm, published.CUTOFF) for name, algorithm in published.ALGORITHMS.items()
    }
    plan = plan_protocol(history, entropy_curves(history, rates))
    space.build.write(plan.tables)
    space.build.describe({"threshold": plan.threshold})
    return Screened(history, plan, models)


def forecast_as_published(space: Workspace, screened: Screened, associated: Associated) -> Filled:
    """Forecasting"""
    tables, notes = forecast_tables(screened.history, screened.plan, associated.associations, space.work)
    space.build.write(tables)
    space.build.describe({}, notes)
    return Filled(list(tables), associated.models)
