"""The most likely future partition, from the pairs' probabilities."""

from collections.abc import Sequence

import numpy as np

from coassoc.detection.seeding import seeded
from coassoc.detection.tracking import track
from coassoc.forecast.cutoff import Cutoff, Prediction
from coassoc.forecast.pairs import partner_counts
from coassoc.network import Floats, Ints
from coassoc.work import Arrays, Work


def likeliest_partition(size: int, a: Ints, b: Ints, probability: Floats, seed: int) -> Arrays:
    """The partition with the fewest wrong pairs to be expected.

    That is the one with the largest sum of (probability - 1/2) over the pairs that it joins: the constant
    Potts model.
    """
    import igraph

    listed = probability > 0
    graph = igraph.Graph(size, zip(a[listed].tolist(), b[listed].tolist(), strict=True))
    with seeded(seed):
        found = graph.community_leiden("CPM", probability[listed].tolist(), 0.5, n_iterations=4)
    return {"labels": np.array(found.membership)}


def likeliest_partitions(cutoff: Cutoff, prediction: Prediction, strengths: Floats, seed: int, work: Work) -> Ints:
    """For each horizon, lasting ids for the forecast nodes, which have these `strengths` at the cutoff.

    A node without an edge at the cutoff is left out (-1) unless it is expected to have partners.
    """
    jobs = [(len(strengths), prediction.a, prediction.b, row, seed) for row in prediction.probability]
    now, future = cutoff.communities[-1], []
    for result in work.map("Likeliest communities", likeliest_partition, jobs):
        has_place = (now >= 0) | (partner_counts(result["labels"]) > 0)
        future.append(np.where(cutoff.selection.is_forecast & has_place, result["labels"], -1))
    return _with_lasting_ids(now, future, strengths, first_new_id=cutoff.communities.max() + 1)


def _with_lasting_ids(now: Ints, future: Sequence[Ints], strengths: Floats, first_new_id: int) -> Ints:
    """The future partitions, in which a community that continues one of `now` has its id."""
    weights = np.maximum(strengths, strengths[strengths > 0].min())  # An absent node counts as the lightest.
    tracked = track(np.vstack([now, *future]), np.tile(weights, (len(future) + 1, 1))).communities
    # Tracking numbers afresh: first the communities of `now`, and then those that are born.
    tracked_now, tracked_future = tracked[0], tracked[1:]
    first_born = tracked_now.max() + 1
    lasting = first_new_id + np.arange(tracked.max() + 1) - first_born
    lasting[tracked_now[now >= 0]] = now[now >= 0]
    return np.where(tracked_future >= 0, lasting[tracked_future], -1)
