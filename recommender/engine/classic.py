"""The predictors of Kohrs and Merialdo's papers: random, base and Pearson."""

import zlib
from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.arrays import Arrays, Floats, Ints, Mask, Stored
from recommender.engine.content import Content
from recommender.engine.hybrid.prior import Prior
from recommender.engine.ratings import FEW_RATERS, HIGHEST, LOWEST, NEGLIGIBLE, NEUTRAL, Ratings, padded_means
from recommender.engine.taste import WELL_RATED, Predictor, Reason, Taste, soft_clip

# Pearson reads every rating it keeps for every visitor, so a huge museum keeps its keenest raters.
MOST_RATINGS = 1_000_000
# Anyone can correlate perfectly by copying a visitor, so a network's deviations count for no more than this.
LARGEST_DEVIATION = 1.0


@dataclass(frozen=True)
class Deviations(Stored):
    """Each rating less its visitor's mean. `weight` and `networked` are as in `Ratings`."""

    visitor: Ints
    painting: Ints
    value: Floats
    weight: Floats
    networked: Mask

    @classmethod
    def fit(cls, ratings: Ratings) -> "Deviations":
        counts = ratings.unweighted().per_visitor()
        keenest = np.argsort(-ratings.per_visitor(), kind="stable")
        kept = keenest[np.cumsum(counts[keenest]) <= MOST_RATINGS]
        ratings = ratings.select(np.isin(ratings.visitor, kept))
        means = ratings.unweighted().per_visitor(ratings.value) / counts.clip(1)
        value = (ratings.value - means[ratings.visitor]).astype(np.float32)
        weight, networked = ratings.weighted(np.ones_like(value)), ratings.from_networks()
        value[networked] = value[networked].clip(-LARGEST_DEVIATION, LARGEST_DEVIATION)
        return cls(ratings.visitor.astype(np.int32), ratings.painting.astype(np.int32), value, weight, networked)

    def correlations(self, rated: Ints, values: Floats, paintings: int) -> Floats:
        """Pearson's weight for each visitor, over the paintings both rated; 0 where undefined."""
        mine = np.full(paintings, np.nan)
        mine[rated] = values - values.mean(dtype=np.float64)
        shared = np.flatnonzero(np.isfinite(mine)[self.painting])
        who, own, theirs = self.visitor[shared], mine[self.painting[shared]], self.value[shared]
        size = int(self.visitor.max(initial=0)) + 1
        spread = np.bincount(who, own**2, size) * np.bincount(who, theirs**2, size)
        agreement = np.bincount(who, own * theirs, size)
        return np.asarray(np.divide(agreement, np.sqrt(spread), out=np.zeros(size), where=spread > 1e-9))


@dataclass
class ClassicTaste(Taste):
    """`lift` is the neighbours' weighted deviation from their own means, NaN where `base` answered."""

    raters: Floats
    lift: Floats | None = None

    def _explain(self, positions: Ints) -> list[Reason]:
        predicted = self.predicted[positions]
        lift = np.full(len(positions), np.nan) if self.lift is None else self.lift[positions]
        kinds = np.select(
            [
                (lift > 0.1) & (predicted > NEUTRAL),
                self.raters[positions] < FEW_RATERS,
                np.isnan(lift) & (predicted >= max(WELL_RATED, self.level - NEGLIGIBLE)),
            ],
            ["neighbours", "unrated", "popular"],
            "none",
        )
        return [Reason(kind) for kind in kinds.tolist()]


@dataclass
class Base(Predictor):
    """Each painting's mean rating, the same for everyone."""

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
        return ClassicTaste(self.prior.means.copy(), self.prior.museum_mean, self.prior.raters)


class Random(Base):
    """A yardstick. The same ratings always draw the same numbers."""

    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None) -> Taste:
        order = np.argsort(rated)
        draw = np.random.default_rng(zlib.crc32(rated[order].tobytes() + values[order].tobytes()))
        predicted = draw.uniform(LOWEST, HIGHEST, len(self.prior.means))
        return Taste(predicted.astype(np.float32), NEUTRAL)


@dataclass
class Pearson(Predictor):
    """The visitor's mean plus the other raters' deviations, weighted by correlation.

    Weights are divided by the sum of their absolute values. `base` answers for a painting that
    no correlated visitor has rated, and makes up the quorum where networks fall short of one.
    """

    prior: Prior
    deviations: Deviations

    @classmethod
    def fit(cls, ratings: Ratings, content: Content, previous: Predictor | None) -> Self:
        return cls(Prior.fit(ratings, content), Deviations.fit(ratings))

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        return cls(Prior.load(arrays), Deviations.load(arrays))

    def arrays(self) -> Arrays:
        return self.prior.arrays() | self.deviations.arrays()

    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None) -> Taste:
        base, others = self.prior.means, self.deviations
        if not len(rated):
            return ClassicTaste(base.copy(), self.prior.museum_mean, self.prior.raters)
        correlations = others.correlations(rated, values, len(base))
        if exclude is not None and exclude < len(correlations):
            correlations[exclude] = 0
        weights = correlations[others.visitor] * others.weight
        cells = others.painting + len(base) * others.networked
        total = np.bincount(cells, abs(weights), 2 * len(base)).astype(np.float64)
        moved = np.bincount(cells, weights * others.value, 2 * len(base)).astype(np.float64)
        heard, said = (part.reshape(2, len(base)).sum(axis=0) for part in (total, moved))
        lift = np.divide(said, heard, out=np.full(len(base), np.nan), where=heard > NEGLIGIBLE)
        felt = values.mean() + padded_means(moved, total, base - values.mean())
        predicted = np.where(np.isnan(lift), base, soft_clip(felt, 0.001))
        return ClassicTaste(predicted, self.prior.museum_mean, self.prior.raters, lift)
