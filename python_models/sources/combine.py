"""One Dataset from the parts of all tables."""

from collections.abc import Sequence

import polars as pl

from coassoc.errors import InputError
from coassoc.periods import UNDATED
from coassoc.settings import Settings
from coassoc.sources import nodes
from coassoc.sources.breakdowns import exclude_double_counts
from coassoc.sources.dataset import LOADS, ROWS, WARNINGS, Dataset, DataWarning
from coassoc.sources.edges import Part
from coassoc.sources.log import Log
from coassoc.sources.overlap import resolve_overlaps
from coassoc.sources.timeline import in_periods
from coassoc.sources.totals import exclude_totals
from coassoc.sources.weights import measure_name, unknown_measure

UNHCR_CREDIT = "UNHCR Refugee Population Statistics Database, CC BY 4.0"


def combine(parts: Sequence[Part], settings: Settings, log: Log) -> Dataset:
    log.heading("The network")
    _check_alike(parts, settings)
    is_countries = nodes.are_countries(parts)
    log.detail(f"Nodes: {'countries' if is_countries else 'ids as typed'}")
    pieces = []
    for number, part in enumerate(parts, start=1):
        piece = part.rows.with_columns(**nodes.read_ends(part, is_countries, log), load_id=number)
        pieces.append(exclude_double_counts(part, piece, log))
    rows = pl.concat(pieces)
    rows = exclude_totals(rows, is_countries, parts[0].quantity != "count", log)
    rows, overlaps = resolve_overlaps(rows, parts)
    rows, grain, warnings = in_periods(rows, [part.times for part in parts], settings, log)
    warnings += [DataWarning(None, None, "overlapping_files", message) for message in overlaps]
    warnings += _persons_and_cases(rows)
    if is_countries:
        warnings += nodes.unplaced_warnings(rows)
    is_undirected = all(part.table.is_undirected for part in parts)
    if is_undirected:
        log.note("The input says that its edges have no direction, so the network is undirected.")
    elif any(part.table.is_undirected for part in parts) and not settings.undirected:
        log.note("Only some sources are undirected, so all edges run as they are listed. Consider --undirected.")
    return Dataset(
        rows=rows.select(ROWS.names()).cast(ROWS),
        grain=grain,
        measure=" + ".join(dict.fromkeys(name for part in parts for name in part.measures.chosen)) or "rows",
        quantity=parts[0].quantity,
        loads=_loads(parts, rows),
        is_countries=is_countries,
        is_undirected=is_undirected,
        warnings=pl.DataFrame(warnings, WARNINGS, orient="row"),
    )


def _check_alike(parts: Sequence[Part], settings: Settings) -> None:
    for part in parts[1:]:
        names = f"{parts[0].table.name} and {part.table.name}"
        if part.quantity != parts[0].quantity:
            raise InputError(f"{names} hold {parts[0].quantity} and {part.quantity}. Run them separately.")
        if (part.times.kind == UNDATED) != (parts[0].times.kind == UNDATED):
            raise InputError(f"Only one of {names} has periods. Add a period column, or run them separately.")
    available = list(dict.fromkeys(name for part in parts for name in part.measures.available))
    if missing := [text for text in settings.measure if not measure_name(text, available)]:
        raise unknown_measure("The input", missing, available)


def _loads(parts: Sequence[Part], rows: pl.DataFrame) -> pl.DataFrame:
    counts = dict(rows["load_id"].value_counts().iter_rows())
    loads = []
    for number, part in enumerate(parts, start=1):
        credit = UNHCR_CREDIT if part.columns.is_unhcr else None
        loads.append((number, "edges", part.table.name, part.table.checksum, credit, counts.get(number, 0)))
    return pl.DataFrame(loads, LOADS, orient="row")


def _persons_and_cases(rows: pl.DataFrame) -> list[DataWarning]:
    if not rows["is_case"].any():
        return []
    weight, is_case = pl.col("weight"), pl.col("is_case").fill_null(False)
    totals = (
        rows.filter(pl.col("reason").is_null())
        .group_by("period_start", "period")
        .agg(persons=weight.filter(~is_case).sum(), cases=weight.filter(is_case).sum())
        .filter(pl.col("cases") > 0)
        .sort("period_start", "period")
    )
    message = "{period} adds {cases:,.0f} cases to {persons:,.0f} persons. A case may be a whole family."
    return [DataWarning(row["period"], None, "persons_and_cases", message.format(**row)) for row in totals.to_dicts()]
