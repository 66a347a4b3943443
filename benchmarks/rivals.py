"""Whole commands against what a user would run instead, on the same cores."""

import os
from functools import partial
from pathlib import Path

import protocol
from generate import write_network
from harness import HERE, NETWORKS, POPULATION, UNHCR, Cost, fresh, medians, network, python, show

import coassoc


def paper() -> None:
    ours, theirs = medians(
        lambda: fresh("reproduce", POPULATION),
        lambda: python(HERE / "notebook.py", POPULATION, "notebook.json"),
    )
    differences = protocol.agree("notebook.json", "coassoc.duckdb")
    assert not differences, differences
    show("The paper's protocol", ours, "notebook.py", theirs)


def gowalla() -> None:
    def script() -> Cost:
        Path("script.duckdb").unlink(missing_ok=True)
        files = (NETWORKS / f"gowalla_{part}.parquet" for part in ("edges", "locations"))
        return python(HERE / "overlay_script.py", *files, "script.duckdb")

    ours, theirs = medians(lambda: fresh("run", *network("gowalla", "gowalla"), "--undirected"), script)
    modularity = coassoc.query("select modularity from partition_scores").item()
    show(f"Gowalla, files to overlay tables (modularity {modularity:.3f})", ours, "overlay_script.py", theirs)


def release() -> None:
    """COASSOC_RELEASE is the Python of an environment that has the earlier release."""
    if not (interpreter := os.environ.get("COASSOC_RELEASE")):
        return
    earlier = partial(fresh, warehouse="release.duckdb", interpreter=interpreter)
    earlier("load", "demo")  # Fills its own parse cache.
    write_network(10_000, Path("edges.parquet"), Path("places.parquet"))
    inputs = {
        "UNHCR from 2000": UNHCR,
        "IRS counties": network("irs_county_yearly", "irs_county"),
        "10,000 generated nodes": ("edges.parquet", "--locations", "places.parquet"),
    }
    for name, arguments in inputs.items():
        ours, theirs = medians(partial(fresh, "run", *arguments), partial(earlier, "run", *arguments))
        show(name, ours, "the earlier release", theirs)
