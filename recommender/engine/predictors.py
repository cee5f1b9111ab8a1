"""The predictors by name."""

from recommender.engine.arrays import Arrays
from recommender.engine.classic import Base, Pearson, Random
from recommender.engine.content import Content
from recommender.engine.hybrid.predictor import Hybrid
from recommender.engine.ratings import Ratings
from recommender.engine.taste import Predictor

PREDICTORS: dict[str, type[Predictor]] = {"hybrid": Hybrid, "pearson": Pearson, "base": Base, "random": Random}


def fit(name: str, ratings: Ratings, content: Content, previous: Predictor | None = None) -> Predictor:
    """Learn from every rating. `hybrid` keeps `previous`'s tuning until the museum has changed."""
    return PREDICTORS[name].fit(ratings, content, previous)


def load(name: str, arrays: Arrays) -> Predictor:
    """Rebuild a predictor from its `arrays()`. Raises KeyError if one is missing."""
    return PREDICTORS[name].load(arrays)
