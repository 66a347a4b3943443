"""Partition one period after another, each with the memory of those before it."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

import numpy as np

from coassoc.detection.algorithms import detect
from coassoc.detection.detector import Detector
from coassoc.detection.memory import Memory, contradicted
from coassoc.network import Ints, Mask, Network, Period, Snapshot, derive_seed
from coassoc.work import Arrays, Work

TITLE = "Finding communities"


@dataclass(frozen=True)
class Method:
    """A detector, and how much earlier periods count for it."""

    detector: Detector
    memory: float


@dataclass(frozen=True)
class Partitions:
    """What a method found, as (periods, nodes).

    labels: communities numbered within each period, -1 where a node has no edge.
    is_reset: the nodes whose past was forgotten in that period.
    """

    method: Method
    labels: Ints
    is_reset: Mask


def find_partitions(network: Network, methods: Sequence[Method], seed: int, work: Work) -> list[Partitions]:
    """Each method's partitions of every period."""
    periods = [network.periods[index] for index in network.observed]
    detectors = {method.detector.algorithm: method.detector for method in methods}
    arriving = {name: _start(detector, periods, network, seed, work) for name, detector in detectors.items()}
    fresh = {name: np.full(network.shape, -1, dtype=np.int32) for name in detectors}
    for name, grid in fresh.items():
        grid[network.observed] = list(arriving[name])

    found = [
        Partitions(method, fresh[method.detector.algorithm].copy(), np.zeros(network.shape, dtype=bool))
        for method in methods
    ]
    # The methods take turns, so that the workers have the others' jobs while one prepares its next.
    chains = [_remember(partitions, network, seed, work) for partitions in found if partitions.method.memory]
    for _ in zip_longest(*chains):
        pass
    return found


def _remember(partitions: Partitions, network: Network, seed: int, work: Work) -> Iterator[None]:
    """Replace partitions that were found without memory, period by period. Yields while a job is under way."""
    method, labels = partitions.method, partitions.labels
    memory = Memory(method.memory, labels[network.observed[0]])
    for previous, index in pairwise(network.observed):
        period = network.periods[index]
        memory = memory.after(network.periods[previous], labels[previous])
        partitions.is_reset[index] = contradicted(labels[previous], labels[index], period)
        memory = memory.without(partitions.is_reset[index])
        arriving = _start(method.detector, [memory.blend(period)], network, seed, work)
        yield
        [labels[index]] = arriving


def blended_periods(network: Network, partitions: Partitions) -> Iterator[Period]:
    """For each period with edges, the network that its detector was given."""
    for index, memory in zip(network.observed, _memories(network, partitions), strict=False):
        yield memory.blend(network.periods[index])


def last_memory(network: Network, partitions: Partitions) -> Memory:
    """What is remembered after the last period."""
    return deque(_memories(network, partitions), maxlen=1).pop()


def _memories(network: Network, partitions: Partitions) -> Iterator[Memory]:
    """The memory before each period with edges, and then that after the last."""
    memory = Memory(partitions.method.memory, np.full(len(network.nodes), -1))
    for index in network.observed:
        memory = memory.without(partitions.is_reset[index])
        yield memory
        memory = memory.after(network.periods[index], partitions.labels[index])
    yield memory


def snapshot_for(detector: Detector, period: Period, network: Network) -> tuple[Ints, Snapshot]:
    """The nodes with an edge, and the snapshot with no more about them than the detector needs."""
    nodes, snapshot = period.snapshot(network.is_directed, network.places if detector.algorithm == "distance" else None)
    return nodes, replace(snapshot, ids=network.nodes.gather(nodes).to_numpy()) if detector.function else snapshot


def _start(detector: Detector, periods: Sequence[Period], network: Network, seed: int, work: Work) -> Iterator[Ints]:
    """For each period, as its job ends, a label for every node of the network."""
    members, jobs = [], []
    for period in periods:
        nodes, snapshot = snapshot_for(detector, period, network)
        members.append(nodes)
        jobs.append((detector, snapshot, derive_seed(seed, period.label)))

    def for_all_nodes(nodes: Ints, result: Arrays) -> Ints:
        labels = np.full(len(network.nodes), -1, dtype=np.int32)
        labels[nodes] = result["labels"]
        return labels

    return map(for_all_nodes, members, work.start(TITLE, find, jobs), strict=True)


def find(detector: Detector, snapshot: Snapshot, seed: int) -> Arrays:
    return {"labels": detect(detector, snapshot, seed)}
