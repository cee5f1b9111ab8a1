"""The predictors of Kohrs and Merialdo's papers: random, base and Pearson."""

import zlib
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask, Stored
from recommender.engine.content import Content
from recommender.engine.hybrid.prior import Prior
from recommender.engine.leanings import Likeness
from recommender.engine.ratings import FEW_RATERS, HIGHEST, LOWEST, NEGLIGIBLE, NEUTRAL, Ratings, padded_means
from recommender.engine.taste import WELL_RATED, Predictor, Reason, Taste, soft_clip

# Pearson reads every rating it keeps for every visitor, so a huge museum keeps those who have rated most.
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
        most_active = np.argsort(-ratings.per_visitor(), kind="stable")
        ratings = ratings.without_visitors(most_active[np.cumsum(counts[most_active]) > MOST_RATINGS])
        means = ratings.unweighted().per_visitor(ratings.value) / counts.clip(1)
        value = (ratings.value - means[ratings.visitor]).astype(np.float32)
        weight, networked = ratings.weighted(np.ones_like(value)), ratings.from_networks()
        value[networked] = value[networked].clip(-LARGEST_DEVIATION, LARGEST_DEVIATION)
        return cls(ratings.visitor.astype(np.int32), ratings.painting.astype(np.int32), value, weight, networked)

    def correlations(self, rated: Ints, values: Floats, paintings: int) -> Floats:
        """Pearson's correlation with each visitor, over the paintings both rated; 0 where undefined."""
        by_painting = np.full(paintings, np.nan)
        by_painting[rated] = values - values.mean(dtype=np.float64)
        shared = np.flatnonzero(np.isfinite(by_painting)[self.painting])
        visitor, own, theirs = self.visitor[shared], by_painting[self.painting[shared]], self.value[shared]
        size = int(self.visitor.max(initial=0)) + 1
        squares = np.bincount(visitor, own**2, size) * np.bincount(visitor, theirs**2, size)
        products = np.bincount(visitor, own * theirs, size)
        return np.asarray(np.divide(products, np.sqrt(squares), out=np.zeros(size), where=squares > 1e-9))


@dataclass
class ClassicTaste(Taste):
    """`adjustment` is the neighbours' weighted deviation from their own means, and NaN where `base` answered.

    Picks and wishes move the order alone, so that the predictions stay the papers'.
    """

    level: float = field()
    raters: Floats
    leaning: Floats | None
    adjustment: Floats | None = None

    def sort_keys(self, seed: int) -> Floats:
        return self.predicted if self.leaning is None else self.predicted + self.leaning

    def _explain(self, positions: Ints) -> list[Reason]:
        predicted = self.predicted[positions]
        adjustment = np.full(len(positions), np.nan) if self.adjustment is None else self.adjustment[positions]
        alike = (adjustment > 0.1) & (predicted > NEUTRAL)
        popular = np.isnan(adjustment) & (predicted >= max(WELL_RATED, self.level - NEGLIGIBLE))
        popular &= self.raters[positions] >= FEW_RATERS
        reasons: list[Reason] = np.select([alike, popular], ["neighbours", "popular"], "none").tolist()
        return reasons


class Base(Predictor):
    """Each painting's mean rating, the same for everyone."""

    @classmethod
    def fit(cls, ratings: Ratings, content: Content, previous: Predictor | None) -> Self:
        prior = Prior.fit(ratings, content)
        return cls(prior, Likeness.fit(prior, content))

    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None, leaning: Floats | None) -> Taste:
        leaning = _borne_out(leaning, self.prior, rated, values)
        return ClassicTaste(self.prior.means.copy(), self.prior.museum_mean, self.prior.raters, leaning)


class Random(Base):
    """Random numbers, to measure the others against. The same ratings always draw the same numbers."""

    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None, leaning: Floats | None) -> Taste:
        order = np.argsort(rated)
        rng = np.random.default_rng(zlib.crc32(rated[order].tobytes() + values[order].tobytes()))
        return Taste(rng.uniform(LOWEST, HIGHEST, len(self.prior.means)).astype(np.float32))


@dataclass
class Pearson(Predictor):
    """Over the other visitors who rated a painting,

        prediction = the visitor's mean + sum(correlation * deviation) / sum(abs(correlation))

    `base` answers for a painting that no correlated visitor has rated. Where ratings come from networks, the
    mean is padded as in `padded_means`.
    """

    deviations: Deviations

    @classmethod
    def fit(cls, ratings: Ratings, content: Content, previous: Predictor | None) -> Self:
        prior = Prior.fit(ratings, content)
        return cls(prior, Likeness.fit(prior, content), Deviations.fit(ratings))

    def _fold_in(self, rated: Ints, values: Floats, exclude: int | None, leaning: Floats | None) -> Taste:
        base, others = self.prior.means, self.deviations
        leaning = _borne_out(leaning, self.prior, rated, values)
        if not len(rated):
            return ClassicTaste(base.copy(), self.prior.museum_mean, self.prior.raters, leaning)
        correlations = others.correlations(rated, values, len(base))
        if exclude is not None and exclude < len(correlations):
            correlations[exclude] = 0
        weights = correlations[others.visitor] * others.weight
        # Two rows of sums, as `padded_means` takes them.
        cells = others.painting + len(base) * others.networked
        sums, counts = (
            np.bincount(cells, terms, 2 * len(base)).astype(np.float64).reshape(2, -1)
            for terms in (weights * others.value, abs(weights))
        )
        total = counts.sum(axis=0)
        adjustment = np.divide(sums.sum(axis=0), total, out=np.full(len(base), np.nan), where=total > NEGLIGIBLE)
        unclipped = values.mean() + padded_means(sums, counts, base - values.mean())
        predicted = np.where(np.isnan(adjustment), base, soft_clip(unclipped, 0.001))
        return ClassicTaste(predicted, self.prior.museum_mean, self.prior.raters, leaning, adjustment)


def _borne_out(leaning: Floats | None, prior: Prior, rated: Ints, values: Floats) -> Floats | None:
    return None if leaning is None else prior.posterior(rated, values, leaning=leaning).leaning
