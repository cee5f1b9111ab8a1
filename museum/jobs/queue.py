"""Putting jobs on the queue, and finding those that are ready."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from museum.jobs.registry import TASKS, Task
from museum.models import Job

PAUSE_AFTER_FAILURE = timedelta(minutes=10)
ENDED_JOBS_KEPT = 20
# Longer than any delay or lease, and than machines' clocks differ.
FURTHEST_AHEAD = timedelta(minutes=2)


def enqueue(kind: str, argument: object = "", *, delay: float = 0) -> None:
    """Queue a job with the current transaction, unless the same one is already waiting."""
    # The update locks a waiting job, so that it cannot start before this transaction's changes are visible.
    if not Job.objects.filter(kind=kind, argument=str(argument), state=Job.State.QUEUED).update(kind=kind):
        job = Job(kind=kind, argument=str(argument), available_at=timezone.now() + timedelta(seconds=delay))
        Job.objects.bulk_create([job], ignore_conflicts=True)


def enqueue_due() -> None:
    """Queue the work that the clock or the museum's state calls for."""
    now = timezone.now()
    _reset_future_times(now)
    busy = set(Job.objects.filter(state__in=Job.OPEN).values_list("kind", flat=True))
    ended = Job.objects.exclude(finished_at=None).values_list("kind").annotate(Max("finished_at"))
    last = dict(ended)
    paused = dict(ended.filter(state=Job.State.FAILED, finished_at__gt=now - PAUSE_AFTER_FAILURE))
    idle = [task for task in TASKS.values() if task.kind not in busy and task.kind not in paused]
    # The clock's work first, so that it goes on even if a `due` meets a damaged table.
    for task in idle:
        if task.every and (task.kind not in last or last[task.kind] + task.every <= now):
            enqueue(task.kind)
    for task in idle:
        if task.due and task.due(False):
            enqueue(task.kind)


def _reset_future_times(now: datetime) -> None:
    """Times that lie in the future would hold all work up until the clock reached them again."""
    for field in ("available_at", "finished_at"):
        ahead = Job.objects.filter(**{f"{field}__gt": now + FURTHEST_AHEAD})
        if ahead.exists():
            ahead.update(**{field: now})


def last_failure(kind: str) -> Job | None:
    """The last job of that kind to end, if it failed."""
    last = Job.objects.filter(kind=kind).exclude(finished_at=None).order_by("finished_at", "pk").last()
    return last if last and last.state == Job.State.FAILED else None


def by_rank() -> list[Task]:
    return sorted(TASKS.values(), key=lambda task: task.rank)


def ready_jobs() -> list[int]:
    """Jobs that a worker may take now, most urgent first. That includes those whose worker died."""
    ready = Job.objects.filter(state__in=Job.OPEN, available_at__lte=timezone.now(), kind__in=TASKS)
    return [pk for pk, kind in sorted(ready.values_list("pk", "kind"), key=lambda j: (TASKS[j[1]].rank, j[0]))]


def forget_old_jobs() -> None:
    """Keep the last few of each kind: the curator reads them, and the schedule counts from the latest."""
    for kind in TASKS:
        ended = Job.objects.filter(kind=kind).exclude(finished_at=None)
        ended.exclude(
            pk__in=list(ended.order_by("-finished_at").values_list("pk", flat=True)[:ENDED_JOBS_KEPT])
        ).delete()
