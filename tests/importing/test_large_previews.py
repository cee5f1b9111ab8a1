"""A large upload's preview is made by a job, and no request reads the file."""

import io
import zipfile
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from museum.importing import pipeline
from museum.importing.previews import dry_run, keeping, weight
from museum.jobs import running
from museum.models import Import, Job, Painting
from tests.support.catalogues import OURS, THEIRS, run, table
from tests.support.forms import Tab
from tests.support.import_pages import text, upload, work

previews = Job.objects.filter(kind=keeping.JOB)


@pytest.fixture
def url(curator, tmp_path, monkeypatch):
    monkeypatch.setattr(weight, "HEAVIEST_AT_ONCE", 0)
    open_source = dry_run.open_source

    def only_in_a_job(run):
        assert previews.filter(state="running").exists(), "A request opened the file."
        return open_source(run)

    monkeypatch.setattr(dry_run, "open_source", only_in_a_job)
    return upload(curator, table(tmp_path / "t.csv", OURS))


@pytest.fixture
def ready(curator, url):
    curator.get(url)
    work()
    return Tab(curator, url)


def test_it_waits_for_one_job_and_then_imports(curator, url):
    assert "Waiting to start" in text(curator, url) and "See how far" in text(curator, url)
    curator.post(url, {"start": ""})
    assert (previews.count(), Import.objects.get().state) == (1, "preview")
    work()
    tab = Tab(curator, url)
    assert "Import 4 paintings" in tab.text and previews.count() == 1
    tab.send(start="")
    work()
    assert (Painting.objects.count(), Import.objects.get().preview) == (4, {})


def test_it_says_what_a_small_one_says(curator, ready, monkeypatch):
    large = Import.objects.get().preview
    monkeypatch.setattr(dry_run, "open_source", pipeline.open_source)
    assert keeping.make_preview(Import.objects.get()).keys() == large.keys()
    assert Import.objects.get().preview == large


def test_it_shows_its_progress(curator, url):
    curator.get(url)
    seen = []
    running.run_job(previews.get().pk, lambda job: seen.append((job.message, job.done, job.total)))
    assert seen[-1] == ("Comparing them with the collection", 4, 4)
    lease = timezone.now() + timedelta(minutes=1)
    Import.objects.update(preview={})
    previews.update(state="running", message="Reading the rows", done=1500, total=9000, available_at=lease)
    assert "Reading the rows: 1,500 of 9,000." in text(curator, url)


def test_a_changed_choice_starts_it_again(curator, ready):
    page = ready.send(date="", start="").text
    assert "Waiting to start" in page and "You changed a choice" in page
    work()
    assert Tab(curator, ready.address).response.context["rows"][0]["date"] == ""
    assert "Check it again" in ready.send(start="").text and Import.objects.get().state == "preview"


@pytest.mark.parametrize("meanwhile", [{"mapping": {"date": ""}}, {"state": "running"}])
def test_an_outdated_job_gives_way(curator, url, meanwhile):
    curator.get(url)
    running.run_job(previews.get().pk, lambda job: job.message and Import.objects.update(**meanwhile))
    assert (previews.get().message, Import.objects.get().preview) == ("It was no longer needed.", {})


def test_a_cancelled_import_leaves_no_failure(curator, url):
    Tab(curator, url).send(discard="")
    work()
    assert previews.get().state == "done" and not Import.objects.exists()


def test_previews_take_turns(curator, url, tmp_path):
    curator.get(url)
    second = upload(curator, table(tmp_path / "u.csv", THEIRS))
    assert "another import" in text(curator, second) and previews.count() == 1
    work()
    assert "Waiting to start" in text(curator, second)


def test_it_says_when_no_worker_runs_or_its_worker_was_killed(curator, url):
    curator.get(url)
    previews.update(available_at=timezone.now() - timedelta(minutes=5))
    assert "nothing is running them" in text(curator, url)
    previews.update(state="running")
    assert "The worker has stopped" in text(curator, url)


def test_a_failure_is_shown_and_tried_again_only_when_asked(curator, url):
    curator.get(url)
    previews.update(attempts=running.MAX_ATTEMPTS)
    work()
    failed = Tab(curator, url)
    assert "run out of memory" in failed.text and "data-busy" not in failed.text and not previews.open().exists()
    failed.send(again="")
    work()
    assert "Import 4 paintings" in text(curator, url)


def test_lost_uploads_are_named_as_the_cause(curator, url):
    default_storage.delete(Import.objects.get().uploads[0][1])
    curator.get(url)
    work()
    assert "could not be read" in text(curator, url)


def test_one_of_an_earlier_day_is_made_again_and_starts_nothing(curator, ready):
    Import.objects.update(preview=Import.objects.get().preview | {"day": "2020-01-01"})
    assert "Waiting to start" in ready.send(start="").text and Import.objects.get().state == "preview"


def test_a_changed_collection_is_told_before_anything_starts(curator, ready, tmp_path):
    run(table(tmp_path / "same.csv", OURS))
    warned = ready.send(start="")
    assert "The collection has changed" in warned.text and Import.objects.filter(state="preview").exists()
    warned.send(again="")
    work()
    page = text(curator, ready.address)
    assert "nothing new to import" in page and "The collection has changed" not in page


def test_a_busy_museum_can_still_start_it(ready, tmp_path):
    run(table(tmp_path / "a.csv", [["A"]], ["title"]))
    warned = ready.send(start="")
    run(table(tmp_path / "b.csv", [["B"]], ["title"]))
    warned.send(start="")
    assert Import.objects.filter(state="running").exists()


def test_a_small_preview_whose_figures_have_changed_is_shown_again(curator, tmp_path):
    tab = Tab(curator, upload(curator, table(tmp_path / "t.csv", OURS)))
    run(table(tmp_path / "other.csv", [["A"]], ["title"]))
    other = Tab(curator, upload(curator, table(tmp_path / "u.csv", [["B"]], ["title"])))
    run(tmp_path / "t.csv")
    assert "Check it again" in tab.send(start="").text
    assert "data-busy" in other.send(start="").text


@pytest.mark.parametrize(
    ("members", "is_large"),
    [
        ({"t.csv": 2_000_000}, True),
        ({"t.xlsx": 300_000}, True),
        ({"t.xml": 2_000_000}, True),
        ({"more.zip": 300_000}, True),
        ({f"{n}.jpg": 10 for n in range(600)}, True),
        ({"t.csv": 20_000, "1.jpg": 5_000_000, "notes.pdf": 5_000_000}, False),
    ],
)
def test_a_zip_is_weighed_by_what_it_holds(members, is_large):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, size in members.items():
            archive.writestr(name, bytes(size))
    upload_weight = weight.weight_of([SimpleUploadedFile("a.zip", packed.getvalue())])
    assert keeping.is_large(Import(upload_weight=upload_weight)) == is_large
