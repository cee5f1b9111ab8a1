"""Pearson neighbours, for whatever the prior leaves unexplained."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints, Stored, highest
from recommender.engine.hybrid.prior import Prior
from recommender.engine.ratings import Ratings

# The pool is bounded, so that a request costs the same in a museum of any size.
MOST_VISITORS, MOST_PAINTINGS, NEAREST = 192, 1536, 16
# A correlation over n shared paintings is scaled by (n - 1) / (n + this).
SUPPORT = 24
# The neighbours' say is their weighted residuals over (this + their weights).
DAMPING = 2.0


class Neighbourhood(NamedTuple):
    """One visitor's nearest neighbours, as rows of the pool."""

    rows: Ints
    weights: Floats


NOBODY = Neighbourhood(np.zeros(0, np.intp), np.zeros(0, np.float32))


@dataclass(frozen=True)
class Neighbours(Stored):
    """The keenest visitors by the most rated paintings. Both tables hold 0 where there is no rating."""

    visitors: Ints
    paintings: Ints
    column: Ints
    residuals: Floats
    ratings: Floats

    @classmethod
    def fit(cls, ratings: Ratings, prior: Prior) -> "Neighbours":
        rated = ratings.per_visitor()
        visitors = highest(rated, min(MOST_VISITORS, int(np.count_nonzero(rated > 1))))
        paintings = np.sort(highest(prior.raters, MOST_PAINTINGS))
        column = np.full(ratings.paintings, -1, np.int32)
        column[paintings] = np.arange(len(paintings))
        pool = ratings.of_visitors(visitors).of_paintings(paintings)
        residuals, values = np.zeros((2, len(visitors), len(paintings)), np.float32)
        values[pool.visitor, pool.painting] = pool.value
        for row, own in enumerate(values):
            places = np.flatnonzero(own)
            pull = prior.posterior(paintings[places], own[places], known=True).pull
            residuals[row, places] = pull * prior.noise[paintings[places]]
        residuals[pool.visitor, pool.painting] = pool.weighted(residuals[pool.visitor, pool.painting])
        return cls(visitors, paintings, column, residuals, values.astype(np.float16))

    @cached_property
    def _by_painting(self) -> Floats:
        return np.ascontiguousarray(self.residuals.T)

    def nearest(self, rated: Ints, residuals: Floats, exclude: int | None) -> Neighbourhood:
        columns = self.column[rated]
        pooled = columns >= 0
        theirs, own = self._by_painting.take(columns[pooled], axis=0), residuals[pooled]
        counts, own_squares = np.array([np.ones_like(own), own * own]) @ (theirs != 0).astype(np.float32)
        spread = np.sqrt(own_squares * np.einsum("ij,ij->j", theirs, theirs) + 1e-9)
        weights = own @ theirs * (counts - 1) / (spread * (counts + SUPPORT))
        if exclude is not None:
            weights[self.visitors == exclude] = 0
        rows = weights.argsort()[-NEAREST:]
        return Neighbourhood(rows, np.maximum(weights[rows], 0))

    def adjustment(self, nearest: Neighbourhood) -> Floats:
        """What the nearest adds to each of the pool's paintings."""
        theirs = self.residuals.take(nearest.rows, axis=0)
        return np.asarray(nearest.weights @ theirs / (DAMPING + nearest.weights @ (theirs != 0).astype("f4")))

    def mean_ratings(self, nearest: Neighbourhood, positions: Ints) -> Floats:
        """The nearest's mean rating of each painting, or 0 unless at least two of them rated it."""
        columns = self.column[positions]
        theirs = self.ratings[nearest.rows[nearest.weights > 0]][:, columns].astype(np.float32)
        counts = np.count_nonzero(theirs, axis=0)
        return np.where((columns >= 0) & (counts > 1), theirs.sum(axis=0) / counts.clip(1), 0)
