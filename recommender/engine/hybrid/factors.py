"""What the ratings say of each painting: its appeal, and the factors along which it divides visitors.

    score = appeal[painting] + level[visitor] + factors[painting] . taste[visitor] + noise

is fitted by variational Bayes, so that a painting with few raters stays near what its content
predicts and the ratings themselves set every variance. A factor that they do not support fades away.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.hybrid.gaussians import Gaussians, SparseRatings
from recommender.engine.kernels import squared_lengths
from recommender.engine.ratings import Ratings, effective_count

MOST_FACTORS = 16
AUDIENCE_COLUMNS = 24
# With this many ratings for each visitor and painting, the fit settles in three sweeps instead of five.
DENSE = 80
# Variances start as these shares of the scores' variance...
LEVEL, NOISE, OWN_APPEAL, CONTENT_APPEAL, FACTOR = 0.22, 0.6, 0.06, 0.12, 0.02
# ...and those starts count for this many observations.
START_WEIGHT, FACTOR_WEIGHT, NOISE_WEIGHT, NOISINESS_WEIGHT = 4, 0.5, 20, 30
# Among this many raters, half of what they agree on is put down to their own tastes.
CHANCE_AGREEMENT = 1.5
# Appeal starts at this much for each standard deviation of the image model's guess. Any weight orders a stranger's
# corridors alike, and a larger one outweighs their first ratings. Its column in the regression is scaled so that the
# weight is uncertain by about 0.14, and a few hundred ratings can raise it or take it to nothing.
GUESS_WEIGHT, GUESS_SCALE = 0.06, 0.4


@dataclass(frozen=True)
class Factors:
    """A row for each painting."""

    appeal: Floats
    # Its factors, for tastes that are independent and of unit variance.
    loadings: Floats
    # The variance that not knowing its appeal and factors adds to a score.
    uncertainty: Floats
    # Its noise over the usual: some paintings divide people in ways that tell nothing about the rest.
    noisiness: Floats
    # Two columns: how far one rating moves its appeal, and its factors.
    self_influence: Floats
    # Columns that place it by who chose to rate it, whatever they thought.
    audience: Floats


def fit_factors(scores: Ratings, vectors: Floats, guess: Floats) -> Factors:
    """`scores` are standardised ratings, `vectors` the paintings' `content_vectors`, and `guess` their `guessed`."""
    guessed = GUESS_WEIGHT * guess
    scores = replace(scores, value=scores.value - guessed[scores.painting])
    matrix, raters, counts = SparseRatings.of(scores), scores.per_painting(), scores.per_visitor()
    # A factor needs four rated paintings, and four visitors with four ratings.
    rank = min(MOST_FACTORS, int((counts >= 4).sum()) // 4, int(raters.clip(max=1).sum()) // 4)
    audience = _audience(matrix, raters, counts) if rank else vectors[:, :0]
    popularity = np.log1p(raters)[:, None] - np.log1p(raters).sum() / max(len(raters), 1)
    groups = [np.ones_like(popularity), vectors, popularity / 3, audience / 2, GUESS_SCALE * guess[:, None]]
    paintings = _Paintings(groups, _first_estimate(matrix, raters, counts, rank))
    visitors = _Visitors(scores, paintings.width)
    for _ in range(3 if counts.sum() > DENSE * (scores.visitors + scores.paintings) else 5):
        visitors.update(matrix, paintings)
        paintings.update(matrix.transposed(), visitors)
    sample_size = effective_count(counts)
    unknown = paintings.variances * np.r_[1, visitors.population.diagonal()[1:]]
    errors = paintings.errors + scores.per_painting(scores.value**2 * visitors.precisions[scores.visitor])
    return Factors(
        appeal=guessed + paintings.mean[:, 0] * (sample_size / (sample_size + CHANCE_AGREEMENT)),
        loadings=paintings.loadings(visitors.population),
        uncertainty=unknown.sum(axis=1),
        noisiness=(errors.clip(0) + NOISINESS_WEIGHT) / (raters + NOISINESS_WEIGHT),
        self_influence=np.column_stack([unknown[:, 0], unknown[:, 1:].sum(axis=1) / max(rank, 1)]) / visitors.noise,
        audience=audience,
    )


def _audience(matrix: SparseRatings, raters: Floats, counts: Floats) -> Floats:
    # The first direction is only popularity.
    columns = _leading_columns(matrix.weights, raters, counts, AUDIENCE_COLUMNS + 1)[:, 1:]
    return _unit_on_average(columns, raters)


def _first_estimate(matrix: SparseRatings, raters: Floats, counts: Floats, rank: int) -> Floats:
    """Appeal from damped means, then factors from the main directions of what those leave."""
    appeal = np.zeros(len(raters), np.float32)
    by_visitor, by_painting = matrix.values.sum(axis=1), matrix.values.sum(axis=0)
    for _ in range(2):
        level = ((by_visitor - matrix.weights @ appeal) / (counts + 3)).astype(np.float32)
        appeal = ((by_painting - matrix.weights.T @ level) / (raters + 5)).astype(np.float32)
    if not rank:
        return appeal[:, None]
    residuals = matrix.values - matrix.weights * level[:, None] - matrix.weights * appeal
    factors = _unit_on_average(_leading_columns(residuals, raters, counts, rank), raters)
    return np.column_stack([appeal, 0.45 * factors])


def _leading_columns(sparse: Any, raters: Floats, counts: Floats, rank: int) -> Floats:
    """Each painting's place along the main directions of a sparse matrix, by randomised subspace iteration.

    Visitors and paintings with many ratings are damped, or they would set every direction.
    """
    by_painting, by_visitor = ((n[:, None].astype(np.float32) + 15) ** -0.5 for n in (raters, counts))
    basis = np.random.default_rng(0).standard_normal((len(raters), rank + 4), np.float32)
    for _ in range(3):
        basis = sparse.T @ (sparse @ (basis * by_painting) * by_visitor**2) * by_painting
        eigenvalues, axes = np.linalg.eigh(basis.T.astype(np.float64) @ basis)
        eigenvalues = eigenvalues[::-1].clip(1e-9 * eigenvalues[-1] + 1e-20)
        basis = basis @ (axes[:, ::-1] / eigenvalues**0.5).astype(np.float32)
    return np.asarray(basis * eigenvalues**0.25 * by_painting, np.float32)[:, :rank]


def _unit_on_average(columns: Floats, raters: Floats) -> Floats:
    """Scaled so that the painting of an average rating has a row of length 1."""
    return np.asarray(columns * float(raters.sum() / (raters @ squared_lengths(columns) + 1e-4)) ** 0.5)


class _Visitors(Gaussians):
    """Levels and tastes are drawn with one covariance, `population`. Each visitor has a noise of their own."""

    def __init__(self, scores: Ratings, width: int) -> None:
        super().__init__(np.zeros((scores.visitors, width)))
        self.counts, self.squares = scores.per_visitor(), scores.per_visitor(scores.value**2)
        self.weights = scores.visitor_weights().astype(np.float32)
        self.start = self.population = np.diag([LEVEL] + [1.0] * (width - 1))
        self.noise = NOISE
        # One over each visitor's noise, so that an erratic visitor's ratings count for less.
        self.precisions = np.full(scores.visitors, 1 / NOISE, np.float32)

    def update(self, matrix: SparseRatings, paintings: Gaussians) -> None:
        quadratic, linear, constant = paintings.squared_error(matrix, np.ones(len(paintings.mean), np.float32))
        quadratic *= self.precisions[:, None]  # In place: a copy takes 60 MB at 100,000 visitors.
        linear *= self.precisions[:, None]
        self.solve(quadratic, linear, np.linalg.inv(self.population))

        errors = self.expected_error(quadratic, linear) / self.precisions + constant + self.squares
        self.noise = max(float((errors.sum() + NOISE_WEIGHT * NOISE) / (self.counts.sum() + NOISE_WEIGHT)), 0.05)
        own_noise = (errors.clip(0) + NOISE_WEIGHT * self.noise) / (self.counts + NOISE_WEIGHT)
        self.precisions = (1 / own_noise).astype(np.float32)

        scatter = np.tensordot(self.weights, self.covariance, 1) + (self.weights * self.mean.T) @ self.mean
        self.population = (scatter + START_WEIGHT * self.start) / (self.weights.sum() + START_WEIGHT)


class _Paintings(Gaussians):
    """Appeal and each factor are a regression on groups of columns, plus a part of the painting's own."""

    def __init__(self, groups: list[Floats], start: Floats) -> None:
        super().__init__(start)
        factors = self.width - 1
        self.columns = np.hstack(groups, dtype=np.float32)
        self.group = np.repeat(np.arange(len(groups)), [group.shape[1] for group in groups])
        self.own_start = np.array([OWN_APPEAL] + [FACTOR] * factors)
        self.group_start = np.array([CONTENT_APPEAL] + [FACTOR] * factors)
        self.start_weight = np.array([START_WEIGHT] + [FACTOR_WEIGHT] * factors)
        self.own_variance = self.own_start
        self.group_variance = np.tile(self.group_start, (len(groups), 1))
        # The regressions' predictions, and their variances.
        self.fitted, self.fitted_variance = np.zeros_like(self.mean), np.zeros_like(self.mean)
        # Each one's squared errors over its raters' noise, apart from the squares of the scores.
        self.errors = np.zeros(len(start))

    def update(self, matrix: SparseRatings, visitors: _Visitors) -> None:
        quadratic, linear, constant = visitors.squared_error(matrix, visitors.precisions)
        own = self.own_variance.astype(np.float32)
        self.solve(quadratic, linear + self.fitted / own, np.diag(1 / own))

        # The share of each number that the painting's own ratings decide.
        learnt = (1 - self.variances / own).clip(0)
        before = self.fitted.copy()
        for factor in range(self.width):
            self._regress(factor, learnt[:, factor])
        self.mean += np.einsum("nij,nj->ni", self.covariance, (self.fitted - before) / own)
        self.variances[:] += (1 - learnt) ** 2 * self.fitted_variance

        self.errors = self.expected_error(quadratic, linear) + constant

        squares = ((self.mean - self.fitted) ** 2).sum(axis=0)
        freedom = (learnt - learnt**2 * self.fitted_variance / own).sum(axis=0).clip(0)
        self.own_variance = (squares + self.start_weight * self.own_start) / (freedom + self.start_weight)

    def _regress(self, factor: int, learnt: Floats) -> None:
        """Weighted ridge regression, then MacKay's update of each group's variance."""
        own, variances = float(self.own_variance[factor]), self.group_variance[self.group, factor]
        weighted = self.columns * np.sqrt(learnt / own)[:, None]
        covariance = np.linalg.inv(weighted.T @ weighted + np.diag(1 / variances))
        target = self.mean[:, factor] - (1 - learnt) * self.fitted[:, factor]
        slopes = covariance @ (target @ self.columns / own)
        self.fitted[:, factor] = self.columns @ slopes.astype(np.float32)
        projected = self.columns @ covariance.astype(np.float32)
        self.fitted_variance[:, factor] = np.einsum("nk,nk->n", projected, self.columns)

        groups, weight = len(self.group_variance), self.start_weight[factor]
        freedom = np.bincount(self.group, 1 - covariance.diagonal() / variances, groups).clip(0)
        squares = np.bincount(self.group, slopes**2, groups)
        self.group_variance[:, factor] = (squares + weight * self.group_start[factor]) / (freedom + weight)

    def loadings(self, population: Floats) -> Floats:
        """Factors for independent tastes of unit variance, with the part of the level that goes with them."""
        root = np.linalg.cholesky(population[::-1, ::-1])[::-1, ::-1]
        return np.asarray(root[0, 1:] + self.mean[:, 1:] @ root[1:, 1:], np.float32)
