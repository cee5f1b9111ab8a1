"""Doing the outstanding work now, in this process, for commands that wait for it."""

import time

from django.utils import timezone

from museum.jobs.queue import by_rank, enqueue
from museum.jobs.registry import Task
from museum.jobs.running import run_job
from museum.management.terminal import progress_bar
from museum.models import Job

# The rank of a refit. Work of a higher rank can wait.
LAST_URGENT_RANK = 30


def finish_jobs(*, up_to_rank: int = 100, quiet: bool = False) -> list[Job]:
    """Run what is waiting or due, with progress on standard error. Returns the jobs that failed."""
    began = timezone.now()
    tasks = [task for task in by_rank() if task.rank <= up_to_rank]
    # Twice, because late work such as embeddings queues early work such as a refit.
    for first_round in (True, False):
        for task in tasks:
            if first_round and task.due and task.due(True):
                enqueue(task.kind)
            _finish_open_jobs(task, quiet)
    return list(Job.objects.filter(state=Job.State.FAILED, finished_at__gte=began))


def finish_urgent_jobs(*, quiet: bool = False) -> list[Job]:
    """Those that visitors need after a change: the colour corridors and the model."""
    return finish_jobs(up_to_rank=LAST_URGENT_RANK, quiet=quiet)


def _finish_open_jobs(task: Task, quiet: bool) -> None:
    """Run the jobs of one kind that are open at this moment, and wait for any that another worker holds."""
    open_jobs = Job.objects.open().filter(kind=task.kind).order_by("pk")
    remaining = open_jobs.filter(pk__in=list(open_jobs.values_list("pk", flat=True)))
    with progress_bar(str(task.label), quiet=quiet or not remaining.exists()) as progress:
        while job := remaining.first():
            remaining.exclude(state=Job.State.RUNNING).update(available_at=timezone.now())
            if not run_job(job.pk, lambda running: progress(running.done, running.total)):
                progress(job.done, job.total)
                time.sleep(0.2)
