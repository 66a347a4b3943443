"""What every source yields."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import polars as pl

ROWS = pl.Schema(
    {
        "period": pl.String(),
        "period_start": pl.Date(),
        "observed_at": pl.Datetime("us"),
        "source": pl.String(),
        "target": pl.String(),
        "weight": pl.Float64(),
        "reason": pl.String(),
        "load_id": pl.Int32(),
    }
)
PLACES = pl.Schema(
    {
        "node": pl.String,
        "name": pl.String,
        "region": pl.String,
        "latitude": pl.Float64,
        "longitude": pl.Float64,
        "attribute": pl.Float64,
    }
)
EXCLUDED_LOCATIONS = pl.Schema(
    {"node": pl.String, "latitude": pl.Float64, "longitude": pl.Float64, "reason": pl.String}
)
LOADS = pl.Schema(
    {
        "load_id": pl.Int32,
        "role": pl.String,
        "source": pl.String,
        "checksum": pl.String,
        "credit": pl.String,
        "row_count": pl.Int64,
    }
)
ATTRIBUTES = pl.Schema(dict.fromkeys(("node", "attribute", "value"), pl.String))
PARTITIONS = pl.Schema(dict.fromkeys(("period", "node", "community"), pl.String))
WARNINGS = pl.Schema(dict.fromkeys(("period", "node", "kind", "message"), pl.String))

UNKNOWN = "UNK"
STATELESS = "STA"


class DataWarning(NamedTuple):
    """A row of WARNINGS."""

    period: str | None
    node: str | None
    kind: str
    message: str


@dataclass(frozen=True)
class Dataset:
    """Rows as read, before cleaning: nothing is summed or dropped, except periods outside --from and --to.

    rows: `period` is the label, and `observed_at` the row's own date or time within it, null if it stands for
        the whole period. `period_start` is null when the network is undated, `weight` when it is missing, and
        `source` or `target` when it is blank. `reason` is set only for rows that the reader itself excludes.
    grain: year, quarter, month, week, day, hour, span for labels such as 1990-1995, step for numbered periods, or
        all for an undated network.
    measure: what was summed, such as "refugees + oip", or the weight column's name.
    quantity: stock, arrivals or applications for UNHCR data; otherwise weight, or count if there was none.
    is_countries: nodes are ISO3 codes, UNKNOWN, STATELESS, or names that could not be placed.
    loads: one row per file or download; `role` is edges, locations or partitions.
    places, attributes: what the input says about nodes. Countries are named and located later.
    partitions: the user's own communities. A null `period` stands for every period.
    notes: sentences for the summary, on how the input was understood.
    """

    rows: pl.DataFrame
    grain: str
    measure: str
    quantity: str
    loads: pl.DataFrame
    is_countries: bool = False
    is_undirected: bool = False
    is_synthetic: bool = False
    places: pl.DataFrame = field(default_factory=PLACES.to_frame)
    excluded_locations: pl.DataFrame = field(default_factory=EXCLUDED_LOCATIONS.to_frame)
    attributes: pl.DataFrame = field(default_factory=ATTRIBUTES.to_frame)
    partitions: pl.DataFrame = field(default_factory=PARTITIONS.to_frame)
    warnings: pl.DataFrame = field(default_factory=WARNINGS.to_frame)
    notes: tuple[str, ...] = ()

    def with_load(self, role: str, source: str, checksum: str, row_count: int) -> Dataset:
        """The data set with one more row in `loads`."""
        load = pl.DataFrame([(len(self.loads) + 1, role, source, checksum, None, row_count)], LOADS, orient="row")
        return replace(self, loads=pl.concat([self.loads, load]))
