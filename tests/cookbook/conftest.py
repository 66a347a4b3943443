import re
from itertools import permutations
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import coassoc

PAGE = Path(__file__).parents[2] / "docs" / "cookbook.md"
BLOCKS = [
    ["SDN", "SSD", "UGA", "ETH", "KEN"],
    ["USA", "MEX", "GTM", "CAN"],
    ["RUS", "UKR", "POL", "DEU", "FRA"],
    ["SYR", "TUR", "IRQ", "JOR"],
    ["THA", "MMR", "BGD", "MYS"],
    ["COL", "VEN", "PER", "ECU"],
]


def invented_rows():
    """Blocks of countries. Kenya moves in 2012 and France in 2023, Russia stops hosting in 2024,
    South-East Asia has a far tie to North America, and Germany hosts people from everywhere."""
    random = np.random.default_rng(0)
    rows = []
    for year in range(2010, 2026):
        block = {country: number for number, members in enumerate(BLOCKS) for country in members}
        block |= {"KEN": 3 * (year >= 2012), "FRA": 1 if year >= 2023 else 2}
        for origin, host in permutations(block, 2):
            people = 20_000 if block[origin] == block[host] else 1_000 if host == "DEU" else 20
            people *= 40 if (block[origin], block[host]) == (4, 1) else 1
            if not (host == "RUS" and year >= 2024):
                rows.append((year, origin, host, int(people * random.uniform(0.8, 1.2))))
        rows.append((year, "UNK", "USA", 700))
    return pl.DataFrame(rows, ["year", "coo_iso", "coa_iso", "refugees"], orient="row")


@pytest.fixture(scope="session")
def invented(tmp_path_factory):
    warehouse = tmp_path_factory.mktemp("invented") / "any name.db"
    return coassoc.run(invented_rows(), name="unhcr", algorithm="infomap", backtests=2, warehouse=warehouse)


@pytest.fixture(params=["invented", "unhcr"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def ask():
    """The answers to the queries under the heading that starts so; to all of the page's with no heading."""

    def answers(result, heading=""):
        sections = [part for part in PAGE.read_text("utf-8").split("\n## ") if part.startswith(heading)]
        return [result.query(sql) for sql in re.findall(r"```sql\n(.*?)```", "".join(sections), re.DOTALL)]

    return answers
