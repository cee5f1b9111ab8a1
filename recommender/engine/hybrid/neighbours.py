"""Pearson neighbours, for the residuals that the prior leaves unexplained."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints, Stored, highest
from recommender.engine.hybrid.prior import Prior
from recommender.engine.ratings import Ratings

# The pool is bounded, so that a request costs the same in a museum of any size.
MOST_VISITORS, MOST_PAINTINGS, NEAREST, MOST_COMPARED = 192, 1536, 16, 192
# A correlation over n shared paintings is scaled by (n - 1) / (n + this).
SHRINKAGE = 24
DAMPING = 2.0


class Neighbourhood(NamedTuple):
    """One visitor's nearest neighbours, as rows of the pool, and their correlations. None is negative."""

    rows: Ints
    weights: Floats


@dataclass(frozen=True)
class Neighbours(Stored):
    """The pool: the visitors who have rated most, by the most rated paintings."""

    # The position of each row and of each column.
    visitors: Ints
    paintings: Ints
    # For every painting of the collection, its column, or -1.
    column: Ints
    # Both hold 0 where there is no rating.
    residuals: Floats
    ratings: Floats

    @classmethod
    def fit(cls, ratings: Ratings, prior: Prior) -> "Neighbours":
        counts = ratings.per_visitor()
        visitors = highest(counts, min(MOST_VISITORS, int(np.count_nonzero(counts > 1))))
        paintings = np.sort(highest(prior.raters, MOST_PAINTINGS))
        column = np.full(ratings.paintings, -1, np.int32)
        column[paintings] = np.arange(len(paintings))
        pool = ratings.of_visitors(visitors).of_paintings(paintings)
        residuals, values = np.zeros((2, len(visitors), len(paintings)), np.float32)
        values[pool.visitor, pool.painting] = pool.value
        for row, own in enumerate(values):
            rated = paintings[own > 0]
            residuals[row, own > 0] = prior.residuals(rated, prior.posterior(rated, own[own > 0], in_fit=True))
        residuals[pool.visitor, pool.painting] = pool.weighted(residuals[pool.visitor, pool.painting])
        return cls(visitors, paintings, column, residuals, values.astype(np.float16))

    @cached_property
    def _by_painting(self) -> Floats:
        """The residuals with a row for each painting, and a last row of zeros for column -1."""
        return np.ascontiguousarray(np.pad(self.residuals.T, [(0, 1), (0, 0)]))

    def nearest(self, rated: Ints, residuals: Floats, exclude: int | None) -> Neighbourhood:
        """Those whose residuals correlate best with a visitor's, over the paintings that both rated."""
        columns = self.column[rated]
        if len(rated) > MOST_COMPARED:
            pooled = np.flatnonzero(columns >= 0)
            pooled = pooled[columns[pooled].argsort()][:: len(pooled) // MOST_COMPARED + 1]
            columns, residuals = columns[pooled], residuals[pooled]
        theirs = self._by_painting.take(columns, axis=0)
        shared = (theirs != 0).astype(np.float32)
        ones = np.ones_like(residuals)
        counts = ones.dot(shared)
        norms = np.sqrt((residuals * residuals).dot(shared) * ones.dot(theirs * theirs) + 1e-9)
        weights = residuals.dot(theirs) * (counts - 1) / (norms * (counts + SHRINKAGE))
        if exclude is not None:
            weights[self.visitors == exclude] = 0
        rows = weights.argsort()[-NEAREST:]
        return Neighbourhood(rows, np.maximum(weights[rows], 0))

    def adjustment(self, nearest: Neighbourhood) -> Floats:
        """For each of the pool's paintings, sum(weight * residual) / (DAMPING + sum(weight)) over its raters."""
        theirs = self.residuals.take(nearest.rows, axis=0)
        return np.asarray(nearest.weights.dot(theirs) / (DAMPING + nearest.weights.dot(theirs != 0)))

    def mean_ratings(self, nearest: Neighbourhood, positions: Ints) -> Floats:
        """The neighbours' mean rating of each painting, or 0 unless at least two of them rated it."""
        columns = self.column[positions]
        theirs = self.ratings[nearest.rows[nearest.weights > 0, None], columns].astype(np.float32)
        counts = (theirs > 0).sum(axis=0)
        return np.asarray(theirs.sum(axis=0) / np.maximum(counts, 1) * ((columns >= 0) & (counts > 1)))
