import os
import signal

import pytest
from distributed import LocalCluster

import coassoc
from coassoc.flows import api
from coassoc.flows.progress import Progress


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
def test_dask_gives_the_same_tables_though_a_worker_is_killed(small, small_edges, warehouse, assert_same_tables):
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}) as cluster:
        victims = [cluster.workers[0].pid]

        class Killing(Progress):
            def count(self, title, done, total):
                if victims and done == 3:
                    os.kill(victims.pop(), signal.SIGKILL)

        result = api.start("run", [small_edges], warehouse, {"dask": cluster.scheduler_address}, Killing())
        assert not victims
        assert cluster.scheduler.n_tasks >= result.runs["jobs_computed"].item()
    assert_same_tables(small, result)


def test_a_bad_address_is_named(small_edges, warehouse):
    with pytest.raises(coassoc.InputError, match="No Dask scheduler"):
        coassoc.run(small_edges, dask="nonsense://127.0.0.1", warehouse=warehouse)
