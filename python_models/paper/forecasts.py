"""Steps 2 and 3 as the paper ran them: Figure 2 (iii), Table 2 and the two examples."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from coassoc.associations import Associations
from coassoc.forecast.cutoff import Cutoff
from coassoc.forecast.history import History
from coassoc.forecast.models import FORECASTERS
from coassoc.forecast.screening import Plan, Selection
from coassoc.network import Floats, Mask
from coassoc.paper.published import CUTOFF, FACTS, MODELS, PREDICTED, SELECTED, TABLE_2, THRESHOLD, WINDOW, YEARS
from coassoc.work import Arrays, Work

LAST_KNOWN = YEARS.index(CUTOFF)


def entropy_curves(history: History, rates: Mapping[str, Floats]) -> pl.DataFrame:
    """The rows of `paper_entropies`, from each algorithm's Eq. 4 at the cutoff, for the nodes seen by then."""
    nodes = history.seen(LAST_KNOWN)
    return pl.concat(
        pl.DataFrame({"algorithm": name, "node": history.network.nodes.gather(nodes), "entropy_rate": rate[nodes]})
        for name, rate in rates.items()
    ).with_columns(
        is_kept=pl.col("entropy_rate") <= THRESHOLD,
        rank=pl.col("entropy_rate").round(9).rank("ordinal").over("algorithm"),
    )


def plan_protocol(history: History, curves: pl.DataFrame) -> Plan:
    """One forecast, from the cutoff, of every pair. The examples ask about nodes that the filter need not keep."""
    nodes = history.seen(LAST_KNOWN)
    selection = Selection(nodes, None, np.ones(len(nodes), dtype=bool), *np.triu_indices(len(nodes), 1))
    tables = {"paper_entropies": curves, "forecast_nodes": curves.select("node").unique(maintain_order=True)}
    return Plan(LAST_KNOWN, [], {LAST_KNOWN: selection}, THRESHOLD, tables, [])


@threadpool_limits.wrap(limits=1)
def forecast_tables(
    history: History, plan: Plan, associations: Associations, work: Work
) -> tuple[dict[str, pl.DataFrame], list[str]]:
    """`paper_facts` and `paper_scores`, and notes."""
    cutoff = Cutoff.at(LAST_KNOWN, history, plan.selections[LAST_KNOWN], associations, WINDOW)
    curves, pairs = plan.tables["paper_entropies"], cutoff.selection
    is_kept = curves.filter(algorithm=SELECTED)["is_kept"].to_numpy()
    are_kept = is_kept[pairs.a] & is_kept[pairs.b]
    kept_counts = curves.group_by("algorithm").agg(pl.col("is_kept").sum()).rows()
    values = {
        "countries": len(history.network.nodes),
        **{f"kept_{name.lower()}": count for name, count in kept_counts},
        **_examples(history, cutoff, are_kept, work),
    }
    facts = [(fact, text, values.get(fact), published) for fact, (text, published) in FACTS.items()]
    tables = {"paper_facts": pl.DataFrame(facts, ["fact", "description", "value", "published"], orient="row")}
    if not are_kept.any():
        return tables, ["Table 2 is left out, because the filter keeps no pair of countries."]
    kept = _among(cutoff, are_kept)
    tables["paper_scores"], notes = _scores(kept, associations.is_together[LAST_KNOWN + 1 :, kept.columns], work)
    return tables, notes


def _among(cutoff: Cutoff, is_wanted: Mask) -> Cutoff:
    pairs = cutoff.selection
    return replace(cutoff, selection=replace(pairs, a=pairs.a[is_wanted], b=pairs.b[is_wanted]))


def _scores(cutoff: Cutoff, actual: Mask, work: Work) -> tuple[pl.DataFrame, list[str]]:
    """Each model fitted to the cutoff's pairs, and its forecast, cut at 0.5, against the `actual` (years, pairs)."""
    models = (*MODELS, "persistence")
    # Each ARMA model is a single job. Threads that only wait for them keep all the workers busy.
    with ThreadPoolExecutor(len(models)) as waiting:
        predictions = list(waiting.map(lambda model: FORECASTERS[model](cutoff, len(PREDICTED), work), models))
    forecasts, notes = {}, list[str]()
    for model, prediction in zip(models, predictions, strict=True):
        assert prediction, "the training years are enough for every model"
        forecasts[model] = prediction.probability
        notes += prediction.notes
    forecasts["constant"] = np.zeros(actual.shape)

    results = work.map("Scores", score, [(probability, actual) for probability in forecasts.values()])
    rows = pl.concat(
        pl.DataFrame({"model": model, "period": PREDICTED, "together_count": actual.sum(axis=1), **result})
        for model, result in zip(forecasts, results, strict=True)
    )
    return rows.with_columns(pair_count=actual.shape[1]).join(TABLE_2, on=["model", "period"], how="left"), notes


def score(probability: Floats, actual: Mask) -> Arrays:
    from sklearn.metrics import normalized_mutual_info_score, rand_score

    years = list(zip(actual, probability >= 0.5, strict=True))
    return {
        "nmi": np.array([min(normalized_mutual_info_score(*labels), 1.0) for labels in years]),
        "rand_index": np.array([rand_score(*labels) for labels in years]),
        "brier": ((probability - actual) ** 2).mean(axis=1),
    }


def _examples(history: History, whole: Cutoff, are_kept: Mask, work: Work) -> dict[str, int]:
    """The facts about those of the three countries that have an edge by the cutoff.

    The filter need not keep them, so VAR(1) is fitted to the kept pairs and the pairs asked about.
    """
    all_ids = history.network.nodes
    ids = all_ids.gather(whole.selection.nodes).to_numpy()
    a, b = ids[whole.selection.a], ids[whole.selection.b]
    is_asked = (a == "AUS") | (b == "AUS") | ((a == "MEX") & (b == "USA"))
    prediction = FORECASTERS["var1"](_among(whole, is_asked | are_kept), len(PREDICTED), work)
    assert prediction, "the training years are enough for VAR(1)"

    def actual(node: str, year: str) -> set[str]:
        partition = history.communities[YEARS.index(year)]
        own = partition[all_ids.index_of(node)]
        return set(all_ids.filter((partition == own) & (partition >= 0)))

    def forecast(node: str) -> set[str]:
        pairs = ids[np.column_stack([prediction.a, prediction.b])[prediction.probability[-1] >= 0.5]]
        return {node, *pairs[(pairs == node).any(axis=1)].ravel()}

    def communities(node: str) -> dict[str, set[str]]:
        return {"2015": actual(node, "2015"), "2018_forecast": forecast(node), "2018": actual(node, "2018")}

    facts: dict[str, int] = {}
    if "USA" in ids and "MEX" in ids:
        facts |= {f"usa_mexico_{when}": int("MEX" in found) for when, found in communities("USA").items()}
    if "AUS" in ids:
        facts |= {f"australia_{when}": len(found) for when, found in communities("AUS").items() if found}
    return facts
