"""Check that notebook.py and `coassoc reproduce` computed the same tables."""

import json
import math
from pathlib import Path

import coassoc

# table: the columns that identify a row. All other columns of the notebook's table are compared.
KEYS = {
    "paper_quality": ("algorithm", "metric"),
    "paper_communities": ("algorithm", "period"),
    "paper_entropies": ("algorithm", "node"),
    "paper_scores": ("model", "period"),
    "paper_facts": ("fact",),
}
TOLERANCE = 1e-9
# On twelve values an ARMA likelihood has several peaks. statsmodels climbs the one nearest its start and
# coassoc tries many starts, so some forecasts differ, and a few of those cross the cut at 0.5.
ARMA_TOLERANCE = {"brier": 0.005, "rand_index": 0.02, "nmi": 0.1}


def agree(notebook_json_path: str | Path, warehouse_path: str | Path) -> list[str]:
    """The differences from the analysis named `paper`, one a line. Empty if there are none."""
    notebook = json.loads(Path(notebook_json_path).read_bytes())
    differences = []
    for table, key in KEYS.items():
        stored = coassoc.query(f"from {table} where analysis = 'paper'", warehouse_path).to_dicts()
        ours, theirs = ({tuple(row[c] for c in key): row for row in rows} for rows in (stored, notebook[table]))
        differences += [f"{table} {row}: on one side only" for row in sorted(ours.keys() ^ theirs.keys())]
        for row in sorted(ours.keys() & theirs.keys()):
            tolerances = ARMA_TOLERANCE if row[0].startswith("arma") else {}
            for column, value in theirs[row].items():
                own = ours[row][column]
                if column not in key and not _is_close(own, value, tolerances.get(column, TOLERANCE)):
                    differences.append(f"{table} {row}: {column} is {own}, and {value} in the notebook")
    return differences


def _is_close(own: float | None, theirs: float, tolerance: float) -> bool:
    return not math.isfinite(theirs) if own is None else abs(own - theirs) <= tolerance
