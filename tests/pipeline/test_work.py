from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np

from coassoc.warehouse.file import Warehouse
from coassoc.warehouse.jobs import Journal
from coassoc.work import Work, unpacked

has_begun, may_end = Event(), Event()
calls = []


def squares(count):
    return {"values": np.arange(count).reshape(-1, 1) ** 2}


def held(number):
    calls.append(number)
    has_begun.set()
    assert may_end.wait(60)
    return squares(number)


def test_started_jobs_run_before_they_are_awaited_and_the_rest_can_be_withdrawn():
    with ThreadPoolExecutor(1) as pool:
        work = Work(pool)
        arriving = work.start("held", held, [(3,), (4,)])
        assert has_begun.wait(60)
        work.cancel()
        may_end.set()
        assert next(arriving)["values"].tolist() == [[0], [1], [4]]
    assert calls == [3]


def test_a_result_that_a_crash_cut_short_is_computed_again(tmp_path):
    journal = Journal(Warehouse(tmp_path / "w.duckdb"), "a")
    jobs = [(100,), (200,), (100,)]
    first = Work(on_result=journal.add).map("squares", squares, jobs)
    cut = max(tmp_path.rglob("*.job"), key=lambda path: path.stat().st_size)
    cut.write_bytes(cut.read_bytes()[:-8])

    work = Work(known=journal.results())
    again = work.map("squares", squares, jobs)
    assert (work.reused, work.computed) == (1, 1)
    assert [result["values"].tolist() for result in again] == [result["values"].tolist() for result in first]


def test_a_finished_job_is_kept_though_the_run_fails_before_it_asks_for_it():
    kept = {}
    with ThreadPoolExecutor(1) as pool:
        Work(pool, on_result=kept.__setitem__).start("squares", squares, [(2,), ("no number",), (3,)])
    assert [unpacked(result)["values"].tolist() for result in kept.values()] == [[[0], [1]], [[0], [1], [4]]]
