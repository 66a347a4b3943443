from dataclasses import dataclass

import numpy as np
import polars as pl
import pytest

from coassoc.geometry import distance
from coassoc.network import Network, Period
from coassoc.overlay.step import overlay
from coassoc.settings import Settings
from coassoc.work import Work


@dataclass(frozen=True)
class World:
    """The inputs of the overlay stage."""

    periods: list
    communities: np.ndarray
    places: np.ndarray

    def run(self, work=None, **options):
        nodes = pl.Series([f"n{number:06}" for number in range(len(self.places))], dtype=pl.String)
        return overlay(
            Network(nodes, self.periods, True, self.places), self.communities, Settings(**options), work or Work()
        )


DECAYS = {
    "power": lambda km: 0.3 / (1 + km / 150) ** 1.5,
    "gentle": lambda km: 0.3 / (1 + km / 30),
    "exponential": lambda km: 0.15 * np.exp(-km / 900),
    "floored": lambda km: 0.3 * np.exp(-km / 300) + 0.002,
}


def towns_with_decay(seed, count=25, decay="power", tie=0.0, spread=0.0, longitude=0.0):
    """Towns whose people link by distance alone, but for a tie between town 1 and the town farthest from it.

    Town 1 lies on `longitude`. `spread` is the standard deviation of log weights. Returns the tied pair too.
    """
    random = np.random.default_rng(seed)
    centres = random.uniform((-25, -40), (25, 40), (count, 2))
    centres[:, 1] += longitude - centres[0, 1]
    town = np.repeat(np.arange(count), random.integers(15, 45, count))
    places = centres[town] + random.normal(0, 0.5, (len(town), 2))
    places[:, 1] = (places[:, 1] + 180) % 360 - 180
    chance = DECAYS[decay](distance(places[:, None], places))
    farthest = int(distance(centres[0], centres).argmax())
    chance[np.ix_(town == 0, town == farthest)] += tie
    source, target = np.nonzero(np.triu(random.random(chance.shape) < chance, 1))
    period = Period("all", source, target, random.lognormal(0, spread, len(source)))
    return World([period], town[None] + 1, places), (1, farthest + 1)


@pytest.fixture(scope="session")
def towns():
    return towns_with_decay


@pytest.fixture(scope="session")
def by_hand():
    """A world from one list of (source, target, weight) per period, and the communities of all periods."""

    def build(edge_lists, communities, places):
        periods = []
        for year, edges in enumerate(edge_lists, start=2000):
            source, target, weight = np.array(sorted(edges), dtype=float).reshape(-1, 3).T
            periods.append(Period(str(year), source.astype(int), target.astype(int), weight))
        return World(periods, np.tile(communities, (len(periods), 1)), np.array(places, dtype=float))

    return build
