"""Bringing back a daily copy, and restores that are slow or killed."""

import shutil
from zipfile import ZipFile

import pytest

from tests.operations.example_museum import FIRST_ARCHIVE
from tests.support.damage import contents, remove_database

COPY = "from enfilade.backups.copies import copy_database; copy_database('', None)"
DELETE_A_PAINTING_AND_SWEEP = """
from museum.images.upkeep import sweep_pictures
from museum.models import Painting, Picture
Picture.objects.update(stored_at="2001-01-01T00:00Z")
Painting.objects.first().delete()
sweep_pictures("", lambda done, total: None)
"""


def test_a_daily_copy_brings_back_a_deleted_painting_with_its_original(any_museum):
    any_museum.python(COPY)
    originals = contents(any_museum.home / "media" / "originals")
    any_museum.python(DELETE_A_PAINTING_AND_SWEEP)
    assert any_museum.count("museum_picture") == 19

    suggested = any_museum.run("restore_copy").splitlines()[-1].split()[1:]
    assert "no copy of 2001" in any_museum.run("restore_copy", "2001-01-01", "--overwrite", succeeds=False)
    assert "Add --overwrite" in any_museum.run(*suggested[:-1], succeeds=False)
    assert "missing" not in any_museum.run(*suggested)
    assert any_museum.count("museum_painting") == any_museum.count("museum_picture") == 20
    assert contents(any_museum.home / "media" / "originals") == originals


def test_a_default_museum_can_go_back_to_its_daily_copy_when_the_database_is_lost(museum):
    shutil.rmtree(museum.home / "database-copies", ignore_errors=True)
    museum.sql("DELETE FROM museum_job")
    assert "no daily copies" in museum.run("restore_copy", succeeds=False)
    site = museum.serve()
    museum.wait_for_job("copy_database")
    site.kill()
    remove_database(museum.home)
    (copy,) = (museum.home / "database-copies").iterdir()
    museum.run("restore_copy", copy.name[:10])
    assert len(museum.serve().client().paintings()) == 20


def test_a_copy_made_on_one_machine_is_brought_back_from_another(install, archive, postgresql, s3):
    database = postgresql.new_database()
    one, other = (install(DATABASE_URL=database, **s3.environment) for _ in range(2))
    one.run("restore", archive)
    one.python(COPY)
    one.run("backup", "whole.zip")
    assert not [name for name in ZipFile(one.folder / "whole.zip").namelist() if "database-copies" in name]
    other.environment["DATABASE_URL"] = postgresql.new_database()
    other.run(*other.run("restore_copy").splitlines()[-1].split()[1:])
    assert other.count("museum_painting") == 20


@pytest.mark.parametrize("afterwards", [["clearsessions"], ["restore", FIRST_ARCHIVE, "--overwrite"]])
def test_what_a_killed_restore_left_is_removed(museum, hold, afterwards):
    loading = hold(museum, "rows")
    restore = museum.start("enfilade", "restore", FIRST_ARCHIVE, "--overwrite")
    loading.reached()
    museum.run("clearsessions")
    assert list(museum.home.glob("restoring-*"))
    restore.kill()
    loading.release()
    assert museum.count("museum_painting") == 20
    museum.run(*afterwards)
    assert not list(museum.home.glob("restoring-*"))


def test_postgresql_answers_while_a_restore_copies_files(postgresql_museum, hold):
    copying = hold(postgresql_museum, "files")
    restore = postgresql_museum.start("enfilade", "restore", FIRST_ARCHIVE, "--overwrite")
    copying.reached()
    assert postgresql_museum.sql("SET lock_timeout = '5s'; SELECT count(*) FROM museum_painting") == [(20,)]
    copying.release()
    assert restore.popen.wait(120) == 0
    assert postgresql_museum.count("museum_painting") == 3
