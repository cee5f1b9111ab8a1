"""What every predictor offers: a fitted model, and one visitor folded into it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Self, get_type_hints

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Arrays, Floats, Ints
from recommender.engine.content import Content
from recommender.engine.hybrid.prior import Posterior, Prior
from recommender.engine.leanings import Likeness
from recommender.engine.ratings import HIGHEST, LOWEST, NEUTRAL, Ratings

# A painting is called popular only from this mean up.
WELL_RATED = 3.5


# What other visitors say for a painting: those with a similar taste rated it well, or visitors in general did.
Reason = Literal["neighbours", "popular", "none"]


@dataclass(frozen=True, eq=False)
class Hints:
    """What a visitor has said without rating. It is false when they have said nothing."""

    # Positions of the paintings that they tapped in a grid, and of those that they saw there and did not tap.
    picked: Ints
    passed: Ints
    # A row for each separate thing wished for, and a column for each painting: how well it answers that wish,
    # in standard deviations over the collection. The row of something to avoid is negated.
    wished: Floats

    def __bool__(self) -> bool:
        return bool(len(self.picked) or len(self.passed) or len(self.wished))


NO_HINTS = Hints(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros((0, 0), np.float32))


@dataclass
class Taste:
    """One visitor's taste: for each painting, a score that `on_scale` turns into their predicted rating."""

    scores: Floats
    hints: Hints = field(default=NO_HINTS, kw_only=True)

    def on_scale(self, scores: Floats) -> Floats:
        return scores

    @property
    def predicted(self) -> Floats:
        return self.on_scale(self.scores)

    @cached_property
    def level(self) -> float:
        """What is predicted for a painting that the model never saw."""
        sample = self.on_scale(self.scores[:: len(self.scores) // 2000 + 1])
        return float(sample.sum()) / len(sample) if len(sample) else NEUTRAL

    def sort_keys(self, seed: int) -> Floats:
        """A key for each painting, whichever corridor it is met in. The highest comes first."""
        return self.scores

    def reasons(self, positions: ArrayLike) -> list[Reason]:
        return self._explain(np.asarray(positions, np.intp))

    def _explain(self, positions: Ints) -> list[Reason]:
        return ["none"] * len(positions)


@dataclass
class Predictor(ABC):
    """A dataclass of `Stored` parts. Every predictor has a prior, which also picks similar paintings and questions."""

    prior: Prior
    likeness: Likeness

    @classmethod
    @abstractmethod
    def fit(cls, ratings: Ratings, content: Content, previous: "Predictor | None") -> Self: ...

    @abstractmethod
    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None, leaning: Floats | None) -> Taste: ...

    def taste(self, rated: ArrayLike, values: ArrayLike, exclude: int | None = None, hints: Hints = NO_HINTS) -> Taste:
        """Fold in a visitor's current ratings. `exclude` is their position in the fitted ratings, if they have one."""
        rated, values = np.asarray(rated, np.intp), np.asarray(values, np.float32)
        taste = self._fold_in(rated, values, exclude, self._leaning(rated, values, hints))
        taste.hints = hints
        return taste

    def posterior(self, rated: Ints, values: Floats, hints: Hints) -> Posterior:
        """What the prior makes of a visitor. Questions and grids are chosen by it under any predictor."""
        return self.prior.posterior(rated, values, leaning=self._leaning(rated, values, hints))

    def _leaning(self, rated: Ints, values: Floats, hints: Hints) -> Floats | None:
        """A pick or a pass that a rating contradicts is left out."""
        if not hints:
            return None
        given = np.full(len(self.likeness.vectors), np.nan, np.float32)
        given[rated] = values
        picked, passed = hints.picked[~(given[hints.picked] <= NEUTRAL)], hints.passed[~(given[hints.passed] > NEUTRAL)]
        return self.likeness.leaning(picked, passed, hints.wished)

    def similar(self, position: int, count: int) -> Ints:
        return self.prior.similar(position, count)

    def arrays(self) -> Arrays:
        return {key: array for part in vars(self).values() for key, array in part.arrays().items()}

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        return cls(**{name: part.load(arrays) for name, part in get_type_hints(cls).items()})


def soft_clip(values: Floats, margin: float) -> Floats:
    """Clip to the scale without making ties: the last `margin` at each end holds all that lies beyond it."""
    inside = np.minimum(np.maximum(values, LOWEST + margin), HIGHEST - margin)
    beyond = values - inside
    return np.asarray(inside + margin * (beyond / (abs(beyond) + max(margin, 0.25))), np.float32)
