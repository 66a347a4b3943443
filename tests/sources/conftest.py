import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import polars as pl
import pytest

from coassoc.errors import InputError
from coassoc.settings import parse_settings
from coassoc.sources import api
from coassoc.sources.read import read


class StandIn(ThreadingHTTPServer):
    """UNHCR's API on 127.0.0.1, in the envelope of its recorded replies.

    url: what to give as `api_url`.
    tables: the frame behind each endpoint, `population` and `asylum-applications`.
    fault: called with each request's query. It may return a (status, headers, body) to send instead.
    requests, waits: the queries received, and the seconds that the client would have slept.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/population/v1"
        self.tables, self.requests, self.waits = {}, [], []
        self.fault = lambda query: None

    def fail_page(self, page, status=503):
        self.fault = lambda query: (status, {}, "") if query["page"] == str(page) else None

    def answer(self, endpoint, query):
        if endpoint not in self.tables:
            return 404, {}, "<html>Not found</html>"
        rows = self.tables[endpoint]
        if "yearFrom" in query and "yearTo" in query:
            rows = rows.filter(pl.col("year").is_between(int(query["yearFrom"]), int(query["yearTo"])))
        page, limit = int(query["page"]), int(query["limit"])
        items = [
            {name: "-" if value is None else value or "0" for name, value in row.items()}
            for row in rows.slice((page - 1) * limit, limit).to_dicts()
        ]
        reply = {
            "page": page,
            "short-url": "x",
            "maxPages": -(-len(rows) // limit),
            "total": [],
            "items": items,
        }
        return 200, {}, json.dumps(reply)

    def handle_error(self, request, client_address):
        """A client that timed out has hung up."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        self.server.requests.append(query)
        endpoint = url.path.removeprefix("/population/v1/").removesuffix("/")
        status, headers, body = self.server.fault(query) or self.server.answer(endpoint, query)
        self.send_response(status)
        for name, value in {"Content-Length": len(body.encode()), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def unhcr_api(monkeypatch):
    """A running StandIn. The client's waits are recorded, not slept."""
    with StandIn() as server:
        monkeypatch.setattr(api, "sleep", server.waits.append)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def load(write):
    """Read sources with options. Lines of text, or bytes, stand for the files a.csv, b.csv and so on."""

    def load(*sources, **options):
        def saved(name, source):
            is_content = isinstance(source, bytes) or (isinstance(source, str) and "\n" in source)
            return write(name, source) if is_content else source

        options["locations"] = saved("places.csv", options.get("locations"))
        options["partitions"] = saved("groups.csv", options.get("partitions"))
        return read([saved(f"{chr(97 + n)}.csv", source) for n, source in enumerate(sources)], parse_settings(options))

    return load


@pytest.fixture
def edges(load):
    """As `load`, but only the source, target and weight of the rows that the reader keeps."""

    def edges(*sources, **options):
        rows = load(*sources, **options).rows
        return rows.filter(pl.col("reason").is_null()).select("source", "target", "weight").rows()

    return edges


@pytest.fixture
def refusal(load):
    """As `load`, but the message with which the input is refused."""

    def refusal(*sources, **options):
        with pytest.raises(InputError) as error:
            load(*sources, **options)
        return str(error.value)

    return refusal
