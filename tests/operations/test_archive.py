from zipfile import ZipFile

import pytest
from django.apps import apps

from enfilade.backups import tables
from enfilade.backups.archive import BadArchive, checked_archive
from enfilade.backups.writing import Backup
from museum.images import files
from tests.operations.example_museum import FIRST_ARCHIVE
from tests.support.collection import add_painting

SAME_EVERYWHERE = ("AutoField", "IntegerField", "FloatField", "CharField", "TextField", "SlugField", "FileField")


def test_every_kind_of_column_has_a_portable_form():
    """A new kind of field needs a line in `tables.SELECTED`."""
    columns = [field for model in tables.tables_of(apps).values() for field in tables.columns_of(model).values()]
    kinds = {tables.kind_of(field) for field in columns} - tables.SELECTED.keys()
    assert [kind for kind in kinds if not kind.endswith(SAME_EVERYWHERE)] == []


def test_an_archive_that_would_fill_the_disk_is_refused():
    with pytest.raises(BadArchive, match="unpacks to"), checked_archive(FIRST_ARCHIVE, room=1000):
        pass


def test_a_backup_says_when_an_original_is_missing(transactional_db, settings, tmp_path):
    kept, lost = (image.picture for image in add_painting(further_images=["Verso", "Frame"]).further_images.all())
    (settings.MEDIA_ROOT / lost.original).unlink()
    backup = Backup()
    backup.save(tmp_path / "museum.zip")
    assert f"missing from storage: 1, such as {lost.original}" in backup.summary()
    assert ZipFile(tmp_path / "museum.zip").read(f"files/{kept.original}") == files.read(kept.original)
