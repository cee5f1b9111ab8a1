"""The default predictor: Pearson neighbours over a prior that knows the paintings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content import Content
from recommender.engine.hybrid.neighbours import Neighbourhood, Neighbours
from recommender.engine.hybrid.prior import Posterior, Prior
from recommender.engine.hybrid.reasons import explain
from recommender.engine.hybrid.tuning import Tuning, tune
from recommender.engine.hybrid.variety import Variety
from recommender.engine.leanings import Likeness
from recommender.engine.ratings import Ratings
from recommender.engine.taste import Predictor, Reason, Taste, soft_clip

# Widened ratings come back onto the scale through this much at each end.
MARGIN = 0.3
# With fewer ratings, neighbours change the error by under 0.001 and would take a third of the time.
FEWEST_FOR_NEIGHBOURS = 30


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
        posterior = self.prior.posterior(rated, values, exclude is not None, leaning)
        widened = self.prior.predict(rated, posterior)
        if self.tuning.neighbour_weight and len(rated) >= FEWEST_FOR_NEIGHBOURS:
            neighbours = self.neighbours
            adjustment = neighbours.adjustment(self.nearest(rated, posterior, exclude))
            pooled = slice(None) if len(neighbours.paintings) == len(widened) else neighbours.paintings
            widened[pooled] += self.tuning.neighbour_weight * adjustment
        return HybridTaste(widened, self, rated, exclude, posterior)

    def nearest(self, rated: Ints, posterior: Posterior, exclude: int | None) -> Neighbourhood:
        return self.neighbours.nearest(rated, self.prior.residuals(rated, posterior), exclude)


@dataclass
class HybridTaste(Taste):
    """Corridors sort by the scores, since easing them onto the scale crowds a visitor's favourites together."""

    model: Hybrid
    rated: Ints
    exclude: int | None
    posterior: Posterior

    def on_scale(self, scores: Floats) -> Floats:
        return soft_clip(scores, MARGIN)

    @cached_property
    def nearest(self) -> Neighbourhood | None:
        if not self.model.tuning.neighbour_weight or len(self.rated) < 2:
            return None
        return self.model.nearest(self.rated, self.posterior, self.exclude)

    def sort_keys(self, seed: int) -> Floats:
        return self.model.variety.sort_keys(self.scores, seed)

    def _explain(self, positions: Ints) -> list[Reason]:
        return explain(self, positions)
