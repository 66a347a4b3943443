"""The order of the stages, and what each hands to which. They run in this process, or as Prefect tasks."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from coassoc.errors import plain_interrupts
from coassoc.flows import analysing, loading, publishing
from coassoc.flows.analysing import Filled
from coassoc.flows.loading import Cleaned
from coassoc.flows.progress import Progress
from coassoc.flows.request import Request
from coassoc.flows.result import Result
from coassoc.flows.workspace import Workspace, open_workspace
from coassoc.periods import UNDATED
from coassoc.reporting.summary import summarise
from coassoc.sources.dataset import Dataset

type Wrapper = Callable[[Callable[..., Any]], Callable[..., Any]]

# What workers import while dbt starts up.
WORKER_IMPORTS = ("coassoc.detection.step", "infomap", "statsmodels.genmod.generalized_linear_model")


class Stages:
    """Calls a stage: announces it by its docstring, and times it. `wrap` can make it a Prefect task first."""

    def __init__(self, progress: Progress, wrap: Wrapper) -> None:
        self._progress, self._wrap = progress, wrap
        self.timing = publishing.Timing(datetime.now(UTC).replace(tzinfo=None), {})

    def __call__[**P, T](self, stage: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
        self._progress.begin(str(stage.__doc__))
        start = time.perf_counter()
        output: T = self._wrap(stage)(*arguments, **keywords)
        self.timing.stage_seconds[stage.__name__] = round(time.perf_counter() - start, 3)
        return output


def analyse(call: Stages, space: Workspace, cleaned: Cleaned) -> Sequence[Filled]:
    detected = call(analysing.detect, space, cleaned)
    overlaid = call(analysing.overlay, space, detected)
    if not cleaned.is_dated:
        space.build.describe({}, ["Forecasting is skipped, because the network is undated."])
        return [overlaid]
    screened = call(analysing.screen, space, detected)
    futures = call(analysing.simulate, space, cleaned, screened)  # The workers go on with it during the next stages.
    associated = call(analysing.associate, space, screened)
    tabulated = call(analysing.tabulate, space, cleaned, overlaid, associated)
    return [call(analysing.forecast, space, screened, associated, futures, tabulated)]


@dataclass(frozen=True)
class Recipe:
    """What a command does between reading and verifying. `protocol` tells apart recipes that record one `command`."""

    command: str
    analyse: Callable[[Stages, Workspace, Cleaned], Sequence[Filled]]
    worker_imports: tuple[str, ...] = ()
    read: Callable[[Request], Dataset] = loading.read
    protocol: str = ""


LOAD = Recipe("load", lambda call, space, cleaned: [])
RUN = Recipe("run", analyse, WORKER_IMPORTS)


def execute(request: Request, recipe: Recipe, wrap: Wrapper = lambda stage: stage) -> Result:
    """Go through the stages, and record how that ended."""
    with request.warehouse.outcomes.recording(request.name), plain_interrupts(), _rare_garbage_collection():
        is_up_to_date, news = _refresh(Stages(request.progress, wrap), request, recipe)
    return Result(request.name, request.warehouse.path, summarise(request.warehouse, request.name, news), is_up_to_date)


def _refresh(call: Stages, request: Request, recipe: Recipe) -> tuple[bool, list[str]]:
    """Whether the warehouse already held this very result, and what to tell the user about this run."""
    dataset = call(recipe.read, request)
    with request.warehouse.locked(request.progress.begin):
        compared = call(loading.compare, request, dataset, recipe.command, recipe.protocol)
        if compared.is_up_to_date:
            return True, ["Nothing has changed since the last run, so nothing was computed.", *dataset.notes]
        workers = 1 if dataset.grain == UNDATED else request.settings.workers  # One snapshot is one job at a time.
        with open_workspace(
            request, dataset.rows.height, bool(compared.before), workers, recipe.worker_imports
        ) as space:
            merged = call(loading.merge, space, dataset, compared)
            dataset = replace(dataset, rows=dataset.rows.clear())  # The build has them now.
            cleaned = call(loading.clean, space, dataset, merged)
            verified = call(publishing.verify, space, cleaned, recipe.analyse(call, space, cleaned))
            published = call(publishing.publish, space, compared, verified, call.timing)
    return False, [*compared.news, *merged.news, *published]


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """dbt makes a million objects that never die, and by default the collector keeps searching them."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
