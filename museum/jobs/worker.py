"""The worker process that `serve` starts when there is no Redis."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

from museum.damage import is_damage, note_damage
from museum.jobs.queue import enqueue_due, ready_jobs
from museum.jobs.running import JOBS_AT_ONCE, release_running_jobs, run_job
from museum.models import Job

logger = logging.getLogger(__name__)

POLL_SECONDS = 1

_one_takeover = threading.Lock()


def work() -> None:
    """Queue and run jobs until interrupted, and then end the process."""
    os.nice(10)  # Visitors come first.
    stop = threading.Event()
    for _ in range(JOBS_AT_ONCE):
        threading.Thread(target=_run_jobs, args=(stop,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        while True:
            with _logging_database_errors():
                enqueue_due()
            time.sleep(2 * POLL_SECONDS)
    stop.set()
    with _logging_database_errors():
        release_running_jobs()
    os._exit(0)  # The threads must not go on with jobs that are back in the queue.


def _run_jobs(stop: threading.Event) -> None:
    while not stop.is_set():
        with _logging_database_errors():
            if any(_take(pk) for pk in ready_jobs()):
                continue
        stop.wait(POLL_SECONDS)


def _take(pk: int) -> bool:
    """Jobs that died together are tried again one by one, so that only the one to blame ends as failed."""
    if not Job.objects.filter(pk=pk, state=Job.State.RUNNING).exists():
        return run_job(pk)
    if not _one_takeover.acquire(blocking=False):
        return False
    try:
        return run_job(pk)
    finally:
        _one_takeover.release()


@contextmanager
def _logging_database_errors() -> Iterator[None]:
    try:
        yield
    except Error as error:
        if is_damage(error):
            note_damage()
        logger.warning("Jobs are waiting for the database: %s", error)
        connection.close()
