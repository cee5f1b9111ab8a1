"""What to expect of a visitor before they rate, and how their ratings change that."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints, Stored, highest
from recommender.engine.content import Content
from recommender.engine.hybrid.factors import fit_factors
from recommender.engine.hybrid.shares import (
    STARTING_SHARES,
    Shares,
    Standardised,
    content_vectors,
    is_large,
    widen_ends,
)
from recommender.engine.kernels import blend, content_kernels, squared_lengths, unit_rows
from recommender.engine.ratings import Ratings

# The first columns of the loadings are level and conformity, which do not make paintings alike.
# The learnt factors come next, then the traits.
CONFORMITY, TASTE = 1, slice(2, None)
SAME_ARTIST = 0.1


class Posterior(NamedTuple):
    """A visitor's `weights` on the loadings, and the `pull` of each of their ratings.

    A prediction moves by the sum, over their ratings, of pull times the covariance of the two paintings.
    `scale` is the deviation that each weight started with.
    """

    weights: Floats
    pull: Floats
    scale: Floats


@dataclass(frozen=True)
class Prior(Stored):
    """A low-rank Gaussian process over the collection. A visitor's stretched ratings are

        expected + loadings @ weights + their liking for the artist + noise

    with standard normal weights. `artist` is 0 where unknown, and `noise` holds variances.
    """

    expected: Floats
    loadings: Floats
    noise: Floats
    self_influence: Floats
    factors: int
    artist: Ints
    artist_variance: float
    vectors: Floats
    raters: Floats
    means: Floats
    museum_mean: float

    @classmethod
    def fit(cls, ratings: Ratings, content: Content, shares: Shares = STARTING_SHARES) -> "Prior":
        standard, vectors, size = Standardised.of(ratings), content_vectors(content), len(content)
        factors = fit_factors(standard.scores, vectors)
        columns = content_kernels(content) | {"audience": factors.audience}
        traits = blend(columns, shares, size, 38 if is_large(content) else 80)
        dropped = sum(shares[name] * squared_lengths(part) for name, part in columns.items())
        noise = shares["noise"] + factors.uncertainty + (dropped - squared_lengths(traits)).clip(0)
        tastes = np.hstack([factors.loadings * shares["factors"] ** 0.5, traits])
        level = np.full(size, shares["level"] ** 0.5)
        loadings = np.column_stack([level, factors.appeal * shares["conformity"] ** 0.5, tastes])
        return cls(
            expected=(standard.centre + standard.spread * factors.appeal).astype(np.float32),
            loadings=(standard.spread * loadings).astype(np.float32),
            noise=(standard.spread**2 * noise).astype(np.float32),
            self_influence=(factors.self_influence * [shares["conformity"] ** 0.5, 1]).astype(np.float32),
            factors=factors.loadings.shape[1],
            artist=np.unique(np.r_[-1, content.artist], return_inverse=True)[1][1:],
            artist_variance=standard.spread**2 * shares["artist"],
            vectors=unit_rows(vectors if vectors.size else tastes[:, :32]),
            raters=ratings.per_painting().astype(np.float32),
            means=ratings.painting_means().astype(np.float32),
            museum_mean=ratings.mean(),
        )

    @cached_property
    def artists(self) -> int:
        return int(self.artist.max(initial=0)) + 1

    @cached_property
    def most_informative(self) -> Ints:
        """Every painting, by how much a first rating of it would say about the others."""
        loadings = self.loadings
        sample = loadings[:: len(loadings) // 2000 + 1]
        reach = np.einsum("ij,ij->i", loadings @ (sample.T @ sample), loadings)
        return np.argsort(-reach / (squared_lengths(loadings) + self.noise))

    def surprise(self, rated: Ints, values: Floats) -> Floats:
        return (widen_ends(values) - self.expected[rated]).astype(np.float32)

    def posterior(self, rated: Ints, values: Floats, known: bool = False) -> Posterior:
        """Solves a system the size of the ratings or of the loadings, whichever is smaller.

        A `known` visitor's ratings helped to shape the appeal and the factors. That self_influence is taken
        out again, so that the ratings do not count twice.
        """
        seen, surprise = self.loadings.take(rated, axis=0), self.surprise(rated, values)
        scale = np.ones(seen.shape[1], np.float32)
        if known:
            in_appeal, in_factors = self.self_influence[rated].T
            seen[:, CONFORMITY] -= in_appeal * surprise
            scale[TASTE][: self.factors] = (1 + in_factors.sum()) ** -0.5
            seen *= scale
        if len(rated) <= len(scale):
            covariance = seen @ seen.T + self.artist_covariance(rated, rated)
            covariance.ravel()[:: len(rated) + 1] += self.noise[rated]
            pull = np.linalg.solve(covariance, surprise).astype(np.float32)
            return Posterior(pull @ seen * scale, pull, scale)
        weighted = self.divide_by_noise(rated, seen)
        weights = np.linalg.solve(weighted.T @ seen + np.eye(len(scale), dtype="f4"), surprise @ weighted)
        pull = self.divide_by_noise(rated, (surprise - seen @ weights)[:, None])[:, 0]
        return Posterior(weights * scale, pull, scale)

    def predict(self, rated: Ints, posterior: Posterior) -> Floats:
        """The stretched rating expected for every painting."""
        felt: Floats = self.loadings @ posterior.weights
        felt += self.expected
        if self.artists > 1:
            liking = np.bincount(self.artist[rated], posterior.pull, self.artists) * self.artist_variance
            liking[0] = 0
            felt += liking.astype(np.float32).take(self.artist)
        return felt

    def artist_covariance(self, rows: Ints, columns: Ints) -> Floats:
        artist = self.artist[columns]
        return np.asarray((self.artist[rows][:, None] == artist) * (self.artist_variance * (artist > 0)))

    def divide_by_noise(self, rated: Ints, columns: Floats) -> Floats:
        """Multiply by the inverse covariance of noise and artist, which Sherman and Morrison give by artist."""
        precision = 1 / self.noise[rated]
        weighted = columns * precision[:, None]
        if self.artists == 1 or not len(rated):
            return weighted
        artists, group = np.unique(self.artist[rated], return_inverse=True)
        width = columns.shape[1]
        sums = np.bincount((group[:, None] * width + np.arange(width)).ravel(), weighted.ravel())
        share = (artists > 0) / (1 / self.artist_variance + np.bincount(group, precision))
        weighted -= (sums.reshape(-1, width) * share[:, None]).astype(np.float32)[group] * precision[:, None]
        return weighted

    def similar(self, position: int, count: int) -> Ints:
        likeness = self.vectors @ self.vectors[position]
        if self.artist[position]:
            likeness[self.artist == self.artist[position]] += SAME_ARTIST
        likeness[position] = 0
        best = highest(likeness, count)
        return np.asarray(best[likeness[best] > 0])
