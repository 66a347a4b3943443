"""The overlay stage: from each period's edges and communities to tables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
import polars.selectors as cs

from coassoc.geometry import is_located
from coassoc.network import Floats, Ints, Network, Period, derive_seed
from coassoc.overlay.gravity import MIN_COMMUNITIES, MIN_LINKS
from coassoc.overlay.measure import measure
from coassoc.overlay.mismatch import looks_shuffled
from coassoc.settings import Settings
from coassoc.work import Arrays, Work

PAIR = ["community_a", "community_b"]
WARNINGS = pl.Schema(dict.fromkeys(("period", "node", "kind", "message"), pl.String))


@dataclass(frozen=True)
class Overlay:
    """The tables that overlay.yml declares, sentences on what was left out, and rows of `data_warnings`."""

    tables: dict[str, pl.DataFrame]
    notes: list[str]
    warnings: pl.DataFrame


def overlay(network: Network, communities: Ints, settings: Settings, work: Work) -> Overlay:
    """Measure the network of communities in each period. `communities` is (periods, nodes) lasting ids.

    Which links are overlay pairs is decided from these measures by the dbt model `community_links`.
    """
    periods, places = network.periods, network.places
    jobs, ids = [], []
    for period, lasting in zip(periods, communities, strict=True):
        present, snapshot = period.snapshot(network.is_directed, places)
        # Numbered by first member, so that a job stays the same when a revised past changes the ids.
        distinct, first, position = np.unique(lasting[present], return_index=True, return_inverse=True)
        order = np.argsort(first)
        ids.append(distinct[order])
        labels = np.argsort(order).astype(np.int32)[position]
        jobs.append((snapshot, labels, derive_seed(settings.seed, period.label, "overlay")))
    tables = _stack(work.map("Measuring links between communities", measure, jobs), ids)

    in_order = {"community_a": pl.min_horizontal(PAIR), "community_b": pl.max_horizontal(PAIR)}
    tables["community_pairs"] = tables["community_pairs"].with_columns(**in_order).sort("period_index", *PAIR)
    tables["community_networks"] = tables["community_networks"].filter(pl.col("community_count") > 0)
    names = pl.lit(pl.Series([period.label for period in periods], dtype=pl.String))
    published = {
        name: frame.select(names.gather("period_index").alias("period"), cs.exclude("period_index")).cast(
            {cs.integer(): pl.Int32}
        )
        for name, frame in tables.items()
    }
    return Overlay(published, _notes(published, settings), _warnings(periods, places, settings))


def _stack(results: list[Arrays], ids: list[Ints]) -> dict[str, pl.DataFrame]:
    """The jobs' columns as one frame per table, with lasting ids, and null for NaN."""
    tables: dict[str, Arrays] = {}
    for key in results[0]:
        table, column = key.split(".")
        parts = [result[key] for result in results]
        if column in ("community", *PAIR):
            parts = [lasting[part] for lasting, part in zip(ids, parts, strict=True)]
        index = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        tables.setdefault(table, {"period_index": index})[column] = np.concatenate(parts)
    return {table: pl.DataFrame(columns, nan_to_null=True) for table, columns in tables.items()}


def _notes(tables: dict[str, pl.DataFrame], settings: Settings) -> list[str]:
    networks, links = tables["community_networks"], tables["community_pairs"]
    what = f"value of {settings.distance_by}" if settings.distance_by else "location"

    def where(condition: pl.Expr) -> str:
        """The periods that meet a condition, in words; empty if none does."""
        labels = networks.filter(condition)["period"]
        if len(labels) == 1:
            return "this network" if labels[0] == "all" else labels[0]
        return f"{len(labels)} of {len(networks)} periods" if len(labels) else ""

    notes = []
    if not networks["located_count"].sum():
        notes.append(f"No overlay pairs were sought, because no node has a {what}. Add --locations FILE.")
    else:
        if periods := where(pl.col("link_count") == 0):
            notes.append(f"No overlay pairs were sought in {periods}, where no edge joins two communities.")
        if periods := where((pl.col("link_count") > 0) & pl.col("distance_decay").is_null()):
            notes.append(
                f"No overlay pairs were sought in {periods}, where gravity could not be fitted: it needs "
                f"{MIN_COMMUNITIES} located communities and {MIN_LINKS} links at varied distances."
            )
        if unlocated := links["distance"].null_count():
            notes.append(
                f"{unlocated:,} of {len(links):,} links between communities cannot be overlay pairs, "
                f"because one of their communities has no {what}."
            )
    if periods := where(pl.col("betweenness_source_count") < pl.col("community_count")):
        notes.append(f"Betweenness in {periods} is estimated from a sample of the communities, to save time.")
    return notes


def _warnings(periods: Sequence[Period], places: Floats, settings: Settings) -> pl.DataFrame:
    # That ties ignore an attribute such as income is a finding, not a sign of wrong ids.
    if settings.distance_by:
        return WARNINGS.to_frame()
    known = is_located(places)
    fullest = max(periods, key=lambda period: np.count_nonzero(known[period.source] & known[period.target]))
    if not looks_shuffled(fullest, places, derive_seed(settings.seed, "shuffle")):
        return WARNINGS.to_frame()
    message = (
        "Edges are as long as they would be with the locations shuffled, so the ids of the locations "
        "may not match those of the edges. Check them before trusting distances or overlay pairs."
    )
    return pl.DataFrame([(None, None, "locations_mismatch", message)], WARNINGS, orient="row")
