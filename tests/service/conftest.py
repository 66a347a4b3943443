import socket
import time

import pytest


@pytest.fixture(scope="session")
def client_python():
    """The Python version for DuckDB 1.1 and Superset, which do not run on coassoc's. .ci/run installs it."""
    return "3.11"


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(scope="session")
def wait_for():
    """The first true value of a condition, while a process keeps running."""

    def waiting(condition, process, seconds=240):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.5)
        return value

    return waiting
