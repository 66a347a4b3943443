"""How firmly each node belongs to its community."""

from dataclasses import replace

import numpy as np

from coassoc.detection import quality
from coassoc.detection.algorithms import sketch
from coassoc.detection.detector import Detector
from coassoc.network import Floats, Ints, Snapshot, derive_seed
from coassoc.work import Arrays

FEWEST_REPLICATES, MOST_REPLICATES = 2, 8
REPLICATE_EDGE_BUDGET = 200_000
WEIGHT_NOISE = 0.1


def firmness(detector: Detector, snapshot: Snapshot, labels: Ints, seed: int) -> Arrays:
    """Each node's mean agreement with partitions found with other seeds, on weights shaken by about 10%."""
    rng = np.random.default_rng(seed)
    agreements: list[Floats] = []
    for replicate in range(replicates_for(len(snapshot.weight))):
        shaken = replace(snapshot, weight=snapshot.weight * rng.lognormal(0, WEIGHT_NOISE, len(snapshot.weight)))
        others = sketch(detector, shaken, derive_seed(seed, replicate))
        agreements.append(quality.agreement(labels, others))
    return {"firmness": np.mean(agreements, axis=0) if agreements else np.full(snapshot.size, np.nan)}


def seed_agreement(detector: Detector, snapshot: Snapshot, labels: Ints, seed: int) -> Arrays:
    """The nodes' mean agreement with the partition found with another seed."""
    if not replicates_for(len(snapshot.weight)):
        return {"agreement": np.array(np.nan)}
    again = sketch(detector, snapshot, derive_seed(seed, "again"))
    return {"agreement": np.array(quality.agreement(labels, again).mean())}


def replicates_for(edge_count: int) -> int:
    """Eight, fewer past 25,000 edges, and none past 200,000."""
    affordable = REPLICATE_EDGE_BUDGET // edge_count
    return min(MOST_REPLICATES, max(FEWEST_REPLICATES, affordable)) if affordable else 0
