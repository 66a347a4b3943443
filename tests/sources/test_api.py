import socket
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import polars as pl
import pytest

from coassoc.errors import DownloadError
from coassoc.settings import Settings
from coassoc.sources import api
from coassoc.sources.inspection import describe

PAIRS = pl.DataFrame({"year": range(1999, 2005), "coo": "SYR", "coo_iso": "SYR", "coa": "AUS", "coa_iso": "AUT"})


@pytest.fixture
def server(unhcr_api, monkeypatch):
    monkeypatch.setattr(api, "PAGE_ROWS", 2)
    unhcr_api.tables["population"] = PAIRS.with_columns(refugees=pl.Series([9, 1, 0, None, 4, 5]))
    unhcr_api.tables["asylum-applications"] = PAIRS.with_columns(app_pc=pl.lit("C"), applied=3)
    return unhcr_api


@pytest.fixture
def failure(load, server):
    def failure(url=server.url):
        with pytest.raises(DownloadError) as error:
            load("unhcr", api_url=url)
        return str(error.value)

    return failure


def test_all_pages_from_2000_on_are_read(edges, server):
    assert edges("unhcr", api_url=server.url) == [("SYR", "AUT", weight) for weight in (1, 0, None, 4, 5)]
    assert [query["page"] for query in server.requests] == ["1", "1", "2", "3"]
    assert {(query["coo_all"], query["coa_all"], query["cf_type"]) for query in server.requests} == {
        ("true", "true", "ISO")
    }


def test_applications_are_downloaded_for_the_years_asked(load, server):
    data = load("unhcr-applications", api_url=server.url, from_=1999, to=1999)
    assert (data.quantity, len(data.rows)) == ("applications", 1)
    assert data.warnings["kind"].to_list() == ["persons_and_cases"]


def test_credentials_are_neither_recorded_nor_shown(load, server, failure):
    url = server.url.replace("//", "//user:secret@") + "?token=secret"
    assert load("unhcr", api_url=url).loads["source"].item() == f"{server.url}/population/"
    server.fail_page(1)
    assert "secret" not in failure(url)


def test_a_page_that_keeps_failing_ends_the_download(server, failure):
    server.fail_page(2)
    assert "answered 503 for page 2" in failure()
    assert server.waits == [1, 2, 4]


@pytest.mark.parametrize("is_date", [False, True])
def test_retry_after_is_respected(edges, server, is_date):
    header = format_datetime(datetime.now(UTC) + timedelta(seconds=100), usegmt=True) if is_date else "100"
    replies = [(429, {"Retry-After": header}, "")]
    server.fault = lambda query: replies.pop() if replies else None
    assert len(edges("unhcr", api_url=server.url)) == 5
    assert server.waits == [pytest.approx(100, abs=30 * is_date)]


@pytest.mark.parametrize(
    ("reply", "cause", "retries"),
    [
        ((429, {"Retry-After": "86400"}, ""), "asks to wait 86,400 s", 0),
        ((404, {}, "<html>"), "answered 404", 0),
        ((200, {}, "<html>"), "other than the API's JSON", 3),
        ((200, {"Content-Length": 99}, "{"), "broke off", 3),
        ((200, {}, '{"maxPages": 3, "items": []}'), "announced 5 rows but sent 2", 0),
    ],
)
def test_a_bad_second_page_is_an_error(server, failure, reply, cause, retries):
    server.fault = lambda query: reply if query["page"] == "2" else None
    assert cause in failure()
    assert len(server.waits) == retries


def test_a_server_that_ignores_the_page_number_is_noticed(server, failure):
    server.fault = lambda query: server.answer("population", query | {"page": "1"})
    assert "repeats rows of an earlier page on page 2" in failure()


def test_overlapping_pages_do_not_pass_the_count(server, failure):
    rows = server.tables["population"]
    # Five rows arrive, as announced, but 2001 twice and 2002 never.
    server.tables["shifted"] = rows[[1, 2, 4, 2, 5]]
    server.fault = lambda query: server.answer("shifted", query) if query["page"] == "2" else None
    assert "repeats rows" in failure()


def test_a_token_in_the_path_is_neither_recorded_nor_shown(load, server, failure):
    server.fault = lambda query: server.answer("population", query)
    url = server.url.replace("/v1", "/secret/v1")
    data = load("unhcr", api_url=url)
    assert data.loads["source"].item() == server.url.replace("population/v1", ".../population/")
    assert "secret" not in repr((data.notes, data.warnings.rows(), describe(["unhcr"], Settings(api_url=url))))
    server.fail_page(1)
    assert "secret" not in failure(url)


def test_an_empty_reply_is_a_failed_download(load, server, failure):
    with pytest.raises(DownloadError, match=r"no rows for 2010 to 2011\. Check --from and --to"):
        load("unhcr", api_url=server.url, from_=2010, to=2011)
    server.tables["population"] = PAIRS.clear()
    assert "Try again later" in failure()


def test_a_silent_server_times_out(server, failure, monkeypatch):
    monkeypatch.setattr(api, "TIMEOUT", httpx.Timeout(5, read=0.05))
    over = threading.Event()
    server.fault = lambda query: over.wait() and None
    message = failure()
    over.set()
    assert "timed out" in message


def test_no_network_is_reported_at_once_with_the_other_ways_in(server, failure):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        message = failure(f"http://127.0.0.1:{closed.getsockname()[1]}")
    assert all(words in message for words in ("Cannot reach", "Data Finder", "coassoc run demo"))
    assert not server.waits


def test_years_before_the_default_and_a_bad_address_are_the_users_to_fix(refusal, server):
    assert "give --from too" in refusal("unhcr", api_url=server.url, to=1990)
    assert "--api-url" in refusal("unhcr", api_url="127.0.0.1")
