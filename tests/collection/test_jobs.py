import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from museum.jobs import TASKS, JobError, Task, Unfinished, enqueue, running
from museum.jobs.finishing import finish_jobs
from museum.jobs.queue import FINISHED_JOBS_KEPT, enqueue_due, forget_old_jobs, ready_jobs
from museum.jobs.running import MAX_ATTEMPTS, run_job
from museum.models import Job
from tests.support.servers import wait_for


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

    @Task(kind, kind, **options)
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


@pytest.mark.parametrize("ending", [Unfinished, JobError, OSError])
def test_a_worker_that_lost_its_lease_changes_nothing(ending):
    turns, left = iter(["lose the lease", "hand back"]), []

    @Task("chore", "chore")
    def work(argument, progress):
        if next(turns) == "hand back":
            raise Unfinished
        # Meanwhile one worker takes it over and hands it back, another starts it, and more of it is queued.
        Job.objects.update(state="retrying", available_at=timezone.now())
        run_job(Job.objects.get().pk)
        Job.objects.update(state="running", attempts=1)
        enqueue("chore")
        left.extend(Job.objects.order_by("pk").values())
        raise ending

    enqueue("chore")
    run_job(Job.objects.get().pk)
    assert [job["state"] for job in left] == ["running", "queued"]
    assert list(Job.objects.order_by("pk").values()) == left


@pytest.mark.django_db(transaction=True)
def test_a_long_write_does_not_cost_a_live_worker_its_job(monkeypatch):
    monkeypatch.setattr(running, "LEASE", timedelta(seconds=2))
    working, finish, runs = threading.Event(), threading.Event(), []

    @Task("chore", "chore")
    def work(argument, progress):
        runs.append(argument)
        if len(runs) == 1:
            working.set()
            finish.wait(60)
        return "done"

    def worker(pk):
        run_job(pk)
        connection.close()

    enqueue("chore")
    job = Job.objects.get()
    first = threading.Thread(target=worker, args=[job.pk])
    first.start()
    working.wait(60)
    with transaction.atomic():  # Holds the heartbeat up until the lease has run out.
        Job.objects.update(message="")
        wait_for(ready_jobs, "the lease to run out")
    run_job(job.pk)
    finish.set()
    first.join()
    assert len(runs) == 1
    assert Job.objects.get().state == "done"


def test_work_goes_on_after_the_clock_is_set_back():
    run_job(scripted("hourly", "done", every=timedelta(hours=1)).pk)
    waiting = scripted("chore")
    tomorrow = timezone.now() + timedelta(days=1)
    Job.objects.update(available_at=tomorrow)
    Job.objects.filter(state="done").update(finished_at=tomorrow)
    enqueue_due()
    assert ready_jobs() == [waiting.pk]
    assert Job.objects.get(state="done").finished_at <= timezone.now()


def test_only_the_latest_finished_jobs_of_a_kind_are_kept():
    waiting = scripted("chore")
    finished = Job.objects.bulk_create(
        Job(kind="chore", state="done", finished_at=timezone.now() - timedelta(hours=age))
        for age in range(FINISHED_JOBS_KEPT + 2)
    )
    forget_old_jobs()
    assert set(Job.objects.all()) == {waiting, *finished[:FINISHED_JOBS_KEPT]}
