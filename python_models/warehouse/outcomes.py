"""How each analysis's last attempt ended. It is kept outside the warehouse, which a failed run must leave as it is."""

import json
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from coassoc.paths import path_exists

type Outcome = dict[str, Any]
TIME_FORMAT = "%Y-%m-%d %H:%M:%S"
KILLED = "The run ended without a word. It was killed, perhaps for lack of memory, or the machine went down."


class Outcomes:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "outcomes.json"

    def read(self) -> dict[str, Outcome]:
        """For each analysis, when its last attempt ended (`at`, UTC) and with what `error`, if any."""
        outcomes = {}
        for analysis, outcome in self._stored().items():
            attempt = outcome.get("attempt")
            outcomes[analysis] = {"at": attempt["at"], "error": KILLED} if attempt and _is_dead(attempt) else outcome
        return {analysis: outcome for analysis, outcome in outcomes.items() if "at" in outcome}

    @contextmanager
    def recording(self, analysis: str) -> Iterator[None]:
        """An attempt is noted as it begins, since a killed one cannot say how it ended."""
        attempt = {"at": _now(), "host": socket.gethostname(), "process": os.getpid()}
        self._change(analysis, lambda last: last | {"attempt": attempt})
        try:
            yield
        except BaseException as error:
            self.note_failure(analysis, error)
            raise
        self._change(analysis, lambda last: {"at": _now(), "error": None})

    def note_failure(self, analysis: str, error: BaseException) -> None:
        message = "The run was interrupted." if isinstance(error, KeyboardInterrupt) else str(error) or repr(error)
        self._change(analysis, lambda last: {"at": _now(), "error": message})

    def forget(self, analysis: str) -> None:
        self._change(analysis, lambda last: {})

    def _stored(self) -> dict[str, Outcome]:
        return json.loads(self._file.read_bytes()) if path_exists(self._file) else {}

    def _change(self, analysis: str, change: Callable[[Outcome], Outcome]) -> None:
        from filelock import FileLock

        # On a full or read-only disk, the run's own error says more than one in recording it would.
        with suppress(OSError), FileLock(self._file.with_suffix(".lock")):
            outcomes = self._stored()
            outcomes[analysis] = change(outcomes.get(analysis, {}))
            draft = self._file.with_suffix(".draft")
            draft.write_text(json.dumps({name: outcome for name, outcome in outcomes.items() if outcome}))
            draft.replace(self._file)


def _is_dead(attempt: dict[str, Any]) -> bool:
    """Nothing can be told of another machine's process."""
    import psutil

    return attempt["host"] == socket.gethostname() and not psutil.pid_exists(attempt["process"])


def _now() -> str:
    return datetime.now(UTC).strftime(TIME_FORMAT)
