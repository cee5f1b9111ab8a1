"""Gaussian beliefs about an offset and some factors, for every visitor or every painting at once."""

from typing import Any, NamedTuple

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.ratings import Ratings

CHUNK = 512


class SparseRatings(NamedTuple):
    """Two SciPy sparse arrays: the ratings times their weights, and the weights."""

    values: Any
    pattern: Any

    @classmethod
    def of(cls, ratings: Ratings) -> "SparseRatings":
        from scipy.sparse import csr_array

        order = np.argsort(ratings.visitor)
        starts = np.r_[0, np.cumsum(ratings.unweighted().per_visitor())].astype(np.int32)
        painting, shape = ratings.painting[order].astype(np.int32), (ratings.visitors, ratings.paintings)
        values = ratings.weighted(ratings.value)[order].astype(np.float32)
        weights = ratings.weighted(np.ones(len(order), np.float32))[order]
        return cls(csr_array((values, painting, starts), shape), csr_array((weights, painting, starts), shape))

    def transposed(self) -> "SparseRatings":
        return SparseRatings(self.values.T, self.pattern.T)


class Gaussians:
    """Column 0 is the offset. A symmetric matrix is packed: only its upper triangle is kept."""

    def __init__(self, mean: Floats) -> None:
        self.mean = mean.astype(np.float32)
        self.width = mean.shape[1]
        self.pairs = np.triu_indices(self.width)
        self.packed = np.zeros((self.width, self.width), np.intp)
        self.packed[self.pairs] = self.packed.T[self.pairs] = np.arange(len(self.pairs[0]))
        self.covariance = np.zeros((len(mean), len(self.pairs[0])), np.float32)

    def squared_error(self, table: SparseRatings, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """What the ratings say of each row of `table`, whose columns are what we hold beliefs about.

        A row's expected squared error is `x' precision x - 2 pull' x + rest` in its own offset and
        factors `x`, apart from the squares of its ratings. Returns precision (packed), pull and rest.
        """
        width = self.width
        linear = np.column_stack([weights, self.mean[:, 1:] * weights[:, None], self.mean[:, 0] * weights])
        moments = self.mean.take(self.pairs[0], axis=1) * self.mean.take(self.pairs[1], axis=1)
        moments += self.covariance
        moments *= weights[:, None]
        precision, plain, rated = table.pattern @ moments, table.pattern @ linear, table.values @ linear
        pull = rated[:, :width] - np.column_stack([plain[:, width], precision[:, 1:width]])
        rest = precision[:, 0] - 2 * rated[:, width]
        precision[:, :width] = plain[:, :width]
        return precision, pull, rest

    def solve(self, precision: Floats, pull: Floats, prior_precision: Floats) -> None:
        prior = prior_precision.astype(np.float32)[:, :, None]
        for start in range(0, len(pull), CHUNK):
            rows = slice(start, start + CHUNK)
            inverse = invert(np.ascontiguousarray(precision[rows].T)[self.packed] + prior)
            self.mean[rows] = np.einsum("ijn,jn->ni", inverse, np.ascontiguousarray(pull[rows].T))
            self.covariance[rows] = inverse[self.pairs].T


def invert(stack: Floats) -> Floats:
    """Invert, in place, positive definite matrices stacked on the last axis.

    Each step borders the inverse so far with one more row and column. For thousands of small
    matrices this is several times faster than LAPACK, which takes them one at a time.
    """
    for size in range(len(stack)):
        done, border = stack[:size, :size], stack[:size, size]
        moved = np.einsum("ijn,jn->in", done, border)
        corner = 1 / (stack[size, size] - np.einsum("in,in->n", moved, border))
        stack[:size, size] = stack[size, :size] = -moved * corner
        done -= moved[:, None] * stack[size, :size]
        stack[size, size] = corner
    return stack
