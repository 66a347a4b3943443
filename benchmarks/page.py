"""The report: its size, and the time to write it, to open it and to change view. It needs chromium.

    python benchmarks/page.py [WAREHOUSE ...]

With no warehouse, it measures the report of UNHCR's populations from 2000.
"""

import contextlib
import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from harness import REPEATS, UNHCR, Cost, call, command, fresh, medians, show
from playwright.sync_api import Browser, sync_playwright

import coassoc

# Without these, Chromium calls its maker's hosts at every start.
QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
WHEN_READY = "new Promise(done => setInterval(() => document.querySelector('main[aria-busy=false]') && done(), 10))"
# From the change of address until the frame that shows the new view has been laid out and painted.
CHANGE_VIEW = """address => new Promise(done => {
    const start = performance.now();
    const painted = () => done((performance.now() - start) / 1000);
    addEventListener("hashchange", () => requestAnimationFrame(() => setTimeout(painted)), {once: true});
    location.hash = address;
})"""
LAST = "period = (select max(period) from edges)"
# Every period, and the five heaviest of each other kind of view in the last one, as they have most to show.
VIEWS = (
    "select distinct period from edges order by period",
    f"select source as node from edges where {LAST} group by all order by sum(weight) desc, node limit 5",
    f"select source as node, target as other from edges where {LAST} order by weight desc, node, other limit 5",
    f"select community from communities where {LAST} order by weight_rank limit 5",
    f"select community_a as community, community_b as other from community_links where {LAST} "
    "order by link_strength desc, community, other limit 5",
)


def page() -> None:
    fresh("run", *UNHCR, warehouse="unhcr.duckdb")
    measure(Path("unhcr.duckdb"))


def measure(warehouse: Path) -> None:
    output = Path("report.html").resolve()
    [writing] = medians(lambda: command("report", "--warehouse", warehouse, "--output", output))
    addresses = _addresses(warehouse)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        visits = [_visit(browser, output, addresses) for _ in range(REPEATS)]
    opening, *changes = (statistics.median(seconds) for seconds in zip(*visits, strict=True))
    slowest, address = max(zip(changes, addresses, strict=True))

    show(f"Write the report of {warehouse.stem}, {output.stat().st_size / 1e6:.1f} MB", writing)
    show("Open it", Cost(opening))
    show(f"Change view, the median of {len(changes)}", Cost(statistics.median(changes)))
    show(f"Change view, the slowest (`#{address}`)", Cost(slowest))


def _addresses(warehouse: Path) -> list[str]:
    return [urlencode(row) for query in VIEWS for row in coassoc.query(query, warehouse).rows(named=True)]


def _visit(browser: Browser, path: Path, addresses: list[str]) -> list[float]:
    """The seconds to open a new tab on the page, and then for each view in turn."""
    with browser.new_page(offline=True, viewport={"width": 1366, "height": 800}) as tab:

        def open_() -> None:
            tab.goto(path.as_uri())
            tab.evaluate(WHEN_READY)

        return [call(open_).seconds, *(tab.evaluate(CHANGE_VIEW, address) for address in addresses)]


def main(warehouses: list[Path]) -> None:
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        for warehouse in warehouses:
            measure(warehouse)
        if not warehouses:
            page()


if __name__ == "__main__":
    main([Path(argument).resolve() for argument in sys.argv[1:]])
