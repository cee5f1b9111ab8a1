"""The images that a table's row names."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from museum.importing.parsing.columns import is_address
from museum.importing.records import ImageUnavailable, LazyImage, Record
from museum.importing.sources.http import download
from museum.importing.sources.image_finder import ImageFinder


class ImageCell(NamedTuple):
    """It may name several images, and its caption then hold one for each."""

    text: str
    # None where the table has no captions.
    caption: str | None = None


def attach_images(record: Record, cells: Sequence[ImageCell], finder: ImageFinder, pasted: Sequence[LazyImage]) -> None:
    """The images that the cells name, or else those named after the record's ref."""
    record.image_name = re.split(r"\s*[|\n]\s*|[;,] *(?=https?://)|(?<=\.jpg|\.png|\.tif); *", cells[0].text)[0]
    try:
        if is_address(record.image_name):
            record.image = LazyImage(record.image_name, partial(download, record.image_name))
        elif record.image_name:
            record.image = finder.find(record.image_name)
        elif record.ref:
            record.image = finder.named(record.ref)
    except ImageUnavailable as error:
        record.image_problem = str(error)
