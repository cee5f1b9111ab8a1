"""The order of the lobby's doors, and its cover."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from corridors.plan import Corridor, FloorPlan
from recommender.engine.hanging import popular_weights
from recommender.model.predictions import NEUTRAL, Predictions, shuffled
from recommender.models import TasteModel

# A visitor's overall mean starts from this many neutral ratings, so that praise alone still favours a corridor.
NEUTRAL_START = 2


@dataclass(frozen=True)
class Door:
    corridor: Corridor
    # How many of its paintings the visitor has not rated, and the mean prediction for those.
    unseen: int
    promise: float


def best_doors(plan: FloorPlan, predictions: Predictions, kind: str = "", count: int | None = None) -> list[Door]:
    """Corridors by the paper's popular weighting, times the promise of what is left to see. `for-you` leads."""
    corridors, own = plan.listed, predictions.ratings.of(plan.members)
    sums, rated, unseen = map(plan.totals, (own, own > 0, own == 0))
    promise = plan.totals(predictions.predicted(plan.members) * (own == 0)) / unseen.clip(1)
    given = predictions.ratings.values
    mean = (given.sum() + NEUTRAL * NEUTRAL_START) / (len(given) + NEUTRAL_START)
    weights = popular_weights(sums, rated, mean, unseen) * np.exp(promise)
    weights[0] = np.inf  # The plan begins with `for-you`.
    order = (n for n in np.argsort(-weights, kind="stable").tolist() if kind in ("", corridors[n].kind))
    return [Door(corridors[n], int(unseen[n]), float(promise[n])) for n in islice(order, count)]


def newcomers_cover(plan: FloorPlan, model_version: str) -> list[int]:
    """The painting that many like or, until there is one, a painting that no rating chose. Empty if none hangs."""
    cover = TasteModel.objects.filter(version=model_version).values_list("cover", flat=True).first()
    if cover and plan.hangs(cover):
        return [cover]
    return [int(plan.hung[shuffled(plan.hung).argmin()])] if len(plan.hung) else []
