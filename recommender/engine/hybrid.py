"""The default predictor."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .arrays import Arrays, Floats, Ints
from .content import Content
from .prior import Prior
from .ratings import Ratings
from .taste import Predictor, Reason, Taste, onto_scale


@dataclass
class HybridTaste(Taste):
    prior: Prior
    rated: Ints
    pull: Floats

    def _explain(self, positions: Ints) -> list[Reason]:
        if not len(self.rated):
            return [Reason("unrated")] * len(positions)
        looks = self.prior.loadings[:, 1:]
        effects = (looks[positions] @ looks[self.rated].T).clip(0) * self.pull
        return [Reason("liked", int(self.rated[best])) for best in effects.argmax(axis=1)]


@dataclass
class Hybrid(Predictor):
    prior: Prior

    @classmethod
    def fit(cls, ratings: Ratings, content: Content, previous: Predictor | None) -> Self:
        return cls(Prior.fit(ratings, content))

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        return cls(Prior.load(arrays))

    def arrays(self) -> Arrays:
        return self.prior.arrays()

    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None) -> Taste:
        prior = self.prior
        seen, surprise = prior.loadings[rated], values - prior.expected[rated]
        weighted = seen.T / prior.noise[rated]
        taste = np.linalg.solve(weighted @ seen + np.eye(len(weighted)), weighted @ surprise)
        predicted = onto_scale(prior.expected + prior.loadings @ taste.astype("f4"), 0.3)
        level = float(np.clip(prior.centre + 0.5 * taste[0], 1, 5))
        return HybridTaste(predicted, level, prior, rated, surprise - seen @ taste)
