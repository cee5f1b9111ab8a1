"""The share of the ratings' variance that each cause explains, and the scale that ratings are modelled on."""

from dataclasses import dataclass, replace

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.content import Content
from recommender.engine.kernels import blend
from recommender.engine.ratings import HIGHEST, LOWEST, NEUTRAL, Ratings, effective_count

Shares = dict[str, float]

# What a museum starts with. A model file holds the tuned shares in this order.
CONTENT_SHARES: Shares = {
    "colour": 0.03,
    "texture": 0.03,
    "embedding": 0.15,
    "style": 0.1,
    "genre": 0.025,
    "period": 0.03,
    "subjects": 0.1,
    "makers": 0.05,
}
STARTING_SHARES: Shares = CONTENT_SHARES | {
    "level": 0.2,
    "artist": 0.05,
    "audience": 0.005,
    # How far visitors differ in agreeing with the image model's guess.
    "guess": 0.01,
    "noise": 0.3,
    # These two multiply what was learnt: how far visitors differ in following appeal, and the factors.
    "conformity": 0.12,
    "factors": 0.9,
}
# The ratings' standard deviation starts here, counts for this many ratings, and never falls below the least.
TYPICAL_SPREAD, SPREAD_WEIGHT, LEAST_SPREAD = 1.2, 50, 0.3
# Above this many paintings the model keeps fewer columns, since every request reads them all.
LARGE_COLLECTION = 2500
# Ratings, and what they are modelled as.
_WIDENED = np.array([LOWEST, 1.5, 4.5, HIGHEST]), np.array([0.6, 1.5, 4.5, 5.4])


def widen_ends(values: Floats) -> Floats:
    """Push the ends of the scale outwards: "excellent" also stands for anything better still."""
    return np.asarray(np.interp(values, *_WIDENED))


@dataclass(frozen=True)
class Standardised:
    """score = (widened rating - centre) / spread"""

    scores: Ratings
    centre: float
    spread: float

    @classmethod
    def of(cls, ratings: Ratings) -> "Standardised":
        widened, counts = widen_ends(ratings.value), ratings.per_visitor()
        mean = ratings.weighted(widened).sum() / (counts.sum() or 1)
        # The centre starts from one neutral visitor. It counts visitors, since one's generosity is in all they rate.
        visitors = effective_count(counts)
        centre = float((visitors * mean + NEUTRAL) / (visitors + 1))
        centred = widened - centre
        squares = ratings.weighted(centred) @ centred + SPREAD_WEIGHT * TYPICAL_SPREAD**2
        spread = max(float(squares / (counts.sum() + SPREAD_WEIGHT)) ** 0.5, LEAST_SPREAD)
        return cls(replace(ratings, value=(centred / spread).astype(np.float32)), centre, spread)


def content_vectors(content: Content) -> Floats:
    """All the content's kernels in one set of columns, with rows of about unit length."""
    total = sum(CONTENT_SHARES[name] for name in content.kernels)
    weights = {name: CONTENT_SHARES[name] / total for name in content.kernels}
    return blend(content.kernels, weights, len(content), 32 if len(content) > LARGE_COLLECTION else 64)
