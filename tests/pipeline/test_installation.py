"""The package as a user installs it: without the lock, and outside the checkout."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import coassoc

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_wheel_installs_by_the_documented_command_and_runs_the_demo(tmp_path):
    subprocess.run(["uv", "build", "--quiet", "--out-dir", tmp_path / "dist", ROOT], check=True)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    [command] = re.findall(r"^uv tool install .*", (ROOT / "docs" / "usage.md").read_text("utf-8"), re.MULTILINE)
    arguments = [wheel if argument == "PACKAGE" else argument for argument in shlex.split(command, comments=True)]
    environment = os.environ | {
        "UV_TOOL_DIR": str(tmp_path / "tools"),
        "UV_TOOL_BIN_DIR": str(tmp_path / "bin"),
    }
    subprocess.run(arguments, cwd=tmp_path, env=environment, check=True)
    # The installed dbt-core is not the locked one, so its isolation is checked here too.
    (tmp_path / ".env").write_text("DBT_EMPTY=true\n")

    for arguments in (["run", "demo"], ["report"]):
        subprocess.run([tmp_path / "bin" / "coassoc", *arguments], cwd=tmp_path, check=True)

    query = "select period, event from community_events where event in ('split', 'merge') order by period"
    assert coassoc.query(query, tmp_path / "coassoc.duckdb").rows() == [("2016", "split"), ("2020", "merge")]
    assert "Lumolawa" in (tmp_path / "demo.html").read_text("utf-8")
