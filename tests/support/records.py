"""Paintings with several makers and images."""

from django.core.files.base import ContentFile

from museum.images import add_picture
from museum.models import Artist, FurtherImage, FurtherMaker
from tests.support.collection import image_bytes


def add_maker(painting, name, **fields):
    artist = Artist.objects.filter(name=name).first() or Artist.objects.create(name=name)
    return FurtherMaker.objects.create(painting=painting, artist=artist, **fields)


def add_image(painting, caption="", size=(64, 48), picture=None):
    picture = picture or add_picture(ContentFile(image_bytes(size=size)))
    return FurtherImage.objects.create(painting=painting, picture=picture, caption=caption)


def change(row, **fields):
    """As a curator would, so that the museum's revision moves on."""
    for name, value in fields.items():
        setattr(row, name, value)
    row.save()
