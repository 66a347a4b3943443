"""Step 1 as the paper ran it: cdlib's three algorithms on every year, with Table 1 and Figure 2 (i, ii)."""

from itertools import product

import numpy as np
import polars as pl

from coassoc.detection.algorithms import detect
from coassoc.detection.detector import Detector
from coassoc.detection.external import cdlib_graph
from coassoc.detection.sequence import Method, Partitions
from coassoc.detection.tables import tabulate
from coassoc.network import Network, Snapshot
from coassoc.paper.published import ALGORITHMS, METRICS, SELECTED, TABLE_1, YEARS
from coassoc.work import Arrays, Work


def partition(algorithm: str, snapshot: Snapshot, seed: int, is_rated: bool) -> Arrays:
    """A partition, and if it is rated, cdlib's scores of it, which the paper reports."""
    labels = detect(Detector(algorithm), snapshot, seed)
    if not is_rated:
        return {"labels": labels}
    from cdlib import NodeClustering, evaluation

    graph = cdlib_graph(snapshot, directed=True)
    clustering = NodeClustering([np.flatnonzero(labels == c).tolist() for c in np.unique(labels)], graph)
    with np.errstate(all="ignore"):  # Z-modularity divides by zero when there is one community.
        scores = {metric: getattr(evaluation, name)(graph, clustering) for metric, name in METRICS.items()}
    return {"labels": labels} | {metric: np.asarray(result.score, float) for metric, result in scores.items()}


def find_communities(network: Network, seed: int, work: Work) -> dict[str, pl.DataFrame]:
    """The paper's tables, and those that detection fills in any analysis. Every year must have an edge."""
    members, snapshots = zip(*(period.snapshot(directed=True) for period in network.periods), strict=True)
    keys = list(product(ALGORITHMS, range(len(YEARS))))
    jobs = [(ALGORITHMS[name], snapshots[t], seed, YEARS[t] == YEARS[-1]) for name, t in keys]
    results = work.map("Finding communities", partition, jobs)

    found = {
        name: Partitions(Method(Detector(algorithm), 0.0), np.full(network.shape, -1), np.zeros(network.shape, bool))
        for name, algorithm in ALGORITHMS.items()
    }
    rows = []
    for (name, t), result in zip(keys, results, strict=True):
        labels = found[name].labels[t, members[t]] = result.pop("labels")
        sizes = np.bincount(labels)
        about = {"algorithm": name, "period": YEARS[t], "community_count": len(sizes), "largest_size": int(sizes.max())}
        rows.append(about | {key: value.item() for key, value in result.items()})
    scores = pl.DataFrame(rows, infer_schema_length=None).fill_nan(None)
    rated = scores.filter(period=YEARS[-1]).unpivot(list(METRICS), index="algorithm", variable_name="metric")
    tables = tabulate(network, found.pop(SELECTED), list(found.values()), work)
    return tables | {"paper_quality": rated.join(TABLE_1, on=["algorithm", "metric"]), "paper_communities": scores}
