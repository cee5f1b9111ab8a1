"""The predictors by name."""

from .arrays import Arrays
from .classic import Base, Pearson, Random
from .content import Content
from .hybrid import Hybrid
from .ratings import Ratings
from .taste import Predictor, Reason, Taste

__all__ = ["PREDICTORS", "Predictor", "Reason", "Taste", "fit", "load"]

PREDICTORS: dict[str, type[Predictor]] = {
    "hybrid": Hybrid,
    "pearson": Pearson,
    "base": Base,
    "random": Random,
}


def fit(name: str, ratings: Ratings, content: Content, previous: Predictor | None = None) -> Predictor:
    """Learn from every rating. `hybrid` keeps `previous`'s settings until the museum has changed."""
    return PREDICTORS[name].fit(ratings, content, previous)


def load(name: str, arrays: Arrays) -> Predictor:
    """Rebuild a predictor from its `arrays()`. Raises KeyError if one is missing."""
    return PREDICTORS[name].load(arrays)
