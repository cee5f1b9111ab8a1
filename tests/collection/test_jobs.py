from datetime import timedelta

import pytest
from django.utils import timezone

from museum.jobs import TASKS, JobError, Unfinished, enqueue, task
from museum.jobs.finishing import finish_jobs
from museum.jobs.queue import enqueue_due, ready_jobs
from museum.jobs.running import MAX_ATTEMPTS, run_job
from museum.models import Job


@pytest.fixture(autouse=True)
def only_test_tasks(db):
    real = TASKS.copy()
    TASKS.clear()
    yield
    TASKS.clear()
    TASKS.update(real)


def scripted(kind, *outcomes, **options):
    """A task that raises or returns each outcome in turn."""
    remaining = list(outcomes)

    @task(kind, kind, **options)
    def work(argument, progress):
        if isinstance(outcome := remaining.pop(0), Exception):
            raise outcome
        return outcome

    enqueue(kind)
    return Job.objects.get(kind=kind)


def test_the_same_job_waits_only_once():
    scripted("chore", "done")
    enqueue("chore")
    assert Job.objects.count() == 1


@pytest.mark.parametrize(
    ("outcomes", "state", "message"),
    [
        ([OSError("blip"), "fine"], "done", "fine"),
        ([OSError("broken")] * MAX_ATTEMPTS, "failed", "OSError: broken"),
        ([JobError("No use trying.")], "failed", "No use trying."),
        ([Unfinished()] * 5 + ["at last"], "done", "at last"),
    ],
)
def test_a_job_ends_visibly(outcomes, state, message):
    scripted("chore", *outcomes)
    finish_jobs()
    assert Job.objects.values_list("state", "message").get() == (state, message)


def test_a_running_job_is_taken_over_only_when_its_lease_has_run_out():
    job = scripted("chore", "done")
    Job.objects.update(state="running", attempts=1, available_at=timezone.now() + timedelta(seconds=9))
    enqueue("chore")
    assert not any(run_job(pk) for pk in Job.objects.values_list("pk", flat=True))
    Job.objects.update(available_at=timezone.now())
    assert run_job(job.pk)


def test_a_job_that_always_kills_its_worker_fails():
    job = scripted("chore")
    Job.objects.update(state="running", attempts=MAX_ATTEMPTS)
    run_job(job.pk)
    assert "worker stopped" in Job.objects.get(state="failed").message


def test_urgent_jobs_go_first():
    slow, urgent = scripted("slow", rank=90), scripted("urgent", rank=10)
    assert ready_jobs() == [urgent.pk, slow.pk]


def test_scheduled_work_is_queued_when_its_time_has_come():
    run_job(scripted("chore", "done", every=timedelta(hours=1)).pk)
    enqueue_due()
    assert ready_jobs() == []
    Job.objects.update(finished_at=timezone.now() - timedelta(hours=2))
    enqueue_due()
    assert len(ready_jobs()) == 1
