"""Eq. 1 and 2 as dbt computed them, in the form that forecasters look pairs up in."""

from dataclasses import dataclass, replace

import numpy as np

from coassoc.network import Floats, Ints, Mask


@dataclass(frozen=True)
class Associations:
    """A cohort is the nodes that were in the same communities throughout, so its pairs share their series.

    cohorts: each node's, from 1. A node that is never forecast has 0.
    keys: the sorted `pair_keys` of the cohorts that were ever together.
    is_together, pcam: (periods, keys + 1). The last column, all zero, stands for every other pair, and
        `pcam` is zero until a full window exists.
    """

    cohorts: Ints
    keys: Ints
    is_together: Mask
    pcam: Floats

    def columns(self, a: Ints, b: Ints) -> Ints:
        """Where the series of these pairs of nodes stand."""
        keys = pair_keys(self.cohorts[a], self.cohorts[b])
        position = np.searchsorted(self.keys, keys)
        return np.where(np.append(self.keys, -1)[position] == keys, position, len(self.keys))

    def until(self, index: int, nodes: Ints) -> Associations:
        """The periods up to and including this one, with these nodes numbered from 0."""
        rows = slice(index + 1)
        return replace(self, cohorts=self.cohorts[nodes], is_together=self.is_together[rows], pcam=self.pcam[rows])


def pair_keys(first: Ints, second: Ints) -> Ints:
    """One number for each unordered pair."""
    return np.minimum(first, second).astype(np.int64) << 32 | np.maximum(first, second)
