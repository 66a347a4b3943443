"""Choose a detector and its memory by how well each period's partition explains the next period's edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from coassoc.detection.detector import Detector
from coassoc.detection.sequence import Method, Partitions
from coassoc.network import Ints, Network, Period
from coassoc.settings import AUTO, Settings, method_name

REMEMBERING_ALGORITHMS = ("infomap_summed", "leiden")
PAPER_ALGORITHMS = ("infomap", "modn", "slpa")
STATIC_ALGORITHM = "leiden"
MEMORIES = (0.1, 0.5, 0.8)

# Candidates are tried on the first periods that hold this many edges, and on no fewer periods than this.
TRIAL_EDGES, FEWEST_TRIAL_PERIODS = 250_000, 3
# Scores this close to the best are a tie.
TIE = 0.95
# A tie goes to a candidate whose largest community is at most this fraction of the leader's.
FINER = 0.8


@dataclass(frozen=True)
class Rating:
    """A candidate's means over periods: its score on the next period, and its largest community's share of nodes."""

    partitions: Partitions
    score: float
    largest_share: float

    @property
    def method(self) -> Method:
        return self.partitions.method

    def __str__(self) -> str:
        return method_name(self.method.detector.algorithm, self.method.memory)


def candidates(settings: Settings, network: Network) -> list[Method]:
    """The methods to try. Under `auto` they have resolution 1, or the choice would undo a --resolution."""
    has_history = len(network.observed) > 1
    memory = settings.memory_or_default
    memories = (memory,) if isinstance(memory, float) else MEMORIES if has_history else (0.0,)
    if settings.algorithm != AUTO:
        return [Method(Detector.of(settings.algorithm_name, settings), memory) for memory in memories]
    if not has_history:
        return [Method(Detector(STATIC_ALGORITHM), 0.0)]
    methods = [Method(Detector(name), memory) for name in REMEMBERING_ALGORITHMS for memory in memories]
    if network.is_directed:
        names = [name for name in PAPER_ALGORITHMS if name != "slpa" or settings.resolution == 1]
        methods += [Method(Detector(name), memory if isinstance(memory, float) else 0.0) for name in names]
    return methods


def trial_period_count(network: Network) -> int:
    """How many periods of the calendar, from the first, the candidates partition."""
    edge_counts = np.cumsum([len(network.periods[index].weight) for index in network.observed])
    count = max(FEWEST_TRIAL_PERIODS, int(np.searchsorted(edge_counts, TRIAL_EDGES, side="right")))
    return network.observed[:count][-1] + 1


def rate(partitions: Partitions, network: Network) -> Rating:
    """The partitions may stop before the network does. A period's score counts by its number of edges."""
    covered = [(t, later) for t, later in pairwise(network.observed) if t < len(partitions.labels)]
    steps = [(partitions.labels[t], network.periods[later]) for t, later in covered]
    edge_counts = [len(period.weight) for _, period in steps]
    scores = [next_period_score(labels, period) for labels, period in steps]
    largest = [np.bincount(labels[labels >= 0]).max() / (labels >= 0).sum() for labels, _ in steps]
    return Rating(partitions, *(float(np.average(values, weights=edge_counts)) for values in (scores, largest)))


def next_period_score(partition: Ints, period: Period) -> float:
    """e ln(e/a) + (1 − e) ln((1 − e)/(1 − a)) in nats, negated if e < a, over the edges between placed nodes.

    e is the share of their weight inside communities, and a the share that chance would put there: the sum of
    the squares of the communities' shares of strength.
    """
    edges = period.between(partition >= 0)
    if not len(edges.weight):
        return 0.0
    share = edges.weight / edges.weight.sum()
    strength = np.bincount(partition[np.append(edges.source, edges.target)], np.tile(share / 2, 2))
    inside, chance = np.clip([share[edges.is_inside(partition)].sum(), strength @ strength], 1e-12, 1 - 1e-12)
    divergence = inside * np.log(inside / chance) + (1 - inside) * np.log((1 - inside) / (1 - chance))
    return float(np.copysign(divergence, inside - chance))


def best_of_each_algorithm(ratings: Sequence[Rating]) -> list[Rating]:
    """Each algorithm with its best memory; of equals, the shortest."""
    names = dict.fromkeys(rating.method.detector.algorithm for rating in ratings)
    return [_best([r for r in ratings if r.method.detector.algorithm == name]) for name in names]


def select(ratings: Sequence[Rating]) -> tuple[Rating, str]:
    """The winner among different algorithms, and why. Ties go to memory, and then to less lumping."""
    top = _best(ratings)
    steady = [rating for rating in ratings if rating.method.memory and _ties(rating, top)]
    leader = _best(steady) if steady else top
    finer = [
        rating
        for rating in ratings
        if _ties(rating, leader)
        and bool(rating.method.memory) == bool(leader.method.memory)
        and rating.largest_share <= FINER * leader.largest_share
    ]
    winner = _best(finer) if finer else leader
    if winner is top:
        rivals = [rating for rating in ratings if rating is not top]
        beside = f", against {_best(rivals).score:.3g} for {_best(rivals)}" if rivals else ""
        return winner, f"its communities explain the next period's edges best (score {top.score:.3g}{beside})"
    advantage = (
        f"its largest community holds {winner.largest_share:.0%} of the nodes, not {leader.largest_share:.0%}"
        if finer
        else "its memory keeps them from flickering"
    )
    rival = leader if finer else top
    return winner, (
        f"its communities explain the next period's edges about as well as those of {rival} "
        f"(score {winner.score:.3g} against {rival.score:.3g}), and {advantage}"
    )


def _best(ratings: Sequence[Rating]) -> Rating:
    return max(ratings, key=lambda rating: round(rating.score, 9))


def _ties(rating: Rating, leader: Rating) -> bool:
    return rating.score >= min(TIE * leader.score, leader.score)
