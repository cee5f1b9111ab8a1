"""A row as a dry run lists it."""

from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from museum.importing.fields import LIST_FIELDS, NUMBER_FIELDS, RECORD_FIELDS
from museum.importing.matching.rows import ImportRow
from museum.importing.parsing.artists import read_makers
from museum.importing.records import RecordMaker
from museum.importing.writing.outcomes import Outcome
from museum.models import Painting
from museum.models.fields import ImageUse
from museum.models.makers import byline
from museum.qualifiers import attribution

# The other fields are listed where the row gives them.
ALWAYS_LISTED = ("title", "artist", "date", "year_from", "year_to", "style", *LIST_FIELDS, "rights")


class Prospect(NamedTuple):
    """What a row's painting is like once the row is in."""

    status: str
    image_use: str

    @classmethod
    def of(cls, outcome: Outcome) -> "Prospect":
        return cls(outcome.after("status"), outcome.after("image_use") or ImageUse.OPEN)


def listed(row: ImportRow, prospect: Prospect | None) -> dict[str, Any]:
    """A row that cannot be imported has no prospect, and so no status."""
    values: dict[str, Any] = {"ref": row.ref} | {name: row.values.get(name, _empty(name)) for name in ALWAYS_LISTED}
    values |= {name: row.values[name] for name in RECORD_FIELDS if row.values.get(name) not in ("", None, [])}
    makers = makers_of(row)
    values |= {
        "title": title_of(row),
        "artist": label_of(makers),
        "makers": [{"name": maker.name, "role": maker.role, "qualifier": maker.qualifier} for maker in makers],
        "images": image_names(row),
        "image_use": str(prospect.image_use) if prospect else None,
        "status": Painting.Status(prospect.status).name.lower() if prospect else None,
    }
    if labels := {name: text for name, text in row.record.label_values.items() if text}:
        values["label_fields"] = labels
    return values


def title_of(row: ImportRow) -> str:
    return row.values.get("title") or (row.stored.label["title"] if row.stored else _("Untitled"))


def short_title(row: ImportRow) -> str:
    return Truncator(title_of(row)).chars(80)


def makers_of(row: ImportRow) -> list[RecordMaker]:
    if row.record.makers is not None:
        return row.record.makers
    return read_makers(row.values.get("artist", ""), row.values.get("artist_dates", ""))


def label_of(makers: list[RecordMaker]) -> str:
    return byline(attribution(maker.name, maker.qualifier) for maker in makers)


def image_names(row: ImportRow) -> list[str]:
    names = [row.record.image_name, *(each.name for each in row.record.further_images or ())]
    return [name for name in names if name]


def _empty(name: str) -> Any:
    return None if name in NUMBER_FIELDS else [] if name in LIST_FIELDS else ""
