"""Running one job under a lease, so that a killed worker's job is taken up again."""

import ctypes
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta

from django.db import Error, IntegrityError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from museum.damage import is_damage, note_damage
from museum.jobs.queue import asking_in
from museum.jobs.registry import TASKS, JobError, Unfinished
from museum.languages import KNOWN, default_code, tag_of
from museum.models import Job, Museum

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)
HEARTBEAT_SECONDS = 1
RETRY_AFTER = timedelta(seconds=5)
MAX_ATTEMPTS = 3
# For each worker. A long import and a download of weights still leave room for refits.
JOBS_AT_ONCE = 3

Watcher = Callable[[Job], None]

# The jobs that this process is running.
_running_here: set[Job] = set()
_current: ContextVar[Job | None] = ContextVar("job", default=None)


def name_step(step: str) -> None:
    """Tell curators which of its steps this thread's job has reached. Outside a job it does nothing."""
    if job := _current.get():
        job.message, job.done, job.total = step, 0, 0


def run_job(pk: int, watcher: Watcher | None = None) -> bool:
    """Run the job if nobody else has it, and say whether this call took it. `watcher` sees its progress."""
    job = _claim(pk)
    if job is None:
        return False
    # The jobs that it causes have the same curator.
    with translation.override(tag_of(_language_of(job))), asking_in(job.language):
        _run(job, watcher)
    _return_freed_memory()
    return True


def _language_of(job: Job) -> str:
    try:
        code = job.language or Museum.objects.values_list("main_language", flat=True).first()
    except Error:  # The job that checks a damaged database must still run.
        code = ""
    return code if code and code in KNOWN else default_code()


def _run(job: Job, watcher: Watcher | None) -> None:
    def progress(done: int, total: int) -> None:
        job.done, job.total = done, total
        if watcher:
            watcher(job)

    try:
        if job.attempts > MAX_ATTEMPTS:
            raise JobError(_("The worker stopped each time it tried this job. It may have run out of memory."))
        with _heartbeat(job):
            progress(job.done, job.total)
            message = TASKS[job.kind].work(job.argument, progress)
    except Unfinished:
        _requeue(job)
    except JobError as error:
        logger.warning("Job %s failed: %s", job, error)
        _end(job, Job.State.FAILED, str(error))
    except Exception as error:
        _handle_crash(job, error)
    except KeyboardInterrupt:
        _requeue(job)
        raise
    else:
        job.done = job.total
        _end(job, Job.State.DONE, message)


def _return_freed_memory() -> None:
    """glibc keeps what each thread has freed, which adds about 100 MB to the next refit of a large museum."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _claim(pk: int) -> Job | None:
    _wait_for_late_heartbeat(pk)
    try:
        with transaction.atomic():
            now = timezone.now()
            available = Job.objects.open().filter(pk=pk, available_at__lte=now)
            taken = available.update(
                state=Job.State.RUNNING,
                attempts=F("attempts") + 1,
                available_at=now + LEASE,
                claim=secrets.token_hex(8),
            )
            return Job.objects.get(pk=pk) if taken else None
    except IntegrityError:  # The same work is running; this job waits for it.
        return None


def _wait_for_late_heartbeat(pk: int) -> None:
    """A lease also runs out when a long write keeps a live worker from renewing it. Wait that write out."""
    lapsed = Job.objects.filter(pk=pk, state=Job.State.RUNNING, available_at__lte=timezone.now())
    # The update changes nothing, but blocks until that write has ended.
    if lapsed.exists() and lapsed.update(state=Job.State.RUNNING):
        time.sleep(2 * HEARTBEAT_SECONDS)


def _claimed_row(job: Job) -> QuerySet[Job]:
    """The job's row, unless another worker has taken it over."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, claim=job.claim)


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    """Renew the lease and publish the progress while the work goes on."""
    stop = threading.Event()

    def beat() -> None:
        while not stop.wait(HEARTBEAT_SECONDS):
            try:
                with transaction.atomic():  # So that the lease counts from the end of any wait for SQLite.
                    _claimed_row(job).update(
                        available_at=timezone.now() + LEASE, done=job.done, total=job.total, message=job.message
                    )
            except Error:
                connection.close()
        connection.close()

    threading.Thread(target=beat, daemon=True).start()
    _running_here.add(job)
    token = _current.set(job)
    try:
        yield
    finally:
        _current.reset(token)
        _running_here.discard(job)
        stop.set()


def release_running_jobs() -> None:
    """Requeue this process's jobs before it exits, so that they wait out no lease and lose no attempt."""
    for job in _running_here.copy():
        _requeue(job)


def _end(job: Job, state: Job.State, message: str) -> None:
    _claimed_row(job).update(state=state, message=message, done=job.done, total=job.total, finished_at=timezone.now())


def _handle_crash(job: Job, error: Exception) -> None:
    if is_damage(error):
        note_damage()
        logger.error("Job %s failed, because the museum's database is damaged: %s", job, error)
        _end(job, Job.State.FAILED, _("The museum's database is damaged."))
        return
    logger.error("Job %s failed on attempt %d", job, job.attempts, exc_info=error)
    message = f"{type(error).__name__}: {error}"
    if job.attempts >= MAX_ATTEMPTS:
        _end(job, Job.State.FAILED, message)
    else:
        again = timezone.now() + RETRY_AFTER * job.attempts
        _claimed_row(job).update(state=Job.State.RETRYING, message=message, available_at=again)


def _requeue(job: Job) -> None:
    """Put a running job back in the queue, in place of any identical one that is waiting."""
    with transaction.atomic():
        if _claimed_row(job).update(done=job.done, total=job.total, message=job.message):
            Job.objects.filter(kind=job.kind, argument=job.argument, state=Job.State.QUEUED).delete()
            _claimed_row(job).update(state=Job.State.QUEUED, attempts=0, available_at=timezone.now())
