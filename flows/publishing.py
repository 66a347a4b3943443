"""The stages from results to the warehouse."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import polars as pl

from coassoc.fingerprint import versions
from coassoc.flows.analysing import Filled
from coassoc.flows.loading import Cleaned, Compared
from coassoc.flows.upgrade import upgraded_draft
from coassoc.flows.workspace import Workspace
from coassoc.settings import method_name
from coassoc.warehouse import jobs
from coassoc.warehouse.dbt import Model
from coassoc.warehouse.project import USER, dbt_for
from coassoc.warehouse.publish import replace_analysis
from coassoc.warehouse.schema import FORMAT_VERSION
from coassoc.warehouse.sql import record


@dataclass(frozen=True)
class Verified:
    """Every model is built and every data test has passed. A model comes after those that it refers to."""

    models: list[Model]


@dataclass(frozen=True)
class Timing:
    """When a run started, in UTC, and the seconds of each stage so far."""

    started_at: datetime
    stage_seconds: dict[str, float]


def verify(space: Workspace, cleaned: Cleaned, results: Sequence[Filled]) -> Verified:
    """Building and testing the tables (dbt)"""
    built = [*cleaned.models, *(model for result in results for model in result.models)]
    built += space.dbt.invoke("run", "--exclude", *(model.name for model in built))
    # A test of an empty table has nothing to find, and would still cost dbt's overhead.
    space.dbt.invoke("test", "--exclude", "test_type:unit", *space.dbt.tests_of(space.build.empty_tables()))
    return Verified(built)


def publish(space: Workspace, compared: Compared, verified: Verified, timing: Timing) -> list[str]:
    """Publishing"""
    build, work, warehouse = space.build, space.work, space.request.warehouse
    run = {
        "run_id": compared.run_id,
        "command": compared.command,
        "started_at": timing.started_at,
        "seconds": round(sum(timing.stage_seconds.values()), 3),
        "stage_seconds": json.dumps(timing.stage_seconds),
        "jobs_computed": work.computed,
        "jobs_reused": work.reused,
        "fingerprint": compared.fingerprint,
        "format_version": FORMAT_VERSION,
        "versions": json.dumps(versions()),
    }
    results = (work.used if compared.command == "run" else work.known) if work.is_repeatable else {}
    build.write({"runs": pl.DataFrame([run]), "job_results": jobs.as_rows(results)})
    with upgraded_draft(warehouse):
        with warehouse.writing(build.connection) as cursor:
            news = replace_analysis(cursor, build.analysis, verified.models)
        if folder := space.settings.dbt_models:
            dbt_for(warehouse, folder, space.request.progress.is_verbose).invoke("build", "--select", f"fqn:{USER}")
    return [*_method_news(compared.before, record(build.connection, "from analyses")), *news]


def _method_news(before: dict[str, Any], now: dict[str, Any]) -> list[str]:
    if not before.get("algorithm") or not now["algorithm"]:
        return []
    old, new = (method_name(facts["algorithm"], facts.get("memory")) for facts in (before, now))
    if old == new:
        return []
    return [
        f"The algorithm changed from {old} to {new}, so communities and their ids differ in all periods. "
        f"--algorithm {before['algorithm']} --memory {before.get('memory') or 0:g} keeps the earlier one."
    ]
