"""The default predictor: Pearson neighbours over a prior that knows the paintings."""

from dataclasses import dataclass
from typing import Self

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content import Content
from recommender.engine.hybrid.neighbours import Neighbourhood, Neighbours
from recommender.engine.hybrid.prior import Posterior, Prior
from recommender.engine.hybrid.reasons import explain
from recommender.engine.hybrid.tuning import Tuning, tune
from recommender.engine.hybrid.variety import Variety
from recommender.engine.leanings import Likeness
from recommender.engine.ratings import NEUTRAL, Ratings
from recommender.engine.taste import Predictor, Reason, Taste, soft_clip

# Widened ratings come back onto the scale through this much at each end.
MARGIN = 0.6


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
        return cls(
            prior, Likeness.fit(prior, content), Neighbours.fit(ratings, prior), Variety.fit(prior, content), tuning
        )

    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None, leaning: Floats | None) -> Taste:
        prior, neighbours = self.prior, self.neighbours
        posterior = prior.posterior(rated, values, exclude is not None, leaning)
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
        return explain(self, positions)
