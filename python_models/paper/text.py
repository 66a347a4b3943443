"""The stored results beside the published ones, as text."""

from typing import Any

from coassoc.paper.published import ALGORITHMS, CUTOFF, FACTS, METRICS, MODELS, PREDICTED, THRESHOLD, YEARS
from coassoc.reporting.findings import QUANTITIES
from coassoc.reporting.summary import printable
from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.sql import literal, record, records

CONTROLS = ("constant", "persistence")


def describe(warehouse: Warehouse, analysis: str) -> str:
    mine = f"analysis = {literal(analysis)}"
    with warehouse.connect() as connection:

        def keyed(table: str, *key: str) -> dict[tuple[str, ...], dict[str, Any]]:
            rows = records(connection, f"from {table} where {mine}")
            return {tuple(row[column] for column in key): row for row in rows}

        about = record(connection, f"from analyses where {mine}")
        quality = keyed("paper_quality", "algorithm", "metric")
        sizes = keyed("paper_communities", "algorithm", "period")
        scores = keyed("paper_scores", "model", "period")
        facts = keyed("paper_facts", "fact")

    lines = [
        f"CAP-DSDN on {about['measure']} ({QUANTITIES[about['quantity']]}), {YEARS[0]} to {YEARS[-1]}.",
        "Published values are in brackets. The paper's data release and some of its settings are unknown.",
    ]
    lines += _table(
        f"Table 1: quality of the communities in {YEARS[-1]}, by cdlib's metrics",
        ["", *METRICS],
        [[name, *(_beside(quality[name, metric]) for metric in METRICS)] for name in ALGORITHMS],
    )
    lines += _table(
        "Figure 2: number of communities / size of the largest",
        ["", *YEARS[::3]],
        [
            [name, *("{community_count} / {largest_size}".format(**sizes[name, year]) for year in YEARS[::3])]
            for name in ALGORITHMS
        ],
    )
    if scores:
        lines += _table_2(scores)
    lines += _table(
        f"The network, the filter (Eq. 4 up to {THRESHOLD}) and the examples",
        ["", "value"],
        [[facts[fact,]["description"], _beside(facts[fact,], digits=0)] for fact in FACTS],
    )
    lines += ["", *about["notes"].splitlines()]
    lines.append(f"Stored as analysis {analysis} in the paper_ tables of {warehouse.name}.")
    return "\n".join(map(printable, lines))


def _table_2(scores: dict[tuple[str, ...], dict[str, Any]]) -> list[str]:
    cells = [(column, year) for column in ("nmi", "rand_index") for year in PREDICTED]
    table = _table(
        f"Table 2: forecasts from {CUTOFF} for the {scores['constant', YEARS[-1]]['pair_count']:,} pairs "
        "that the filter keeps, with IMAP",
        ["", *(f"{title} {year}" for title in ("NMI", "Rand") for year in PREDICTED)],
        [
            [model, *(_beside(scores[model, year], column, f"published_{column}") for column, year in cells)]
            for model in MODELS + CONTROLS
        ],
    )
    return [*table, f"  Controls: constant says that no pair is together; persistence repeats {CUTOFF}."]


def _beside(row: dict[str, Any], ours: str = "value", published: str = "published", digits: int = 3) -> str:
    text = "none" if row[ours] is None else f"{row[ours]:.{digits}f}"
    return text if row[published] is None else f"{text} ({row[published]:.{digits}f})"


def _table(title: str, header: list[str], rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    padded_rows = [map(str.ljust, row, widths, strict=True) for row in (header, *rows)]
    return ["", title, *("  ".join(["", *cells]).rstrip() for cells in padded_rows)]
