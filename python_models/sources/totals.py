"""Nodes that are totals of other nodes: Total, World, regions and groups such as the EU."""

from collections.abc import Sequence

import polars as pl

from coassoc.errors import InputError
from coassoc.sources import countries, groups
from coassoc.sources.log import Log, counted, some
from coassoc.sources.table import are_numbers

TOTAL = "total"
# Only names with one of these need a closer look, which spares a large network the rest.
HINT = "(?i)tot|sum|world|wld|all|_t|eu|ea|oecd|efta|countries|regions|income|africa|america|asia|oceania|caribbean"
# The share of its rows in which a value must weigh like a total to be one.
AGREEMENT = 0.9
# A value whose name says nothing is a total only if this many sums agree with it, to within rounding.
MIN_SUMS = 5
ROUNDING = 0.02
SAMPLE_ROWS = 200_000
WEIGHT = pl.col("weight")


def exclude_totals(rows: pl.DataFrame, is_countries: bool, is_weighted: bool, log: Log) -> pl.DataFrame:
    """The rows, with a `reason` on those that have a total at either end."""
    if not (is_countries or is_weighted):
        return rows
    find = _among_countries if is_countries else _among_others
    sources, targets = find(rows, "source", "target"), find(rows, "target", "source")
    if not (sources or targets):
        return rows
    is_total = (rows["source"].is_in(sources) | rows["target"].is_in(targets)).fill_null(False)
    names = some(dict.fromkeys(sources + targets))
    if is_total.all():
        raise InputError(f"Every row has a total at one end ({names}), so there are no pairs. Download them all.")
    log.note(f"Totals are not nodes. Excluded: {counted(int(is_total.sum()), 'row')} of {names}.")
    return rows.with_columns(reason=pl.when(is_total).then(pl.lit(TOTAL)).otherwise("reason"))


def sum_of_the_rest(rows: pl.DataFrame, column: str, within: Sequence[str]) -> list[str]:
    """The value of `column`, if there is one, that weighs as much as the others together in each group of rows.

    This finds a total by any name or code, in any language.
    """
    rows = rows.select(column, *within, "weight")
    # Such a value has half of all weight, which a sample shows.
    sample = rows.sample(SAMPLE_ROWS, seed=0, with_replacement=True) if len(rows) > SAMPLE_ROWS else rows
    heaviest = sample.group_by(column).agg(WEIGHT.sum()).drop_nulls().top_k(1, by="weight")
    if heaviest.is_empty() or 4 * heaviest["weight"].item() <= sample["weight"].sum():
        return []
    is_own = pl.col(column).eq_missing(heaviest[column].item())
    sums = (
        rows.filter(WEIGHT > 0)
        .group_by(within)
        .agg(own=WEIGHT.filter(is_own).sum(), rest=WEIGHT.filter(~is_own).sum(), parts=pl.col(column).n_unique() - 1)
    )
    sums = sums.filter(pl.col("own") > 0, pl.col("rest") > 0)
    agreeing = sums.filter(pl.col("own").is_close(pl.col("rest"), rel_tol=ROUNDING))
    is_total = len(agreeing.filter(pl.col("parts") > 1)) >= MIN_SUMS and len(agreeing) >= AGREEMENT * len(sums)
    return heaviest[column].to_list() if is_total else []


def _among_countries(rows: pl.DataFrame, end: str, other: str) -> list[str]:
    """Regions are nodes only at an end that has no countries, as in a table of continents by host country."""
    names = rows[end].unique(maintain_order=True).drop_nulls().to_list()
    placed = {name for name, node in countries.resolve(names).items() if name == node}
    is_regions = len(names) > 1 and placed.issubset(countries.NOT_PLACES)
    is_total = groups.is_everything if is_regions else groups.is_group
    unplaced = [name for name in names if name not in placed]
    named = list(filter(is_total, unplaced))
    if len(named) == len(unplaced):
        return named
    rest = rows.filter(~pl.col(end).is_in(named))
    return named + [name for name in sum_of_the_rest(rest, end, ["observed_at", other]) if name in unplaced]


def _among_others(rows: pl.DataFrame, end: str, other: str) -> list[str]:
    """Outside countries, World may be a word and Total a company. They are totals if they outweigh all others."""
    if are_numbers(rows[end]):
        return []
    counterpart = ["observed_at", other]
    if not (candidates := _named_like_totals(rows[end].unique(maintain_order=True))):
        return sum_of_the_rest(rows, end, counterpart)
    is_candidate = pl.col(end).is_in(candidates)
    weights = rows.filter(WEIGHT > 0).group_by(end, *counterpart).agg(WEIGHT.sum())
    largest = weights.filter(~is_candidate).group_by(counterpart).agg(largest=WEIGHT.max(), rest=WEIGHT.sum())
    compared = weights.filter(is_candidate).join(largest, on=counterpart, nulls_equal=True)
    # "All" is also the usual name of a mailing list, which may well outweigh any one person.
    is_all = pl.col(end).str.to_lowercase() == "all"
    equals_the_rest = WEIGHT.is_close(pl.col("rest"), rel_tol=ROUNDING)
    is_heavy = pl.when(is_all).then(equals_the_rest).otherwise(WEIGHT.ge(pl.col("largest")))
    shares = compared.group_by(end).agg(share=is_heavy.mean())
    dominant = set(shares.filter(pl.col("share") >= AGREEMENT)[end])
    return [name for name in candidates if name in dominant]


def _named_like_totals(nodes: pl.Series) -> list[str]:
    hinted = nodes.filter(nodes.str.contains(HINT)).to_list()
    wholes = [name for name in hinted if groups.is_everything(name)]
    regions = [name for name in hinted if name not in wholes and groups.is_group_name(name)]
    # Where most nodes are regions, the network is one of regions.
    return wholes + regions if 2 * len(regions) < len(nodes) - len(wholes) else wholes
