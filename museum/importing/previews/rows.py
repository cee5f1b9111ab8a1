"""The first rows and the first changes, as a preview shows them."""

from itertools import zip_longest
from pathlib import Path
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from museum.importing.fields import COLUMN_LABELS, RECORD_FIELDS
from museum.importing.languages import in_language
from museum.importing.listing import Prospect, listed
from museum.importing.matching.rows import ImportRow
from museum.importing.matching.values import credited
from museum.importing.parsing.labels import OTHERS
from museum.importing.writing.describing import described_changes, value_text
from museum.importing.writing.outcomes import Outcome
from museum.languages import name_of
from museum.models import ImageUse, Import

# These have a place of their own in the table of rows.
IN_TABLE = ("title", "artist", "artist_dates", "date", "year_from", "year_to", "style", "medium", "subjects")
IN_DETAILS = [name for name in RECORD_FIELDS if name not in (*IN_TABLE, "image_use")]
LONGEST_TEXT = 300
LEAD_IN = 40
MOST_LISTED = 12


def row_shown(run: Import, row: ImportRow, prospect: Prospect | None) -> dict[str, Any]:
    values = listed(row, prospect)
    details = [(COLUMN_LABELS[name], value_text(values[name])) for name in IN_DETAILS]
    details += [(_(name) if name in OTHERS.values() else name, text) for name, text in values["label_fields"].items()]
    translated = [(code, *each) for code, texts in values["translations"].items() for each in texts.items()]
    # The row's own texts are shown already.
    translated = [(code, name, text) for code, name, text in translated if text != row.values.get(name)]
    details += [(in_language(COLUMN_LABELS[name], code), text) for code, name, text in translated if name != "title"]
    images = [" · ".join(filter(None, [each.name[-LONGEST_TEXT:], each.caption])) for each in row.images if each.name]
    makers = [(credited(each), each.get("role"), each.get("dates")) for each in row.makers or []]
    use = ImageUse(values["image_use"] or ImageUse.OPEN)
    return {name: values[name] for name in ("ref", "status", "object_type", *IN_TABLE)} | {
        "image_use": "" if use == ImageUse.OPEN else str(use.label),
        "row": row.number,
        "titles": [(code, name_of(code), _short(text)) for code, name, text in translated if name == "title"],
        "derived": row.record.derived_ref,
        "makers": [(name, " · ".join(filter(None, more))) for name, *more in makers[:MOST_LISTED]],
        "image": "left out" if row.deleted and not run.restores_deleted else _image_state(row),
        "images": images[:MOST_LISTED],
        "image_count": sum(bool(each.image or each.name) for each in row.images),
        "details": [(str(label), _short(text)) for label, text in details if text],
    }


def _image_state(row: ImportRow) -> str:
    image, fetched = row.record.image, row.fetched
    if image and fetched.problem:
        return "damaged"
    if not (image and fetched.is_new):
        return "kept" if row.stored and row.stored.digest else ""
    if isinstance(image, Path) or image.local:
        return "unchecked" if fetched.unchecked else "found"
    return "address"


def changes_shown(outcome: Outcome) -> list[dict[str, Any]]:
    row, changes = {"row": outcome.row.number, "title": str(outcome.painting)}, described_changes(outcome)
    return [row | {"field": field} | _where_they_differ(old, new) for field, old, new in changes]


def _where_they_differ(old: str, new: str) -> dict[str, str]:
    """Two long texts that begin alike would look the same once they are cut short."""
    alike = next((at for at, pair in enumerate(zip_longest(old, new)) if pair[0] != pair[1]), 0)
    if alike > 2 * LEAD_IN:
        old, new = (f"…{text[alike - LEAD_IN :]}" for text in (old, new))
    return {"old": _short(old), "new": _short(new)}


def _short(text: str) -> str:
    return Truncator(text).chars(LONGEST_TEXT)
