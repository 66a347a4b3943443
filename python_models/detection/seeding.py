"""Seeds for libraries that take none."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

_global_random = threading.Lock()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed the process-wide generators that igraph and cdlib draw from, for one thread at a time."""
    import igraph

    with _global_random:
        # igraph's choice of generator is per thread, and it makes it only for the thread that imports it.
        igraph.set_random_number_generator(random)
        python_state, numpy_state = random.getstate(), np.random.get_state()
        random.seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)
