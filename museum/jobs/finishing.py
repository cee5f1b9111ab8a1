"""Doing the outstanding work now, in this process, for commands that wait for it."""

import time

from django.utils import timezone
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from museum.jobs.queue import by_rank, enqueue
from museum.jobs.registry import Task
from museum.jobs.running import Watcher, run_job
from museum.models import Job

# The rank of a refit. Work of a higher rank can wait.
LAST_URGENT_RANK = 30


def finish_jobs(*, up_to_rank: int = 100, quiet: bool = False) -> list[Job]:
    """Run what is waiting or due, with progress on standard error. Returns the jobs that failed."""
    began = timezone.now()
    tasks = [task for task in by_rank() if task.rank <= up_to_rank]
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=quiet or not console.is_terminal) as bars:
        bar = bars.add_task("")
        # Twice, because late work such as embeddings queues early work such as a refit.
        for first_round in (True, False):
            for task in tasks:
                if first_round and task.due and task.due(True):
                    enqueue(task.kind)
                bars.reset(bar, description=escape(str(task.label)))
                _finish_open_jobs(task, lambda job: bars.update(bar, completed=job.done, total=job.total or None))
    return list(Job.objects.filter(state=Job.State.FAILED, finished_at__gte=began))


def finish_urgent_jobs(*, quiet: bool = False) -> list[Job]:
    """Those that visitors need after a change: the colour corridors and the model."""
    return finish_jobs(up_to_rank=LAST_URGENT_RANK, quiet=quiet)


def _finish_open_jobs(task: Task, watcher: Watcher) -> None:
    """Run the jobs of one kind that are open at this moment, and wait for any that another worker holds."""
    open_jobs = Job.objects.open().filter(kind=task.kind).order_by("pk")
    remaining = open_jobs.filter(pk__in=list(open_jobs.values_list("pk", flat=True)))
    while job := remaining.first():
        remaining.exclude(state=Job.State.RUNNING).update(available_at=timezone.now())
        if not run_job(job.pk, watcher):
            watcher(job)
            time.sleep(0.2)
