"""Two-level Infomap."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from coassoc.network import Ints, Period, Snapshot, summed

# One round that moves nodes and one that moves parts of communities. Later ones double the time and change little.
FEW_TUNINGS = 2
# A tie that is less than this share of the strength of each of its ends hardly steers the walker.
FAINT_SHARE = 0.004
# But where faint ties hold more than a little of the weight, they steer by their number, and none is left out.
LEAST_KEPT = 0.98


def minimise(
    snapshot: Snapshot, seed: int, trials: int, resolution: float, heeds_direction: bool, tunings: int | None = None
) -> Ints:
    """A walker with less time stays in smaller regions, so the Markov time is the inverse of the resolution."""
    import infomap

    network = infomap.Network()
    network.add_links(np.column_stack([snapshot.source, snapshot.target, snapshot.weight]))
    result = network.run(
        seed=seed,
        num_trials=trials,
        two_level=True,
        directed=heeds_direction and snapshot.directed,
        markov_time=1 / resolution,
        tune_iteration_limit=tunings,
    )
    # `result.modules()` makes ten Python calls a node, which on a sparse network takes half as long as the search.
    with TemporaryDirectory() as folder:
        result.write_clu(file := Path(folder, "modules.clu"))
        nodes, modules = np.loadtxt(file, dtype=np.int32, usecols=(0, 1), ndmin=2, unpack=True)
    labels = modules.max() + 1 + np.arange(snapshot.size)  # A node that Infomap never saw stands alone.
    labels[nodes] = modules
    return labels


def sketch_summed(snapshot: Snapshot, seed: int, trials: int, resolution: float) -> Ints:
    """A short search among the ties that matter, with the two directions summed."""
    ends = snapshot.source, snapshot.target
    ties = summed([Period("", np.minimum(*ends), np.maximum(*ends), snapshot.weight)])
    strengths = ties.strengths(snapshot.size)
    matters = ties.weight >= FAINT_SHARE * np.minimum(strengths[ties.source], strengths[ties.target])
    if ties.weight[matters].sum() >= LEAST_KEPT * ties.weight.sum():
        ties = ties.where(matters)
    backbone = replace(snapshot, source=ties.source, target=ties.target, weight=ties.weight, directed=False)
    return minimise(backbone, seed, trials, resolution, heeds_direction=False, tunings=FEW_TUNINGS)
