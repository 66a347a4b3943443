"""The paper's protocol as one script on pandas, networkx, cdlib and statsmodels: the baseline to beat.

    python benchmarks/notebook.py population.parquet tables.json

It takes the savings that an expert would: equal series are fitted once, and years and fits are spread over all
cores. It shares no code with coassoc, so it also serves as the oracle of `coassoc reproduce`.
"""

import json
import sys
import warnings
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from cdlib import NodeClustering, algorithms, evaluation
from joblib import Parallel, delayed
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import entr
from sklearn.metrics import normalized_mutual_info_score, rand_score
from statsmodels.tsa.api import ARIMA, VAR

YEARS = range(2000, 2019)
TRAINING, HORIZON, WINDOW, THRESHOLD, SEED = 16, 3, 5, 2.799, 1
ALGORITHMS = {
    "SLPA": algorithms.slpa,
    "MODN": lambda graph: algorithms.rb_pots(graph, weights="weight", seed=SEED),
    "IMAP": algorithms.infomap,
}
METRICS = {
    "LM": evaluation.link_modularity,
    "IED": evaluation.internal_edge_density,
    "AID": evaluation.average_internal_degree,
    "CR": evaluation.cut_ratio,
    "ZM": evaluation.z_modularity,
}


def read_edges(path: str) -> pd.DataFrame:
    rows = pd.read_parquet(path).rename(columns={"coo_iso": "source", "coa_iso": "target"})
    rows["weight"] = rows.filter(["refugees", "asylum_seekers", "oip"]).sum(axis=1)
    is_placed = ~rows[["source", "target"]].isin(["UNK", "XXA"]).any(axis=1)
    rows = rows[is_placed & rows.year.isin(YEARS) & (rows.source != rows.target) & (rows.weight > 0)]
    return rows.groupby(["year", "source", "target"], as_index=False).weight.sum()


def detect_year(year: int, rows: pd.DataFrame, nodes: np.ndarray) -> tuple[dict[str, np.ndarray], list[dict[str, Any]]]:
    """Each algorithm's labels, -1 for a node with no edge, and in the last year Table 1."""
    warnings.simplefilter("ignore")
    present, ends = np.unique(rows[["source", "target"]].to_numpy(str), return_inverse=True)
    graph = nx.empty_graph(len(present), nx.DiGraph)
    graph.add_weighted_edges_from(zip(*ends.T.tolist(), rows.weight, strict=True))
    labels, quality = {name: np.full(len(nodes), -1) for name in ALGORITHMS}, []
    for name, algorithm in ALGORITHMS.items():
        np.random.seed(SEED)
        communities = sorted(algorithm(graph).communities, key=len)
        # SLPA's communities overlap and leave nodes out. The largest wins, and the rest stand alone.
        found = np.arange(len(present)) + len(communities)
        for label, members in enumerate(communities):
            found[members] = label
        labels[name][np.searchsorted(nodes, present)] = found
        if year == YEARS[-1]:
            crisp = NodeClustering([np.flatnonzero(found == c).tolist() for c in set(found)], graph)
            quality += [
                {"algorithm": name, "metric": metric, "value": score(graph, crisp).score}
                for metric, score in METRICS.items()
            ]
    return labels, quality


def detect(edges: pd.DataFrame, nodes: np.ndarray) -> tuple[dict[str, np.ndarray], list[dict[str, Any]]]:
    """Each algorithm's labels as (years, nodes), and Table 1."""
    years = Parallel(-1)(delayed(detect_year)(year, rows, nodes) for year, rows in edges.groupby("year"))
    labels, quality = zip(*years, strict=True)
    return {name: np.array([year[name] for year in labels]) for name in ALGORITHMS}, quality[-1]


def co_associate(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The CAM of every year, and the PCAMs and entropy rates of the training years (Eq. 1 to 4)."""
    is_other = ~np.eye(labels.shape[1], dtype=bool)
    cam = (labels[:, :, None] == labels[:, None]) & (labels[:, None] >= 0) & is_other
    pcam = sliding_window_view(cam[:TRAINING], WINDOW, axis=0).mean(axis=-1)
    return cam, pcam, entr(pcam.sum(axis=2) / (labels.shape[1] - 1)).sum(axis=0)


def arma(values: np.ndarray, p: int, q: int) -> np.ndarray:
    warnings.simplefilter("ignore")
    try:
        return ARIMA(values, order=(p, 0, q)).fit(cov_type="none").forecast(HORIZON)
    except np.linalg.LinAlgError:
        return np.full(HORIZON, values[-1])


def forecast(series: np.ndarray, p: int, q: int | None = None) -> np.ndarray:
    """VAR(p), or with q, ARMA(p, q), on the columns that vary. The others keep their last value."""
    result = np.repeat(series[-1:], HORIZON, axis=0)
    varying = np.flatnonzero(np.ptp(series, axis=0) > 0)
    if q is None:
        # The default trend refuses a series that is constant in one lag, so the constant goes in as exog.
        model = VAR(series[:, varying], exog=np.ones(len(series))).fit(p, trend="n")
        result[:, varying] = model.forecast(series[-p:, varying], HORIZON, np.ones((HORIZON, 1)))
    else:
        distinct, which = np.unique(series[:, varying], axis=1, return_inverse=True)
        fits = Parallel(-1)(delayed(arma)(values, p, q) for values in distinct.T)
        result[:, varying] = np.reshape(fits, (-1, HORIZON))[which].T
    return result.clip(0, 1).round(12)


def score(cam: np.ndarray, pcam: np.ndarray, is_scored: np.ndarray) -> list[dict[str, Any]]:
    """Table 2, with its two controls."""
    series, known, actual = pcam[:, is_scored], cam[TRAINING - 1, is_scored], cam[TRAINING:, is_scored]
    forecasts = {
        **{f"var{p}": forecast(series, p) for p in (1, 2, 3)},
        **{f"arma{p}{q}": forecast(series, p, q) for p in (1, 2, 3) for q in (1, 2)},
        "constant": np.zeros(actual.shape),
        "persistence": np.tile(known.astype(float), (HORIZON, 1)),
    }
    return [
        {
            "model": model,
            "period": str(year),
            "pair_count": len(truth),
            "together_count": int(truth.sum()),
            "nmi": normalized_mutual_info_score(truth, guess >= 0.5),
            "rand_index": rand_score(truth, guess >= 0.5),
            "brier": ((guess - truth) ** 2).mean(),
        }
        for model, guesses in forecasts.items()
        for year, truth, guess in zip(YEARS[TRAINING:], actual, guesses, strict=True)
    ]


def main(source: str, output: str) -> None:
    warnings.simplefilter("ignore")
    edges = read_edges(source)
    nodes = np.unique(edges[["source", "target"]].to_numpy(str))
    labels, quality = detect(edges, nodes)
    is_seen = (labels["IMAP"][:TRAINING] >= 0).any(axis=0)
    seen = nodes[is_seen].tolist()

    facts, communities, entropies = {"countries": len(nodes)}, [], []
    for name, grid in labels.items():
        for year, row in zip(YEARS, grid, strict=True):
            sizes = np.unique(row[row >= 0], return_counts=True)[1]
            counts = {"community_count": len(sizes), "largest_size": int(sizes.max())}
            communities.append({"algorithm": name, "period": str(year), **counts})
        cam, pcam, entropy = co_associate(grid[:, is_seen])
        is_kept = entropy <= THRESHOLD
        facts[f"kept_{name.lower()}"] = int(is_kept.sum())
        entropies += [
            {"algorithm": name, "node": node, "entropy_rate": rate} for node, rate in zip(seen, entropy, strict=True)
        ]

    # IMAP came last, so its matrices are at hand.
    is_scored = np.triu(np.outer(is_kept, is_kept), 1)
    scores = score(cam, pcam, is_scored)

    usa, mexico, australia = map(seen.index, ("USA", "MEX", "AUS"))
    is_asked = is_scored.copy()
    is_asked[mexico, usa] = is_asked[:australia, australia] = is_asked[australia, australia + 1 :] = True
    predicted = np.zeros_like(is_asked)
    predicted[is_asked] = forecast(pcam[:, is_asked], 1)[-1] >= 0.5
    facts["usa_mexico_2018_forecast"] = int(predicted[mexico, usa])
    facts["australia_2018_forecast"] = 1 + int((predicted | predicted.T)[australia].sum())
    for year in (2015, 2018):
        row = labels["IMAP"][YEARS.index(year)]
        facts[f"usa_mexico_{year}"] = int(cam[YEARS.index(year), mexico, usa])
        facts[f"australia_{year}"] = int((row == row[is_seen][australia]).sum())

    tables = {
        "paper_quality": quality,
        "paper_communities": communities,
        "paper_entropies": entropies,
        "paper_scores": scores,
        "paper_facts": [{"fact": fact, "value": value} for fact, value in facts.items()],
    }
    Path(output).write_text(json.dumps(tables))


if __name__ == "__main__":
    main(*sys.argv[1:])
