"""The order of the lobby's corridors, and its cover."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from corridors.kinds import Corridor
from corridors.visit import Visit
from recommender.engine.lobby import popular_weights
from recommender.engine.ratings import NEUTRAL
from recommender.model.predictions import shuffled

# A visitor's overall mean starts from this many neutral ratings, so that praise alone still favours a corridor.
NEUTRAL_START = 2


@dataclass(frozen=True)
class RankedCorridor:
    corridor: Corridor
    # How many of its paintings the visitor has not rated, and the mean prediction for those.
    unseen: int
    predicted: float


def best_corridors(visit: Visit, count: int, kind: str = "") -> list[RankedCorridor]:
    """By the paper's popular weight, times the exponential of the mean prediction for what is left. `for-you` leads."""
    plan, given = visit.plan, visit.ratings.values
    own = visit.ratings.of(plan.members)
    sums, rated, unseen = map(plan.totals, (own, own > 0, own == 0))
    predicted = plan.totals(visit.predictions.predicted(plan.members) * (own == 0)) / unseen.clip(1)
    mean = (given.sum() + NEUTRAL * NEUTRAL_START) / (len(given) + NEUTRAL_START)
    weights = popular_weights(sums, rated, mean, unseen) * np.exp(predicted)
    weights[0] = np.inf  # The plan begins with `for-you`.
    order = (n for n in np.argsort(-weights, kind="stable").tolist() if kind in ("", plan.listed[n].kind.name))
    return [RankedCorridor(plan.listed[n], int(unseen[n]), float(predicted[n])) for n in islice(order, count)]


def newcomers_cover(visit: Visit) -> list[int]:
    """The painting that many like or, until there is one, a painting that no rating chose. Empty if none hangs."""
    hung, cover = visit.plan.hung, visit.model.cover
    if cover and visit.plan.hangs(cover):
        return [cover]
    return [int(hung[shuffled(hung).argmin()])] if len(hung) else []
