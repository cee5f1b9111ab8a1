"""Whether a painting is public once its row is in. An import publishes only what an import had hidden."""

from museum.importing.fields import Values
from museum.importing.writing.outcomes import Outcome
from museum.models import Painting

PUBLISHED, DRAFT = Painting.Status.PUBLISHED, Painting.Status.DRAFT
Hidden = Painting.HiddenBecause


def merged_status(outcome: Outcome) -> Values:
    """`status` and `hidden_because`, or nothing where they stay. The images must have been merged."""
    painting, wanted = outcome.painting, outcome.said.get("status")
    if outcome.row.export:
        return _after_export(outcome, wanted)
    if painting and painting.status == PUBLISHED:
        return _fields(wanted or PUBLISHED, Hidden.MARKED)
    if painting and not _may_publish(outcome, painting):
        return {}
    if (status := outcome.imported.get("status", PUBLISHED)) != PUBLISHED:
        return _fields(status, Hidden.MARKED)
    if _is_held_back(outcome):
        outcome.note({"held_back": True})
        return _fields(DRAFT, Hidden.MARKED)
    outcome.imported.pop("held_back", None)
    return _published_if(outcome.has_picture or outcome.row.record.needs_no_image)


def _may_publish(outcome: Outcome, painting: Painting) -> bool:
    """An image on its own publishes a painting that came from a table only if the image was all it lacked."""
    if outcome.row.record.image_only and not painting.imported.get("loose"):
        return painting.hidden_because == Hidden.NO_IMAGE
    return bool(painting.hidden_because)


def _is_held_back(outcome: Outcome) -> bool:
    """A sheet that does not say what kind of object it is, such as one of descriptions, does not let it in."""
    is_silent = "object_type" in outcome.last and "object_type" not in outcome.row.values
    return bool(outcome.row.record.held_back or (is_silent and outcome.last.get("held_back")))


def _after_export(outcome: Outcome, wanted: str | None) -> Values:
    """An edited status counts as the curator's choice, which no later import reverses."""
    painting, row = outcome.painting, outcome.row
    if wanted == PUBLISHED:
        names_none = not any(image.name for image in row.images)
        return _published_if(outcome.has_picture or names_none or row.record.needs_no_image)
    if wanted:
        return _fields(wanted, "")
    if painting is None:
        return _published_if(outcome.has_picture or row.record.needs_no_image)
    return _published_if(True) if painting.hidden_because == Hidden.NO_IMAGE and outcome.has_picture else {}


def _published_if(is_ready: bool) -> Values:
    return _fields(PUBLISHED, "") if is_ready else _fields(DRAFT, Hidden.NO_IMAGE)


def _fields(status: str, because: str) -> Values:
    return {"status": status, "hidden_because": "" if status == PUBLISHED else because}
