"""Whether a row publishes or hides its painting. An import shows only what an import had hidden."""

from museum.importing.fields import Values
from museum.importing.records import Record
from museum.models import Painting

HUNG, DRAFT, WITHDRAWN = Painting.Status.HUNG, Painting.Status.DRAFT, Painting.Status.WITHDRAWN
Hidden = Painting.HiddenBecause


def first_status(record: Record, wanted: str | None, has_picture: bool) -> Values:
    """`status` and `hidden_because` for a new painting."""
    return _fields(wanted or HUNG, has_picture, "" if record.export_key else Hidden.MARKED)


def next_status(painting: Painting, record: Record, wanted: str | None, has_picture: bool) -> Values:
    """The same for a painting that the museum has. `wanted` is the row's status, if it differs from last time."""
    if record.export_key:
        return _after_export(painting, wanted, has_picture)
    in_source = wanted or painting.imported.get("status", HUNG)
    if painting.status == HUNG:
        return _fields(wanted or HUNG, has_picture, Hidden.MARKED)
    # An image on its own publishes a painting that came from a table only if the image was all it lacked.
    only_an_image = record.image_only and not painting.imported.get("loose")
    if not painting.hidden_because or (only_an_image and painting.hidden_because != Hidden.NO_IMAGE):
        return {}
    return _fields(in_source, has_picture, Hidden.MARKED)


def _after_export(painting: Painting, wanted: str | None, has_picture: bool) -> Values:
    """An edited status counts as the curator's choice, which no later import reverses."""
    if wanted:
        return _fields(wanted, has_picture, "")
    return _fields(HUNG, True, "") if painting.hidden_because == Hidden.NO_IMAGE and has_picture else {}


def _fields(status: str, has_picture: bool, because: str) -> Values:
    if status != HUNG:
        return {"status": status, "hidden_because": because}
    if has_picture:
        return {"status": HUNG, "hidden_because": ""}
    return {"status": DRAFT, "hidden_because": Hidden.NO_IMAGE}
