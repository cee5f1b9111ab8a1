"""Background work: `tasks.py` in each app declares it, Celery or `serve` runs it."""

from museum.jobs.queue import enqueue
from museum.jobs.registry import TASKS, JobError, Progress, Task, Unfinished
from museum.jobs.running import name_step
