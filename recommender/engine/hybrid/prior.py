"""What to expect of a visitor before they rate, and how their ratings change that."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints, Stored, highest
from recommender.engine.content import Content
from recommender.engine.hybrid.factors import fit_factors
from recommender.engine.hybrid.shares import (
    LARGE_COLLECTION,
    STARTING_SHARES,
    Shares,
    Standardised,
    content_vectors,
    widen_ends,
)
from recommender.engine.kernels import blend, squared_lengths, unit_rows
from recommender.engine.ratings import Ratings

# The loadings' first columns are for the visitor's level, and for how closely they follow general appeal and the image
# model's guess. Only the rest, the learnt factors and then the content, make paintings alike.
CONFORMITY, GUESS, TASTE = 1, 2, slice(3, None)
# A leaning is expected to count in full at first, and half after this many ratings, give or take DOUBT.
LEANING_RATINGS, DOUBT = 30, 0.5
# What sharing an artist adds to the cosine of two paintings in `similar`.
SAME_ARTIST = 0.1


class Posterior(NamedTuple):
    """One visitor's ratings, folded in. Each moves a prediction by its coefficient times the paintings' covariance."""

    # For each column of the loadings.
    weights: Floats
    # For each rating.
    coefficients: Floats
    # What their picks and wishes add to each painting, as far as their ratings bear those out.
    leaning: Floats | None


@dataclass(frozen=True)
class Prior(Stored):
    """A low-rank Gaussian process over the collection. A visitor's widened ratings are

        expected + loadings @ weights + their liking for the artist + noise

    with standard normal weights. Each array has a row for each painting.
    """

    expected: Floats
    loadings: Floats
    # Variances.
    noise: Floats
    # As in `Factors`.
    self_influence: Floats
    # How many of the loadings' columns are learnt factors.
    factors: int
    # Numbered from 1, and 0 where unknown.
    artist: Ints
    artist_variance: float
    # Rows of unit length, for `similar`.
    vectors: Floats
    raters: Floats
    means: Floats
    museum_mean: float

    @classmethod
    def fit(cls, ratings: Ratings, content: Content, shares: Shares = STARTING_SHARES) -> "Prior":
        standard, vectors, size = Standardised.of(ratings), content_vectors(content), len(content)
        factors = fit_factors(standard.scores, vectors, content.guessed)
        kernels = content.kernels | {"audience": factors.audience}
        blended = blend(kernels, shares, size, 38 if size > LARGE_COLLECTION else 80)
        # The variance that blending leaves out counts as noise.
        whole = sum(shares[name] * squared_lengths(columns) for name, columns in kernels.items())
        noise = (shares["noise"] + (whole - squared_lengths(blended)).clip(0)) * factors.noisiness + factors.uncertainty
        tastes = np.hstack([factors.loadings * shares["factors"] ** 0.5, blended])
        level = np.full(size, shares["level"] ** 0.5)
        conformity, guess = factors.appeal * shares["conformity"] ** 0.5, content.guessed * shares["guess"] ** 0.5
        loadings = np.column_stack([level, conformity, guess, tastes])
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
    def artist_variances(self) -> Floats:
        """The variance of a visitor's liking for each artist. An unknown artist has none."""
        return np.insert(np.full(self.artist.max(initial=0), self.artist_variance, np.float32), 0, 0)

    @cached_property
    def most_informative(self) -> Ints:
        """Every painting, by how much a first rating of it would say about the others."""
        sample = self.loadings[:: len(self.loadings) // 2000 + 1]
        covariances = np.einsum("ij,ij->i", self.loadings @ (sample.T @ sample), self.loadings)
        return np.argsort(-covariances / (squared_lengths(self.loadings) + self.noise))

    def posterior(self, rated: Ints, values: Floats, in_fit: bool = False, leaning: Floats | None = None) -> Posterior:
        """Solves a system the size of the ratings or of the loadings, whichever is smaller.

        The ratings of a visitor who was `in_fit` helped to shape the appeal and the factors. That influence is
        taken out again, so that the ratings do not count twice. A `leaning` is expected of the visitor, but it is
        also one more column, so that their ratings can strengthen it or take it to nothing.
        """
        loadings = self.loadings.take(rated, axis=0)
        deviations = widen_ends(values).astype(np.float32) - self.expected.take(rated)
        learnt, scale = slice(TASTE.start, TASTE.start + self.factors), 1.0
        if in_fit:
            on_appeal, on_factors = self.self_influence.take(rated, axis=0).T
            loadings[:, CONFORMITY] -= on_appeal * deviations
            scale = (1 + float(on_factors.sum())) ** -0.5
            loadings[:, learnt] *= scale
        if leaning is None:
            weights, coefficients = self._solve(rated, loadings, deviations)
        else:
            leant, trust = leaning.take(rated), LEANING_RATINGS / (LEANING_RATINGS + len(rated))
            loadings = np.column_stack([loadings, DOUBT * leant])
            weights, coefficients = self._solve(rated, loadings, deviations - trust * leant)
            weights, leaning = weights[:-1], (trust + DOUBT * weights[-1]) * leaning
        if in_fit:
            weights[learnt] *= scale
        return Posterior(weights, coefficients, leaning)

    def weight_covariance(self, rated: Ints) -> Floats:
        """The covariance that is left in a visitor's weights once they have rated these. Again the smaller system."""
        loadings = self.loadings[rated]
        identity = np.eye(loadings.shape[1], dtype=np.float32)
        if len(rated) <= len(identity):
            explained = loadings.T @ np.linalg.solve(self._rating_covariance(rated, loadings), loadings)
            return np.asarray(identity - explained)
        return np.linalg.inv(self._precision(rated, loadings))

    def predict(self, rated: Ints, posterior: Posterior) -> Floats:
        """The widened rating expected of every painting."""
        variances = self.artist_variances
        liking = np.bincount(self.artist.take(rated), posterior.coefficients, len(variances)).astype(np.float32)
        predicted: Floats = self.loadings.dot(posterior.weights)
        predicted += self.expected
        predicted += (liking * variances).take(self.artist)
        if posterior.leaning is not None:
            predicted += posterior.leaning
        return predicted

    def residuals(self, rated: Ints, posterior: Posterior) -> Floats:
        """Each widened rating less what `predict` gives for it."""
        return posterior.coefficients * self.noise[rated]

    def similar(self, position: int, count: int) -> Ints:
        """Up to `count` other paintings, most alike first; none if nothing is known of this one."""
        likeness = self.vectors @ self.vectors[position]
        if self.artist[position]:
            likeness[self.artist == self.artist[position]] += SAME_ARTIST
        likeness[position] = 0
        best = highest(likeness, count)
        return np.asarray(best[likeness[best] > 0])

    def _solve(self, rated: Ints, loadings: Floats, deviations: Floats) -> tuple[Floats, Floats]:
        """The weights and the coefficients."""
        if len(rated) <= loadings.shape[1]:
            coefficients = np.linalg.solve(self._rating_covariance(rated, loadings), deviations)
            return coefficients.dot(loadings), coefficients
        weights = np.linalg.solve(self._precision(rated, loadings), self._divide_by_noise(rated, deviations) @ loadings)
        return weights, self._divide_by_noise(rated, deviations - loadings @ weights)

    def _rating_covariance(self, rated: Ints, loadings: Floats) -> Floats:
        artist = self.artist.take(rated)
        covariance: Floats = loadings.dot(loadings.T)
        covariance += (artist[:, None] == artist) * self.artist_variances.take(artist)
        covariance.ravel()[:: len(rated) + 1] += self.noise.take(rated)
        return covariance

    def _divide_by_noise(self, rated: Ints, values: Floats) -> Floats:
        """Multiply by the inverse covariance of noise and artist: Sherman and Morrison's formula, artist by artist."""
        precision, artist = 1 / self.noise.take(rated), self.artist.take(rated)
        sums, counts = (np.bincount(artist, terms).take(artist) for terms in (values * precision, precision))
        liking = (artist > 0) * sums / (1 / self.artist_variance + counts)
        return np.asarray((values - liking) * precision, np.float32)

    def _precision(self, rated: Ints, loadings: Floats) -> Floats:
        """Of the weights: the identity, plus loadings' @ `_divide_by_noise`(loadings).

        An artist who was rated once is only more noise, so rows are summed for the others alone.
        """
        artist = self.artist.take(rated)
        repeated = np.bincount(artist) > 1
        repeated[0] = False
        shared = repeated.take(artist)
        precision = 1 / (self.noise.take(rated) + ~shared * self.artist_variances.take(artist))
        whitened = loadings * np.sqrt(precision)[:, None]
        result = whitened.T @ whitened + np.eye(loadings.shape[1], dtype=np.float32)
        if shared.any():
            from scipy.sparse import csc_array  # Few web processes need it.

            group = repeated.cumsum().take(artist) * shared
            terms = precision * shared / np.sqrt(1 / self.artist_variance + np.bincount(group, precision)).take(group)
            sums = csc_array((terms.astype(np.float32), group, np.arange(len(rated) + 1))) @ loadings
            result -= sums.T @ sums
        return np.asarray(result)
