from io import BytesIO

import numpy as np
import pytest
from django.core.files.base import ContentFile
from PIL import Image

from museum.images import add_picture, lookalikes, open_upright
from museum.images.fingerprints import fingerprint_of
from museum.models import Painting, Picture
from tests.support.collection import add_painting

pytestmark = pytest.mark.django_db


def hang(seed, size=(600, 400), quality=90, darkest=0, lightest=256):
    cells = np.random.default_rng(seed).integers(darkest, lightest, (8, 12, 3), np.uint8)
    Image.fromarray(cells).resize(size).save(file := BytesIO(), "JPEG", quality=quality)
    return add_painting(picture=add_picture(ContentFile(file.getvalue()))).pk


def test_copies_are_found_whether_identical_resaved_or_resized():
    first, *copies = hang(1), hang(1), hang(1, quality=30), hang(1, size=(200, 133))
    other = hang(2)
    assert sorted(lookalikes([first])[first]) == copies
    assert set(lookalikes(Painting.objects.all())) == {first, *copies}
    assert lookalikes([other]) == lookalikes([]) == lookalikes([add_painting(picture=None, status="draft").pk]) == {}


def test_different_dark_paintings_are_not_confused():
    assert lookalikes([hang(seed, darkest=10, lightest=30) for seed in range(4)]) == {}


def test_other_colours_and_proportions_are_other_pictures():
    for colour, size in ((200, 0, 0), (60, 40)), ((0, 102, 0), (60, 40)), ((200, 0, 0), (40, 60)):
        add_painting(colour=colour, size=size)
    assert lookalikes(Painting.objects.all()) == {}


def test_no_two_real_paintings_look_alike(shared):
    for number, path in enumerate((shared / "collection").rglob("*.jpg")):
        image = open_upright(path, 100)
        fields = {"width": image.width, "height": image.height, "fingerprint": fingerprint_of(image)}
        add_painting(picture=Picture.objects.create(digest=f"{number:064}", original=path.name, **fields))
    assert Painting.objects.count() > 500
    assert lookalikes(Painting.objects.all()) == {}
