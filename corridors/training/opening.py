"""Whether the training's pages open with a wish and grids, and how many ratings they then ask for."""

from corridors.training.batches import last_answered
from corridors.training.grids import grids_to_come
from corridors.visit import Visit
from visitors.models import Visitor


def is_opening(visitor: Visitor | None, visit: Visit) -> bool:
    """It is over after its last grid, or once they have gone on to the ratings or given a batch of them elsewhere."""
    early = len(visit.ratings.values) < visit.plan.settings.training_length
    return early and _has_opening(visitor, visit) and grids_to_come(visit) > 0 and not last_answered(visitor)


def ratings_to_ask(visitor: Visitor | None, visit: Visit) -> int:
    """Fewer if the opening has told the museum something. Passing over every painting has not."""
    settings, told = visit.plan.settings, visit.hints.tell_of_taste and _has_opening(visitor, visit)
    return settings.first_ratings if told else settings.training_length


def _has_opening(visitor: Visitor | None, visit: Visit) -> bool:
    return visit.plan.settings.opens_with_picks and not (visitor and visitor.training_from)
