"""Quick paintings for tests."""

from io import BytesIO
from itertools import count

from django.core.files.base import ContentFile
from PIL import Image, PngImagePlugin

from museum.images import add_picture
from museum.models import Artist, Painting, Style, Subject
from museum.text import fold

_numbers = count(1)


def image_bytes(colour=(150, 110, 70), size=(64, 48)):
    """A PNG of one colour. No two calls give the same file, so no two paintings share a picture."""
    note = PngImagePlugin.PngInfo()
    note.add_text("Comment", str(next(_numbers)))
    encoded = BytesIO()
    Image.new("RGB", size, colour).save(encoded, "PNG", pnginfo=note, compress_level=1)
    return encoded.getvalue()


def new_picture(colour=(150, 110, 70), size=(64, 48)):
    return add_picture(ContentFile(image_bytes(colour, size)))


def add_painting(
    title="Untitled",
    artist=None,
    style=None,
    colour=(150, 110, 70),
    size=(64, 48),
    subjects=(),
    further_makers=(),
    further_images=(),
    **fields,
):
    """A hung painting. `artist`, `style` and `subjects` are names or rows; `size` is its images', in pixels.

    A further maker is an artist, or (artist, qualifier, role). A further image is a caption, or (picture, caption).
    """
    if "picture" not in fields:
        fields["picture"] = new_picture(colour, size)
    fields.setdefault("status", Painting.Status.PUBLISHED)
    painting = Painting.objects.create(title=title, artist=_named(Artist, artist), style=_named(Style, style), **fields)
    if subjects:
        painting.subjects.set(_named(Subject, subject) for subject in subjects)
    for position, maker in enumerate(further_makers):
        name, qualifier, role = (*maker, "", "")[:3] if isinstance(maker, tuple) else (maker, "", "")
        painting.further_makers.create(artist=_named(Artist, name), qualifier=qualifier, role=role, position=position)
    for position, image in enumerate(further_images):
        picture, caption = image if isinstance(image, tuple) else (new_picture(colour, size), image)
        painting.further_images.create(picture=picture, caption=caption, position=position)
    return painting


def _named(model, name):
    if not isinstance(name, str):
        return name
    return model.objects.get_or_create(key=fold(name), defaults={"name": name})[0] if name else None


def makers_of(painting):
    """As they are stored now: each one's name, qualifier and role."""
    return [(artist.name, *parts) for artist, *parts in Painting.objects.get(pk=painting.pk).makers]
