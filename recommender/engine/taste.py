"""What every predictor offers: a fitted model, and one visitor folded into it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Arrays, Floats, Ints
from recommender.engine.content import Content
from recommender.engine.hybrid.prior import Prior
from recommender.engine.ratings import HIGHEST, LOWEST, Ratings

WELL_RATED = 3.5


class Reason(NamedTuple):
    """Why a painting is predicted as it is.

    liked, disliked: the visitor's rating of `painting` moved it up, or down, the most.
    neighbours: visitors with a similar taste rated it well.
    popular: visitors in general rated it well.
    unrated: few have rated it yet.
    none: nothing stands out.
    """

    kind: str
    painting: int | None = None


@dataclass
class Taste:
    """One visitor's predicted rating of each painting; `level` is for one the model never saw."""

    predicted: Floats
    level: float

    def sort_keys(self, seed: int) -> Floats:
        """A key for each painting, whichever corridor it is met in. The highest comes first."""
        return self.predicted

    def reasons(self, positions: ArrayLike) -> list[Reason]:
        return self._explain(np.asarray(positions, np.intp))

    def _explain(self, positions: Ints) -> list[Reason]:
        return [Reason("none")] * len(positions)


class Predictor(ABC):
    """Every predictor carries a prior, which also picks similar paintings and questions."""

    prior: Prior

    @classmethod
    @abstractmethod
    def fit(cls, ratings: Ratings, content: Content, previous: "Predictor | None") -> Self: ...

    @classmethod
    @abstractmethod
    def load(cls, arrays: Arrays) -> Self: ...

    @abstractmethod
    def arrays(self) -> Arrays: ...

    @abstractmethod
    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None) -> Taste: ...

    def taste(self, rated: ArrayLike, values: ArrayLike, exclude: int | None = None) -> Taste:
        """Fold in a visitor's current ratings. `exclude` is their row in the fitted ratings."""
        return self._fold_in(np.asarray(rated, np.intp), np.asarray(values, np.float32), exclude)

    def similar(self, position: int, count: int) -> Ints:
        """Up to `count` other paintings, most alike first; none if nothing is known of this one."""
        return self.prior.similar(position, count)


def soft_clip(raw: Floats, margin: float) -> Floats:
    """Clip to the scale without making ties: the last `margin` at each end holds all beyond it."""
    inside = np.minimum(np.maximum(raw, LOWEST + margin), HIGHEST - margin)
    beyond = raw - inside
    beyond /= abs(beyond) + max(margin, 0.25)
    inside += margin * beyond
    return np.asarray(inside, np.float32)
