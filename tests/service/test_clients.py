import json
import shutil
import subprocess

import pytest

from coassoc.warehouse.schema import public_tables

OLD_CLIENT = """
import duckdb, json, sqlalchemy, sys
engine = sqlalchemy.create_engine(f"duckdb:///{sys.argv[1]}", connect_args={"read_only": True})
inspector = sqlalchemy.inspect(engine)
with engine.connect() as connection:
    def ask(sql):
        return connection.execute(sqlalchemy.text(sql)).fetchall()
    names = inspector.get_table_names("main") + inspector.get_view_names("main")
    print(json.dumps({
        "version": duckdb.__version__,
        "rows": {name: len(ask(f"select * from {name}")) for name in names},
        "macros": [len(ask(f"select * from {call}")) for call in sys.argv[2:]],
        "uncommented": ask(
            "select count(*) from duckdb_columns() where schema_name = 'main' and not internal and comment is null"
        )[0][0],
    }))
"""


@pytest.mark.slow
def test_duckdb_1_1_and_sqlalchemy_read_every_table_under_any_file_name(demo, client_python, tmp_path):
    copy = shutil.copy(demo.warehouse, tmp_path / "edges.db")
    pair = "'demo', 'lumolawa', 'Joramawa'"
    calls = ["partners('demo', 'lumolawa')", f"pair_history({pair})", f"why_together({pair})"]
    packages = ["--with=duckdb==1.1.3", "--with=duckdb-engine==0.17.0", "--with=sqlalchemy==2.0.*"]
    uv_run = ["uv", "run", "--isolated", "--no-project", "--python", client_python, *packages]
    command = [*uv_run, "python", "-c", OLD_CLIENT, copy, *calls]
    seen = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert seen["version"] == "1.1.3"
    assert seen["rows"] == {table.name: demo.table(table.name).height for table in public_tables()}
    assert seen["macros"] == [demo.query(f"from {call}").height for call in calls] and all(seen["macros"])
    assert seen["uncommented"] == 0
