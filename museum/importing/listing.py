"""A row as a dry run lists it."""

from pathlib import Path
from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from museum.importing.fields import LIST_FIELDS, RECORD_FIELDS, TEXT_FIELDS, Values
from museum.importing.languages import TRANSLATED, split_key
from museum.importing.matching.rows import ImportRow
from museum.importing.records import RecordImage
from museum.importing.writing.outcomes import Outcome
from museum.models import ImageUse, Painting

_EMPTY: Values = {name: "" if name in TEXT_FIELDS else [] if name in LIST_FIELDS else None for name in RECORD_FIELDS}
_STATUS_NAMES = {status.value: status.name.lower() for status in Painting.Status}


class Prospect(NamedTuple):
    """What a row's painting is like once the row is in."""

    status: str
    image_use: str

    @classmethod
    def of(cls, outcome: Outcome) -> "Prospect":
        return cls(_STATUS_NAMES[outcome.after("status")], outcome.after("image_use") or ImageUse.OPEN.value)


def listed(row: ImportRow, prospect: Prospect | None) -> dict[str, Any]:
    """Every field, given or not. A row that cannot be imported has no prospect, and so no status."""
    return {
        "ref": row.ref,
        **{name: row.values.get(name, empty) for name, empty in _EMPTY.items()},
        "title": title_of(row),
        "makers": [{part: each.get(part, "") for part in ("name", "role", "qualifier")} for each in row.makers or []],
        "images": [_name_of(image) for image in row.images if image.name or image.image],
        "label_fields": {name: text for name, text in row.labels.items() if text},
        "translations": _translations(row),
        "image_use": prospect and prospect.image_use,
        "status": prospect and prospect.status,
    }


def _translations(row: ImportRow) -> dict[str, Values]:
    """By language, and then by field. Several names are parted by semicolons."""
    found: dict[str, Values] = {}
    if row.translations:
        for field in TRANSLATED:
            for code, text in row.translations.spellings(field).items():
                found.setdefault(code, {})[field] = text
    for key, text in row.export.cells.items() if row.export else ():
        field, code = split_key(key)
        if text and field in TRANSLATED:
            found.setdefault(code, {})[field] = text
    return found


def _name_of(image: RecordImage) -> str:
    """Empty for one that has none, such as a picture that is pasted into a sheet."""
    return image.name or (image.image.name if isinstance(image.image, Path) else "")


def title_of(row: ImportRow) -> str:
    return row.values.get("title") or (row.stored.label["title"] if row.stored else _("Untitled"))


def short_title(row: ImportRow) -> str:
    return Truncator(title_of(row)).chars(80)
