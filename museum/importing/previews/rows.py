"""The first rows and the first changes, as a preview shows them."""

from pathlib import Path
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from museum.importing.fields import COLUMN_LABELS, RECORD_FIELDS
from museum.importing.listing import Prospect, listed, makers_of
from museum.importing.matching.rows import ImportRow
from museum.importing.writing.describing import described_changes
from museum.importing.writing.outcomes import Outcome
from museum.models import Import
from museum.models.fields import ImageUse
from museum.qualifiers import attribution

# These have a place of their own in the table of rows.
IN_TABLE = ("title", "artist", "artist_dates", "date", "year_from", "year_to", "style", "medium", "subjects")
LONGEST_TEXT = 300
MOST_LISTED = 12


def row_shown(run: Import, row: ImportRow, prospect: Prospect | None) -> dict[str, Any]:
    values = listed(row, prospect)
    others = [name for name in RECORD_FIELDS if name not in IN_TABLE and row.values.get(name) not in ("", None)]
    details = [(COLUMN_LABELS[name], values[name]) for name in others if name != "image_use"]
    details += values.get("label_fields", {}).items()
    makers = [(attribution(each.name, each.qualifier), each.role, each.dates) for each in makers_of(row)]
    use = ImageUse(values["image_use"] or ImageUse.OPEN)
    return {name: values.get(name, "") for name in ("ref", "status", *IN_TABLE)} | {
        "image_use": "" if use == ImageUse.OPEN else str(use.label),
        "row": row.number,
        "derived": row.record.derived_ref,
        "makers": [(name, " · ".join(filter(None, more))) for name, *more in makers[:MOST_LISTED]],
        "image": "left out" if row.deleted and not run.restores_deleted else _image_state(row),
        "images": [name[-LONGEST_TEXT:] for name in values["images"][:MOST_LISTED]],
        "image_count": len(values["images"]),
        "details": [(str(label), Truncator(str(_worded(value))).chars(LONGEST_TEXT)) for label, value in details],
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
    return [row | {"field": field, "old": _worded(old), "new": _worded(new)} for field, old, new in changes]


def _worded(value: Any) -> Any:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return value[: LONGEST_TEXT + 1] if isinstance(value, str) else value
