"""What is known at a cutoff. Forecasters are handed nothing else, so they cannot look ahead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from coassoc.associations import Associations
from coassoc.forecast.history import History
from coassoc.forecast.pairs import distinct_columns
from coassoc.forecast.screening import Selection
from coassoc.network import Floats, Ints


@dataclass(frozen=True)
class Prediction:
    """One model's forecast at a cutoff, as (horizons, pairs), for pairs a < b of the cutoff's nodes.

    The pairs include all of the cutoff's own. `pcam` is NaN where no full window exists yet.
    `fit` holds the facts of `model_fits`.
    """

    a: Ints
    b: Ints
    probability: Floats
    pcam: Floats
    fit: dict[str, float] = field(default_factory=dict)
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Series:
    """The distinct PCAM series of some pairs, as (full windows, series), each pair's, and the pairs that have each."""

    values: Floats
    of_pair: Ints
    counts: Ints


@dataclass(frozen=True)
class Simulated:
    """What the networks drawn from a cutoff say of its pairs, and of those that first meet in a draw.

    partitions: (leads, draws, nodes).
    columns: where the pairs stand in the cutoff's associations.
    shares: (leads, pairs), the share of the draws in which a and b are together.
    """

    partitions: Ints
    a: Ints
    b: Ints
    columns: Ints
    shares: Floats
    notes: Sequence[str]


@dataclass(frozen=True)
class Cutoff:
    """The periods up to and including `index`, with the nodes seen by then numbered as in `selection`.

    observed: the periods that have edges.
    communities: (periods, nodes).
    simulated, lessons: for the ensemble. For each horizon, the `moments` of the earlier forecasts whose outcome is in.
    """

    index: int
    label: str
    window: int
    observed: Sequence[int]
    selection: Selection
    communities: Ints
    associations: Associations
    simulated: Simulated | None = None
    lessons: Mapping[int, Sequence[Floats]] = field(default_factory=dict)

    @classmethod
    def at(cls, index: int, history: History, selection: Selection, associations: Associations, window: int) -> Cutoff:
        return cls(
            index=index,
            label=history.label(index),
            window=window,
            observed=history.network.until(index).observed,
            selection=selection,
            communities=history.communities[: index + 1, selection.nodes],
            associations=associations.until(index, selection.nodes),
        )

    @property
    def window_count(self) -> int:
        """How many periods have a full window."""
        return max(0, self.index + 2 - self.window)

    @cached_property
    def columns(self) -> Ints:
        """Where the selection's pairs stand in `associations`."""
        return self.associations.columns(self.selection.a, self.selection.b)

    def series(self) -> Series:
        used, of_pair = np.unique(self.columns, return_inverse=True)
        values = self.associations.pcam[self.window - 1 :, used]
        first, of_column = distinct_columns(values)
        return Series(values[:, first], of_column[of_pair], np.bincount(of_column[of_pair], minlength=len(first)))

    def prediction(
        self, a: Ints, b: Ints, columns: Ints, probability: Floats, fit: dict[str, float], notes: Sequence[str] = ()
    ) -> Prediction:
        """Complete these probabilities with the PCAM to expect, from the known periods and then the forecast ones."""
        known = self.associations.is_together[-self.window :, columns]
        pcam = np.full(probability.shape, np.nan)
        for horizon in range(max(1, self.window - len(known)), len(probability) + 1):
            past = known[len(known) + horizon - self.window :].sum(axis=0)
            future = probability[max(0, horizon - self.window) : horizon].sum(axis=0)
            pcam[horizon - 1] = (past + future) / self.window
        return Prediction(a, b, probability, pcam, fit, notes)
