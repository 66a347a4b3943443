"""How an input would be read, in words."""

from collections.abc import Sequence

import polars as pl

from coassoc.errors import InputError
from coassoc.settings import Settings
from coassoc.sources.dataset import STATELESS, UNKNOWN, Dataset
from coassoc.sources.log import Log, counted
from coassoc.sources.read import Source, read

SHOWN = 5
SOURCE, TARGET, WEIGHT = pl.col("source"), pl.col("target"), pl.col("weight")


def describe(sources: Sequence[Source], settings: Settings) -> list[str]:
    """Each step of reading, then the totals and the first edges. A refusal comes with the steps before it."""
    log = Log()
    try:
        dataset = read(sources, settings, log)
    except InputError as error:
        if not log.lines:
            raise
        steps = "\n".join("".join(filter(str.isprintable, line)) for line in log.lines)
        raise InputError(f"{error}\n\nUnderstood up to there:\n\n{steps}") from None
    rows = dataset.rows.with_columns(reason=_reason(dataset))
    _totals(dataset, rows, log)
    _warnings(dataset, log)
    _first_edges(dataset, rows.filter(pl.col("reason").is_null()), log)
    return log.lines


def _reason(dataset: Dataset) -> pl.Expr:
    """The reader's reason, or the one that cleaning will give whatever the options."""
    ends = pl.concat_list(SOURCE, TARGET)
    rules = {
        "blank node": SOURCE.is_null() | TARGET.is_null(),
        "unknown": ends.list.contains(UNKNOWN) if dataset.is_countries else pl.lit(False),
        "stateless": ends.list.contains(STATELESS) if dataset.is_countries else pl.lit(False),
        "self loop": SOURCE == TARGET,
        "missing weight": WEIGHT.is_null(),
        "zero weight": WEIGHT == 0,
    }
    return pl.coalesce("reason", *(pl.when(rule).then(pl.lit(reason)) for reason, rule in rules.items()))


def _totals(dataset: Dataset, rows: pl.DataFrame, log: Log) -> None:
    log.heading(f"Totals of {dataset.measure}, before --min-weight and --undirected")
    fates = rows.group_by("reason").agg(pl.len(), WEIGHT.sum()).sort("reason")
    log.detail(f"{'':<30}{'rows':>12}{'weight':>20}")
    for reason, count, weight in fates.iter_rows():
        log.detail(f"{f'excluded: {reason}' if reason else 'kept':<30}{count:>12,}{_number(weight):>20}")
    kept = rows.filter(pl.col("reason").is_null())
    by_period = kept.group_by("period_start", "period").agg(pl.len(), WEIGHT.sum()).sort("period_start", "period")
    if len(by_period) > 1:
        for _, period, count, weight in by_period.tail(SHOWN).iter_rows():
            log.detail(f"{f'kept in {period}':<30}{count:>12,}{_number(weight):>20}")
    log.detail(f"The kept rows join {counted(pl.concat([kept['source'], kept['target']]).n_unique(), 'node')}.")


def _warnings(dataset: Dataset, log: Log) -> None:
    if len(dataset.warnings):
        log.heading("Warnings")
    for (kind,), warnings in dataset.warnings.group_by("kind", maintain_order=True):
        for message in warnings["message"].head(SHOWN):
            log.detail(message)
        if len(warnings) > SHOWN:
            log.detail(f"And {len(warnings) - SHOWN:,} more of the kind {kind}.")


def _first_edges(dataset: Dataset, kept: pl.DataFrame, log: Log) -> None:
    log.heading("First edges")
    arrow = "–" if dataset.is_undirected else "→"
    for period, source, target, weight in kept.head(SHOWN).select("period", SOURCE, TARGET, WEIGHT).iter_rows():
        log.detail(f"{period}  {source} {arrow} {target}  {_number(weight)}")


def _number(value: float) -> str:
    return f"{value:,.12g}"
