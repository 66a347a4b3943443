"""Timing whole commands and single calls, side by side."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import psutil

HERE = Path(__file__).parent
DATA = Path(os.environ.get("COASSOC_TEST_DATA", HERE.parent.parent / "shared" / "data")).resolve()
POPULATION = DATA / "unhcr" / "population_2025.parquet"
NETWORKS = DATA / "networks"
UNHCR = (POPULATION, "--name", "unhcr", "--from", 2000)
REPEATS = int(os.environ.get("REPEATS", 3))


@dataclass(frozen=True)
class Cost:
    """Wall time, and the peak of the resident memory of a command and all its children together."""

    seconds: float
    gigabytes: float | None = None

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s" + (f", {self.gigabytes:.2f} GB" if self.gigabytes else "")


def network(name: str, places: str | None = None) -> list[object]:
    """The arguments that name one of the real networks, and its locations."""
    located = ["--locations", NETWORKS / f"{places}_locations.parquet"] if places else []
    return [NETWORKS / f"{name}_edges.parquet", *located]


def python(*arguments: object, interpreter: str = sys.executable) -> Cost:
    peak = 0
    with TemporaryFile() as output:
        start = time.perf_counter()
        process = psutil.Popen([interpreter, *map(str, arguments)], stdout=output, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2 if time.perf_counter() - start > 1 else 0.02)
        seconds = time.perf_counter() - start
        if process.returncode:
            output.seek(0)
            raise RuntimeError(f"{arguments} failed:\n{output.read().decode()}")
    return Cost(seconds, peak / 1e9)


def command(*arguments: object) -> Cost:
    return python("-m", "coassoc", *arguments)


def fresh(*arguments: object, warehouse: str = "coassoc.duckdb", interpreter: str = sys.executable) -> Cost:
    """A command on a new warehouse, so that nothing is reused."""
    Path(warehouse).unlink(missing_ok=True)
    return python("-m", "coassoc", *arguments, "--warehouse", warehouse, interpreter=interpreter)


def call(function: Callable[[], object]) -> Cost:
    start = time.perf_counter()
    function()
    return Cost(time.perf_counter() - start)


def medians(*sides: Callable[[], Cost], repeats: int = REPEATS) -> list[Cost]:
    """Each side's median run. The sides take turns, so that a drifting machine treats them alike."""
    rounds = [[side() for side in sides] for _ in range(repeats)]
    return [
        next(cost for cost in costs if cost.seconds == statistics.median_low(c.seconds for c in costs))
        for costs in zip(*rounds, strict=True)
    ]


def show(work: str, ours: Cost, rival: str = "", theirs: Cost | None = None, as_share: bool = False) -> None:
    """One row of a Markdown table."""
    ratio = ""
    if theirs:
        share = ours.seconds / theirs.seconds
        ratio = f"{share:.0%} of it" if as_share else f"{1 / share:,.2f} times as fast"
    print(f"| {work} | {ours} | {f'{rival}: {theirs}' if theirs else ''} | {ratio} |", flush=True)
