"""Set `hybrid`'s shares from the museum's own ratings.

Visitors are held out, the model is fitted without them, and the shares are those under which their
ratings are most likely. A prior keeps each share near its start until the ratings say otherwise.
"""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints, Stored
from recommender.engine.content import Content
from recommender.engine.hybrid.factors import Factors, fit_factors
from recommender.engine.hybrid.neighbours import Neighbours
from recommender.engine.hybrid.prior import Prior
from recommender.engine.hybrid.shares import STARTING_SHARES, Shares, Standardised, content_vectors, widen_ends
from recommender.engine.kernels import content_kernels
from recommender.engine.ratings import Ratings

FEWEST_VISITORS, FEWEST_RATINGS = 12, 4
# A held-out visitor counts in full, so one whose ratings weigh less than this is never held out.
LEAST_WEIGHT = 0.5
FOLDS, MOST_HELD_OUT, RATINGS_EACH = 4, 400, 40
# The prior's deviation, in the logarithm of a share.
LEEWAY = 0.8
# Some visitors use more of the scale than others: their ratings follow Student's t with this freedom.
FREEDOM = 8
# The weight of the neighbours' say starts here, and counts for this much evidence.
STARTING_TRUST, TRUST_WEIGHT = 0.5, 10.0
# Below this the neighbours add nothing that can be measured, and are not consulted.
LEAST_TRUST = 0.1
# Tuning is repeated once the museum has grown or shrunk by this factor.
CHANGE = 1.25


@dataclass(frozen=True)
class Tuning(Stored):
    """`museum_size` counts what the museum held when it was tuned."""

    values: Floats
    neighbour_weight: float
    museum_size: Floats

    @property
    def shares(self) -> Shares:
        return dict(zip(STARTING_SHARES, self.values.tolist(), strict=True))

    def suits(self, ratings: Ratings, content: Content) -> bool:
        return bool(abs(np.log((_museum_size(ratings, content) + 20) / (self.museum_size + 20))).max() < np.log(CHANGE))


def tune(ratings: Ratings, content: Content) -> Tuning:
    start = np.array(list(STARTING_SHARES.values()))
    draw = np.random.default_rng(0)
    heard = ratings.visitor_weights() >= LEAST_WEIGHT
    eligible = draw.permutation(np.flatnonzero(heard & (ratings.per_visitor() >= FEWEST_RATINGS)))
    if len(eligible) < FEWEST_VISITORS:
        return Tuning(start, STARTING_TRUST, _museum_size(ratings, content))
    folds = np.array_split(eligible, FOLDS)[: -(-MOST_HELD_OUT * FOLDS // len(eligible))]
    folds = [fold[:MOST_HELD_OUT] for fold in folds]
    scores, vectors = Standardised.of(ratings).scores, content_vectors(content)
    samples = []
    for fold in folds:
        factors = fit_factors(scores.select(~np.isin(scores.visitor, fold)), vectors)
        samples.append(_sample(scores.of_visitors(fold).at_most(RATINGS_EACH, draw), content, factors))
    values = _likeliest(start, *(np.concatenate(part) for part in zip(*samples, strict=True)))
    neighbour_weight = _neighbour_weight(
        ratings, content, dict(zip(STARTING_SHARES, values.tolist(), strict=True)), folds[0]
    )
    return Tuning(values, neighbour_weight, _museum_size(ratings, content))


def _museum_size(ratings: Ratings, content: Content) -> Floats:
    pictured = [features[:, :8].any(axis=1).sum() for features in (content.texture, content.embedding)]
    labelled = [(codes >= 0).sum() for codes in (content.artist, content.style, content.genre)]
    return np.array([ratings.total_weight(), len(content), *pictured, *labelled], np.float64)


def _sample(held: Ratings, content: Content, factors: Factors) -> tuple[Floats, Floats, Floats, Floats]:
    """For each visitor: a covariance for each share, the variance that no share scales, their
    surprises and how many they are. Short rows are padded with what tells nothing."""
    counts = held.unweighted().per_visitor()
    real = np.arange(RATINGS_EACH) < counts[:, None]
    paintings, surprises = np.zeros(real.shape, np.intp), np.zeros(real.shape)
    paintings[real], surprises[real] = held.painting, held.value - factors.appeal[held.painting]
    columns = content_kernels(content) | {"factors": factors.loadings, "audience": factors.audience}
    columns |= {"level": np.ones((len(content), 1), np.float32), "conformity": factors.appeal[:, None]}
    kernels = {name: part[paintings] @ part[paintings].mT for name, part in columns.items()}
    artist = content.artist[paintings][:, :, None]
    kernels["artist"] = (artist == artist.mT) & (artist >= 0)
    kernels["noise"] = np.eye(RATINGS_EACH)
    both = real[:, :, None] & real[:, None, :]
    stack = np.stack([kernels.get(name, 0) * both for name in STARTING_SHARES], axis=1, dtype=np.float32)
    return stack, np.where(real, factors.uncertainty[paintings], 1), surprises, counts


def _likeliest(start: Floats, kernels: Floats, uncertainty: Floats, surprises: Floats, counts: Floats) -> Floats:
    from scipy.optimize import minimize

    size = int(counts.max())
    flat = kernels[:, :, :size, :size].swapaxes(0, 1).reshape(len(start), -1)
    fixed, surprises = uncertainty[:, :size, None] * np.eye(size), surprises[:, :size]

    def cost(moves: Floats) -> tuple[float, Floats]:
        shares = start * np.exp(moves)
        covariance = (shares.astype(np.float32) @ flat).reshape(fixed.shape) + fixed
        inverse = np.linalg.inv(covariance)
        pull = np.einsum("uij,uj->ui", inverse, surprises)
        distance = (pull * surprises).sum(axis=1)
        misfit = np.linalg.slogdet(covariance)[1].sum() + (FREEDOM + counts) @ np.log1p(distance / FREEDOM)
        pull *= np.sqrt((FREEDOM + counts) / (FREEDOM + distance))[:, None]
        slope = shares * (flat @ (inverse - pull[:, :, None] * pull[:, None]).astype(np.float32).ravel())
        return misfit + moves @ moves / LEEWAY**2, slope + 2 * moves / LEEWAY**2

    options = {"ftol": 1e-5, "maxfun": 30}
    best = minimize(cost, np.zeros(len(start)), jac=True, bounds=[(-3, 3)] * len(start), options=options)
    return np.asarray(start * np.exp(best.x))


def _neighbour_weight(ratings: Ratings, content: Content, shares: Shares, fold: Ints) -> float:
    """Regress what the prior gets wrong about held-out visitors on what their neighbours say."""
    known, held = ratings.select(~np.isin(ratings.visitor, fold)), ratings.of_visitors(fold)
    prior = Prior.fit(known, content, shares)
    neighbours = Neighbours.fit(known, prior)
    agreement, evidence = TRUST_WEIGHT * STARTING_TRUST, TRUST_WEIGHT
    for rows in held.rows_by_visitor():
        told, hidden = held.select(np.delete(rows, slice(None, None, 4))), held.select(rows[::4])
        hidden = hidden.select(neighbours.column[hidden.painting] >= 0)
        posterior = prior.posterior(told.painting, told.value)
        nearest = neighbours.nearest(told.painting, posterior.pull * prior.noise[told.painting], None)
        adjustment = neighbours.adjustment(nearest)[neighbours.column[hidden.painting]]
        agreement += float(
            adjustment @ (widen_ends(hidden.value) - prior.predict(told.painting, posterior)[hidden.painting])
        )
        evidence += float(adjustment @ adjustment)
    return min(agreement / evidence, 1.5) if agreement > LEAST_TRUST * evidence else 0
