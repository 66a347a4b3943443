"""The page in Firefox. Playwright cannot drive a stock Firefox, so this speaks WebDriver BiDi to it."""

import json
import re
import shutil
import subprocess

import pytest

# The text of a view outside its charts, whose labels depend on the browser's measure of a font.
VIEW_TEXT = (
    """[...document.querySelectorAll("main :is(h1, h2, h3, p, dt, dd, td, li)")].map(e => e.textContent).join("|")"""
)
WHEN_OPEN = """new Promise(done => setInterval(() => document.querySelector("main[aria-busy=false]") && done(), 20))"""


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.errors = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=120)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        outcome = self.send("script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return outcome["result"].get("value")

    def open(self, path):
        self.send("browsingContext.navigate", context=self.tab, url=path.as_uri(), wait="complete")
        self.evaluate(WHEN_OPEN)

    def go(self, address):
        self.evaluate(f"new Promise(done => {{ onhashchange = () => done(); location.hash = '{address}'; }})")


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("no firefox on PATH")
    client = pytest.importorskip("websockets.sync.client")
    # Without this, Firefox calls its maker's hosts at every start.
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [path, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with client.connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_firefox_shows_each_kind_of_view_as_chromium_does(demo, demo_report, demo_views, firefox, read):
    chromium = read(demo_report)
    firefox.open(demo_report)
    assert f"{demo.edges.filter(period='2025')['weight'].sum():,.0f}" in firefox.evaluate(VIEW_TEXT)
    for address in demo_views.values():
        firefox.go(address)
        chromium.go(address)
        assert firefox.evaluate(VIEW_TEXT) == chromium.page.evaluate(VIEW_TEXT)
        assert firefox.evaluate("document.querySelector('#map .canvas svg').getBBox().width") > 300
    assert firefox.errors == []
