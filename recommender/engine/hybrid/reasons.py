"""Why the default predictor expects what it does."""

from typing import TYPE_CHECKING

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.hybrid.prior import TASTE
from recommender.engine.ratings import FEW_RATERS, NEUTRAL
from recommender.engine.taste import WELL_RATED, Reason

if TYPE_CHECKING:
    from recommender.engine.hybrid.predictor import HybridTaste

# A cause is given as a reason only if it moves the prediction by this much.
NOTICEABLE = 0.03
# Neighbours are given as a reason only if their mean rating is this high.
GOOD = 4.0


def explain(taste: "HybridTaste", positions: Ints) -> list[Reason]:
    """Name whichever raised each prediction most, unless the visitor's dislikes outweigh it."""
    prior = taste.model.prior
    # A row for each painting asked about, and a column for each of the visitor's ratings.
    loadings = prior.loadings[positions, TASTE] * taste.posterior.scale[TASTE] ** 2
    covariance = loadings @ prior.loadings[taste.rated, TASTE].T + prior.artist_covariance(positions, taste.rated)
    effects = covariance * taste.posterior.coefficients * (positions[:, None] != taste.rated)
    personal = effects.sum(axis=1)
    # Only a painting that is alike may be named.
    effects *= covariance > 0
    raising, lowering = effects * (taste.values > NEUTRAL), -effects * (taste.values < NEUTRAL)
    raised, lowered = raising.max(axis=1, initial=0), lowering.max(axis=1, initial=0)

    means, barely_rated = prior.means[positions], prior.raters[positions] < FEW_RATERS
    appeal = (means - prior.museum_mean) * (~barely_rated & (means >= WELL_RATED))
    disliked = (personal < -NOTICEABLE) & (lowered > 0) & (taste.predicted[positions] < NEUTRAL)
    neighbours = _raised_by_neighbours(taste, positions) > np.maximum(NOTICEABLE, raised)
    liked = (personal > np.maximum(NOTICEABLE, appeal / 4)) & (raised > 0)

    def reason(row: int) -> Reason:
        if disliked[row]:
            return Reason("disliked", int(taste.rated[lowering[row].argmax()]))
        if neighbours[row]:
            return Reason("neighbours")
        if liked[row]:
            return Reason("liked", int(taste.rated[raising[row].argmax()]))
        if appeal[row] > 0:
            return Reason("popular")
        return Reason("unrated" if barely_rated[row] else "none")

    return [reason(row) for row in range(len(positions))]


def _raised_by_neighbours(taste: "HybridTaste", positions: Ints) -> Floats | float:
    """What the neighbours add to each of these paintings, where they rated it well."""
    if taste.nearest is None:
        return 0
    pool = taste.model.neighbours
    added = taste.model.tuning.neighbour_weight * pool.adjustment(taste.nearest)[pool.column[positions]]
    return added * (pool.mean_ratings(taste.nearest, positions) >= GOOD)
