"""A Gaussian estimate of an offset and some factors, for every visitor or every painting at once."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints, blocks
from recommender.engine.ratings import Ratings

# NumPy inverts a copy in double precision, so matrices are taken this many at a time to bound the memory.
CHUNK = 512


class SparseRatings(NamedTuple):
    """Two SciPy arrays with a row for each visitor: the ratings times their weights, and the weights."""

    values: Any
    weights: Any

    @classmethod
    def of(cls, ratings: Ratings) -> "SparseRatings":
        from scipy.sparse import csr_array

        cells, shape = (ratings.visitor, ratings.painting), (ratings.visitors, ratings.paintings)
        values, weights = ratings.weighted(ratings.value), ratings.weighted(np.ones_like(ratings.value))
        weighted = csr_array((values, cells), shape, np.float32)
        # The two have the same cells, whose places take 20 MB at 5 million ratings.
        same_cells = csr_array((weights, cells), shape, np.float32).data, weighted.indices, weighted.indptr
        return cls(weighted, csr_array(same_cells, shape))

    def transposed(self) -> "SparseRatings":
        return SparseRatings(self.values.T, self.weights.T)


def symmetric(triangles: Floats) -> Floats:
    """Matrices from their upper triangles, each given row by row."""
    return triangles.take(_places(math.isqrt(2 * triangles.shape[1])), axis=1)


@cache
def _places(size: int) -> Ints:
    places, (upper, right) = np.zeros((size, size), np.intp), np.triu_indices(size)
    places[upper, right] = places[right, upper] = np.arange(len(upper))
    return places


class Gaussians:
    """A mean and a covariance for each visitor or painting. Column 0 is the offset, and the rest are factors."""

    def __init__(self, mean: Floats) -> None:
        self.mean = mean.astype(np.float32)
        self.width = mean.shape[1]
        self.covariance = np.zeros((len(mean), self.width, self.width), np.float32)

    @property
    def variances(self) -> Floats:
        """The covariances' diagonals, as a view that can be written to."""
        return np.asarray(np.einsum("nii->ni", self.covariance))

    def squared_error(self, ratings: SparseRatings, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """The expected squared error of each row of `ratings`, whose columns are what these Gaussians estimate.

        A row with offset and factors x predicts z[0] + x . z[1:] for a column with z = (offset, 1, factors).
        Apart from the squares of its ratings, its error is

            x' quadratic x - 2 linear' x + constant

        Each quadratic is given as `symmetric` takes it, which halves the memory and the time of summing them.
        """
        z = np.insert(self.mean, 1, 1, axis=1)
        size = self.width + 1
        upper, right = np.triu_indices(size)
        triangles = np.empty((len(z), len(upper)), np.float32)
        for rows in blocks(len(z)):
            covariance = np.insert(np.insert(self.covariance[rows], 1, 0, axis=1), 1, 0, axis=2)
            moments = (z[rows, :, None] * z[rows, None] + covariance).reshape(-1, size * size)
            triangles[rows] = moments.take(upper * size + right, axis=1) * weights[rows, None]
        sums, products = ratings.weights @ triangles, ratings.values @ (z * weights[:, None])
        return sums[:, size:], products[:, 1:] - sums[:, 1:size], sums[:, 0] - 2 * products[:, 0]

    def expected_error(self, quadratic: Floats, linear: Floats) -> Floats:
        """For each of these Gaussians, the mean of x' quadratic x - 2 linear' x."""
        errors: Floats = -2 * (linear * self.mean).sum(axis=1)
        for rows in blocks(len(errors), CHUNK):
            moments = self.mean[rows, :, None] * self.mean[rows, None] + self.covariance[rows]
            errors[rows] += np.einsum("nij,nij->n", symmetric(quadratic[rows]), moments)
        return errors

    def solve(self, quadratic: Floats, linear: Floats, prior_precision: Floats) -> None:
        """Become the posteriors, given such errors and a prior with mean zero."""
        for rows in blocks(len(linear), CHUNK):
            self.covariance[rows] = np.linalg.inv(symmetric(quadratic[rows]) + prior_precision)
        self.mean = np.einsum("nij,nj->ni", self.covariance, linear)
