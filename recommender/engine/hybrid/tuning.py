"""Set `hybrid`'s shares and the neighbours' weight from the museum's own ratings.

Visitors are held out, the model is fitted without them, and the shares are those under which their
ratings are most likely. A prior keeps each share near its start until the ratings say otherwise.
"""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints, Stored, filled
from recommender.engine.content import Content
from recommender.engine.hybrid.factors import Factors, fit_factors
from recommender.engine.hybrid.neighbours import Neighbours
from recommender.engine.hybrid.prior import Prior
from recommender.engine.hybrid.shares import STARTING_SHARES, Shares, Standardised, content_vectors, widen_ends
from recommender.engine.ratings import Ratings

# Tuning starts once this many visitors have this many ratings each.
FEWEST_VISITORS, FEWEST_RATINGS = 12, 4
# A held-out visitor counts in full, so one whose ratings weigh less than this is never held out.
LEAST_WEIGHT = 0.5
FOLDS, MOST_HELD_OUT, RATINGS_EACH = 4, 400, 40
# The prior's standard deviation, in the logarithm of a share.
SHARE_DEVIATION = 0.8
# Some visitors use more of the scale than others: their ratings follow Student's t with these degrees of freedom.
FREEDOM = 8
# The neighbours' weight starts here, and that start counts for this sum of squared adjustments.
STARTING_WEIGHT, STARTING_SQUARES = 0.5, 10.0
# Below the least, the neighbours add nothing that can be measured, and are not consulted.
LEAST_NEIGHBOUR_WEIGHT, MOST_NEIGHBOUR_WEIGHT = 0.1, 1.5
# Tuning is repeated once the museum has grown or shrunk by this factor.
CHANGE = 1.25

_STARTING_VALUES = np.array(list(STARTING_SHARES.values()))


@dataclass(frozen=True)
class Tuning(Stored):
    # The shares, in the order of STARTING_SHARES.
    values: Floats
    neighbour_weight: float
    # What the museum held when it was tuned.
    museum_size: Floats

    @property
    def shares(self) -> Shares:
        return _named(self.values)

    def suits(self, ratings: Ratings, content: Content) -> bool:
        growth = (_museum_size(ratings, content) + 20) / (self.museum_size + 20)
        return bool(abs(np.log(growth)).max() < np.log(CHANGE))


def tune(ratings: Ratings, content: Content) -> Tuning:
    rng, size = np.random.default_rng(0), _museum_size(ratings, content)
    eligible = np.flatnonzero((ratings.visitor_weights() >= LEAST_WEIGHT) & (ratings.per_visitor() >= FEWEST_RATINGS))
    if len(eligible) < FEWEST_VISITORS:
        return Tuning(_STARTING_VALUES, STARTING_WEIGHT, size)
    # Only as many folds as it takes to hold out enough visitors.
    needed = int(np.ceil(MOST_HELD_OUT * FOLDS / len(eligible)))
    folds = [fold[:MOST_HELD_OUT] for fold in np.array_split(rng.permutation(eligible), FOLDS)[:needed]]
    scores, vectors = Standardised.of(ratings).scores, content_vectors(content)
    samples = []
    for fold in folds:
        factors = fit_factors(scores.without_visitors(fold), vectors, content.guessed)
        samples.append(_sample(scores.of_visitors(fold).at_most(RATINGS_EACH, rng), content, factors))
    values = _likeliest_shares(*(np.concatenate(part) for part in zip(*samples, strict=True)))
    return Tuning(values, _neighbour_weight(ratings, content, _named(values), folds[0]), size)


def _named(values: Floats) -> Shares:
    return dict(zip(STARTING_SHARES, values.tolist(), strict=True))


def _museum_size(ratings: Ratings, content: Content) -> Floats:
    """Counts of ratings, of paintings, and of the paintings that have each feature and label."""
    measured = [filled(features).sum() for features in (content.texture, content.embedding, content.guessed[:, None])]
    labelled = [(codes >= 0).sum() for codes in (content.artist, content.style, content.genre)]
    labelled += [0 if sets is None else (sets >= 0).any(axis=1).sum() for sets in (content.subjects, content.makers)]
    return np.array([ratings.total_weight(), len(content), *measured, *labelled], np.float64)


def _sample(held_out: Ratings, content: Content, factors: Factors) -> tuple[Floats, Floats, Floats, Floats]:
    """The arguments of `_likeliest_shares`. Each visitor is padded to RATINGS_EACH with entries that tell nothing."""
    counts = held_out.unweighted().per_visitor()
    real = np.arange(RATINGS_EACH) < counts[:, None]
    paintings, deviations = np.zeros(real.shape, np.intp), np.zeros(real.shape)
    paintings[real], deviations[real] = held_out.painting, held_out.value - factors.appeal[held_out.painting]
    columns = content.kernels | {"factors": factors.loadings, "audience": factors.audience}
    columns |= {"level": np.ones((len(content), 1), np.float32), "conformity": factors.appeal[:, None]}
    columns["guess"] = content.guessed[:, None]
    covariances = {name: part[paintings] @ part[paintings].mT for name, part in columns.items()}
    artist = content.artist[paintings][:, :, None]
    covariances["artist"] = (artist == artist.mT) & (artist >= 0)
    covariances["noise"] = np.eye(RATINGS_EACH)
    both_real = real[:, :, None] & real[:, None, :]
    stack = np.stack([covariances.get(name, 0) * both_real for name in STARTING_SHARES], axis=1, dtype=np.float32)
    return stack, np.where(real, factors.uncertainty[paintings], 1), deviations, counts


def _likeliest_shares(covariances: Floats, uncertainty: Floats, deviations: Floats, counts: Floats) -> Floats:
    """Each argument has a row for each visitor. Their `counts` scores, less appeal, are `deviations`, with

    covariance = sum(share * covariances[share]) + diagonal(uncertainty)
    """
    from scipy.optimize import minimize

    size = int(counts.max())
    by_share = covariances[:, :, :size, :size].swapaxes(0, 1).reshape(len(STARTING_SHARES), -1)
    fixed, deviations = uncertainty[:, :size, None] * np.eye(size), deviations[:, :size]

    def cost(log_ratios: Floats) -> tuple[float, Floats]:
        """-2 log posterior, and its gradient, in the logarithm of each share over its start."""
        shares = _STARTING_VALUES * np.exp(log_ratios)
        covariance = (shares.astype(np.float32) @ by_share).reshape(fixed.shape) + fixed
        inverse = np.linalg.inv(covariance)
        solved = np.einsum("uij,uj->ui", inverse, deviations)
        distance = (solved * deviations).sum(axis=1)
        misfit = np.linalg.slogdet(covariance)[1].sum() + (FREEDOM + counts) @ np.log1p(distance / FREEDOM)
        solved *= np.sqrt((FREEDOM + counts) / (FREEDOM + distance))[:, None]
        slope = shares * (by_share @ (inverse - solved[:, :, None] * solved[:, None]).astype(np.float32).ravel())
        return misfit + log_ratios @ log_ratios / SHARE_DEVIATION**2, slope + 2 * log_ratios / SHARE_DEVIATION**2

    start = np.zeros(len(STARTING_SHARES))
    best = minimize(cost, start, jac=True, bounds=[(-3, 3)] * len(start), options={"ftol": 1e-5, "maxfun": 30})
    return np.asarray(_STARTING_VALUES * np.exp(best.x))


def _neighbour_weight(ratings: Ratings, content: Content, shares: Shares, fold: Ints) -> float:
    """Regress the prior's errors on the neighbours' adjustments, over every fourth rating of held-out visitors."""
    known, held_out = ratings.without_visitors(fold), ratings.of_visitors(fold)
    prior = Prior.fit(known, content, shares)
    pool = Neighbours.fit(known, prior)
    products, squares = STARTING_SQUARES * STARTING_WEIGHT, STARTING_SQUARES
    for rows in held_out.rows_by_visitor():
        given, hidden = held_out.select(np.delete(rows, np.s_[::4])), held_out.select(rows[::4])
        hidden = hidden.select(pool.column[hidden.painting] >= 0)
        posterior = prior.posterior(given.painting, given.value)
        nearest = pool.nearest(given.painting, prior.residuals(given.painting, posterior), None)
        adjustments = pool.adjustment(nearest)[pool.column[hidden.painting]]
        errors = widen_ends(hidden.value) - prior.predict(given.painting, posterior)[hidden.painting]
        products += float(adjustments @ errors)
        squares += float(adjustments @ adjustments)
    weight = products / squares
    return min(weight, MOST_NEIGHBOUR_WEIGHT) if weight > LEAST_NEIGHBOUR_WEIGHT else 0
