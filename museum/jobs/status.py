"""Which jobs are waiting in vain or have failed, for /healthz, the admin and the jobs that retry."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from museum.jobs.registry import TASKS
from museum.models import Job


def is_stalled(patience: timedelta) -> bool:
    """Whether a job has been ready for longer than `patience`, while no worker holds a lease."""
    now = timezone.now()
    overdue = Job.objects.open().filter(kind__in=TASKS, available_at__lt=now - patience)
    leased = Job.objects.filter(state=Job.State.RUNNING, available_at__gt=now)
    return overdue.filter(~Exists(leased)).exists()


def last_failure(kind: str) -> Job | None:
    """The last job of that kind to finish, if it failed."""
    last = Job.objects.finished().filter(kind=kind).first()
    return last if last and last.state == Job.State.FAILED else None


def unresolved_failures() -> QuerySet[Job]:
    """Failed jobs that have not been queued again."""
    later = Job.objects.filter(kind=OuterRef("kind"), argument=OuterRef("argument"), pk__gt=OuterRef("pk"))
    return Job.objects.filter(~Exists(later), state=Job.State.FAILED, kind__in=TASKS)
