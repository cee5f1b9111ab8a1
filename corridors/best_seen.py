"""Where on a wall a visitor has seen the best of it: no good painting is expected further on."""

import numpy as np

from corridors.kinds import Corridor
from corridors.visit import Visit
from corridors.walks import Walk, WalkPage, count_before
from recommender.engine.ratings import NEUTRAL
from recommender.model.predictions import Ids

# With nothing good in a corridor, so many paintings are shown first all the same.
FAIR_TRIAL = 3


def best_seen_at(visit: Visit, walk: Walk, corridor: Corridor, page: WalkPage, after: int | None) -> int | None:
    """How many of the page's paintings come before that place. None if it is not on this page."""
    if corridor.order or not len(visit.ratings.values) or not page.paintings:
        return None
    good, settled = _prospects(visit, walk, np.array([after or 0, *page.paintings]))
    good[: 0 if page.before else FAIR_TRIAL + 1] = True
    if good[-1] or not good.any():
        return None
    place = int(np.flatnonzero(good)[-1])
    return None if settled[place + 1] or _good_follows(visit, walk, corridor, page.paintings[-1]) else place


def _good_follows(visit: Visit, walk: Walk, corridor: Corridor, painting: int) -> bool:
    good = corridor.paintings[_prospects(visit, walk, corridor.paintings)[0]]
    return count_before(walk.order, good, painting) < len(good)


def _prospects(visit: Visit, walk: Walk, ids: Ids) -> tuple[np.ndarray, np.ndarray]:
    """Which paintings are good by the present ratings, and which are settled: rated before the walk, so hung last."""
    rated = visit.ratings.of(ids)
    settled = (rated > 0) & (walk.ratings.of(ids) > 0)
    return (np.where(rated, rated, visit.predictions.predicted(ids)) >= NEUTRAL) & ~settled, settled
