"""A painting's image use once its row is in. A copyright notice restricts it, unless the row states the use."""

from museum.importing.fields import Values
from museum.importing.writing.outcomes import Outcome
from museum.licences import is_copyright
from museum.models import ImageUse
from museum.models.paintings import OWN_IMAGE_USE

OPEN, RESTRICTED = ImageUse.OPEN.value, ImageUse.RESTRICTED.value


def merged_image_use(outcome: Outcome) -> str:
    painting, said = outcome.painting, outcome.said
    if painting is None:
        return _asked_for(said)
    if not said.keys() & {"rights", "image_use"}:
        return painting.image_use
    if not outcome.typed:
        return _after_source(outcome, painting.image_use)
    restricts = _is_newly_copyright(said, painting.rights)
    use: str = said.get("image_use") or strictest_use(painting.image_use, RESTRICTED if restricts else OPEN)
    if use != painting.image_use:
        outcome.imported[OWN_IMAGE_USE] = use
    return use


def _after_source(outcome: Outcome, current: str) -> str:
    """A source goes no looser than what a curator chose, and an emptied notice grants nothing."""
    said, last = outcome.said, outcome.last
    if "image_use" not in outcome.row.values and _is_newly_copyright(said, last.get("rights", "")):
        # What an earlier file stated was stated of other rights.
        outcome.imported.pop("image_use", None)
    old, new = _asked_for(last), _asked_for(outcome.imported)
    if old == new or not (said.get("rights") or said.get("image_use")):
        return current
    return strictest_use(new, last.get(OWN_IMAGE_USE, OPEN), OPEN if current == old else current)


def _asked_for(values: Values) -> str:
    rights = values.get("rights")
    return values.get("image_use") or (RESTRICTED if rights and is_copyright(rights) else OPEN)


def _is_newly_copyright(said: Values, rights_before: str) -> bool:
    return is_copyright(said.get("rights", "")) and not is_copyright(rights_before)


def strictest_use(*uses: str) -> str:
    return max(uses, key=ImageUse.values.index)
