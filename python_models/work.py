"""Run jobs on any executor, and skip those whose results are already known.

joblib.Memory and Prefect's cache do the same with pickles in a folder. These results travel inside the warehouse,
and opening someone's warehouse must run no code. A Prefect task also costs more than most jobs do.
"""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import uuid4

import joblib
import msgpack
import numpy as np

type Arrays = dict[str, np.ndarray]
type Function = Callable[..., Arrays]
type Job = tuple[Any, ...]


@dataclass
class Work:
    """Where the heavy steps of a run are computed. `Work()` computes in this process and knows nothing.

    A job is a module-level function and its arguments, which alone decide the arrays that it returns.
    So a result is filed under a fingerprint of the two, and a later run that asks the same gets it back.
    That does not hold for a user's own function, hence `is_repeatable`.
    """

    executor: Executor | None = None
    known: Mapping[str, bytes] = field(default_factory=dict)
    on_progress: Callable[[str, int, int], None] = lambda title, done, total: None
    on_result: Callable[[str, bytes], None] = lambda key, result: None
    is_repeatable: bool = True
    used: dict[str, bytes] = field(default_factory=dict)
    computed: int = 0
    reused: int = 0
    _counting: threading.Lock = field(default_factory=threading.Lock)
    _unfinished: set[Future[bytes]] = field(default_factory=set)

    def map(self, title: str, function: Function, jobs: Sequence[Job]) -> list[Arrays]:
        """The result of `function(*job)` for each job, in order."""
        return list(self.start(title, function, jobs))

    def start(self, title: str, function: Function, jobs: Sequence[Job]) -> Iterator[Arrays]:
        """The same, but the workers begin at once, and the caller waits only when it asks for a result."""
        keys = [self._key(function, job) for job in jobs]
        with self._counting:
            earlier = {key: self.known[key] for key in keys if key in self.known and key not in self.used}
            self.used |= earlier
            todo = {key: job for key, job in zip(keys, jobs, strict=True) if key not in self.used}
            self.computed += len(todo)
            self.reused += len(earlier)
        return self._collect(title, keys, {key: self._submit(key, function, job) for key, job in todo.items()})

    def cancel(self) -> None:
        """Withdraw the jobs that have not begun. After a failure they are of no use."""
        for future in list(self._unfinished):
            future.cancel()

    def _key(self, function: Function, job: Job) -> str:
        return joblib.hash((function.__module__, function.__name__, job), "sha1") if self.is_repeatable else uuid4().hex

    def _submit(self, key: str, function: Function, job: Job) -> Callable[[], bytes]:
        """What to call for the job's result. `on_result` gets that as soon as it exists, awaited or not."""
        if self.executor is None:
            return lambda: self._report(key, _packed(function, job))
        future = self.executor.submit(_packed, function, job)
        self._unfinished.add(future)
        future.add_done_callback(partial(self._finish, key))
        return future.result

    def _finish(self, key: str, future: Future[bytes]) -> None:
        self._unfinished.discard(future)
        if not future.cancelled() and future.exception() is None:
            self._report(key, future.result())

    def _report(self, key: str, result: bytes) -> bytes:
        self.on_result(key, result)
        return result

    def _collect(self, title: str, keys: Sequence[str], awaited: dict[str, Callable[[], bytes]]) -> Iterator[Arrays]:
        total = len(awaited)
        for key in keys:
            if wait := awaited.pop(key, None):
                self.used[key] = wait()
                self.on_progress(title, total - len(awaited), total)
            yield unpacked(self.used[key])


def _packed(function: Function, job: Job) -> bytes:
    arrays = function(*job)
    return msgpack.packb({name: (array.dtype.str, array.shape, array.tobytes()) for name, array in arrays.items()})


def unpacked(result: bytes) -> Arrays:
    """Raises ValueError if the result was cut short."""
    return {
        name: np.frombuffer(content, dtype).reshape(shape).copy()
        for name, (dtype, shape, content) in msgpack.unpackb(result).items()
    }
