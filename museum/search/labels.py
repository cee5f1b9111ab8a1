"""What is searched of each painting, in parts that count for more or less."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from museum.models import Artist, Painting, PaintingSubject, Style, Subject
from museum.models.fields import CATALOGUE_FIELDS


class Part(IntEnum):
    """A word in a higher part makes a better match."""

    OTHER = 1
    DESCRIPTION = 2
    CATEGORY = 3
    TITLE = 4
    ARTIST = 5


# Any other text that the public sees is searched as `OTHER`.
_PARTS = {"title": Part.TITLE, "genre": Part.CATEGORY} | dict.fromkeys(
    ["description", "alt_text", "medium"], Part.DESCRIPTION
)


class Label(NamedTuple):
    painting: int
    ref: str
    years: tuple[int | None, int | None]
    texts: tuple[tuple[Part, str], ...]


def read_labels() -> Iterator[Label]:
    """Those of all paintings, hung or not."""
    artists, styles, subjects = _spellings(Artist, Part.ARTIST), _spellings(Style), _spellings(Subject)
    for artist, dates in Artist.objects.exclude(dates="").values_list("pk", "dates"):
        artists[artist] += ((Part.OTHER, dates),)
    shown: dict[int, tuple[tuple[Part, str], ...]] = defaultdict(tuple)
    for painting, subject in PaintingSubject.objects.order_by("pk").values_list("painting", "subject"):
        shown[painting] += subjects[subject]
    names = [
        each.name for each in CATALOGUE_FIELDS if each.shown and each.model_field.get_internal_type() == "TextField"
    ]
    parts, medium = [_PARTS.get(name, Part.OTHER) for name in names], names.index("medium")
    rows = Painting.objects.order_by("pk").values_list("pk", "ref", "year_from", "year_to", "artist", "style", *names)
    for pk, ref, first, last, artist, style, *texts in rows.iterator():
        # A medium begins with the technique, which sorts paintings as a genre does: "Watercolour on paper".
        own = (*zip(parts, texts, strict=True), (Part.CATEGORY, texts[medium].partition(" ")[0]))
        yield Label(pk, ref, (first, last), own + artists[artist] + styles[style] + shown[pk])


def _spellings(model: Any, part: Part = Part.CATEGORY) -> dict[int, tuple[tuple[Part, str], ...]]:
    """By each row's id: its name, and those that a curator merged or renamed away."""
    spellings: dict[int, tuple[tuple[Part, str], ...]] = defaultdict(tuple)
    merged = model.objects.filter(aliases__isnull=False).order_by("aliases__pk")
    for pk, key in (*model.objects.values_list("pk", "key"), *merged.values_list("pk", "aliases__key")):
        spellings[pk] += ((part, key),)
    return spellings
