"""The worker that `serve` starts when there is no Redis."""

import logging
import threading
from collections.abc import Callable

from django.db import Error, connection

from museum.damage import is_damage, note_damage
from museum.jobs.queue import enqueue_due, ready_jobs
from museum.jobs.running import hand_back, run_job
from museum.models import Job

logger = logging.getLogger(__name__)

# A long import and a download of weights still leave a lane for refits.
LANES = 3
POLL_SECONDS = 1

_one_suspect = threading.Lock()


def work_until(stop: threading.Event) -> None:
    for lane in range(LANES):
        threading.Thread(target=_lane, args=(stop,), name=f"jobs-{lane}", daemon=True).start()
    try:
        while not stop.is_set():
            _surviving_the_database(enqueue_due)
            stop.wait(2 * POLL_SECONDS)
    finally:
        stop.set()
        _surviving_the_database(hand_back)


def _lane(stop: threading.Event) -> None:
    while not stop.is_set():
        if not _surviving_the_database(lambda: any(_take(pk) for pk in ready_jobs())):
            stop.wait(POLL_SECONDS)


def _take(pk: int) -> bool:
    """Jobs that died together are tried again one by one, so that only the one to blame ends as failed."""
    if not Job.objects.filter(pk=pk, state=Job.State.RUNNING).exists():
        return run_job(pk)
    if not _one_suspect.acquire(blocking=False):
        return False
    try:
        return run_job(pk)
    finally:
        _one_suspect.release()


def _surviving_the_database(step: Callable[[], bool | None]) -> bool | None:
    try:
        return step()
    except Error as error:
        if is_damage(error):
            note_damage()
        logger.warning("Jobs are waiting for the database: %s", error)
        connection.close()
        return False
