"""The order of the lobby's doors."""

from dataclasses import dataclass

import numpy as np

from corridors.plan import FOR_YOU, Corridor, FloorPlan
from recommender.engine.hanging import popular_weights
from recommender.outlook import NEUTRAL, Outlook

# A visitor's overall mean starts from this many neutral ratings, so that praise alone still favours a corridor.
NEUTRAL_START = 2


@dataclass(frozen=True)
class Door:
    corridor: Corridor
    # How many of its paintings the visitor has not rated, and the mean prediction for those.
    unseen: int
    promise: float


def best_doors(plan: FloorPlan, outlook: Outlook, kind: str = "", count: int | None = None) -> list[Door]:
    """Corridors by the paper's popular weighting, times the promise of what is left to see. `for-you` leads."""
    corridors, index, paintings = plan.memberships

    def per_corridor(values: np.ndarray) -> np.ndarray:
        return np.bincount(index, values, len(corridors))

    own = outlook.ratings.of(paintings)
    unseen = per_corridor(own == 0)
    promise = per_corridor(outlook.predicted(paintings) * (own == 0)) / unseen.clip(1)
    given = outlook.ratings.values
    mean = (given.sum() + NEUTRAL * NEUTRAL_START) / (len(given) + NEUTRAL_START)
    weights = popular_weights(per_corridor(own), per_corridor(own > 0), mean, unseen) * np.exp(promise)
    weights[corridors.index(plan.corridors[FOR_YOU])] = np.inf
    order = [n for n in np.argsort(-weights, kind="stable").tolist() if kind in ("", corridors[n].kind)]
    return [Door(corridors[n], int(unseen[n]), float(promise[n])) for n in order[:count]]
