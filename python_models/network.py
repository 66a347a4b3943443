"""Networks as integer arrays, the form that detectors, simulations and workers take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import polars as pl

type Ints = NDArray[np.integer]
type Floats = NDArray[np.floating]
type Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Snapshot:
    """One period's edges, sorted, between nodes numbered 0..size-1 in the order of their ids.

    Only nodes with an edge are numbered, so a snapshot is the same whatever other periods hold.
    An undirected snapshot lists each edge once, with source < target.
    `places` has a row per node, (latitude, longitude) or (attribute,), NaN where unknown.
    Only the `distance` detector needs it, and only a user's function needs the nodes' `ids`.
    """

    size: int
    source: Ints
    target: Ints
    weight: Floats
    directed: bool
    places: Floats | None = None
    ids: np.ndarray | None = None


@dataclass(frozen=True)
class Period:
    """A period's edges, sorted, between the analysis's nodes, which are numbered in the order of their ids."""

    label: str
    source: Ints
    target: Ints
    weight: Floats

    def snapshot(self, directed: bool, places: Floats | None = None) -> tuple[Ints, Snapshot]:
        """The nodes that have an edge, and the snapshot that numbers them in that order."""
        is_present = np.bincount(np.concatenate([self.source, self.target])) > 0
        nodes = np.flatnonzero(is_present)
        local = (np.cumsum(is_present) - 1).astype(np.int32)
        here = None if places is None else places[nodes]
        return nodes, Snapshot(len(nodes), local[self.source], local[self.target], self.weight, directed, here)

    def strengths(self, node_count: int) -> Floats:
        """Each node's weight, in and out."""
        return sum_by(np.append(self.source, self.target), np.tile(self.weight, 2), node_count)

    def is_inside(self, partition: Ints) -> Mask:
        """Whether each edge's ends share a community. A node with the label -1 has none."""
        own = partition[self.source]
        return (own == partition[self.target]) & (own >= 0)

    def where(self, is_kept: Mask) -> Period:
        """The edges that are marked."""
        kept = np.flatnonzero(is_kept)  # Three gathers are quicker than three passes over the mask.
        return Period(self.label, self.source[kept], self.target[kept], self.weight[kept])

    def between(self, is_kept: Mask) -> Period:
        """The edges with both ends among these nodes."""
        return self.where(is_kept[self.source] & is_kept[self.target])

    def positive(self) -> Period:
        """Without the edges of weight 0."""
        return self if self.weight.all() else self.where(self.weight > 0)

    def scaled(self, factor: Floats | np.floating | float) -> Period:
        return replace(self, weight=self.weight * factor)


def sum_by(groups: Ints, values: np.ndarray, count: int = 0) -> Floats:
    """The sum of the values in each of at least `count` groups, numbered from 0."""
    return np.bincount(groups, values, count).astype(float, copy=False)


def joined(periods: Sequence[Period]) -> Period:
    """The edges of all, under the label of the first. They are in no order, and may repeat, until they are `summed`."""
    columns = zip(*((period.source, period.target, period.weight) for period in periods), strict=True)
    return Period(periods[0].label, *map(np.concatenate, columns))


def summed(periods: Sequence[Period]) -> Period:
    """One network with the weights of all, under the label of the first."""
    edges = joined(periods)
    keys = edges.source.astype(np.int64) << 32 | edges.target
    order = np.argsort(keys, kind="stable")  # Where each period is sorted already, this only merges.
    keys = keys[order]
    is_first = np.diff(keys, prepend=-1) > 0
    weight = sum_by(np.cumsum(is_first) - 1, edges.weight[order])
    keys = keys[is_first]
    return Period(edges.label, (keys >> 32).astype(np.int32), keys.astype(np.int32), weight)


@dataclass(frozen=True)
class Network:
    """An analysis's cleaned edges: sorted node ids, every period of the calendar, and `places` for all nodes."""

    nodes: pl.Series
    periods: Sequence[Period]
    is_directed: bool
    places: Floats

    @property
    def shape(self) -> tuple[int, int]:
        """That of a grid with a cell for each period and node."""
        return len(self.periods), len(self.nodes)

    @property
    def observed(self) -> list[int]:
        """The indices of the periods that have edges."""
        return [index for index, period in enumerate(self.periods) if len(period.weight)]

    def until(self, index: int) -> Network:
        """The periods up to and including this one."""
        return replace(self, periods=self.periods[: index + 1])

    def strengths(self) -> Floats:
        """Each node's weight, in and out, as (periods, nodes)."""
        return np.array([period.strengths(len(self.nodes)) for period in self.periods])


def derive_seed(*parts: object) -> int:
    """A positive 31-bit seed that depends on the parts alone, such as (seed, period label)."""
    digest = blake2b("\0".join(map(str, parts)).encode(), digest_size=4).digest()
    return int.from_bytes(digest) % (2**31 - 1) + 1
