"""How steadily each node keeps its company, and which nodes count as persistent.

Partner entropy decides whose pairs dbt is asked to form, so it is found here without forming any.
"""

from dataclasses import dataclass
from math import comb

import numpy as np

from coassoc.forecast.pairs import BLOCK_NODES, meet, membership_matrix, partner_counts
from coassoc.network import Floats, Ints, Mask
from coassoc.settings import Settings
from coassoc.work import Arrays, Work

LONGEST_SUBSET_WINDOW = 8
SAMPLED_PARTNERS = 500
KNEE_DEPTH = 0.4  # as a share of the range of entropies


@dataclass(frozen=True)
class Entropies:
    """Per node, in nats. Partner entropy is NaN for a node that never had a partner."""

    partner: Floats
    threshold: float | None
    is_persistent: Mask
    ranking: Ints  # the nodes, most persistent first


def entropy_terms(p: Floats) -> Floats:
    """-p ln p, which is 0 at 0."""
    return 0.0 - p * np.log(np.where(p > 0, p, 1))


def pcam_entropies(communities: Ints, window: int, work: Work) -> Floats:
    """Sum over j of -P_ij ln P_ij for each full window and node i, as (windows, nodes)."""
    windows = [communities[end - window : end] for end in range(window, len(communities) + 1)]
    present = [(partitions >= 0).any(axis=0) for partitions in windows]
    jobs = [(np.ascontiguousarray(w[:, here]),) for w, here in zip(windows, present, strict=True)]
    sums = np.zeros((len(windows), communities.shape[1]))
    for row, here, result in zip(sums, present, work.map("Entropy", window_entropy, jobs), strict=True):
        row[here] = result["entropy"]
    return sums


def window_entropy(partitions: Ints) -> Arrays:
    """Sum over j of -P_ij ln P_ij in one window, for each node i, without listing pairs."""
    window = len(partitions)
    terms = entropy_terms(np.arange(window + 1) / window)
    if window > LONGEST_SUBSET_WINDOW:
        return {"entropy": _sum_over_sample(partitions, terms)}
    return {"entropy": (terms[:, None] * _partners_by_periods(partitions)).sum(axis=0)}


def _partners_by_periods(partitions: Ints) -> Ints:
    """Row k: how many nodes share each node's community in exactly k periods (row 0 is left at zero).

    Adding up, over the subsets of m periods, the nodes that share it throughout the subset gives the sum
    over j of C(k_ij, m). Inclusion and exclusion turns those sums into the counts.
    """
    window = len(partitions)
    counts = np.zeros((window + 1, partitions.shape[1]), dtype=np.int64)
    subsets = [(partition, 1, last) for last, partition in enumerate(partitions)]
    while subsets:
        shared, size, last = subsets.pop()
        counts[size] += partner_counts(shared)
        subsets += [(meet(shared, partitions[t]), size + 1, t) for t in range(last + 1, window)]
    for k in range(window - 1, 0, -1):
        counts[k] -= sum(comb(more, k) * counts[more] for more in range(k + 1, window + 1))
    return counts


def _sum_over_sample(partitions: Ints, terms: Floats) -> Floats:
    """Sum over j of terms[k_ij], where a long window has too many subsets.

    Exact while no community exceeds SAMPLED_PARTNERS. Members of larger ones are sampled as partners j
    and weighted by the inverse of their chance, which keeps the sum unbiased.
    """
    size = partitions.shape[1]
    if size == 0:
        return np.zeros(0)
    member = membership_matrix(partitions)
    largest = np.max([partner_counts(partition) for partition in partitions], axis=0) + 1
    chance = np.minimum(1, SAMPLED_PARTNERS / largest)
    weight = (np.random.default_rng(0).random(size) < chance) / chance
    sampled = member[weight > 0].T.tocsr()
    sums = []
    for start in range(0, size, BLOCK_NODES):
        shared = member[start : start + BLOCK_NODES] @ sampled
        shared.data = terms[shared.data]
        sums.append(shared @ weight[weight > 0])
    itself = weight * terms[(partitions >= 0).sum(axis=0)]
    return np.maximum(np.concatenate(sums) - itself, 0)


def find_threshold(values: Floats) -> float:
    """The knee of the sorted curve, where it lies farthest below the line between its ends.

    A curve that rises steadily has no two groups to part, and its knee falls anywhere. It gets the median.
    """
    curve = np.sort(values)
    sag = np.linspace(curve[0], curve[-1], len(curve)) - curve
    has_knee = sag.max() >= KNEE_DEPTH * (curve[-1] - curve[0])
    return float(curve[np.argmax(sag) if has_knee else (len(curve) - 1) // 2])


def filter_nodes(partner: Floats, score: Floats, settings: Settings) -> Entropies:
    """The filter on `score`, which is the partner entropy or Eq. 4."""
    size = len(score)
    ranking = np.argsort(score, kind="stable")
    if settings.filter == "none":
        return Entropies(partner, None, np.ones(size, dtype=bool), ranking)
    if np.isnan(score).all():
        return Entropies(partner, None, np.zeros(size, dtype=bool), ranking)
    threshold = find_threshold(score[~np.isnan(score)]) if settings.threshold is None else settings.threshold
    return Entropies(partner, threshold, score <= threshold, ranking)
