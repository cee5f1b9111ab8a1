"""Trying one split of the ratings on each core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

Split = TypeVar("Split")
Result = TypeVar("Result")

# Each holds a fit in memory.
MOST_WORKERS = 8

_trial: Callable[[Any], Any]


def usable_cores() -> int:
    return min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1, MOST_WORKERS)


def one_thread() -> Any:
    """Limit BLAS: for good, or until the end of a `with`. On such small matrices, more threads only spin."""
    import scipy.optimize  # noqa: F401  (It brings a BLAS of its own, which must be loaded to be limited.)

    return threadpool_limits(1)


def in_parallel(trial: Callable[[Split], Result], splits: Iterable[Split], workers: int) -> Iterator[Result]:
    """Each split's result, in order, and the same however many workers there are."""
    splits = iter(splits)
    ahead = list(islice(splits, 2 * workers))
    workers = min(workers, len(ahead))
    if workers < 2:
        yield from map(trial, chain(ahead, splits))
        return
    # A forked worker has nothing to import, which saves a second. Only on Linux is forking safe.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with ProcessPoolExecutor(workers, context, _start_worker, (trial,)) as pool:
        # Not `pool.map`, which would hold every split's copy of the ratings at once.
        running = deque(pool.submit(_run, split) for split in ahead)
        try:
            while running:
                running.extend(pool.submit(_run, split) for split in islice(splits, 1))
                yield running.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker(trial: Callable[[Any], Any]) -> None:
    global _trial
    _trial = trial
    one_thread()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(split: object) -> Any:
    return _trial(split)
