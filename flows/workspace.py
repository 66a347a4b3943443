"""Where a run's stages do their work."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from coassoc.executors import open_executor
from coassoc.flows.request import Request
from coassoc.warehouse.build import DATABASE, Build, open_build
from coassoc.warehouse.dbt import Dbt
from coassoc.warehouse.jobs import Journal, published_results
from coassoc.warehouse.networks import AnalysisReader
from coassoc.work import Work


class Workspace:
    """The build database, dbt on it, and the workers.

    It is no dataclass, because Prefect would search one through and copy it at every task.
    """

    def __init__(self, request: Request, build: Build, work: Work) -> None:
        self.request, self.settings, self.build, self.work = request, request.settings, build, work
        self.dbt = Dbt.for_build(DATABASE, request.progress.is_verbose)

    def reader(self) -> AnalysisReader:
        return AnalysisReader(self.build.connection, self.build.analysis)


@contextmanager
def open_workspace(
    request: Request, row_count: int, is_published: bool, workers: int | None, worker_imports: tuple[str, ...]
) -> Iterator[Workspace]:
    """Needs the lock. With no `worker_imports` no workers start. The journal of jobs is cleared if all ends well."""
    settings, journal = request.settings, Journal(request.warehouse, request.name)
    # A user's function may not survive the trip to a worker, and may answer differently next time.
    work = Work(on_progress=request.progress.count, is_repeatable=settings.function is None)
    with ExitStack() as stack:
        if work.is_repeatable:
            if worker_imports:
                work.executor = stack.enter_context(open_executor(workers, settings.dask, worker_imports))
                stack.callback(work.cancel)
            work.known, work.on_result = journal.results(), journal.add
            if is_published:
                with request.warehouse.connect() as connection:
                    work.known = {**work.known, **published_results(connection, request.name)}
        yield Workspace(request, stack.enter_context(open_build(request.name, request.warehouse, row_count)), work)
    journal.clear()
