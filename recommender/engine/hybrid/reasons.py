"""What other visitors' ratings say for a painting, under the default predictor."""

from typing import TYPE_CHECKING

from recommender.engine.arrays import Ints
from recommender.engine.ratings import FEW_RATERS
from recommender.engine.taste import WELL_RATED, Reason

if TYPE_CHECKING:
    from recommender.engine.hybrid.predictor import HybridTaste

# Neighbours are given as a reason only if their mean rating is this high.
GOOD = 4.0


def explain(taste: "HybridTaste", positions: Ints) -> list[Reason]:
    prior = taste.model.prior
    least = max(WELL_RATED, prior.museum_mean)
    rated = zip(prior.raters[positions].tolist(), prior.means[positions].tolist(), strict=True)
    reasons: list[Reason] = ["popular" if raters >= FEW_RATERS and mean > least else "none" for raters, mean in rated]
    if taste.nearest is None:
        return reasons
    theirs = taste.model.neighbours.mean_ratings(taste.nearest, positions).tolist()
    return ["neighbours" if mean >= GOOD else reason for mean, reason in zip(theirs, reasons, strict=True)]
