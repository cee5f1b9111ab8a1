"""The field in which a curator lists a painting's images. A row is a picture's digest and a caption."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from museum.admin.pictures import ACCEPTED_FILES, kept_digest, store_upload
from museum.admin.rows import Row, RowsField, RowsInput
from museum.images import ImageError, curator_url
from museum.models import FurtherImage, Painting, Picture


def image_rows(painting: Painting) -> list[Row]:
    if not painting.picture:
        return []
    further = painting.further_images.values_list("picture__digest", "caption")
    return [[painting.picture.digest, painting.image_caption], *map(list, further)]


def set_further_images(painting: Painting, images: Iterable[tuple[Picture, str]]) -> None:
    painting.further_images.all().delete()
    for position, (picture, caption) in enumerate(images):
        painting.further_images.create(picture=picture, caption=caption, position=position)


def _pictures(rows: list[Row]) -> dict[str, Picture]:
    digests = [first for first, _caption in rows if isinstance(first, str)]
    return Picture.objects.in_bulk(digests, field_name="digest")


class ImagesInput(RowsInput):
    """Names each stored picture in the form, so that a mistake in another field does not lose an upload."""

    template_name = "admin/museum/rows/images.html"
    parts = ("caption",)
    needs_multipart_form = True

    def __init__(self) -> None:
        super().__init__({"accept": ACCEPTED_FILES})

    def read(self, data: Any, files: Any, prefix: str) -> list[Row]:
        """A file that cannot be read gives a row that begins with its error, and replaces nothing."""
        uploads = [store_upload(upload) for upload in files.getlist(prefix)] if prefix in files else []
        digests = [each.digest for each in uploads if isinstance(each, Picture)] or [kept_digest(data, prefix)]
        (caption,) = self.read_parts(data, prefix)
        rows: list[Row] = [[digest, "" if number else caption] for number, digest in enumerate(digests) if digest]
        return rows + [[each, "" if rows else caption] for each in uploads if isinstance(each, ImageError)]

    def describe(self, rows: list[Row]) -> list[dict[str, Any]]:
        pictures = _pictures(rows)
        return [
            {"caption": caption}
            | ({"picture": picture, "url": curator_url(picture, 800)} if (picture := pictures.get(first)) else {})
            for first, caption in rows
            if first in pictures or caption
        ]


class ImagesField(RowsField):
    widget = ImagesInput

    def clean(self, value: list[Row] | None) -> list[tuple[Picture, str]]:
        """A picture that is given twice counts once."""
        rows = value or []
        if errors := [str(first) for first, _caption in rows if isinstance(first, ImageError)]:
            raise forms.ValidationError(errors)
        pictures, captions = _pictures(rows), dict[Picture, str]()
        for digest, caption in rows:
            if not (picture := pictures.get(digest)):
                raise forms.ValidationError(_("An image is no longer stored. Choose its file again."))
            FurtherImage._meta.get_field("caption").run_validators(caption)
            captions[picture] = captions.get(picture) or caption
        return list(captions.items())

    def in_words(self, rows: list[Row]) -> str:
        return "; ".join(caption or _("Image %d") % number for number, (_digest, caption) in enumerate(rows, 1))
