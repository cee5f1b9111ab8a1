"""What a row changes in its painting, in words."""

from collections.abc import Iterator
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from museum.importing.fields import COLUMN_LABELS, SHARED_MAKER_PARTS, Values
from museum.importing.languages import in_language, label_of_key
from museum.importing.matching.translations import NameText
from museum.importing.matching.values import credited
from museum.importing.writing.outcomes import Outcome
from museum.importing.writing.shared_texts import MODELS
from museum.models import Artist, ImageUse, Painting
from museum.models.makers import byline

# A label, the old text and the new.
Change = tuple[str, str, str]


def described_changes(outcome: Outcome) -> Iterator[Change]:
    """Nothing for a new painting."""
    for name, old in outcome.before.items():
        yield from (change for change in _described(name, old, outcome.changes[name]) if change[1] != change[2])


def _described(name: str, old: Any, new: Any) -> Iterator[Change]:
    match name:
        case "makers":
            yield from _makers(old, new)
        case "images":
            yield str(COLUMN_LABELS["image"]), _images(old, old), _images(new, old)
        case "label_values":
            yield from ((label, old.get(label, ""), text) for label, text in new.items())
        case "translations":
            yield from ((label_of_key(key), old.get(key, ""), text) for key, text in new.items())
        case "name_translations":
            yield from ((name_label(NameText(*each)), before, each[-1]) for *each, before in new)
        case "style_introduction":
            yield _("Style's introduction"), old, new
        case "largest_public_size":
            yield _("Largest public size"), value_text(old), value_text(new)
        case "status":
            yield _("Status"), str(Painting.Status(old).label), str(Painting.Status(new).label)
        case "image_use":
            yield str(COLUMN_LABELS[name]), str(ImageUse(old).label), str(ImageUse(new).label)
        case "subjects":
            yield str(COLUMN_LABELS[name]), _only_in(old, new), _only_in(new, old)
        case _ if name in COLUMN_LABELS:
            yield str(COLUMN_LABELS[name]), value_text(old), value_text(new)


def name_label(text: NameText) -> str:
    field = capfirst(MODELS[text.kind]._meta.get_field(text.field).verbose_name)
    return in_language(f"“{text.name}”" if text.field == "name" else f"{field} ({text.name})", text.code)


def value_text(value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _only_in(names: list[str], others: list[str]) -> str:
    """A long list would hide the names that differ."""
    rest = ["…"] if set(names) & set(others) else []
    return "; ".join([name for name in names if name not in others] + rest)


def _makers(old: list[Values], new: list[Values]) -> Iterator[Change]:
    yield str(COLUMN_LABELS["artist"]), byline(map(_maker, old)), byline(map(_maker, new))
    held = {maker["id"]: maker for maker in old}
    for maker in new:
        before = held.get(maker.get("id"), {})
        for part in SHARED_MAKER_PARTS:
            label = capfirst(Artist._meta.get_field(part).verbose_name)  # type: ignore[union-attr]
            yield f"{label} ({maker['name']})", before.get(part, ""), maker.get(part, "")


def _maker(maker: Values) -> str:
    return f"{credited(maker)} ({maker['role']})" if maker.get("role") else credited(maker)


def _images(images: list[Values], held: list[Values]) -> str:
    """An original's name would tell a curator nothing, so those that the painting has go by their place."""
    places = {image["digest"]: _("image %(number)d") % {"number": at} for at, image in enumerate(held, 1)}
    if len(held) == 1:
        places = dict.fromkeys(places, _("the present one"))
    names = (places.get(image["digest"]) or image["name"] or _("a new image") for image in images)
    return "; ".join(
        f"{name} (“{image['caption']}”)" if image["caption"] else name
        for name, image in zip(names, images, strict=True)
    )
