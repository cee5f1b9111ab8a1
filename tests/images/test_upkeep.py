from datetime import timedelta

import pytest
from django.core.files.base import ContentFile

from museum.images import add_picture, files, prepare_image, upkeep
from museum.images.tiles import cut_tiles
from museum.models import Museum, Painting, Picture, Pyramid
from tests.support.collection import add_painting, image_bytes

pytestmark = pytest.mark.django_db


def sweep():
    upkeep.sweep_pictures("", lambda done, total: None)


def stored():
    return {*files.walk(files.ORIGINALS), *files.walk(files.RENDITIONS)}


@pytest.fixture
def later(monkeypatch):
    return lambda: monkeypatch.setattr(upkeep, "GRACE", timedelta(minutes=-1))


def test_unused_pictures_and_files_go_only_after_a_while(tmp_path, later):
    add_painting(status="withdrawn")
    Museum.load()
    Museum.objects.update(logo=add_picture(ContentFile(image_bytes())))
    in_use = stored()
    add_picture(ContentFile(image_bytes()))
    (tmp_path / "arriving.png").write_bytes(image_bytes())
    prepare_image(tmp_path / "arriving.png")
    everything = stored()
    sweep()
    assert (Picture.objects.count(), stored()) == (3, everything)
    later()
    sweep()
    assert (Picture.objects.count(), stored()) == (2, in_use)


def test_tiles_of_a_size_no_longer_shown_go():
    Museum.load()
    add_painting(size=(1800, 20))
    cut_tiles("", lambda done, total: None)
    Painting.objects.update(largest_public_size=1700)
    cut_tiles("", lambda done, total: None)
    sweep()
    assert Pyramid.objects.get().size == 1700
    assert {name.split("/")[3] for name in stored() if "tiles" in name} == {"tiles-1700"}


def test_an_empty_database_does_not_cost_the_files(tmp_path, later):
    (tmp_path / "kept.png").write_bytes(image_bytes())
    original = prepare_image(tmp_path / "kept.png").original
    later()
    sweep()
    assert original in stored()
