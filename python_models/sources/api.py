"""Download a table from UNHCR's Refugee Statistics API: all of it, or nothing."""

import json
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from hashlib import sha256
from time import sleep
from typing import Any

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from coassoc.errors import DownloadError, InputError
from coassoc.sources.objects import records_table
from coassoc.sources.table import Table

UNHCR_PATH = "/population/v1"
FIRST_YEAR = 2000
PAGE_ROWS = 10_000
MAX_DOWNLOAD_ROWS = 5_000_000
MAX_PAGE_BYTES = 100 << 20
ATTEMPTS = 4
FIRST_WAIT_SECONDS = 1.0
MAX_WAIT_SECONDS = 120
TIMEOUT = httpx.Timeout(60, connect=5)
OTHER_WAYS = "Try again later, give a file from UNHCR's Data Finder (`coassoc run FILE`), or try `coassoc run demo`."


class _PassingError(Exception):
    """A failure that may pass. `wait` is the seconds that the server asked for."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


def download(api_url: str, endpoint: str, first: date | None, last: date | None) -> Table:
    """Every pair of countries in the years from --from, or else 2000, to --to, or else the present one."""
    url = _url(api_url, endpoint)
    name = _public_name(url, endpoint)
    first_year, last_year = first.year if first else FIRST_YEAR, (last or date.today()).year
    if last and last_year < first_year:
        raise InputError(f"A download starts in {first_year} by default. For an earlier --to, give --from too.")
    # The API ignores a year bound that comes without the other.
    query: dict[str, str | int] = {
        "coo_all": "true",
        "coa_all": "true",
        "cf_type": "ISO",
        "yearFrom": first_year,
        "yearTo": last_year,
    }
    with httpx.Client(timeout=TIMEOUT, follow_redirects=True) as client:
        pages = _Pages(client, url.copy_merge_params(query), name)
        # `total` is not a row count, but the number of one-row pages is.
        expected = pages.get(1, limit=1)["maxPages"]
        if not expected:
            advice = (
                "Check --from and --to: UNHCR may have no figures for those years." if first or last else OTHER_WAYS
            )
            raise DownloadError(f"{name} sent no rows for {first_year} to {last_year}. {advice}")
        if expected > MAX_DOWNLOAD_ROWS:
            raise DownloadError(f"{name} offers {expected:,} rows; the limit is {MAX_DOWNLOAD_ROWS:,}. Use --from.")
        items = pages.items(expected)
    if len(items) != expected:
        raise DownloadError(f"{name} announced {expected:,} rows but sent {len(items):,}. {OTHER_WAYS}")
    return records_table(name, sha256(json.dumps(items).encode()).hexdigest(), items)


def _url(api_url: str, endpoint: str) -> httpx.URL:
    try:
        base = httpx.URL(api_url)
    except httpx.InvalidURL:
        base = httpx.URL()
    if base.scheme not in ("http", "https") or not base.host:
        raise InputError("--api-url must be a web address that starts with http:// or https://.")
    return base.copy_with(path=f"{base.path.rstrip('/')}/{endpoint}/")


def _public_name(url: httpx.URL, endpoint: str) -> str:
    """The address without anything that may be a secret: user, password, query, and a path other than UNHCR's."""
    path = url.path if url.path == f"{UNHCR_PATH}/{endpoint}/" else f"/.../{endpoint}/"
    return f"{url.scheme}://{url.netloc.decode()}{path}"


class _Pages:
    """The pages of one query. Messages show `name`, since the URL may hold credentials."""

    def __init__(self, client: httpx.Client, url: httpx.URL, name: str) -> None:
        self.client, self.url, self.name = client, url, name
        self.has_answered = False

    def items(self, expected: int) -> list[dict[str, Any]]:
        """The rows of all pages. A row on two pages has taken the place of one that is on none."""
        items: list[dict[str, Any]] = []
        seen: set[str] = set()
        page = last_page = 1
        while page <= last_page and len(items) <= expected:
            reply = self.get(page, PAGE_ROWS)
            rows = set(map(repr, reply["items"]))
            if not rows:
                break
            if not seen.isdisjoint(rows):
                raise DownloadError(f"{self.name} repeats rows of an earlier page on page {page}. {OTHER_WAYS}")
            items += reply["items"]
            seen |= rows
            page, last_page = page + 1, max(last_page, reply["maxPages"])
        return items

    def get(self, page: int, limit: int) -> dict[str, Any]:
        retrying = Retrying(
            retry=retry_if_exception_type(_PassingError),
            stop=stop_after_attempt(ATTEMPTS),
            wait=_wait,
            sleep=sleep,
            reraise=True,
        )
        try:
            return retrying(self._request, page, limit)
        except _PassingError as error:
            raise DownloadError(f"{self.name} {error} for page {page}, {ATTEMPTS} times. {OTHER_WAYS}") from None

    def _request(self, page: int, limit: int) -> dict[str, Any]:
        try:
            with self.client.stream("GET", self.url.copy_merge_params({"limit": limit, "page": page})) as reply:
                self.has_answered = True
                self._check_status(reply)
                body = bytearray()
                for chunk in reply.iter_bytes():
                    body += chunk
                    if len(body) > MAX_PAGE_BYTES:
                        raise DownloadError(f"{self.name} sent over {MAX_PAGE_BYTES >> 20} MiB. Check --api-url.")
        except httpx.RequestError as error:
            # With no network at all, waiting will not help.
            if not self.has_answered and isinstance(
                error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError
            ):
                raise DownloadError(f"Cannot reach {self.name}. Check the network. {OTHER_WAYS}") from None
            raise _PassingError("timed out" if isinstance(error, httpx.TimeoutException) else "broke off") from None
        return _envelope(body)

    def _check_status(self, reply: httpx.Response) -> None:
        answer = f"answered {reply.status_code}"
        if reply.is_server_error or reply.status_code in (408, 429):
            wait = _retry_after(reply.headers.get("Retry-After", ""))
            if wait > MAX_WAIT_SECONDS:
                raise DownloadError(f"{self.name} {answer} and asks to wait {wait:,.0f} s. {OTHER_WAYS}")
            raise _PassingError(answer, wait)
        if not reply.is_success:
            raise DownloadError(f"{self.name} {answer}. Check --api-url. {OTHER_WAYS}")


def _envelope(body: bytearray) -> dict[str, Any]:
    try:
        reply = json.loads(body)
        if isinstance(reply["maxPages"], int) and all(isinstance(item, dict) for item in reply["items"]):
            return reply
    except ValueError, KeyError, TypeError:
        pass
    raise _PassingError("sent something other than the API's JSON")


def _retry_after(header: str) -> float:
    """Seconds to wait. The header holds either seconds or a date."""
    try:
        return (
            float(header) if header.isdigit() else (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds()
        )
    except ValueError, TypeError:
        return 0


def _wait(state: RetryCallState) -> float:
    asked = getattr(state.outcome and state.outcome.exception(), "wait", 0)
    return max(asked, FIRST_WAIT_SECONDS * 2 ** (state.attempt_number - 1))
