"""The default predictor: Pearson neighbours over a prior that knows the paintings."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.arrays import Arrays, Floats, Ints
from recommender.engine.content import Content
from recommender.engine.hybrid.neighbours import NOBODY, Neighbourhood, Neighbours
from recommender.engine.hybrid.prior import TASTE, Posterior, Prior
from recommender.engine.hybrid.tuning import Tuning, tune
from recommender.engine.hybrid.variety import Variety
from recommender.engine.ratings import FEW_RATERS, NEUTRAL, Ratings
from recommender.engine.taste import WELL_RATED, Predictor, Reason, Taste, soft_clip

# Stretched ratings come back onto the scale through this much at each end.
MARGIN = 0.6
# A cause is named only if it moves the prediction by this much.
NOTICEABLE = 0.03
LOVED = 4.0


@dataclass
class Hybrid(Predictor):
    prior: Prior
    neighbours: Neighbours
    variety: Variety
    tuning: Tuning

    @classmethod
    def fit(cls, ratings: Ratings, content: Content, previous: Predictor | None) -> Self:
        if isinstance(previous, Hybrid) and previous.tuning.suits(ratings, content):
            tuning = previous.tuning
        else:
            tuning = tune(ratings, content)
        prior = Prior.fit(ratings, content, tuning.shares)
        return cls(prior, Neighbours.fit(ratings, prior), Variety.fit(prior, content), tuning)

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        return cls(Prior.load(arrays), Neighbours.load(arrays), Variety.load(arrays), Tuning.load(arrays))

    def arrays(self) -> Arrays:
        return self.prior.arrays() | self.neighbours.arrays() | self.variety.arrays() | self.tuning.arrays()

    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None) -> Taste:
        prior, neighbours = self.prior, self.neighbours
        posterior = prior.posterior(rated, values, known=exclude is not None)
        felt = prior.predict(rated, posterior)
        nearest = NOBODY
        if self.tuning.neighbour_weight and len(rated) > 1:
            nearest = neighbours.nearest(rated, posterior.pull * prior.noise[rated], exclude)
            everything = len(neighbours.paintings) == len(felt)
            felt[slice(None) if everything else neighbours.paintings] += (
                self.tuning.neighbour_weight * neighbours.adjustment(nearest)
            )
        predicted = soft_clip(felt, MARGIN)
        level = float(predicted.sum()) / len(predicted) if len(predicted) else NEUTRAL
        return HybridTaste(predicted, level, self, rated, values, posterior, nearest)


@dataclass
class HybridTaste(Taste):
    model: Hybrid
    rated: Ints
    values: Floats
    posterior: Posterior
    nearest: Neighbourhood

    def sort_keys(self, seed: int) -> Floats:
        return self.model.variety.sort_keys(self.predicted, seed)

    def _explain(self, positions: Ints) -> list[Reason]:
        """Name whichever raised each prediction most, unless the visitor's dislikes outweigh it."""
        prior, neighbours = self.model.prior, self.model.neighbours
        asked = prior.loadings[positions, TASTE] * self.posterior.scale[TASTE] ** 2
        likeness = asked @ prior.loadings[self.rated, TASTE].T
        likeness += prior.artist_covariance(positions, self.rated)
        effects = likeness * self.posterior.pull * (positions[:, None] != self.rated)
        personal = effects.sum(axis=1)
        effects *= likeness > 0
        liked, raised = self._strongest(effects * (self.values > NEUTRAL))
        disliked, lowered = self._strongest(-effects * (self.values < NEUTRAL))

        loved = neighbours.mean_ratings(self.nearest, positions) >= LOVED
        adjustment = (
            loved
            * self.model.tuning.neighbour_weight
            * neighbours.adjustment(self.nearest)[neighbours.column[positions]]
        )
        raters = prior.raters[positions]
        popular = (raters >= FEW_RATERS) & (prior.means[positions] >= WELL_RATED)
        appeal = popular * (prior.means[positions] - prior.museum_mean)
        causes = {
            "disliked": (personal < -NOTICEABLE) & (lowered > 0) & (self.predicted[positions] < NEUTRAL),
            "neighbours": (adjustment > NOTICEABLE) & (adjustment > raised),
            "liked": (personal > np.maximum(NOTICEABLE, appeal / 4)) & (raised > 0),
            "popular": appeal > 0,
            "unrated": raters < FEW_RATERS,
        }
        names = [*causes, "none"]
        kinds = [names[first] for first in np.array([*causes.values(), np.ones_like(popular)]).argmax(axis=0).tolist()]
        named = {"liked": liked, "disliked": disliked}
        return [Reason(kind, int(named[kind][n]) if kind in named else None) for n, kind in enumerate(kinds)]

    def _strongest(self, effects: Floats) -> tuple[Ints, Floats]:
        if not len(self.rated):
            return np.zeros(len(effects), np.intp), np.zeros(len(effects))
        return self.rated[effects.argmax(axis=1)], effects.max(axis=1)
