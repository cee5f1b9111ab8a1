"""How much of a visitor's ratings each cause explains, and the scale they are modelled on."""

from dataclasses import dataclass, replace

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.content import Content
from recommender.engine.kernels import blend, content_kernels
from recommender.engine.ratings import HIGHEST, LOWEST, NEUTRAL, Ratings

Shares = dict[str, float]

# What a museum starts with, as shares of the ratings' variance.
CONTENT_SHARES: Shares = {
    "colour": 0.03,
    "texture": 0.03,
    "embedding": 0.15,
    "style": 0.08,
    "genre": 0.025,
    "period": 0.03,
}
STARTING_SHARES: Shares = CONTENT_SHARES | {
    "level": 0.2,
    "artist": 0.05,
    "audience": 0.005,
    "noise": 0.3,
    # These two multiply what was learnt: how far visitors differ in following appeal, and the factors.
    "conformity": 0.12,
    "factors": 0.9,
}
# Below this spread a museum's ratings are too alike to say what a surprise is.
TYPICAL_SPREAD, SPREAD_WEIGHT = 1.2, 50


def widen_ends(values: Floats) -> Floats:
    """Push the ends of the scale outwards: "excellent" also stands for anything better still."""
    return np.interp(values, (LOWEST, 1.5, 4.5, HIGHEST), (0.6, 1.5, 4.5, 5.4))


@dataclass(frozen=True)
class Standardised:
    """Stretched ratings less `centre`, over `spread`. Both start from typical values."""

    scores: Ratings
    centre: float
    spread: float

    @classmethod
    def of(cls, ratings: Ratings) -> "Standardised":
        felt = widen_ends(ratings.value)
        counts = ratings.per_visitor()
        # One visitor's generosity says little of the next one's, however much they rate.
        voices = counts.sum() ** 2 / max((counts**2).sum(), 1)
        mean = ratings.weighted(felt).sum() / (counts.sum() or 1)
        centre = float((voices * mean + NEUTRAL) / (voices + 1))
        felt -= centre
        squares = ratings.weighted(felt) @ felt + SPREAD_WEIGHT * TYPICAL_SPREAD**2
        spread = max(float(squares / (counts.sum() + SPREAD_WEIGHT)) ** 0.5, 0.3)
        return cls(replace(ratings, value=(felt / spread).astype(np.float32)), centre, spread)


def is_large(content: Content) -> bool:
    """A large collection keeps fewer columns, since every request reads them all."""
    return len(content) > 2500


def content_vectors(content: Content) -> Floats:
    """All the content in one set of columns, with rows of about unit length."""
    traits = content_kernels(content)
    total = sum(CONTENT_SHARES[name] for name in traits)
    weights = {name: CONTENT_SHARES[name] / total for name in traits}
    return blend(traits, weights, len(content), 32 if is_large(content) else 64)
