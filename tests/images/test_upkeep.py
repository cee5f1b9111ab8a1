from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.apps import apps
from django.conf import settings as django_settings
from django.core.files.base import ContentFile
from django.db import connection, models
from django.db.models import F

from museum.images import add_picture, files, prepare_image, upkeep
from museum.images.tiles import cut_tiles
from museum.models import DeletedPicture, Museum, Painting, Picture, Pyramid
from tests.support.collection import add_painting, image_bytes
from tests.support.damage import age_files

pytestmark = pytest.mark.django_db


def sweep():
    upkeep.sweep_pictures("", lambda done, total: None)


def stored():
    return {*files.walk(files.ORIGINALS), *files.walk(files.RENDITIONS)}


def pass_time(days):
    ago = timedelta(days=days)
    Picture.objects.update(stored_at=F("stored_at") - ago)
    DeletedPicture.objects.update(deleted_at=F("deleted_at") - ago)
    age_files(django_settings.MEDIA_ROOT, ago)


@contextmanager
def temporary_album():
    """A model that the sweep has never heard of."""

    class Album(models.Model):
        cover = models.ForeignKey(Picture, models.CASCADE, related_name="+")
        pages = models.ManyToManyField(Picture, related_name="+")

        class Meta:
            app_label = "museum"

    with connection.schema_editor() as editor:
        editor.create_model(Album)
    try:
        yield Album
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(Album)
        for name in ("album", "album_pages"):
            del apps.all_models["museum"][name]
        apps.clear_cache()


def test_an_unused_picture_goes_in_two_steps_each_over_a_week_long():
    add_painting(status="withdrawn")
    Museum.load()
    Museum.objects.update(logo=add_picture(ContentFile(image_bytes())))
    in_use = stored()
    add_picture(ContentFile(image_bytes()))
    everything = stored()
    for days, left in [(7, (3, everything)), (2, (2, everything)), (7, (2, everything)), (2, (2, in_use))]:
        pass_time(days)
        sweep()
        assert (Picture.objects.count(), stored()) == left
    assert not DeletedPicture.objects.exists()


def test_an_original_with_no_row_is_never_removed(tmp_path):
    add_painting()
    add_picture(ContentFile(image_bytes()))
    (tmp_path / "newer.png").write_bytes(image_bytes())
    newer = prepare_image(tmp_path / "newer.png")
    for _ in range(3):
        pass_time(30)
        sweep()
    assert files.read(newer.original) == (tmp_path / "newer.png").read_bytes()


@pytest.mark.parametrize("take_in", [add_picture, prepare_image])
def test_a_deleted_picture_that_is_given_again_stays(tmp_path, take_in):
    """Without a row, this is an import under way, or an older database that was put back."""
    (tmp_path / "back.png").write_bytes(image_bytes())
    original = add_picture(tmp_path / "back.png").original
    pass_time(9)
    sweep()
    pass_time(9)
    take_in(tmp_path / "back.png")
    sweep()
    assert original in stored()
    assert not DeletedPicture.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_any_relation_keeps_a_picture():
    with temporary_album() as album:
        cover, page, _loose = (add_picture(ContentFile(image_bytes())) for _ in range(3))
        album.objects.create(cover=cover).pages.add(page)
        for _ in range(2):
            pass_time(9)
            sweep()
        assert set(Picture.objects.all()) == {cover, page}
        assert files.stored_originals() == {cover.original, page.original}


def test_what_a_killed_write_left_is_removed(settings):
    original = settings.MEDIA_ROOT / add_painting().picture.original
    half = original.with_name(f"{original.name}.0000.part")
    half.touch()
    sweep()
    assert half.exists()
    pass_time(9)
    sweep()
    assert not half.exists() and original.exists()


def test_adding_an_image_again_mends_its_damaged_original(settings):
    content = image_bytes()
    original = settings.MEDIA_ROOT / add_picture(ContentFile(content)).original
    original.write_bytes(content[:20])
    add_picture(ContentFile(content))
    assert original.read_bytes() == content


def test_tiles_of_a_size_no_longer_shown_go():
    Museum.load()
    add_painting(size=(1800, 20))
    cut_tiles("", lambda done, total: None)
    Painting.objects.update(largest_public_size=1700)
    cut_tiles("", lambda done, total: None)
    sweep()
    assert Pyramid.objects.get().size == 1700
    assert {name.split("/")[3] for name in stored() if "tiles" in name} == {"tiles-1700"}
