"""Whole commands, start-up included."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import duckdb
import httpx
from harness import HERE, POPULATION, UNHCR, Cost, call, command, fresh, medians, network, python, show

import coassoc


def refresh() -> None:
    fresh("run", *UNHCR, "--to", 2024, warehouse="before.duckdb")

    def one_more_year() -> Cost:
        shutil.copy("before.duckdb", "coassoc.duckdb")
        return command("run", *UNHCR)

    var1, first, unchanged, new_year = medians(
        lambda: fresh("run", *UNHCR, "--model", "var1"),
        lambda: fresh("run", *UNHCR),
        lambda: command("run", *UNHCR),
        one_more_year,
    )
    show("UNHCR from 2000, default run", first, "with `--model var1`", var1, as_share=True)
    show("The same again, unchanged", unchanged, "the first run", first, as_share=True)
    show("One new year", new_year, "the first run", first, as_share=True)


def light() -> None:
    command("run", *UNHCR)
    quick = {"--help": ["--help"], "status": ["status"], "query": ["query", "from communities limit 5"]}
    both, dbt, *costs = medians(
        lambda: python("-c", "import dbt.cli.main, prefect"),
        lambda: python("-c", "import dbt.cli.main"),
        *(lambda arguments=arguments: command(*arguments) for arguments in quick.values()),
        repeats=5,
    )
    for name, cost in zip(quick, costs, strict=True):
        show(f"`{name}`", cost, "importing dbt and Prefect", both, as_share=True)

    def answer(sql: str) -> Cost:
        with duckdb.connect("coassoc.duckdb", read_only=True) as connection:
            return call(lambda: connection.execute(sql).fetchall())

    queries = re.findall(r"```sql\n(.*?)```", (HERE.parent / "docs" / "cookbook.md").read_text("utf-8"), re.DOTALL)
    slowest = max(medians(*(lambda sql=sql: answer(sql) for sql in queries)), key=lambda cost: cost.seconds)
    show(f"The slowest of {len(queries)} cookbook queries", slowest, "importing dbt", dbt, as_share=True)


def workers() -> None:
    two, one = medians(*(lambda count=count: fresh("run", *UNHCR, "--workers", count) for count in (2, 1)))
    show("UNHCR on two workers", two, "one worker", one)


def runs() -> None:
    inputs = {
        "demo": ["demo"],
        "UNHCR 1951-2025": [POPULATION],
        "Enron, 44 months": network("enron_monthly"),
        "US states, 156 weeks": network("us_state_mobility_weekly", "us_state"),
    }
    for name, arguments in inputs.items():
        show(f"`run`, {name}", fresh("run", *arguments))


def interfaces() -> None:
    show("`inspect`, UNHCR", command("inspect", POPULATION))
    show("`load`, UNHCR from 2000", fresh("load", *UNHCR))
    fresh("run", *UNHCR)
    result = coassoc.run(POPULATION, name="unhcr", from_=2000)
    calls = {"plot.map": result.plot.map, "to_networkx": result.to_networkx, "to_igraph": result.to_igraph}
    for name, function in calls.items():
        show(f"`result.{name}()`", call(function))
    for arguments in (["what-if", "--scale", "SDN", "TCD", 3], ["export"], ["dbt", "test"], ["drop", "unhcr"]):
        show(f"`{arguments[0]}`", command(*arguments))
    for title, name in (("first", "a"), ("second", "b")):
        cost = call(lambda name=name: coassoc.run("demo", name=name, warehouse="python.duckdb"))
        show(f"`coassoc.run('demo')`, {title} call in a process", cost)
    show("The demo as a deployment, from the flow run's start to its end", _deployment())


def _deployment() -> Cost:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    Path("served.toml").write_text('warehouse = "served.duckdb"\n[analyses.demo]\nsources = "demo"')
    arguments = [sys.executable, "-m", "coassoc", "serve", "--config", "served.toml", "--port", str(port)]
    server = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    api, run = httpx.Client(base_url=f"http://127.0.0.1:{port}/api", trust_env=False), None
    try:
        for _ in range(600):
            time.sleep(0.5)
            with suppress(httpx.TransportError, LookupError):
                deployment = api.post("deployments/filter").json()[0]["id"]
                run = run or api.post(f"deployments/{deployment}/create_flow_run", json={}).json()["id"]
                if (state := api.get(f"flow_runs/{run}").json())["state_type"] == "COMPLETED":
                    return Cost(state["total_run_time"])
        raise TimeoutError("The deployment did not complete.")
    finally:
        server.terminate()
        server.wait()
