"""What the ratings say of each painting: its appeal, and the tastes it divides visitors along.

    score = appeal[painting] + level[visitor] + factors[painting] . taste[visitor] + noise

is fitted by variational Bayes, so that a painting with few raters stays near what its traits
predict and the ratings themselves set every variance. A factor they do not support fades away.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.hybrid.gaussians import Gaussians, SparseRatings
from recommender.engine.kernels import squared_lengths
from recommender.engine.ratings import Ratings

MOST_FACTORS = 16
COMPANY_COLUMNS = 24
# With this many ratings for each visitor and painting, the fit settles in fewer sweeps.
PLENTY = 80
# Variances start as these shares of the scores' variance...
LEVEL, NOISE, OWN_APPEAL, TRAIT_APPEAL, FACTOR = 0.22, 0.6, 0.06, 0.12, 0.02
# ...and count for this many observations.
START_WEIGHT, FACTOR_WEIGHT, NOISE_WEIGHT = 4, 0.5, 20
# Among this many raters, half of what they agree on is put down to their own tastes.
CHANCE_AGREEMENT = 1.5


@dataclass(frozen=True)
class Factors:
    """`uncertainty` is the variance that not knowing a painting's appeal and factors adds to a score.

    `self_influence` has two columns: how far one rating moves the painting's appeal, and its factors.
    `audience` places paintings by who chose to rate them, whatever they thought.
    """

    appeal: Floats
    loadings: Floats
    uncertainty: Floats
    self_influence: Floats
    audience: Floats


def fit_factors(scores: Ratings, vectors: Floats) -> Factors:
    """`scores` are standardised ratings. `vectors` has a row of about unit length for each painting."""
    table, raters, rated = SparseRatings.of(scores), scores.per_painting(), scores.per_visitor()
    rank = min(MOST_FACTORS, int((rated >= 4).sum()) // 4, int(raters.clip(max=1).sum()) // 4)
    audience = _audience(table, raters, rated) if rank else vectors[:, :0]
    fame = np.log1p(raters)[:, None] - np.log1p(raters).sum() / max(len(raters), 1)
    groups = [np.ones_like(fame), vectors, fame / 3, audience / 2]
    paintings = _Paintings(groups, _first_guess(table, raters, rated, rank))
    visitors = _Visitors(scores, paintings.width)
    plentiful = rated.sum() > PLENTY * (scores.visitors + scores.paintings)
    for _ in range(3 if plentiful else 5):
        visitors.update(table, paintings)
        paintings.update(table.transposed(), visitors)
    voices = rated.sum() ** 2 / max((rated**2).sum(), 1)
    appeal = paintings.mean[:, 0] * float(voices / (voices + CHANCE_AGREEMENT))
    doubts = paintings.covariance[:, paintings.packed.diagonal()] * np.r_[1, visitors.spread.diagonal()[1:]]
    self_influence = np.column_stack([doubts[:, 0], doubts[:, 1:].sum(axis=1) / max(rank, 1)]) / visitors.noise
    return Factors(appeal, paintings.loadings(visitors.spread), doubts.sum(axis=1), self_influence, audience)


def _leading_columns(values: Any, raters: Floats, rated: Floats, rank: int) -> Floats:
    """Each painting's place along the table's main directions, by randomised subspace iteration.

    The busiest visitors and paintings are damped, and the average rating's row has length 1.
    """
    by_painting, by_visitor = ((counts[:, None].astype("f4") + 15) ** -0.5 for counts in (raters, rated))
    basis = np.random.default_rng(0).standard_normal((len(raters), rank + 4), np.float32)
    for _ in range(3):
        basis = values.T @ (values @ (basis * by_painting) * by_visitor**2) * by_painting
        strengths, axes = np.linalg.eigh(basis.T.astype(np.float64) @ basis)
        strengths = strengths[::-1].clip(1e-9 * strengths[-1] + 1e-20)
        basis = basis @ (axes[:, ::-1] / strengths**0.5).astype(np.float32)
    return np.asarray(basis * strengths**0.25 * by_painting, np.float32)[:, :rank]


def _unit_on_average(columns: Floats, raters: Floats) -> Floats:
    return np.asarray(columns * float(raters.sum() / (raters @ squared_lengths(columns) + 1e-4)) ** 0.5)


def _audience(table: SparseRatings, raters: Floats, rated: Floats) -> Floats:
    # The first direction is only popularity.
    columns = _leading_columns(table.pattern, raters, rated, COMPANY_COLUMNS + 1)[:, 1:]
    return _unit_on_average(columns, raters)


def _first_guess(table: SparseRatings, raters: Floats, rated: Floats, rank: int) -> Floats:
    appeal = np.zeros(len(raters), np.float32)
    by_visitor, by_painting = table.values.sum(axis=1), table.values.sum(axis=0)
    for _ in range(2):
        level = ((by_visitor - table.pattern @ appeal) / (rated + 3)).astype(np.float32)
        appeal = ((by_painting - table.pattern.T @ level) / (raters + 5)).astype(np.float32)
    if not rank:
        return appeal[:, None]
    left = table.values.copy()
    left.data -= table.pattern.data * (np.repeat(level, np.diff(left.indptr)) + appeal[left.indices])
    factors = _unit_on_average(_leading_columns(left, raters, rated, rank), raters)
    return np.column_stack([appeal, 0.45 * factors])


class _Visitors(Gaussians):
    """Levels and tastes share one covariance, `spread`. An erratic visitor's ratings weigh less."""

    def __init__(self, scores: Ratings, width: int) -> None:
        super().__init__(np.zeros((scores.visitors, width)))
        self.counts, self.squares = scores.per_visitor(), scores.per_visitor(scores.value**2)
        self.heard = scores.visitor_weights().astype(np.float32)
        self.start = self.spread = np.diag([LEVEL] + [1.0] * (width - 1))
        self.noise = NOISE
        self.weights = np.full(scores.visitors, 1 / NOISE, np.float32)

    def update(self, table: SparseRatings, paintings: Gaussians) -> None:
        precision, pull, rest = paintings.squared_error(table, np.ones(len(paintings.mean), np.float32))
        prior = np.linalg.inv(self.spread)
        precision *= self.weights[:, None]
        self.solve(precision, pull * self.weights[:, None], prior)

        # The expected squared error, simplified with the equation just solved.
        held = self.covariance @ ((2 - np.eye(self.width)) * prior)[self.pairs].astype(np.float32)
        held = held + (self.mean @ prior * self.mean).sum(axis=1)
        errors = self.squares + rest - (self.mean * pull).sum(axis=1) + (self.width - held) / self.weights
        typical = (errors.sum() + NOISE_WEIGHT * NOISE) / (self.counts.sum() + NOISE_WEIGHT)
        self.noise = max(float(typical), 0.05)
        own_noise = (errors.clip(0) + NOISE_WEIGHT * self.noise) / (self.counts + NOISE_WEIGHT)
        self.weights = (1 / own_noise).astype(np.float32)

        seen = self.mean.T * self.heard @ self.mean + (self.heard @ self.covariance)[self.packed]
        self.spread = (seen + START_WEIGHT * self.start) / (self.heard.sum() + START_WEIGHT)


class _Paintings(Gaussians):
    """Appeal and each factor are a regression on groups of columns, plus a part of the painting's own."""

    def __init__(self, groups: list[Floats], guess: Floats) -> None:
        super().__init__(guess)
        factors = self.width - 1
        self.columns = np.hstack(groups, dtype=np.float32)
        self.group = np.repeat(np.arange(len(groups)), [group.shape[1] for group in groups])
        self.own_start = np.array([OWN_APPEAL] + [FACTOR] * factors)
        self.group_start = np.array([TRAIT_APPEAL] + [FACTOR] * factors)
        self.start_weight = np.array([START_WEIGHT] + [FACTOR_WEIGHT] * factors)
        self.own_variance = self.own_start
        self.group_variance = np.tile(self.group_start, (len(groups), 1))
        # The regressions' predictions, and how unsure those are.
        self.expected, self.unsure = np.zeros_like(self.mean), np.zeros_like(self.mean)

    def update(self, table: SparseRatings, visitors: _Visitors) -> None:
        precision, pull, _ = visitors.squared_error(table, visitors.weights)
        own, diagonal = self.own_variance.astype(np.float32), self.packed.diagonal()
        self.solve(precision, pull + self.expected / own, np.diag(1 / own))

        # The share of each number that the painting's own ratings decide.
        learnt = (1 - self.covariance[:, diagonal] / own).clip(0)
        before = self.expected.copy()
        for factor in range(self.width):
            self._regress(factor, learnt[:, factor])
        shift = (self.expected - before) / own
        for factor, row in enumerate(self.packed):
            self.mean[:, factor] += np.einsum("nk,nk->n", self.covariance.take(row, axis=1), shift)
        self.covariance[:, diagonal] += (1 - learnt) ** 2 * self.unsure

        apart = ((self.mean - self.expected) ** 2).sum(axis=0)
        freedom = (learnt - learnt**2 * self.unsure / own).sum(axis=0).clip(0)
        self.own_variance = (apart + self.start_weight * self.own_start) / (freedom + self.start_weight)

    def _regress(self, factor: int, learnt: Floats) -> None:
        """Weighted ridge regression, then MacKay's update of each group's variance."""
        own, variances = float(self.own_variance[factor]), self.group_variance[self.group, factor]
        weighted = self.columns * np.sqrt(learnt / own)[:, None]
        covariance = np.linalg.inv(weighted.T @ weighted + np.diag(1 / variances))
        target = self.mean[:, factor] - (1 - learnt) * self.expected[:, factor]
        slopes = covariance @ (target @ self.columns / own)
        self.expected[:, factor] = self.columns @ slopes.astype(np.float32)
        self.unsure[:, factor] = np.einsum("nk,nk->n", self.columns @ covariance.astype("f4"), self.columns)

        groups, weight = len(self.group_variance), self.start_weight[factor]
        freedom = np.bincount(self.group, 1 - covariance.diagonal() / variances, groups).clip(0)
        squares = np.bincount(self.group, slopes**2, groups)
        self.group_variance[:, factor] = (squares + weight * self.group_start[factor]) / (freedom + weight)

    def loadings(self, spread: Floats) -> Floats:
        """Factors for independent tastes of unit variance, with the part of the level that goes with them."""
        root = np.linalg.cholesky(spread[::-1, ::-1])[::-1, ::-1]
        return np.asarray(root[0, 1:] + self.mean[:, 1:] @ root[1:, 1:], np.float32)
