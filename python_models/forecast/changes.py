"""Changes to corridors, of which a what-if scenario is made."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from coassoc.network import Mask, Network, Period, sum_by, summed

ANY = -1


@dataclass(frozen=True)
class Edit:
    """A change between numbered nodes, either of which may be ANY."""

    kind: Literal["scale", "add", "remove"]
    source: int
    target: int
    amount: float

    def matches(self, source: np.ndarray, target: np.ndarray, directed: bool) -> Mask:
        found = ((source == self.source) | (self.source == ANY)) & ((target == self.target) | (self.target == ANY))
        return found if directed else found | self.matches(target, source, True)

    def apply(self, edges: Period, directed: bool) -> Period:
        """An edge that is removed stays, with weight 0. Adding to ANY adds to the edges that are there."""
        if self.kind == "add" and ANY not in (self.source, self.target):
            ends = (self.source, self.target) if directed else sorted((self.source, self.target))
            return summed([edges, Period("", np.array(ends[:1]), np.array(ends[1:]), np.array([self.amount]))])
        found = self.matches(edges.source, edges.target, directed) & (edges.weight > 0)
        factor = {"add": 1.0, "scale": self.amount, "remove": 0.0}[self.kind]
        changed = edges.weight * factor + (self.amount if self.kind == "add" else 0)
        return replace(edges, weight=np.where(found, changed, edges.weight))


@dataclass(frozen=True)
class Scenario:
    """Edits in order. With `redirects`, what they take from a source goes to its other targets, by their weight."""

    edits: tuple[Edit, ...] = ()
    redirects: bool = False

    def apply(self, edges: Period, directed: bool) -> Period:
        """The edges may be `joined`."""
        if not self.edits:
            return edges
        edited = edges = summed([edges])
        for edit in (edit for edit in self.edits if edit.kind != "add"):
            edited = edit.apply(edited, directed)
        if self.redirects:
            turned_away = sum_by(edges.source, np.maximum(edges.weight - edited.weight, 0))
            open_weight = np.where(edited.weight >= edges.weight, edited.weight, 0)
            share = open_weight / np.maximum(sum_by(edges.source, open_weight)[edges.source], 1e-300)
            edited = replace(edited, weight=edited.weight + turned_away[edges.source] * share)
        for edit in (edit for edit in self.edits if edit.kind == "add"):
            edited = edit.apply(edited, directed)
        return edited

    def rewrite_past(self, network: Network) -> Network:
        """The detector's memory would hold on to a corridor that the scenario has taken away, so it changes too."""
        periods = [self.apply(period, network.is_directed).positive() for period in network.periods]
        return replace(network, periods=periods) if self.edits else network


UNCHANGED = Scenario()
