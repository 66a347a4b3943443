"""Print the speed figures as a Markdown table: python benchmarks/run.py [BENCHMARK ...]"""

import contextlib
import os
import platform
import sys
from tempfile import TemporaryDirectory

import commands
import kernels
import page
import rivals
import scale
from harness import DATA, fresh

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        *(rivals.paper, rivals.gowalla, rivals.release, kernels.var, kernels.arma, kernels.slpa, scale.large),
        *(commands.light, commands.refresh, commands.workers, commands.runs, commands.interfaces, page.page),
    )
}


def main(names: list[str]) -> None:
    if set(names) - BENCHMARKS.keys():
        sys.exit(f"Choose from {', '.join(BENCHMARKS)}.")
    if not DATA.is_dir():
        sys.exit(f"There is no data in {DATA}. Set COASSOC_TEST_DATA.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Work | coassoc | Compared with | Ratio |\n|---|---|---|---|")
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        fresh("load", "demo")  # Fills dbt's parse cache, as any earlier use would have.
        for name in names or BENCHMARKS:
            BENCHMARKS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
