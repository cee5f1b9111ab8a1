"""What is searched of each painting, in parts that count for more or less."""

import json
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from museum.models import Artist, FurtherImage, FurtherMaker, LabelField, Painting, PaintingSubject, Style, Subject
from museum.models.fields import CATALOGUE_FIELDS
from museum.models.paintings import is_hung
from museum.models.translations import Text, Translations
from museum.qualifiers import attribution


class Part(IntEnum):
    """A word in a higher part makes a better match."""

    # What only curators see. Its words are found as typed, and in no other form.
    PRIVATE = 0
    OTHER = 1
    DESCRIPTION = 2
    CATEGORY = 3
    TITLE = 4
    ARTIST = 5


# Any other text that the public sees is searched as `OTHER`.
_PARTS = {"title": Part.TITLE, "genre": Part.CATEGORY} | dict.fromkeys(
    ["description", "alt_text", "medium"], Part.DESCRIPTION
)


# A translation is a `Text`, which knows its language.
Texts = tuple[tuple[Part, str], ...]


class Label(NamedTuple):
    painting: int
    # Its ref and its inventory number.
    numbers: tuple[str, str]
    years: tuple[int | None, int | None]
    texts: Texts


def read_labels() -> Iterator[Label]:
    """Those of all paintings, published or not."""
    makers, styles = _Makers(), _spellings(Style)
    related, named = _related_texts(makers), _named_texts()
    names = [
        each.name for each in CATALOGUE_FIELDS if each.shown and each.model_field.get_internal_type() == "TextField"
    ]
    parts = [_PARTS.get(name, Part.OTHER) for name in names]
    medium, number = names.index("medium"), names.index("inventory_number")
    fields = "pk", "ref", "year_from", "year_to", "style", "room", "on_view"
    # As text, since most are empty and need no parsing.
    paintings = Painting.objects.order_by("pk").annotate(as_text=Cast("translations", TextField()))
    rows = paintings.values_list(*fields, "artist", "artist_qualifier", "artist_role", "as_text", *names)
    for pk, ref, first, last, style, room, on_view, artist, qualifier, role, translated, *texts in rows.iterator():
        own = (
            *zip(parts, texts, strict=True),
            # A medium begins with the technique, which sorts paintings as a genre does: "Watercolour on paper".
            (Part.CATEGORY, texts[medium].partition(" ")[0]),
            (Part.OTHER if on_view else Part.PRIVATE, room),
        )
        own += makers.texts(artist, qualifier, role) + styles[style] + related[pk] + named[pk]
        if translated != "{}":
            own += tuple(_translated_texts(json.loads(translated)))
        yield Label(pk, (ref, texts[number]), (first, last), own)


def _translated_texts(translations: Translations) -> Iterator[tuple[Part, str]]:
    for code, texts in translations.items():
        for name, text in texts.items():
            yield _PARTS.get(name, Part.OTHER), Text(text, code)
        if medium := texts.get("medium"):
            yield Part.CATEGORY, Text(medium.partition(" ")[0], code)


def _translated_names(translations: Translations, part: Part) -> Texts:
    return tuple((part, Text(texts["name"], code)) for code, texts in translations.items() if "name" in texts)


class _Makers:
    def __init__(self) -> None:
        self._artists = _spellings(Artist, Part.ARTIST)
        for artist, dates in Artist.objects.exclude(dates="").values_list("pk", "dates"):
            self._artists[artist] += ((Part.OTHER, dates),)

    def texts(self, artist: int, qualifier: str, role: str) -> Texts:
        texts = self._artists[artist]
        if texts and (qualifier or role):
            return (*texts, (Part.OTHER, attribution(texts[0][1], qualifier)), (Part.OTHER, role))
        return texts


def _related_texts(makers: _Makers) -> dict[int, Texts]:
    """By each painting's id: its subjects, its further makers and its captions."""
    texts: dict[int, Texts] = defaultdict(tuple)
    subjects = _spellings(Subject)
    for painting, subject in PaintingSubject.objects.order_by("pk").values_list("painting", "subject"):
        texts[painting] += subjects[subject]
    further_makers = FurtherMaker.objects.values_list("painting", "artist", "qualifier", "role")
    for painting, artist, qualifier, role in further_makers:
        texts[painting] += makers.texts(artist, qualifier, role)
    leading = Painting.objects.hung().exclude(image_caption="").values_list("pk", "image_caption")
    further = FurtherImage.objects.filter(is_hung("painting__")).exclude(caption="").values_list("painting", "caption")
    for painting, caption in (*leading, *further):
        texts[painting] += ((Part.OTHER, caption),)
    return texts


def _named_texts() -> dict[int, Texts]:
    """By each painting's id: what its label fields say, and what those that are translated are called."""
    texts: dict[int, Texts] = defaultdict(tuple)
    fields = {}
    for field in LabelField.objects.all():
        part = Part.OTHER if field.public else Part.PRIVATE
        names = _translated_names(field.translations, part)
        fields[str(field.pk)] = part, names and ((part, field.name), *names)
    for painting, values in Painting.objects.values_list("pk", "label_values").iterator() if fields else ():
        for key, (part, names) in fields.items():
            if key in values:
                texts[painting] += ((part, values[key]), *names)
    return texts


def _spellings(model: Any, part: Part = Part.CATEGORY) -> dict[int, Texts]:
    """By each row's id: its name, those that a curator merged or renamed away, and its translations."""
    spellings: dict[int, Texts] = defaultdict(tuple)
    merged = model.objects.filter(aliases__isnull=False).order_by("aliases__pk")
    for pk, key in (*model.objects.values_list("pk", "key"), *merged.values_list("pk", "aliases__key")):
        spellings[pk] += ((part, key),)
    for pk, translations in model.objects.exclude(translations={}).values_list("pk", "translations"):
        spellings[pk] += _translated_names(translations, part)
    return spellings
