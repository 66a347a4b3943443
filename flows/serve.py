"""Serve the analyses of coassoc.toml as Prefect deployments."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

import httpx
from cronsim import CronSim

from coassoc.errors import CoassocError, InputError
from coassoc.flows.config import Analysis, read_config
from coassoc.flows.prefect_flow import api_url, refresh, require_server
from coassoc.warehouse import reading
from coassoc.warehouse.file import Warehouse

HOST = "127.0.0.1"
START_SECONDS = 120
# Intervals count from this Monday, so that a restart does not reset them.
ANCHOR = datetime(2024, 1, 1, tzinfo=UTC)


def serve(config: str, warehouse: str | None, port: int, say: Callable[[str], None]) -> None:
    """Run until interrupted, on the configured Prefect server or else on a local one."""
    import prefect
    from prefect.settings import PREFECT_API_URL, temporary_settings

    analyses = read_config(config, warehouse=warehouse)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        url = api_url()
        if url is None:
            say("Starting a local Prefect server")
            home = Warehouse(next(iter(analyses.values())).warehouse).folder / "prefect"
            url = stack.enter_context(local_server(home, port))
            stack.enter_context(temporary_settings({PREFECT_API_URL: url}))
            say(f"Its dashboard is at {url.removesuffix('/api')}")
        require_server()
        paths = {"config": config, "warehouse": warehouse}
        parameters = {key: str(Path(path).resolve()) for key, path in paths.items() if path}
        deployments = [_deployment(name, analysis, parameters) for name, analysis in analyses.items()]
        for name, analysis in analyses.items():
            every = "every " * isinstance(analysis.schedule, timedelta)
            when = str(analysis.schedule or "on demand").removesuffix(", 0:00:00")
            say(f"Serving {refresh.name}/{name}: {every}{when}")
        for (name, analysis), deployment in zip(analyses.items(), deployments, strict=True):
            if is_overdue(analysis.schedule, _last_success(name, analysis), datetime.now(UTC)):
                say(f"{name} is overdue, so it runs now")
                with prefect.get_client(sync_client=True) as client:
                    client.create_flow_run_from_deployment(deployment.apply())
        say("Press Ctrl-C to stop.")
        prefect.serve(*deployments, print_starting_message=False, limit=len(deployments))


def is_overdue(schedule: str | timedelta | None, last_success: datetime | None, now: datetime) -> bool:
    """Whether a run has fallen due since the last one that succeeded."""
    if schedule is None or last_success is None:
        return schedule is not None
    if isinstance(schedule, timedelta):
        return (now - ANCHOR) // schedule > (last_success - ANCHOR) // schedule
    return any(due <= now for due in islice(CronSim(schedule, last_success), 1))


def _last_success(name: str, analysis: Analysis) -> datetime | None:
    with suppress(CoassocError):  # Without a warehouse that can be read, a run is due, and will say what is wrong.
        for row in reading.status(Warehouse(analysis.warehouse)):
            if row["analysis"] == name:
                return reading.last_success(row)
    return None


def _deployment(name: str, analysis: Analysis, parameters: dict[str, str]) -> Any:
    from prefect.types.entrypoint import EntrypointType

    fallback = {"warehouse": str(Path(analysis.warehouse).resolve()), "notify": analysis.options.get("notify", [])}
    try:
        return refresh.to_deployment(
            name,
            parameters={"analysis": name, "fallback": fallback, **parameters},
            entrypoint_type=EntrypointType.MODULE_PATH,
            schedule=_schedule(analysis.schedule),
        )
    except Exception as error:
        raise InputError(f"Prefect refuses the name or schedule of {name}: {error}") from None


def _schedule(when: str | timedelta | None) -> Any:
    from prefect.schedules import Cron, Interval

    if isinstance(when, timedelta):
        return Interval(when, anchor_date=ANCHOR)
    return Cron(when) if when else None


@contextmanager
def local_server(home: Path, port: int) -> Iterator[str]:
    """A Prefect server on this machine alone, with its database in `home`. Yields its API's address."""
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        raise InputError(
            f"Port {port} is in use. Choose another with --port, or set PREFECT_API_URL to use a running server."
        ) from None
    home.mkdir(parents=True, exist_ok=True)
    url = f"http://{HOST}:{port}/api"
    log = home / "server.log"
    settings = {
        "PREFECT_HOME": str(home),
        "PREFECT_UI_STATIC_DIRECTORY": str(home / "ui"),
        "PREFECT_API_URL": url,
    }
    with log.open("wb") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", "prefect", "server", "start", "--host", HOST, "--port", str(port)],
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            # Ctrl-C must not reach it: the runner still needs it to pause the schedules.
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _answers(url):
            if server.poll() is not None or time.monotonic() > deadline:
                raise CoassocError(f"The Prefect server did not start. See {log}.")
            time.sleep(0.2)
        yield url
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


def _answers(url: str) -> bool:
    try:
        return httpx.get(f"{url}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False
