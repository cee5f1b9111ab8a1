from datetime import timedelta

from django.utils import timezone

from enfilade.web import health
from museum.jobs import enqueue
from museum.models import Job
from recommender.models import TasteModel
from visitors.models import Visitor


def test_a_working_museum_is_well(client, two_schools):
    assert set(client.get("/healthz").json().values()) == {"ok"}


def test_waiting_jobs_are_stalled_only_if_none_is_running(client, db):
    enqueue("refit", delay=-600)
    assert client.get("/healthz").json()["jobs"] == "stalled"
    Job.objects.create(kind="colours", state="running", available_at=timezone.now() + timedelta(minutes=1))
    assert client.get("/healthz").json()["jobs"] == "ok"


def test_ratings_that_no_refit_takes_in_are_noticed(client, two_schools):
    TasteModel.objects.update(began_at=timezone.now() - timedelta(hours=3))
    Visitor.objects.create(active_at=timezone.now() - timedelta(hours=2))
    reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["status"], reply.json()["model"]) == (200, "degraded", "stale")


def test_a_nearly_full_disk_is_noticed(client, db, monkeypatch):
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", 2**60)
    assert client.get("/healthz").json()["disk"] == "full"
