"""The worker that `serve` starts when there is no Redis."""

import logging
import threading
from collections.abc import Callable

from django.db import Error, connection

from museum.jobs.queue import enqueue_due, ready_jobs
from museum.jobs.running import run_job

logger = logging.getLogger(__name__)

# A long import and a download of weights still leave a lane for refits.
LANES = 3
POLL_SECONDS = 1


def work_until(stop: threading.Event) -> None:
    for lane in range(LANES):
        threading.Thread(target=_lane, args=(stop,), name=f"jobs-{lane}", daemon=True).start()
    while not stop.is_set():
        _surviving_the_database(enqueue_due)
        stop.wait(2 * POLL_SECONDS)


def _lane(stop: threading.Event) -> None:
    while not stop.is_set():
        if not _surviving_the_database(lambda: any(run_job(pk) for pk in ready_jobs())):
            stop.wait(POLL_SECONDS)


def _surviving_the_database(step: Callable[[], bool | None]) -> bool | None:
    try:
        return step()
    except Error as error:
        logger.warning("Jobs are waiting for the database: %s", error)
        connection.close()
        return False
