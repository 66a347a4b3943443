"""Where jobs run: local processes or a Dask cluster, behind the standard Executor interface."""

import gc
import importlib
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout
from functools import partial

from coassoc.errors import CoassocError, InputError

# One thread a worker: the cores are shared out already, and sums then add up in one order.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# loky would take a worker that a large snapshot has grown for a leaking one, restart it and warn.
WORKER_ENV = ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
IDLE_SECONDS = 300


@contextmanager
def open_executor(workers: int | None, dask: str | None, preload: tuple[str, ...] = ()) -> Iterator[Executor]:
    """Local workers start at once and import `preload` while the caller does other things."""
    if dask:
        with _dask(dask) as executor:
            yield executor
        return

    import loky

    workers = workers or loky.cpu_count()
    pool = loky.get_reusable_executor(
        workers, timeout=IDLE_SECONDS, env=WORKER_ENV, initializer=_follow, initargs=(os.getpid(),)
    )
    for _ in range(workers):
        pool.submit(_preload, preload)
    try:
        yield pool
    except CoassocError:
        raise
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise


@contextmanager
def _dask(address: str) -> Iterator[Executor]:
    from distributed import Client

    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise InputError(f"The Dask cluster at {address} has no workers. Start some.") from None
        yield client.get_executor(pure=False)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even when it is killed outright."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _preload(modules: tuple[str, ...]) -> None:
    """Import on a thread of low priority, so that the parent, which the run is waiting for, keeps a core."""
    lower = partial(os.nice, 10) if sys.platform == "linux" else None  # Elsewhere it would slow the jobs too.
    with ThreadPoolExecutor(1, initializer=lower) as thread:
        thread.submit(_import, modules).result()


def _import(modules: tuple[str, ...]) -> None:
    """Import with as little else as possible: no search for garbage, then or later, and nothing for drawing."""
    gc.disable()
    try:
        if "igraph" not in sys.modules and "matplotlib" not in sys.modules:
            # igraph loads pyplot if it can, which takes most of its import time.
            sys.modules["matplotlib"] = None  # type: ignore[assignment]
            importlib.import_module("igraph")
            del sys.modules["matplotlib"]
        with redirect_stdout(io.StringIO()):  # cdlib prints as it loads.
            for module in modules:
                importlib.import_module(module)
    finally:
        gc.freeze()
        gc.enable()
