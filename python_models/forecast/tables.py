"""Predictions as the rows of the published tables."""

from collections import defaultdict
from typing import Any

import numpy as np
import polars as pl

from coassoc.forecast.cutoff import Cutoff, Prediction


class Tables:
    """Collects frames by table. Pair tables are long, so their text is held as enums."""

    def __init__(self, nodes: pl.Series) -> None:
        self._nodes = nodes.cast(pl.Enum(nodes))
        self._parts: dict[str, list[pl.DataFrame]] = defaultdict(list)

    def add(self, table: str, rows: pl.DataFrame, **keys: Any) -> None:
        """Add the rows, each led by the same keys."""
        if len(rows):
            leading = [
                pl.lit(value, pl.Categorical if isinstance(value, str) else None).alias(key)
                for key, value in keys.items()
            ]
            self._parts[table].append(rows.select(*leading, pl.all()))

    def pairs(self, at: Cutoff, prediction: Prediction, steps: int) -> pl.DataFrame:
        """The pairs that are not zero, so many steps after the cutoff."""
        probability, pcam = prediction.probability[steps - 1], prediction.pcam[steps - 1]
        listed = np.flatnonzero((probability > 0) | (pcam > 0))
        names = self._nodes.gather(at.selection.nodes)
        columns = {
            "node_a": names.gather(prediction.a[listed]),
            "node_b": names.gather(prediction.b[listed]),
            "probability": probability[listed],
            "pcam": pcam[listed],
        }
        return pl.DataFrame(columns, nan_to_null=True)

    def frames(self) -> dict[str, pl.DataFrame]:
        return {table: pl.concat(parts) for table, parts in self._parts.items()}
