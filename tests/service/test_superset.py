"""The recipe of docs/bi.md, in a real Superset on this machine."""

import os
import re
import secrets
import subprocess
from pathlib import Path

import httpx
import polars as pl
import pytest

import coassoc
from coassoc.warehouse.schema import public_tables

PACKAGES = ["apache-superset[duckdb]==6.1.0", "rich==15.0.0", "cachetools==8.0.5", "flask-caching==2.3.1"]
PAGE = (Path(__file__).parents[2] / "docs" / "bi.md").read_text("utf-8")


@pytest.fixture
def superset(tmp_path, port, wait_for, client_python):
    """A client that is logged in to its API."""
    home, password = tmp_path / "superset", secrets.token_hex(8)
    subprocess.run(["uv", "venv", "--quiet", "--no-project", "--python", client_python, home], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--no-config", "--python", home, *PACKAGES], check=True)
    environment = os.environ | {"SUPERSET_HOME": str(home), "SUPERSET_SECRET_KEY": secrets.token_hex(32)}
    program = home / "bin" / "superset"
    admin = "fab create-admin --username admin --firstname a --lastname a --email admin@example.org --password"
    for arguments in ("db upgrade", f"{admin} {password}", "init"):
        subprocess.run([program, *arguments.split()], env=environment, cwd=home, check=True)

    def logged_in():
        try:
            return client.post("/security/login", json={"username": "admin", "password": password, "provider": "db"})
        except httpx.TransportError:
            return None

    with (
        subprocess.Popen([program, "run", "-h", "127.0.0.1", "-p", str(port)], env=environment, cwd=home) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1", trust_env=False, timeout=60) as client,
    ):
        try:
            client.headers["Authorization"] = f"Bearer {wait_for(logged_in, server).json()['access_token']}"
            client.headers["X-CSRFToken"] = client.get("/security/csrf_token/").json()["result"]
            yield client
        finally:
            server.terminate()


@pytest.mark.slow
def test_superset_reads_every_table_and_macro_and_sees_a_refresh(superset, small, small_copy):
    [uri] = re.findall(r"`(duckdb:////[^`]+)`", PAGE)
    [parameters] = re.findall(r'`(\{"connect_args.*?\})`', PAGE)
    database = {
        "database_name": "coassoc",
        "sqlalchemy_uri": uri.replace("/srv/coassoc/coassoc.duckdb", str(small_copy)),
        "extra": f'{{"engine_params": {parameters}}}',
    }
    number = superset.post("/database/", json=database).raise_for_status().json()["id"]

    def count(rows):
        query = {"database_id": number, "sql": f"select count(*) as n from {rows}"}
        return superset.post("/sqllab/execute/", json=query).raise_for_status().json()["data"][0]["n"]

    for table in public_tables():
        assert count(table.name) == small.table(table.name).height
    assert count("partners('small', 'n1')") == small.query("from partners('small', 'n1')").height
    coassoc.load(pl.DataFrame({"source": ["a"], "target": ["b"]}), warehouse=small_copy)
    assert count("analyses") == 2
