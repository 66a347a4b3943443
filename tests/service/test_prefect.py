import json
import os
import re
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import polars as pl
import pytest

import coassoc
from coassoc.flows.serve import ANCHOR, local_server

pytestmark = pytest.mark.slow

# Each task, and those whose results it takes.
GRAPH = {
    "read": set(),
    "compare": {"read"},
    "merge": {"read", "compare"},
    "clean": {"read", "merge"},
    "detect": {"clean"},
    "overlay": {"detect"},
    "screen": {"detect"},
    "associate": {"screen"},
    "simulate": {"clean", "screen"},
    "tabulate": {"clean", "overlay", "associate"},
    "forecast": {"screen", "associate", "simulate", "tabulate"},
    "verify": {"clean", "forecast"},
    "publish": {"compare", "verify"},
}

# The API's address is a closed port on this machine, and the alerts go to the test's own listener.
FAILING_RUNS = """
import coassoc, sys
from prefect.blocks.notifications import CustomWebhookNotificationBlock
from coassoc.flows import api, prefect_flow
CustomWebhookNotificationBlock(name="team", url=sys.argv[1], json_data={"text": "{{body}}"}).save("team")
prefect_flow.DOWNLOAD_RETRY_SECONDS = [0.1, 0.1]
for name, kind in ("offline", coassoc.DownloadError), ("misspelt", coassoc.InputError):
    state = prefect_flow.refresh(name, "failing.toml", return_state=True)
    assert isinstance(state.result(raise_on_failure=False), kind)
for seed in 1, 2:
    api.load("gap.csv", seed=seed, notify="custom-webhook/team")
"""
FAILING_CONFIG = """
notify = "custom-webhook/team"
[analyses.offline]
sources = "unhcr"
api_url = "http://127.0.0.1:1"
[analyses.misspelt]
sources = "demo"
windwo = 2
"""


@pytest.fixture
def listener():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def listed(url, kind):
    return httpx.post(f"{url}/{kind}/filter", json={}, trust_env=False).json()


def graph(url):
    runs = listed(url, "task_runs")
    names = {run["id"]: run["name"] for run in runs}
    return {
        run["name"]: {names.get(given["id"]) for inputs in run["task_inputs"].values() for given in inputs}
        for run in runs
    }


def test_a_served_deployment_follows_its_input_and_failures_are_told(small_edges, tmp_path, port, wait_for, listener):
    url = f"http://127.0.0.1:{port}/api"
    warehouse = tmp_path / "coassoc.duckdb"
    small_edges.filter(pl.col("period") < 2008).write_csv(tmp_path / "edges.csv")
    analysis = 'sources = "edges.csv"\nmodel = "var1"\nalgorithm = "leiden"\nworkers = 1'
    (tmp_path / "coassoc.toml").write_text(f'[analyses.flows]\n{analysis}\nschedule = "7d"')

    def last_period():
        return warehouse.exists() and coassoc.query("select max(period) from edges", warehouse).item()

    configured = os.environ | {"PREFECT_API_URL": url, "NO_PROXY": "127.0.0.1"}
    polling = os.environ | {"PREFECT_RUNNER_POLL_FREQUENCY": "1"}
    command = [sys.executable, "-m", "coassoc", "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=tmp_path, env=polling) as server:
        try:
            wait_for(lambda: last_period() == "2007", server)  # It was overdue.
            wait_for(lambda: "publish" in graph(url), server, 30)
            assert graph(url) == GRAPH
            wait_for(lambda: len(listed(url, "artifacts/latest")) == 2, server, 30)
            assert {a["key"] for a in listed(url, "artifacts/latest")} == {
                "coassoc-flows-summary",
                "coassoc-flows-scores",
            }

            [deployment] = listed(url, "deployments")
            assert deployment["schedules"][0]["schedule"]["anchor_date"].startswith(f"{ANCHOR:%Y-%m-%dT%H:%M}")
            small_edges.write_csv(tmp_path / "edges.csv")
            httpx.post(f"{url}/deployments/{deployment['id']}/create_flow_run", json={}, trust_env=False)

            (tmp_path / "failing.toml").write_text(FAILING_CONFIG)
            (tmp_path / "gap.csv").write_text("year,source,target\n2001,a,b\n2002,a,b\n2004,a,b\n")
            script = [sys.executable, "-c", FAILING_RUNS, f"http://127.0.0.1:{listener.server_port}"]
            subprocess.run(script, cwd=tmp_path, env=configured, check=True)
            offline, misspelt, warned = listener.heard
            assert "Cannot reach" in offline and "windwo" in misspelt and "2003 has no edges" in warned
            assert [row["analysis"] for row in coassoc.status(warehouse) if row["last_error"]] == [
                "misspelt",
                "offline",
            ]
            assert ("gap", "COMPLETED") in {(run["name"], run["state_type"]) for run in listed(url, "flow_runs")}
            wait_for(lambda: ("read", 3) in {(r["name"], r["run_count"]) for r in listed(url, "task_runs")}, server)
            wait_for(lambda: last_period() == "2008", server)
        finally:
            server.terminate()
    assert server.returncode == 0
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", port)) != 0


def test_the_work_pool_recipe_runs_on_a_worker(small_edges, tmp_path, port, wait_for):
    page = (Path(__file__).parents[2] / "docs" / "service.md").read_text("utf-8")
    [recipe] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    small_edges.write_csv(tmp_path / "edges.csv")
    (tmp_path / "coassoc.toml").write_text('[analyses.refugees]\nsources = "edges.csv"\nhorizon = 0')
    prefect = [sys.executable, "-m", "prefect"]
    with local_server(tmp_path / "prefect", port) as url:
        environment = os.environ | {"PREFECT_API_URL": url, "PREFECT_WORKER_QUERY_SECONDS": "1"}
        for line in (
            [*prefect, "work-pool", "create", "my-pool", "--type", "process"],
            [sys.executable, "-c", recipe.replace("/srv/coassoc", str(tmp_path))],
            [*prefect, "deployment", "run", "coassoc/refugees"],
        ):
            subprocess.run(line, env=environment, check=True)
        with subprocess.Popen([*prefect, "worker", "start", "--pool", "my-pool"], env=environment) as worker:
            try:
                wait_for(lambda: "COMPLETED" in {run["state_type"] for run in listed(url, "flow_runs")}, worker)
            finally:
                worker.terminate()
    assert coassoc.query("select count(distinct period) from memberships", tmp_path / "coassoc.duckdb").item() == 8
