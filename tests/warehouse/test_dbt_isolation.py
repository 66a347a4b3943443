"""Settings that a user keeps for other dbt projects must not reach coassoc's dbt."""

import os
import subprocess
import sys

from platformdirs import user_cache_path

import coassoc

# In a new process, because dbt loads .env when it is first imported as well as on each invocation.
SCRIPT = """
import os
import coassoc
from coassoc.flows.cli import main

coassoc.load("edges.csv", warehouse="project/coassoc.duckdb")
os.chdir("project")
main(["dbt", "run", "--select", "edges"], standalone_mode=False)
print(sorted(os.environ.keys() & {"DBT_EMPTY", "DOTENV_SECRET", "PYTHON_DOTENV_DISABLED"}))
"""


def test_dotenv_in_the_working_directory_or_a_parent_and_user_settings_are_ignored(tmp_path):
    (tmp_path / "edges.csv").write_text("period,source,target,weight\n2001,a,b,7\n")
    (tmp_path / ".env").write_text("DBT_EMPTY=true\nDOTENV_SECRET=abc\n")
    (tmp_path / ".dbt").mkdir()
    (tmp_path / ".dbt" / "user_settings.yml").write_text("flags: {empty: true}\n")
    # The cache directory stays the same, so that dbt reuses its partial parse.
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(user_cache_path())}

    output = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, env=environment, text=True)

    assert coassoc.query("select weight from edges", tmp_path / "project" / "coassoc.duckdb").rows() == [(7,)]
    assert output.splitlines()[-1] == "[]"
