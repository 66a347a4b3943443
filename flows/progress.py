"""How a run says what it is doing. The base class says nothing."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.status import Status

LOG_INTERVAL_SECONDS = 15


class Progress:
    """`is_verbose` lets dbt's and Prefect's own logs through."""

    def __init__(self, is_verbose: bool = False) -> None:
        self.is_verbose = is_verbose

    def begin(self, stage: str) -> None:
        pass

    def count(self, title: str, done: int, total: int) -> None:
        pass


class Lines(Progress):
    """For logs: a line for each stage, and now and then one from within a long one."""

    _last = 0.0

    def begin(self, stage: str) -> None:
        print(stage, file=sys.stderr, flush=True)
        self._last = time.monotonic()

    def count(self, title: str, done: int, total: int) -> None:
        if time.monotonic() - self._last > LOG_INTERVAL_SECONDS:
            self.begin(f"  {title}: {done} of {total}")


class Spinner(Progress):
    """For a terminal: one line that rewrites itself."""

    def __init__(self, status: Status) -> None:
        super().__init__()
        self._status = status

    def begin(self, stage: str) -> None:
        from rich.text import Text

        self._status.update(Text(stage))

    def count(self, title: str, done: int, total: int) -> None:
        self.begin(f"{title}: {done} of {total}")


@contextmanager
def shown(is_verbose: bool) -> Iterator[Progress]:
    """Progress on standard error, in the form that suits where that goes."""
    if is_verbose or not sys.stderr.isatty():
        yield Lines(is_verbose)
        return
    from rich.console import Console

    with Console(stderr=True).status("Starting") as status:
        yield Spinner(status)
