"""Backups that failed, for /healthz and the dashboard."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _

from enfilade.storage.outages import outage_of
from museum.jobs import JobError
from museum.jobs.queue import last_failure
from museum.models import Report
from museum.reports import store

BACKUP_JOBS = ("backup", "copy_database")
COMMAND_FAILED = "backup_command_failed"
TRY_AGAIN_AFTER = timedelta(hours=1)


def backup_failures() -> list[str]:
    """Why each way of backing up failed, if it did the last time."""
    of_jobs = [_("%s It is tried again every hour.") % job.message for job in map(last_failure, BACKUP_JOBS) if job]
    return [*of_jobs, *Report.objects.filter(kind=COMMAND_FAILED).values_list("content", flat=True)]


def should_try_again(kind: str) -> bool:
    job = last_failure(kind)
    return bool(job and job.finished_at and job.finished_at < timezone.now() - TRY_AGAIN_AFTER)


def note_command_failure(message: str) -> None:
    """Nobody reads what the command says when cron runs it."""
    with suppress(DatabaseError):
        store(COMMAND_FAILED, message, timezone.now())


def forget_command_failure() -> None:
    with suppress(DatabaseError):  # A backup onto another disk has succeeded even if this one is full.
        Report.objects.filter(kind=COMMAND_FAILED).delete()


def reason_for(error: OSError) -> str:
    return f"{outage_of(error) or ''} {error}.".strip()


@contextmanager
def os_errors_as_job_errors(what: str) -> Iterator[None]:
    """For a job: a folder that cannot be written to is no fault in the program."""
    try:
        yield
    except OSError as error:
        raise JobError(f"{what} {reason_for(error)}") from error
