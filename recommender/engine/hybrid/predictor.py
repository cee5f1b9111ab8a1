"""The default predictor: Pearson neighbours over a prior that knows the paintings."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content import Content
from recommender.engine.hybrid.neighbours import Neighbourhood, Neighbours
from recommender.engine.hybrid.prior import TASTE, Posterior, Prior
from recommender.engine.hybrid.tuning import Tuning, tune
from recommender.engine.hybrid.variety import Variety
from recommender.engine.ratings import FEW_RATERS, NEUTRAL, Ratings
from recommender.engine.taste import WELL_RATED, Predictor, Reason, Taste, soft_clip

# Widened ratings come back onto the scale through this much at each end.
MARGIN = 0.6
# A cause is given as a reason only if it moves the prediction by this much.
NOTICEABLE = 0.03
# Neighbours are given as a reason only if their mean rating is this high.
GOOD = 4.0


@dataclass
class Hybrid(Predictor):
    """prediction = soft_clip(the prior's prediction + neighbour_weight * the neighbours' adjustment)"""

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

    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None) -> Taste:
        prior, neighbours = self.prior, self.neighbours
        posterior = prior.posterior(rated, values, in_fit=exclude is not None)
        widened = prior.predict(rated, posterior)
        nearest = None
        if self.tuning.neighbour_weight and len(rated) > 1:
            nearest = neighbours.nearest(rated, prior.residuals(rated, posterior), exclude)
            pooled = slice(None) if len(neighbours.paintings) == len(widened) else neighbours.paintings
            widened[pooled] += self.tuning.neighbour_weight * neighbours.adjustment(nearest)
        predicted = soft_clip(widened, MARGIN)
        level = float(predicted.sum()) / len(predicted) if len(predicted) else NEUTRAL
        return HybridTaste(predicted, level, self, rated, values, posterior, nearest)


@dataclass
class HybridTaste(Taste):
    model: Hybrid
    rated: Ints
    values: Floats
    posterior: Posterior
    nearest: Neighbourhood | None

    def sort_keys(self, seed: int) -> Floats:
        return self.model.variety.sort_keys(self.predicted, seed)

    def _explain(self, positions: Ints) -> list[Reason]:
        """Name whichever raised each prediction most, unless the visitor's dislikes outweigh it."""
        prior = self.model.prior
        # A row for each painting asked about, and a column for each of the visitor's ratings.
        loadings = prior.loadings[positions, TASTE] * self.posterior.scale[TASTE] ** 2
        covariance = loadings @ prior.loadings[self.rated, TASTE].T + prior.artist_covariance(positions, self.rated)
        effects = covariance * self.posterior.coefficients * (positions[:, None] != self.rated)
        personal = effects.sum(axis=1)
        # Only a painting that is alike may be named.
        effects *= covariance > 0
        raising, lowering = effects * (self.values > NEUTRAL), -effects * (self.values < NEUTRAL)
        raised, lowered = raising.max(axis=1, initial=0), lowering.max(axis=1, initial=0)

        means, barely_rated = prior.means[positions], prior.raters[positions] < FEW_RATERS
        appeal = (means - prior.museum_mean) * (~barely_rated & (means >= WELL_RATED))
        disliked = (personal < -NOTICEABLE) & (lowered > 0) & (self.predicted[positions] < NEUTRAL)
        neighbours = self._raised_by_neighbours(positions) > np.maximum(NOTICEABLE, raised)
        liked = (personal > np.maximum(NOTICEABLE, appeal / 4)) & (raised > 0)

        def reason(row: int) -> Reason:
            if disliked[row]:
                return Reason("disliked", int(self.rated[lowering[row].argmax()]))
            if neighbours[row]:
                return Reason("neighbours")
            if liked[row]:
                return Reason("liked", int(self.rated[raising[row].argmax()]))
            if appeal[row] > 0:
                return Reason("popular")
            return Reason("unrated" if barely_rated[row] else "none")

        return [reason(row) for row in range(len(positions))]

    def _raised_by_neighbours(self, positions: Ints) -> Floats | float:
        """What the neighbours add to each of these paintings, where they rated it well."""
        if self.nearest is None:
            return 0
        pool = self.model.neighbours
        added = self.model.tuning.neighbour_weight * pool.adjustment(self.nearest)[pool.column[positions]]
        return added * (pool.mean_ratings(self.nearest, positions) >= GOOD)
