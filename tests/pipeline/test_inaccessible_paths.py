"""A file that cannot be examined is an error, and is never treated as absent."""

import errno
import os
from pathlib import Path

import pytest

EDGES = "period,source,target,weight\n2001,a,b,7\n"


@pytest.mark.parametrize(
    ("inaccessible_path", "arguments"),
    [
        ("data/2002.csv", ["inspect", "data"]),
        ("data/2002.csv", ["inspect", "data/*.csv"]),
        ("data/2002.csv", ["inspect", "data/2002.csv"]),
        ("models/totals.sql", ["load", "data", "--dbt-models", "models"]),
        ("models", ["load", "data", "--dbt-models", "models"]),
        ("other.duckdb", ["load", "data", "--warehouse", "other.duckdb"]),
        (".test.duckdb.work/outcomes.json", ["status", "--check", "--warehouse", "test.duckdb"]),
        ("coassoc.toml", ["dbt", "ls", "--warehouse", "test.duckdb"]),
    ],
)
def test_the_command_exits_with_status_2_and_names_the_path(inaccessible_path, arguments, cli, small_copy):
    Path("data").mkdir()
    Path("data/2001.csv").write_text(EDGES)
    # Permissions do not restrict root, but stat() fails on a symbolic link to itself for every user.
    link = Path(inaccessible_path)
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(link.name)

    result = cli(*arguments)

    assert result.exit_code == 2
    assert inaccessible_path in result.stderr and os.strerror(errno.ELOOP) in result.stderr
