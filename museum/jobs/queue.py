"""Putting jobs on the queue, and finding those that are ready."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from museum.jobs.registry import TASKS, Task
from museum.models import Job

REST_AFTER_FAILURE = timedelta(minutes=10)
ENDED_JOBS_KEPT = 20


def enqueue(kind: str, argument: object = "", *, delay: float = 0) -> None:
    """Queue a job with the current transaction, unless the same one is already waiting."""
    # The update locks a waiting job, so that it cannot start before this transaction's changes are visible.
    if not Job.objects.filter(kind=kind, argument=str(argument), state=Job.State.QUEUED).update(kind=kind):
        job = Job(kind=kind, argument=str(argument), available_at=timezone.now() + timedelta(seconds=delay))
        Job.objects.bulk_create([job], ignore_conflicts=True)


def enqueue_due() -> None:
    """Queue the work that the clock or the museum's state calls for."""
    now = timezone.now()
    busy = set(Job.objects.filter(state__in=Job.OPEN).values_list("kind", flat=True))
    ended = Job.objects.exclude(finished_at=None).values_list("kind").annotate(Max("finished_at"))
    last = dict(ended)
    resting = dict(ended.filter(state=Job.State.FAILED, finished_at__gt=now - REST_AFTER_FAILURE))
    for task in TASKS.values():
        if task.kind in busy or task.kind in resting:
            continue
        scheduled = task.every and (task.kind not in last or last[task.kind] + task.every <= now)
        if scheduled or (task.due and task.due(False)):
            enqueue(task.kind)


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
