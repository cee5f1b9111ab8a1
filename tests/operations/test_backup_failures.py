"""Incomplete and failed backups, lost originals, and how long copies of the database are kept."""

import os
import shutil
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.utils import timezone

from enfilade.backups.archive import FILES, originals_in
from enfilade.backups.copies import daily_copies
from enfilade.storage.museum_id import ensure_key
from museum.images import add_picture
from museum.jobs import TASKS, enqueue
from museum.jobs.running import run_job
from museum.models import Job, MuseumKey, Painting
from tests.operations.example_museum import FIRST_ARCHIVE
from tests.support.collection import add_painting, image_bytes

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def own_home(settings, tmp_path, transactional_db):
    ensure_key()
    settings.HOME, settings.BACKUP_FOLDER, settings.BACKUPS_KEPT = tmp_path, tmp_path / "backups", 1


@pytest.fixture
def originals(settings):
    return [settings.MEDIA_ROOT / add_painting().picture.original for _ in range(3)]


@pytest.fixture
def health(client):
    return lambda: client.get("/healthz").json()


def run(kind):
    enqueue(kind)
    job = Job.objects.get(kind=kind, state="queued")
    run_job(job.pk)
    job.refresh_from_db()
    return job


def originals_in_each(folder):
    archives = map(ZipFile, sorted(folder.iterdir()))
    return [sum(name.startswith("files/originals/") for name in archive.namelist()) for archive in archives]


def test_scheduled_backups_of_lost_media_displace_none_that_is_better(settings, originals, health, admin_client):
    assert run("backup").state == "done"
    whole = originals[1].read_bytes()
    originals[1].unlink()
    assert run("backup").state == "failed"
    away = settings.MEDIA_ROOT.rename(settings.HOME / "away")
    for _ in range(2):
        assert "incomplete" in run("backup").message
    assert originals_in_each(settings.BACKUP_FOLDER) == [3, 2, 0]
    assert health().items() >= {("status", "degraded"), ("backup", "failed"), ("storage", "missing")}
    assert "A backup failed" in admin_client.get("/admin/").text
    assert "is incomplete" in admin_client.get("/admin/backup/").text

    away.rename(settings.MEDIA_ROOT)
    originals[1].write_bytes(whole)
    assert run("backup").state == "done"
    assert originals_in_each(settings.BACKUP_FOLDER) == [3]
    assert health().items() >= {("backup", "ok"), ("storage", "ok")}


def test_incomplete_backups_do_not_count_among_those_kept(settings, originals):
    settings.BACKUPS_KEPT = 2
    run("backup")
    away = settings.MEDIA_ROOT.rename(settings.HOME / "away")
    run("backup")
    away.rename(settings.MEDIA_ROOT)
    run("backup")
    assert originals_in_each(settings.BACKUP_FOLDER) == [3, 0, 3]


def test_an_archive_of_the_first_release_is_pruned_by_the_museum_that_has_its_originals(settings):
    settings.BACKUP_FOLDER.mkdir()
    shutil.copy(FIRST_ARCHIVE, settings.BACKUP_FOLDER / "enfilade-2001-01-01-000000.zip")
    with ZipFile(FIRST_ARCHIVE) as archive:
        for name in originals_in(archive):
            default_storage.save(name, archive.open(FILES + name))
    lost = settings.MEDIA_ROOT / add_painting().picture.original
    away = lost.rename(settings.HOME / "away")
    run("backup")
    assert originals_in_each(settings.BACKUP_FOLDER) == [4, 4]
    away.rename(lost)
    run("backup")
    assert originals_in_each(settings.BACKUP_FOLDER) == [5]


def test_a_new_museum_displaces_no_backup_of_the_one_that_was_lost(settings, tmp_path, health):
    folder, nightly = settings.BACKUP_FOLDER, tmp_path / "nightly.zip"
    run("backup")
    call_command("backup", nightly)
    shutil.copy(FIRST_ARCHIVE, folder / "enfilade-2001-01-01-000000.zip")
    good = {path: path.read_bytes() for path in (nightly, *folder.iterdir())}

    MuseumKey.objects.all().delete()
    ensure_key()
    for _ in range(2):
        assert run("backup").state == "done"
    assert len(list(folder.iterdir())) == 3
    for path, content in good.items():
        with pytest.raises(CommandError, match="another museum"):
            call_command("backup", path)
        assert path.read_bytes() == content
    assert health()["backup"] == "failed"


@pytest.mark.parametrize("accident", [os.unlink, lambda path: path.write_bytes(b"rot")])
def test_an_incomplete_backup_never_takes_a_whole_one_s_name(tmp_path, originals, health, accident):
    nightly = tmp_path / "nightly.zip"
    call_command("backup", nightly)
    whole = nightly.read_bytes()
    accident(originals[1])
    with pytest.raises(CommandError, match="was kept"):
        call_command("backup", nightly)
    assert nightly.read_bytes() == whole
    assert health()["backup"] == "failed"
    with pytest.raises(CommandError, match="was written, but is incomplete"):
        call_command("backup", tmp_path / "rest.zip")
    assert ZipFile(tmp_path / "rest.zip").testzip() is None

    Painting.objects.filter(picture__original__endswith=originals[1].name).delete()
    call_command("backup", nightly)
    assert health()["backup"] == "ok"


def test_a_backup_that_fails_outright_shows_and_is_tried_again(settings, health):
    settings.BACKUP_FOLDER.touch()
    assert "was not written" in run("backup").message
    assert health().items() >= {("status", "degraded"), ("backup", "failed")}
    assert not TASKS["backup"].due(False)
    Job.objects.update(finished_at=timezone.now() - timedelta(hours=2))
    assert TASKS["backup"].due(False)


def test_one_lost_original_is_found_and_shows_until_its_painting_has_an_image(originals, health):
    originals[1].unlink()
    assert "storage: 1, such as" in run("check_originals").message
    assert health()["storage"] == "missing"
    lost = Painting.objects.filter(picture__original__endswith=originals[1].name)
    lost.update(picture=add_picture(ContentFile(image_bytes())))
    assert health()["storage"] == "ok"


def test_no_copy_of_the_database_outlives_a_week(settings):
    def copy(folder, days, dated):
        then = timezone.now() - timedelta(days=days)
        path = settings.HOME / folder / (f"{then:%Y-%m-%d-%H%M%S}.zip" if dated else f"partial-{days}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        if not dated:
            os.utime(path, (then.timestamp(), then.timestamp()))
        return path

    places = [
        (folder, dated)
        for folder in ("database-copies", "media/database-copies", "before-migration")
        for dated in (True, False)
    ]
    # The job's next run would be too late for these.
    old = [copy(folder, 7 - TASKS["expire_copies"].every / timedelta(days=1), dated) for folder, dated in places]
    recent = [copy(folder, 6.5, dated) for folder, dated in places]
    run("expire_copies")
    assert [path for path in old + recent if path.exists()] == recent


def test_a_copy_from_a_clock_that_ran_ahead_gives_way_to_the_next(settings):
    folder = settings.HOME / "database-copies"
    folder.mkdir()
    yesterday, ahead = (folder / f"{timezone.now() + timedelta(days):%Y-%m-%d-%H%M%S}.zip" for days in (-1, 21))
    yesterday.touch()
    ahead.touch()
    run("copy_database")
    assert (yesterday.exists(), ahead.exists(), len(daily_copies())) == (True, False, 2)


def test_a_daily_copy_is_private_and_holds_only_the_database(settings, originals, admin_client):
    assert run("copy_database").state == "done"
    (copy,) = settings.HOME.rglob("database-copies/*")
    assert copy.stat().st_mode & 0o077 == 0
    assert {name.split("/")[0] for name in ZipFile(copy).namelist()} == {"tables", "enfilade-backup.json"}
    assert "There is one, made" in admin_client.get("/admin/backup/").text
