"""The images of a table's row: those that its cells name, those named after it, or those pasted into it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from museum.images import IMAGE_SUFFIXES
from museum.importing.parsing.columns import is_address
from museum.importing.records import MOST_IMAGES, ImageUnavailable, LazyImage, Record, RecordImage
from museum.importing.sources.files import is_image_name
from museum.importing.sources.http import download
from museum.importing.sources.image_finder import Found, ImageFinder

LONGEST_CELL = 50_000
_AFTER_NAME = "|".join(f"(?<={re.escape(suffix)})" for suffix in sorted(IMAGE_SUFFIXES))
# Names and IIIF addresses have commas too, so one parts only where a name has ended or an address begins.
_SEPARATOR = re.compile(
    r"[|\n]|[;,] *(?=[\"'<]?https?://)"
    r"|(?<=[)\]])[;,](?=[^;,]*\.\w{3,4} ?[(\[])"
    rf"|(?:{_AFTER_NAME})(?:[;,]| (?=https?://|[^\s(]+\.\w{{3,4}}(?: |$)))",
    re.IGNORECASE,
)
# In a list of addresses, or one that a program has printed, an entry also ends with its bracket or quotation mark.
_LIST_SEPARATOR = re.compile(rf"{_SEPARATOR.pattern}|(?<=[)\]>\"'])[;,]", re.IGNORECASE)
_MAY_BE_SEVERAL = re.compile(r"[|\s;,]")
_REMARK = re.compile(rf"(?:{_AFTER_NAME}) ?[(\[]([^()\[\]/]+)[)\]]$", re.IGNORECASE)
_ADDRESS_IN_BRACKETS = re.compile(r"[(\[<\"'] ?(https?://(?:[^()<>\[\]\"]|\([^()]*\))+)[)\]>\"']", re.IGNORECASE)
_ADDRESS_AFTER_WORDS = re.compile(r"[\s:=](https?://.+)|^(?://|(?=www\.\S+/))(\S+\.\w+/.+)", re.IGNORECASE)


class ImageCell(NamedTuple):
    """It may name several images, and its caption then hold one for each."""

    text: str
    # None where the table has no captions.
    caption: str | None = None


def attach_images(record: Record, cells: Sequence[ImageCell], finder: ImageFinder, pasted: Sequence[LazyImage]) -> None:
    images = [image for cell in cells if cell.text for image in _images_in(cell, finder)]
    is_named = bool(images)
    if not is_named:
        images = _named_after(record, finder)
    if pasted and not any(each.image for each in images):
        images = [RecordImage(picture) for picture in pasted]
    if not images:
        return
    first, *further = list({each.image or each.name: each for each in images}.values()) if images[1:] else images
    if len(further) >= MOST_IMAGES:
        message = _("It has over %d images. The rest were left out.") % MOST_IMAGES
        further[MOST_IMAGES - 1 :] = [RecordImage(None, further[MOST_IMAGES - 1].name, message)]
    record.image, record.image_problem, record.further_images = first.image, first.problem, further
    record.image_caption = first.caption
    # A derived ref and the matching of rows rest on what the table says, not on what was found.
    record.image_name = first.name if is_named else ""


def _named_after(record: Record, finder: ImageFinder) -> list[RecordImage]:
    try:
        for identifier in filter(None, (record.ref, record.inventory_number)):
            if found := finder.of_identifier(identifier, f"{record.title} {record.artist or ''}"):
                return list(map(_of_file, found))
    except ImageUnavailable as error:
        return [RecordImage(None, problem=str(error))]
    return []


def _images_in(cell: ImageCell, finder: ImageFinder) -> list[RecordImage]:
    text = cell.text[:LONGEST_CELL]
    # Most cells are one plain name or address.
    if _MAY_BE_SEVERAL.search(text):
        separator = _LIST_SEPARATOR if "://" in text or text.startswith("[") else _SEPARATOR
        parts = separator.split(re.sub(r" (?=https?://)", "|", text) if is_address(text) else text)
        names = [name for part in parts if (name := part.strip())]
    else:
        names = [text]
    images = [image for name in names[: MOST_IMAGES + 1] for image in _images_called(name, finder)]
    if cell.caption is None:
        return images
    captions = _captions(cell.caption, len(images))
    return [
        replace(image, caption=caption or image.caption or "") for image, caption in zip(images, captions, strict=False)
    ]


def _captions(text: str, count: int) -> list[str]:
    """A lone caption that cannot be shared out is the first image's."""
    for separator in "|\n;," if count > 1 else "":
        parts = [part.strip() for part in text.split(separator)]
        if len(parts) == count or (separator == "|" and len(parts) > 1):
            return parts + [""] * count
    return [text] + [""] * count


def _images_called(name: str, finder: ImageFinder) -> Iterator[RecordImage]:
    if name.endswith((")", "]")) and (remark := _REMARK.search(name)):
        yield from (replace(each, caption=remark[1]) for each in _images_called(name[: remark.start()], finder))
    elif is_address(name):
        yield RecordImage(LazyImage(name, partial(download, name)), name)
    elif found := _ADDRESS_IN_BRACKETS.search(name[:3000]) or _ADDRESS_AFTER_WORDS.search(name[:3000]):
        # Airtable writes "name.jpg (address)", and its addresses soon expire.
        if is_image_name(local := name[: found.start()].strip()):
            with suppress(ImageUnavailable):
                yield from map(_of_file, finder.find(local))
                return
        yield from _images_called(found[1].strip() if found[1] else f"https://{found[2]}", finder)
    else:
        yield from _files_called(name, finder)


def _files_called(name: str, finder: ImageFinder) -> list[RecordImage]:
    try:
        return list(map(_of_file, finder.find(name)))
    except ImageUnavailable as error:
        # As in a list that a program has printed, or "File:Harbour.jpg".
        if (bare := re.sub(r"^(?:file|image): ?(?!/)", "", name.strip("[]\"' "), flags=re.IGNORECASE)) != name:
            return _files_called(bare, finder) if bare else []
        # Names that have no ending, as in "1985_1; 1985_2".
        if len(parts := re.split(r" ?[;,] ?", name, maxsplit=MOST_IMAGES)) > 1 and not is_image_name(name):
            with suppress(ImageUnavailable):
                return [_of_file(found) for part in parts for found in finder.find(part)]
        return [RecordImage(None, name, str(error))]


def _of_file(found: Found) -> RecordImage:
    return RecordImage(found.file, found.name, caption=found.caption or None)
