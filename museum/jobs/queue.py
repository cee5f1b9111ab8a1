"""Putting jobs on the queue, and finding those that are ready, stalled or failed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta

from django.db.models import Exists, F, Max, OuterRef, QuerySet
from django.utils import timezone

from museum.jobs.registry import TASKS, Task
from museum.models import Job

PAUSE_AFTER_FAILURE = timedelta(minutes=10)
FINISHED_JOBS_KEPT = 20
# Longer than any delay or lease, and than machines' clocks differ.
FURTHEST_AHEAD = timedelta(minutes=2)

_language: ContextVar[str] = ContextVar("language", default="")


@contextmanager
def asking_in(language: str) -> Iterator[None]:
    """Jobs that are queued meanwhile write their messages in this language, and not in the main one."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def enqueue(kind: str, argument: object = "", *, delay: float = 0) -> None:
    """Queue a job with the current transaction, unless the same one is already waiting."""
    language, waiting = _language.get(), Job.objects.filter(kind=kind, argument=str(argument), state=Job.State.QUEUED)
    # The update locks a waiting job, so that it cannot start before this transaction's changes are visible.
    if not waiting.update(language=language or F("language")):
        start = timezone.now() + timedelta(seconds=delay)
        job = Job(kind=kind, argument=str(argument), language=language, available_at=start)
        Job.objects.bulk_create([job], ignore_conflicts=True)


def enqueue_due() -> None:
    """Queue each task whose interval has passed, or whose `due` says so."""
    now = timezone.now()
    _reset_future_times(now)
    busy = set(Job.objects.open().values_list("kind", flat=True))
    finished = Job.objects.exclude(finished_at=None).values_list("kind").annotate(Max("finished_at"))
    last = dict(finished)
    paused = dict(finished.filter(state=Job.State.FAILED, finished_at__gt=now - PAUSE_AFTER_FAILURE))
    idle = [task for task in TASKS.values() if task.kind not in busy and task.kind not in paused]
    # Periodic work first, so that it is queued even if a `due` raises on a damaged table.
    for task in idle:
        if task.every and (task.kind not in last or last[task.kind] + task.every <= now):
            enqueue(task.kind)
    for task in idle:
        if task.due and task.due(False):
            enqueue(task.kind)


def _reset_future_times(now: datetime) -> None:
    """After the clock is set back, they would hold all work up until it reached them again."""
    for field in ("available_at", "finished_at"):
        ahead = Job.objects.filter(**{f"{field}__gt": now + FURTHEST_AHEAD})
        if ahead.exists():
            ahead.update(**{field: now})


def by_rank() -> list[Task]:
    return sorted(TASKS.values(), key=lambda task: task.rank)


def ready_jobs() -> list[int]:
    """Jobs that a worker may take now, most urgent first. That includes those whose worker died."""
    ready = Job.objects.open().filter(available_at__lte=timezone.now(), kind__in=TASKS)
    kinds = dict(ready.values_list("pk", "kind"))
    return sorted(kinds, key=lambda pk: (TASKS[kinds[pk]].rank, pk))


def forget_old_jobs() -> None:
    """Keep the last few of each kind: the curator reads them, and the schedule counts from the latest."""
    for kind in TASKS:
        old = Job.objects.finished().filter(kind=kind)[FINISHED_JOBS_KEPT:]
        Job.objects.filter(pk__in=old).delete()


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
