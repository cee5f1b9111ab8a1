"""The worker that `serve` starts when there is no Redis."""

import logging
import threading
from collections.abc import Callable

from django.db import Error, connection

from museum.damage import is_damage, note_damage
from museum.jobs.queue import enqueue_due, ready_jobs
from museum.jobs.running import release_running_jobs, run_job
from museum.models import Job

logger = logging.getLogger(__name__)

# A long import and a download of weights still leave a thread for refits.
THREADS = 3
POLL_SECONDS = 1

_one_takeover = threading.Lock()


def work_until(stop: threading.Event) -> None:
    for thread in range(THREADS):
        threading.Thread(target=_run_jobs, args=(stop,), name=f"jobs-{thread}", daemon=True).start()
    try:
        while not stop.is_set():
            _despite_database_errors(enqueue_due)
            stop.wait(2 * POLL_SECONDS)
    finally:
        stop.set()
        _despite_database_errors(release_running_jobs)


def _run_jobs(stop: threading.Event) -> None:
    while not stop.is_set():
        if not _despite_database_errors(lambda: any(_take(pk) for pk in ready_jobs())):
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


def _despite_database_errors(step: Callable[[], bool | None]) -> bool | None:
    try:
        return step()
    except Error as error:
        if is_damage(error):
            note_damage()
        logger.warning("Jobs are waiting for the database: %s", error)
        connection.close()
        return False
