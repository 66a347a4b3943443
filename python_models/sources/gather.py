"""The tables that the sources hold, whatever kind of source each is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from coassoc import periods
from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources import graphs, layouts, objects
from coassoc.sources.columns import period_column
from coassoc.sources.files import Reader
from coassoc.sources.log import Log
from coassoc.sources.rows import report_skipped
from coassoc.sources.table import HeaderScore, Row, Table

DEMO = "demo"
ENDPOINTS = {"unhcr": "population", "unhcr-applications": "asylum-applications"}

# A name, path or glob; a polars or pandas frame; a networkx or igraph graph; or a Snapshot of one of these.
type Source = Any


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A source from a dict, whose key is its period, or from a list, whose position is if it has no other."""

    source: Source
    period: str
    is_position: bool = False


def listed(sources: Sequence[Source]) -> list[Source]:
    """The sources one by one. A dict, or a list of graphs or frames, holds a snapshot of each period."""
    found: list[Source] = []
    for given in sources:
        if isinstance(given, Mapping):
            # The keys of polars's `partition_by` are tuples.
            keys = [key[0] if isinstance(key, tuple) and len(key) == 1 else key for key in given]
            found += map(Snapshot, given.values(), map(str, keys), strict=True)
        elif not isinstance(given, list | tuple):
            found.append(given)
        elif len(given) > 1 and all(graphs.is_graph(one) or objects.is_frame(one) for one in given):
            found += [Snapshot(one, str(at), is_position=True) for at, one in enumerate(given)]
        else:
            found += given
    return found


def word(source: Source) -> str | None:
    """The source, if it is one of the words that stand for the demo or a download."""
    return source if isinstance(source, str) and source in (DEMO, *ENDPOINTS) else None


def gather(sources: Sequence[Source], settings: Settings, log: Log) -> Iterator[Table]:
    """The tables of the sources, or the one that --sql makes of them."""
    score = partial(layouts.header_score, chosen=settings.columns)
    if settings.sql:
        yield _queried(settings.sql, sources, settings, score, log)
    else:
        yield from _tables(sources, settings, Reader(score, settings.encoding, log))


def _queried(sql: str, sources: Sequence[Source], settings: Settings, known: HeaderScore, log: Log) -> Table:
    from coassoc.sources import query

    if not query.uses_input(sql):
        if not all(isinstance(source, str | Path) and Path(source).name in sql for source in sources):
            raise InputError(f"--sql does not use the source beside it. Select from `{query.INPUT}`, or name none.")
        return query.query_table(sql, [])

    def score(cells: Row, below: Sequence[Row]) -> int:
        return 1_000 * known(cells, below) + query.any_header(cells, below)

    inputs = list(_tables(sources, settings, Reader(score, settings.encoding, log)))
    for table in inputs:
        log.heading(f"{table.name}, as `{query.INPUT}`")
        log.detail(f"Columns: {', '.join(table.headers)}")
        table.refuse_overflow()
        report_skipped(table, log)
    return query.query_table(sql, inputs)


def _tables(sources: Sequence[Source], settings: Settings, reader: Reader) -> Iterator[Table]:
    # A glob, or a shell's expansion of one, easily takes in the files that describe the nodes.
    options = {"--locations": settings.locations, "--partitions": settings.partitions}
    taken = {Path(path).expanduser().resolve(): f"as {option}" for option, path in options.items() if path}
    for source in sources:
        if isinstance(source, Snapshot):
            yield from _snapshot_tables(source, settings, reader)
        elif word(source) in ENDPOINTS:
            from coassoc.sources.api import download

            yield download(settings.api_url, ENDPOINTS[source], *periods.bounds(settings.from_, settings.to))
        elif isinstance(source, str | Path):
            paths = reader.paths(source)
            for path in paths:
                if path.resolve() in taken and len(sources) + len(paths) > 2:
                    reader.log.note(f"{path.name} is read only {taken[path.resolve()]}.")
                else:
                    taken[path.resolve()] = "once"
                    yield from reader.tables(path)
        elif graphs.is_graph(source):
            yield graphs.graph_table(source)
        elif objects.is_frame(source):
            yield objects.object_table(source)
        else:
            raise InputError(
                f"A source cannot be a {type(source).__name__}. Give a path, a data frame, a networkx or igraph "
                "graph, or a dict or list of those."
            )


def _snapshot_tables(snapshot: Snapshot, settings: Settings, reader: Reader) -> Iterator[Table]:
    for table in _tables([snapshot.source], settings, reader):
        name = f"{table.name} of period {snapshot.period}"
        if table.frame.is_empty():
            reader.log.note(f"The {name} has no edges.")
        elif snapshot.is_position and _has_periods(table, settings):
            yield table
        else:
            checksum = sha256(f"{snapshot.period} {table.checksum}".encode()).hexdigest()
            yield replace(table, name=name, checksum=checksum, period=snapshot.period)


def _has_periods(table: Table, settings: Settings) -> bool:
    long = layouts.reshape(table, settings)
    return bool("period" in settings.columns or "period" in long.roles or period_column(long, long.headers))
