import csv
import math
import shutil
from itertools import permutations

import polars as pl
import pytest

import coassoc

# Without these, Chromium calls its maker's hosts at every start.
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}

# The page's own listener came first, so the view has been drawn by the time this one is called.
GO = """address => new Promise(done => {
    if (location.hash.slice(1) === address) return done();
    addEventListener("hashchange", () => done(), {once: true});
    location.hash = address;
})"""
ALL_ROWS = """table => {
    for (let more; (more = table.querySelector(".count button")); ) more.click();
    return [...table.querySelectorAll("tbody tr")].map(row => [...row.cells].map(cell => cell.innerText));
}"""
ON_SCREEN = """(land, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(land.getScreenCTM());
    return [point.x, point.y];
}"""


class Reader:
    """What a reader does with an open page. `page` is Playwright's."""

    def __init__(self, page):
        self.page = page

    def go(self, address):
        self.page.evaluate(GO, address)

    def arrives_at(self, title):
        self.page.get_by_role("heading", level=1, name=title, exact=True).wait_for()

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("main[aria-busy=false]")

    def text(self, selector):
        return self.page.inner_text(selector)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def figures(self):
        """The headline figures, by what each is."""
        return dict(zip(self.texts(".figures dt"), self.texts(".figures dd"), strict=True))

    def rows(self, table):
        """The text of each cell, after asking for all rows."""
        return self.page.eval_on_selector(f"#{table}", ALL_ROWS)

    def save(self, part, kind):
        """The path of the file that a table's or chart's button saves."""
        with self.page.expect_download() as download:
            self.page.click(f"#{part} button:text-is('{kind}')")
        assert download.value.suggested_filename.endswith(f".{kind.lower()}")
        return download.value.path()

    def csv(self, part):
        with self.save(part, "CSV").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def spot(self, node):
        """Where a row of `nodes` is on the screen, by Gall's projection and the position of the outlines."""
        self.page.locator("#map .canvas").scroll_into_view_if_needed()
        place = [node["longitude"], -138.3 * math.tan(math.radians(node["latitude"]) / 2)]
        return self.page.eval_on_selector("#map .canvas svg > g", ON_SCREEN, place)


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def read(browser):
    """Open a file with no network. The test fails if the page logs a problem or asks for anything else."""
    pages, problems = [], []

    def open_(path, address="", on_phone=False, ready="main[aria-busy=false]"):
        page = browser.new_page(offline=True, **(PHONE if on_phone else LAPTOP))
        pages.append(page)
        page.set_default_timeout(60_000)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        own = (path.as_uri(), "data:")
        page.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))
        page.goto(f"{path.as_uri()}#{address}")
        page.wait_for_selector(ready)
        return Reader(page)

    yield open_
    for page in pages:
        page.close()
    assert problems == []


@pytest.fixture(scope="session")
def report_of(tmp_path_factory):
    def write(result):
        return coassoc.report(tmp_path_factory.mktemp("report") / "report.html", warehouse=result.warehouse)

    return write


@pytest.fixture(scope="session")
def unhcr_report(unhcr, report_of):
    return report_of(unhcr)


@pytest.fixture(scope="session")
def demo_views(demo):
    """The address of one view of each kind."""
    [(a, b)] = demo.query(
        "select community_a, community_b from community_links where is_overlay and period = '2025' limit 1"
    ).rows()
    [(source, target)] = demo.query("select source, target from edges order by period desc, weight desc limit 1").rows()
    return {
        "overview": "period=2025",
        "node": f"node={source}",
        "pair": f"node={source}&other={target}",
        "community": f"community={a}",
        "tie": f"community={a}&other={b}",
    }


@pytest.fixture(scope="session")
def demo_report(demo, report_of):
    return report_of(demo)


@pytest.fixture(scope="session")
def awkward_names():
    """Three to a community, so that each is also in a label."""
    return [
        *("<script>", "</script>", "O'Brien"),
        *("<b>x", "%{x}", "&amp;"),
        *('<a href="x">', "{{7}}", "<!--"),
        *("=1+1", "@SUM(A1)", "a&other=b#c"),
    ]


@pytest.fixture(scope="session")
def awkward(awkward_names, tmp_path_factory):
    """Four located communities over four years, with names that HTML, SQL, Jinja or a spreadsheet could act on."""
    folder = tmp_path_factory.mktemp("awkward")
    rows = [
        (year, a, b, 50.0 if i // 3 == j // 3 else 1.0)
        for year in range(2020, 2024)
        for (i, a), (j, b) in permutations(enumerate(awkward_names), 2)
    ]
    places = [(name, 10.0 + 4 * (i % 3), 140.0 + 3 * i) for i, name in enumerate(awkward_names)]
    pl.DataFrame(places, ["node", "latitude", "longitude"], orient="row").write_csv(folder / "places.csv")
    return coassoc.run(
        pl.DataFrame(rows, ["period", "source", "target", "weight"], orient="row"),
        name="../<i>it's",
        locations=folder / "places.csv",
        window=2,
        algorithm="leiden",
        model=["persistence"],
        workers=1,
        warehouse=folder / "awkward.duckdb",
    )
