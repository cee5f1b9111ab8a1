"""What a painting's label tells the public, for pages, the API and IIIF alike."""

import re
from collections.abc import Iterable, Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from museum.models import LabelField, Painting
from museum.models.makers import Maker, byline
from museum.qualifiers import split_qualifier

_NOBODY = re.compile(r"(?:unknown|unidentified)\b|anonymous(?! \w)", re.I)
_FILE_NAME = re.compile(r".*\.(jpe?g|png|tiff?|webp|hei[cf]|avif)|(img|dsc[nf]?|pxl|scan|image)[\d _-]*\d", re.I)


def is_plain_name(name: str) -> bool:
    """Nothing is "by Attributed to Rubens", or "the work of Unknown artist"."""
    return not split_qualifier(name)[1] and not _NOBODY.match(name)


def is_qualified(maker: Maker) -> bool:
    """A stored name may still hold its qualifier."""
    return bool(maker.qualifier or split_qualifier(maker.artist.name)[1])


def public_room(painting: Painting) -> str:
    """Where a work is stored is nobody's business."""
    return painting.room if painting.on_view else ""


def named_rows(painting: Painting, fields: Iterable[LabelField]) -> list[tuple[str, str]]:
    """The name and the text of each of these label fields that it fills."""
    return [(field.name, text) for field in fields if (text := painting.label_values.get(str(field.pk)))]


def web_address(text: str) -> str:
    """Empty unless it is safe to link to. An import stores what it is given."""
    return text if text.lower().startswith(("https://", "http://")) else ""


def alt_text(painting: Painting, makers: Sequence[Maker]) -> str:
    """The curator's words, or else what the catalogue knows. It claims nothing about what is shown."""
    if painting.alt_text:
        return painting.alt_text
    doubtful = any(map(is_qualified, makers))
    artist = "" if doubtful else byline(makers)
    if painting.object_type:
        untitled = _("A work by %(artist)s") if artist else _("An untitled work")
        titled = _("“%(title)s”, by %(artist)s") if artist else _("“%(title)s”")
    else:
        untitled = _("A painting by %(artist)s") if artist else _("An untitled painting")
        titled = _("“%(title)s”, a painting by %(artist)s") if artist else _("“%(title)s”, a painting")
    what = (untitled if _FILE_NAME.fullmatch(painting.title) else titled) % {"title": painting.title, "artist": artist}
    facts = ", ".join(filter(None, (painting.object_type, painting.genre, painting.medium, painting.date)))
    return " ".join(f"{part}." for part in (what, byline(makers) if doubtful else "", capfirst(facts)) if part)
