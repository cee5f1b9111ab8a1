"""The media belong to one museum, and no other database is started beside them."""

import shutil
from datetime import timedelta

import pytest

from tests.support.damage import age_files, contents, copy_database, remove_database
from tests.support.processes import CHECKOUT

RELEASED = CHECKOUT / "tests/operations/released/0.1.0"
SWEEP = "from museum.images.upkeep import sweep_pictures; sweep_pictures('', lambda done, total: None)"


@pytest.fixture
def released(install):
    """A home folder from before the media were marked."""
    installation = install()
    shutil.unpack_archive(RELEASED / "home.zip", installation.home)
    return installation


@pytest.fixture(params=["museum", "released"])
def any_home(request):
    return request.getfixturevalue(request.param)


def stored(installation):
    return {path: content for path, content in contents(installation.home).items() if path.suffix != ".lock"}


def test_a_start_with_no_database_changes_nothing_and_names_the_remedy(any_home):
    remove_database(any_home.home)
    before = stored(any_home)
    for command in (["serve", "--collection", "sample"], ["migrate"], ["backup", "empty.zip"]):
        said = any_home.run(*command, succeeds=False)
        assert "is missing or empty" in said
        assert "enfilade restore" in said
    assert "no museum in this database" in any_home.run("adopt_media", succeeds=False)
    assert stored(any_home) == before


def test_a_new_database_url_stops_commands_and_workers_until_the_museum_is_moved(any_home, postgresql, redis):
    archive = any_home.folder / "move.zip"
    if (any_home.home / "media" / "museum-id").exists():
        any_home.run("backup", archive)
    else:
        shutil.copy(RELEASED / "archive.zip", archive)
    any_home.environment |= {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    assert "DATABASE_URL" in any_home.run("serve", "--collection", "sample", succeeds=False)
    worker = any_home.start("celery", "-A", "enfilade", "worker")
    assert worker.popen.wait(120) != 0
    assert "is missing or empty" in worker.log
    assert any_home.count("pg_tables WHERE schemaname = 'public'") == 0

    any_home.run("restore", archive)
    assert any_home.run("clearsessions") == ""


def test_another_museum_s_database_is_refused_whichever_is_the_older(museum, released):
    newer, older = (each.home / "museum.sqlite3" for each in (museum, released))
    copy_database(newer, museum.folder / "aside")
    copy_database(older, newer)
    copy_database(museum.folder / "aside", older)
    for swapped in (museum, released):
        before = stored(swapped)
        assert "belongs to another museum" in swapped.run("serve", succeeds=False)
        assert stored(swapped) == before


def test_the_same_images_do_not_make_two_museums_one(install, catalogue):
    one, other, source = install(), install(), catalogue(3)
    for each in (one, other):
        each.run("import_paintings", source)
    copy_database(other.home / "museum.sqlite3", one.home / "museum.sqlite3")
    assert "adopt_media" in one.run("clearsessions", succeeds=False)
    one.run("adopt_media")
    assert one.run("clearsessions") == ""


def test_having_the_sample_in_common_proves_nothing(released, install):
    other = install()
    other.run("import_paintings", "sample", "--limit", 12)
    shutil.copytree(other.home / "media" / "originals", released.home / "media" / "originals", dirs_exist_ok=True)
    copy_database(other.home / "museum.sqlite3", released.home / "museum.sqlite3")
    assert "belongs to another museum" in released.run("clearsessions", succeeds=False)


def test_newer_originals_survive_an_older_copy_of_the_database(any_home, catalogue):
    database, older = any_home.home / "museum.sqlite3", any_home.folder / "older"
    copy_database(database, older)
    any_home.run("import_paintings", catalogue(40))
    originals = contents(any_home.home / "media" / "originals")
    copy_database(older, database)
    age_files(any_home.home / "media", timedelta(days=60))
    any_home.python(SWEEP)
    assert contents(any_home.home / "media" / "originals") == originals


def test_media_that_were_away_at_the_upgrade_are_recognised_when_they_return(released):
    media = released.home / "media"
    away = media.rename(released.home / "away")
    released.run("clearsessions")
    assert not media.exists()
    away.rename(media)
    released.run("clearsessions")
    remove_database(released.home)
    shutil.rmtree(media / "originals")
    assert "is missing or empty" in released.run("clearsessions", succeeds=False)


def test_another_museum_is_restored_over_the_media_only_when_told(museum):
    remove_database(museum.home)
    assert "--overwrite" in museum.run("restore", RELEASED / "archive.zip", succeeds=False)
    museum.run("restore", RELEASED / "archive.zip", "--overwrite")
    assert museum.run("clearsessions") == ""


def test_a_bucket_belongs_to_one_museum_too(install, archive, s3):
    owner, stranger = install(**s3.environment), install(**s3.environment)
    owner.run("restore", archive)
    before = s3.names()
    assert f"the bucket {s3.bucket}" in stranger.run("serve", "--collection", "sample", succeeds=False)
    assert s3.names() == before
    s3.stop()
    assert owner.run("clearsessions") == ""
