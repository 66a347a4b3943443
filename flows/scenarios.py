"""`coassoc what-if`: forecast again on a changed network, and store how the probabilities move."""

import json
import math
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

import polars as pl

from coassoc.detection.detector import Detector
from coassoc.detection.external import CDLIB
from coassoc.detection.sequence import Method
from coassoc.errors import InputError
from coassoc.executors import open_executor
from coassoc.flows.analysing import read_history, read_node_sums
from coassoc.flows.progress import Progress
from coassoc.flows.upgrade import readable, upgraded_draft
from coassoc.forecast.scenario import Change, scenario_of, what_if
from coassoc.forecast.screening import plan_forecasts
from coassoc.reporting.scenario import describe_scenario
from coassoc.reporting.scope import Scope
from coassoc.settings import ALGORITHMS, parse_settings
from coassoc.warehouse.build import open_build
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.jobs import published_results
from coassoc.warehouse.networks import AnalysisReader
from coassoc.warehouse.publish import replace_scenario
from coassoc.warehouse.reading import choose_analysis
from coassoc.warehouse.sql import Connection, literal
from coassoc.work import Work

ANY = ("*", "any")


def listed(
    scale: Sequence[tuple[str, str, float]],
    add: Sequence[tuple[str, str, float]],
    remove: Sequence[tuple[str, str]],
    close: Sequence[str],
) -> list[tuple[str, str, str, float]]:
    """Changes as (kind, source, target, amount), in the order in which they apply."""
    return [
        *(("remove", source, target, 0) for source, target in remove),
        *(("remove", ANY[0], node, 0) for node in close),
        *(("scale", *change) for change in scale),
        *(("add", *change) for change in add),
    ]


def run_scenario(
    warehouse: Warehouse,
    name: str | None,
    scenario: str,
    asked: Sequence[tuple[str, str, str, float]],
    redirects: bool,
    options: dict[str, Any],
    progress: Progress,
) -> tuple[pl.DataFrame, str]:
    """The stored rows and a summary."""
    if not asked:
        raise InputError("Say what changes, with --scale, --add, --remove or --close.")
    warehouse.require()  # before the lock makes a folder for it
    with warehouse.locked(progress.begin):
        with readable(warehouse) as current, current.connect() as connection:
            facts = choose_analysis(connection, name)
            analysis = facts["analysis"]
            nodes = connection.execute(f"select node, name from nodes where analysis = {literal(analysis)}")
            names = dict(nodes.fetchall())
            changes = [_change(*one, names) for one in asked]
            found = _forecast(connection, facts, changes, redirects, options, progress)
            calendar = connection.sql(f"from periods where analysis = {literal(analysis)}").pl()

        description = "; ".join(_describe(change, names) for change in changes)
        description += "; those turned away go to their origin's other hosts" * redirects
        found["scenarios"] = pl.DataFrame({"description": [description]})
        tables = {table: rows.with_columns(scenario=pl.lit(scenario)) for table, rows in found.items()}
        with open_build(analysis, warehouse) as build, upgraded_draft(warehouse):
            build.write({"periods": calendar} | tables)
            with warehouse.writing(build.connection) as cursor:
                replace_scenario(cursor, analysis, scenario, list(tables))
    with warehouse.connect() as connection:
        return found["scenario_forecasts"], describe_scenario(Scope(connection, analysis), scenario)


def _forecast(
    connection: Connection,
    facts: dict[str, Any],
    changes: Sequence[Change],
    redirects: bool,
    options: dict[str, Any],
    progress: Progress,
) -> dict[str, pl.DataFrame]:
    analysis, algorithm = facts["analysis"], facts["algorithm"]
    if facts["model"] != "ensemble":
        raise InputError(
            f"A scenario changes the ensemble's forecast, and {analysis} has none. "
            "Run it on dated data with --model ensemble first."
        )
    if algorithm not in ALGORITHMS and not algorithm.startswith(CDLIB):
        raise InputError(f"A scenario detects communities again, and the warehouse cannot do that with {algorithm}.")
    settings = parse_settings(json.loads(facts["parameters"]) | options)
    reader = AnalysisReader(connection, analysis)
    network = reader.network(by_attribute=settings.distance_by is not None)
    history = read_history(reader, network, Method(Detector.of(algorithm, settings), facts["memory"]), reader.future())
    with open_executor(settings.workers, settings.dask) as executor:
        work = Work(executor, published_results(connection, analysis), progress.count)
        plan = plan_forecasts(history, read_node_sums(reader, algorithm), settings, work)
        scenario = scenario_of(changes, redirects, history)
        try:
            return what_if(history, plan, reader.associations(), settings, scenario, work)
        finally:
            work.cancel()


def _change(kind: Any, source: str, target: str, amount: float, names: dict[str, str]) -> Change:
    if not math.isfinite(amount) or amount < 0:
        raise InputError(f"--{kind} needs a number of 0 or more, not {amount}.")
    return Change(kind, _node(source, names), _node(target, names), amount)


def _node(text: str, names: dict[str, str]) -> str | None:
    """A node by id or by name; None for any node."""
    if text in names:
        return text
    if text.lower() in ANY:
        return None
    matches = [node for node, name in names.items() if text.casefold() in (node.casefold(), name.casefold())]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(f"Several nodes are called {text!r}. Use an id: {', '.join(matches[:5])}.")
    close = get_close_matches(text, list(names.values()), n=1)
    raise InputError(f"There is no node {text!r}. " + (f"Did you mean {close[0]!r}?" if close else "See `nodes`."))


def _describe(change: Change, names: dict[str, str]) -> str:
    corridor = " to ".join("any node" if end is None else names[end] for end in (change.source, change.target))
    effect = {"scale": f"times {change.amount:g}", "add": f"plus {change.amount:,g}", "remove": "removed"}
    return f"{corridor} {effect[change.kind]}"
