"""What to expect of a visitor before they rate, and how their ratings change that."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, Stored, highest
from .content import Content
from .kernel import blend, content_traits, unit_rows
from .ratings import Ratings

WEIGHTS = dict(colour=0.03, texture=0.04, embedding=0.16, style=0.12, genre=0.03, period=0.03)


@dataclass(frozen=True)
class Prior(Stored):
    expected: Floats
    loadings: Floats
    noise: Floats
    raters: Floats
    centre: float

    @classmethod
    def fit(cls, ratings: Ratings, content: Content) -> "Prior":
        size, centre, raters = len(content), ratings.mean(), ratings.per_painting()
        looks = blend(content_traits(content), WEIGHTS, size, 63)
        loadings = np.hstack([np.full((size, 1), 0.5, np.float32), looks])
        expected = centre + ratings.per_painting(ratings.value - centre) / (raters + 6)
        return cls(expected.astype("f4"), loadings, np.full(size, 0.6, "f4"), raters, centre)

    def similar(self, position: int, count: int) -> Ints:
        looks = unit_rows(self.loadings[:, 1:])
        likeness = looks @ looks[position]
        likeness[position] = 0
        best = highest(likeness, count)
        return best[likeness[best] > 0]
