from itertools import permutations

import numpy as np
import polars as pl
import pytest

from coassoc.flows.progress import Progress
from coassoc.flows.reproduce import reproduce

CORE = "USA MEX CAN GBR FRA DEU ITA ESP SWE NOR DNK FIN POL AUT CHE BEL NLD PRT IRL GRC".split()  # noqa: SIM905
SMALL = [["AUS", "NZL"], ["KEN", "UGA"], ["PER", "CHL"], ["THA", "LAO"], ["MLI", "NER"], ["IND", "NPL"]]


@pytest.fixture(scope="session")
def rows():
    """An invented download: a core, and couples, of which Australia's takes in Fiji in some years."""
    random = np.random.default_rng(0)
    found = []
    for year in range(1999, 2020):
        fiji = ["FJI"] * (year in (2002, 2003, 2007, 2011, 2012, 2013, 2016, 2018))
        for block in (CORE, SMALL[0] + fiji, *SMALL[1:]):
            found += [(year, *pair, random.integers(500, 1_000)) for pair in permutations(block, 2)]
            found += [(year, block[0], "DEU", 5), (year, "SWE", block[1], 5)]
        found.append((year, "UNK", "USA", 9_000))
    return pl.DataFrame(found, ["year", "coo_iso", "coa_iso", "refugees"], orient="row")


@pytest.fixture(scope="session")
def run_protocol():
    return lambda source, warehouse: reproduce([source], warehouse, {"name": "paper", "workers": 1}, Progress())
