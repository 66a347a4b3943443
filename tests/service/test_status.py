import json
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import coassoc
from coassoc.flows.serve import is_overdue
from coassoc.warehouse.file import Warehouse

# Stands for Ctrl-C, or a kill, that arrives while DuckDB is writing.
# DuckDB sometimes finishes its statement before it heeds Ctrl-C, so each must be finite.
SIGNALLED = """
import os, sys, threading
from coassoc.__main__ import start
from coassoc.flows import publishing
signal = int(sys.argv.pop(1))
def slow(cursor, *arguments):
    threading.Timer(0.3, os.kill, (os.getpid(), signal)).start()
    while True:
        cursor.execute("select count(*) from range(300000000) where hash(range) = 1").fetchall()
publishing.replace_analysis = slow
start()
"""


def test_check_fails_on_a_misspelt_key_and_on_age(cli, small_copy):
    where = ["--warehouse", small_copy]
    assert cli("status", "--check", "--max-age", "1d", *where).exit_code == 0
    with Warehouse(small_copy).outcomes.recording("small"):
        pass
    outcomes = Warehouse(small_copy).folder / "outcomes.json"
    nine_days_ago = f"{datetime.now(UTC) - timedelta(days=9):%Y-%m-%d %H:%M:%S}"
    outcomes.write_text(json.dumps({"small": {"at": nine_days_ago, "error": None}}))
    assert cli("status", "--check", *where).exit_code == 0
    stale = cli("status", "--check", "--max-age", "8d", *where)
    assert stale.exit_code == 1 and "small: it is stale" in stale.stderr

    Path("coassoc.toml").write_text(f'warehouse = "{small_copy.name}"\n[analyses.small]\nsources = "x.csv"\nwindwo = 2')
    assert cli("run").exit_code == 2
    failed = cli("status", "--check", *where)
    assert failed.exit_code == 1 and "windwo" in failed.stdout


@pytest.mark.parametrize(("number", "error"), [(signal.SIGINT, "interrupted"), (signal.SIGKILL, "killed")])
def test_a_run_that_is_stopped_while_publishing_is_recorded_and_harms_nothing(number, error, small_copy, tmp_path):
    (tmp_path / "one.csv").write_text("source,target\na,b\n")
    before = small_copy.read_bytes()
    command = [sys.executable, "-c", SIGNALLED, str(int(number)), "load", "one.csv", "--warehouse", small_copy]
    stopped = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert stopped.returncode != 0 and "Traceback" not in stopped.stderr
    assert error in coassoc.status(small_copy)[0]["last_error"]
    assert small_copy.read_bytes() == before


@pytest.mark.parametrize(
    ("schedule", "last_success", "expected"),
    [
        (timedelta(days=7), "2026-03-01 23:00", True),
        (timedelta(days=7), "2026-03-02 00:01", False),
        ("0 6 * * 1", "2026-03-02 05:00", True),
        ("0 6 * * 1", "2026-03-02 06:01", False),
        ("0 6 * * 1", None, True),
        (None, None, False),
    ],
)
def test_a_run_is_overdue_if_it_fell_due_since_the_last_success(schedule, last_success, expected):
    wednesday = datetime(2026, 3, 4, tzinfo=UTC)
    last = last_success and datetime.fromisoformat(last_success).replace(tzinfo=UTC)
    assert is_overdue(schedule, last, wednesday) is expected
