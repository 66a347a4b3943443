"""What the entropy filter and the forecasters know about an analysis."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from coassoc.detection.sequence import Partitions
from coassoc.network import Ints, Network

LESSON_REACH, LESSON_REACH_IF_LARGE = 10, 4  # periods. Each costs a simulation, and a large one teaches more.
LARGE_EDGE_COUNT = 30_000


@dataclass(frozen=True)
class History:
    """An analysis's past. The labels of `partitions` are lasting ids.

    future: the labels of the periods to forecast.
    filled: the periods that have an edge that --fill-gaps interpolated, from a later report.
    """

    network: Network
    partitions: Partitions
    future: Sequence[str]
    filled: Sequence[int] = ()

    @property
    def communities(self) -> Ints:
        """(periods, nodes), -1 where a node has no edge."""
        return self.partitions.labels

    def label(self, index: int) -> str:
        return self.network.periods[index].label

    def seen(self, index: int) -> Ints:
        """The nodes that have had an edge by this period."""
        return np.flatnonzero(self._first_seen <= index)

    def steps_to_future(self) -> range:
        """How far each future period lies from the last one that has edges."""
        first = len(self.network.periods) - self.network.observed[-1]
        return range(first, first + len(self.future))

    @property
    def farthest_step(self) -> int:
        """How far the last future period lies from the last one that has edges."""
        return self.steps_to_future()[-1]

    def horizons(self) -> list[tuple[int, str, int]]:
        """Each future period's horizon from 1, its label, and its steps from the last period that has edges."""
        return list(zip(range(1, len(self.future) + 1), self.future, self.steps_to_future(), strict=True))

    def lessons(self, index: int, horizon: int) -> list[tuple[int, int]]:
        """The (earlier cutoff, period forecast) whose outcome is known by this period, to learn from.

        They are `horizon` apart if there are such, and otherwise as far apart as there are.
        """
        is_large = len(self.network.periods[index].weight) > LARGE_EDGE_COUNT
        reach = LESSON_REACH_IF_LARGE if is_large else LESSON_REACH
        known = [t for t in self.network.observed[1:] if index - reach <= t <= index]
        # Longer gaps would leave one or two lessons, too few to learn from.
        for gap in range(min(horizon, reach - 2), 0, -1):
            if found := [(t, t + gap) for t in known if t + gap in known]:
                return found
        return []

    @cached_property
    def _first_seen(self) -> Ints:
        return np.argmax(self.communities >= 0, axis=0)
