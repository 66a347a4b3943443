import itertools
import os
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner

import coassoc
from coassoc.flows.cli import main
from coassoc.warehouse.schema import public_tables

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def real_data():
    """The folder of real data sets, which the project does not ship."""
    folder = Path(os.environ.get("COASSOC_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"no real data in {folder}; set COASSOC_TEST_DATA")
    return folder


@pytest.fixture(scope="session", autouse=True)
def private_settings(tmp_path_factory):
    """Keep a developer's own Prefect server and profile out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PREFECT_HOME", str(tmp_path_factory.mktemp("prefect")))
        patch.delenv("PREFECT_API_URL", raising=False)
        yield


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """One for all test processes. The first to run an analysis there computes it, and the others find it done."""
    return tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent


@pytest.fixture(scope="session")
def demo(shared_folder):
    """The default run of the demo. Read it; copy the warehouse before changing it."""
    return coassoc.run("demo", warehouse=shared_folder / "demo.duckdb")


@pytest.fixture(scope="session")
def unhcr(real_data, shared_folder):
    """The default run of UNHCR's populations from 2000."""
    warehouse = shared_folder / "unhcr.duckdb"
    source = real_data / "unhcr" / "population_2025.parquet"
    return coassoc.run(source, name="unhcr", from_=2000, warehouse=warehouse)


@pytest.fixture(scope="session")
def small_edges():
    """Eight years of four noisy groups of six nodes. Some nodes change group or miss a year."""
    rng = np.random.default_rng(0)
    group = np.arange(24) // 6
    rows = []
    for year in range(2001, 2009):
        group[rng.integers(24)] = rng.integers(4)
        absent = rng.integers(24)
        for a, b in itertools.permutations(set(range(24)) - {absent}, 2):
            if rng.random() < (0.8 if group[a] == group[b] else 0.1):
                rows.append((year, f"n{a}", f"n{b}", rng.lognormal(3 if group[a] == group[b] else 1)))
    return pl.DataFrame(rows, ["period", "source", "target", "weight"], orient="row")


@pytest.fixture(scope="session")
def small(small_edges, shared_folder, tmp_path_factory):
    """The default run of `small_edges`, from a file."""
    folder = tmp_path_factory.mktemp("small")
    small_edges.write_csv(folder / "small.csv")
    return coassoc.run(folder / "small.csv", warehouse=shared_folder / "small.duckdb")


@pytest.fixture
def warehouse(tmp_path):
    """Where a test's own warehouse goes."""
    return tmp_path / "test.duckdb"


@pytest.fixture
def small_copy(small, warehouse):
    """A warehouse that holds the analysis `small` and may be changed."""
    return shutil.copy(small.warehouse, warehouse)


@pytest.fixture(scope="session")
def assert_same_tables():
    """Check that two results agree exactly, in all but the tables on how they came about."""

    def check(first, second, but=()):
        for table in public_tables():
            if table.name not in ("runs", "loads", "revisions", *but) and not table.name.startswith("issued_"):
                ours, theirs = (result.table(table.name).drop("analysis") for result in (first, second))
                assert ours.equals(theirs), table.name

    return check


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Call the command line in an empty folder. An exception that it does not handle fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
