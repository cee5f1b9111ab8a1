"""The museum's name, pages, settings and jobs."""

from datetime import timedelta

from django.utils import timezone

from corridors.models import Page
from museum.jobs import enqueue
from museum.models import Job
from recommender.models import RecommenderSettings
from tests.support.curating import edit, errors

WARNING = "nothing is running them"


def test_the_name_and_welcome_reach_the_lobby(curator, two_schools):
    edit(curator, "/admin/museum/museum/", name="Musée Fabre", welcome="Entrez donc.")
    lobby = curator.get("/").text
    assert all(part in lobby for part in ("Musée Fabre", "Entrez donc."))


def test_a_page_is_stored_only_while_it_differs_from_the_standard_wording(curator):
    address = "/admin/corridors/page/about/"
    standard = curator.get(address).context["form"]["text"].value()
    curator.post(address, {"text": standard.replace("\n", "\r\n")})
    assert not Page.objects.exists()

    curator.post(address, {"text": "Founded in 1828."})
    assert "Founded in 1828." in curator.get("/about/").text
    curator.post(address, {"text": ""})
    assert "Founded in 1828." not in curator.get("/about/").text


def test_new_recommender_settings_queue_a_refit(curator):
    address = "/admin/recommender/recommendersettings/"
    assert "training_length" in errors(edit(curator, address, training_length=0))
    edit(curator, address, predictor="pearson", training_length=5)
    assert RecommenderSettings.load().predictor == "pearson"
    assert Job.objects.filter(kind="refit").exists()


def test_only_jobs_without_an_argument_can_be_started(curator):
    for kind in ("refit", "refit", "renditions", "nonsense"):
        curator.post("/admin/museum/job/start/", {"kind": kind})
    assert curator.get("/admin/museum/job/start/?kind=colours").status_code == 405
    assert [job.kind for job in Job.objects.all()] == ["refit"]


def test_a_failed_job_is_shown_until_it_is_tried_again(curator):
    job = Job.objects.create(kind="renditions", argument="abc", state="failed", message="The disk is full.")
    retry = f"/admin/museum/job/{job.pk}/retry/"
    page = curator.get("/admin/museum/job/").text
    assert "The disk is full." in page
    assert retry in page
    assert [notice.tone for notice in curator.get("/admin/").context["notices"]] == ["bad"]
    assert curator.get(f"/admin/museum/job/{job.pk}/change/").status_code == 200

    assert retry not in curator.post(retry, follow=True).text
    assert Job.objects.get(state="queued").argument == "abc"
    assert curator.get("/admin/").context["notices"] == []


def test_waiting_jobs_raise_a_warning_only_when_no_worker_is_about(curator):
    enqueue("refit")
    assert WARNING not in curator.get("/admin/").text

    Job.objects.update(available_at=timezone.now() - timedelta(minutes=2))
    assert WARNING in curator.get("/admin/").text
    assert WARNING in curator.get("/admin/museum/job/").text

    Job.objects.create(kind="colours", state="running", available_at=timezone.now() + timedelta(seconds=20))
    assert WARNING not in curator.get("/admin/").text
