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
        taste = HybridTaste(self.prior.predict(rated, posterior), self, rated, exclude, posterior)
        if len(rated) >= FEWEST_FOR_NEIGHBOURS and taste.nearest is not None:
            neighbours = self.neighbours
            pooled = slice(None) if len(neighbours.paintings) == len(taste.scores) else neighbours.paintings
            taste.scores[pooled] += self.tuning.neighbour_weight * neighbours.adjustment(taste.nearest)
        return taste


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
        residuals = self.model.prior.residuals(self.rated, self.posterior)
        return self.model.neighbours.nearest(self.rated, residuals, self.exclude)

    def sort_keys(self, seed: int) -> Floats:
        return self.model.variety.sort_keys(self.scores, seed)

    def _explain(self, positions: Ints) -> list[Reason]:
        return explain(self, positions)
