"""Speaker-listener label propagation (Xie, Szymanski and Liu 2011), weighted and vectorised."""

import numpy as np

from coassoc.network import Ints, Snapshot

ROUNDS = 20
BATCHES = 4


def slpa(snapshot: Snapshot, seed: int) -> Ints:
    """Each node's most remembered label. SLPA has no objective to compare trials by, so it runs once.

    In a round, every neighbour, along either direction, speaks a random label from its memory, and the
    listener remembers the label with the most edge weight behind it. Nodes listen in random batches,
    because neighbours that all listen at once swap labels instead of agreeing.
    """
    rng = np.random.default_rng(seed)
    size = snapshot.size
    listener = np.concatenate([snapshot.source, snapshot.target]).astype(np.int64)
    speaker = np.concatenate([snapshot.target, snapshot.source])
    weight = np.tile(snapshot.weight, 2)
    turn = (rng.permutation(size) % BATCHES)[listener]
    batches = [(listener[mask], speaker[mask], weight[mask]) for b in range(BATCHES) if (mask := turn == b).any()]

    memory = np.zeros((size, ROUNDS + 1), dtype=np.int32)
    memory[:, 0] = rng.permutation(size)
    remembered = np.ones(size, dtype=np.int32)
    for round_ in range(1, ROUNDS + 1):
        for listeners, speakers, weights in batches:
            slot = (rng.random(len(speakers)) * remembered[speakers]).astype(np.int32)
            nodes, labels = _heaviest(listeners, memory[speakers, slot], weights, size)
            memory[nodes, round_] = labels
            remembered[nodes] += 1
    everyone = np.repeat(np.arange(size), ROUNDS + 1)
    return _heaviest(everyone, memory.ravel(), np.ones(memory.size), size)[1]


def _heaviest(node: Ints, label: Ints, weight: np.ndarray, size: int) -> tuple[Ints, Ints]:
    """For each node, the label with the largest total weight; of equals, the lowest (labels are shuffled)."""
    votes, position = np.unique(node * size + label, return_inverse=True)
    totals = np.bincount(position, weight)
    voter = votes // size
    best = np.zeros(size)
    np.maximum.at(best, voter, totals)
    winners = votes[totals == best[voter]]
    nodes, first = np.unique(winners // size, return_index=True)
    return nodes, winners[first] % size
