"""Which traits a visitor's own answers show them to love or to avoid, beyond chance.

A trait's z is how far the answers about its paintings lie from the visitor's others, so generosity counts for nothing.
Among many traits some z is always high. So the answers are shuffled over the paintings, and a trait is believed only if
few shuffles give any trait as high a z (Westfall and Young's method). Its paintings are then set aside and the rest
searched again, so that no two likings rest on the same answers.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Mask
from recommender.engine.ratings import NEUTRAL

SHUFFLES = 250
# The share of shuffles that may do as well.
CHANCE_OF_LOVE, CHANCE_OF_AVOIDING = 0.045, 0.02
# A liking needs so many paintings liked, or disliked, and they must be this share of the trait's.
FEWEST, LEAST_SHARE = 3, 0.5
MOST_LIKINGS = 5
# Between traits that explain about as much, a unit of worth counts as this much z.
WORTH = 0.05


@dataclass(frozen=True)
class Answers:
    """For each painting a rating or, where that is 0, whether it was picked from a grid. To pass is not to dislike."""

    ratings: Floats
    picked: Mask

    @property
    def liked(self) -> Mask:
        return np.asarray(np.where(self.ratings > 0, self.ratings > NEUTRAL, self.picked))

    @property
    def disliked(self) -> Mask:
        return np.asarray((self.ratings > 0) & (self.ratings < NEUTRAL))


class Liking(NamedTuple):
    trait: int
    loved: bool


def find_likings(has: Mask, worth: Floats, answers: Answers) -> list[Liking]:
    """The clearest first. `has` has a row for each trait and a column for each answer."""
    liked, disliked, rated = answers.liked, answers.disliked, answers.ratings > 0
    lovable = (has & liked).sum(axis=1) >= LEAST_SHARE * has.sum(axis=1)
    avoidable = (has & disliked).sum(axis=1) > LEAST_SHARE * (has & (rated | liked)).sum(axis=1)
    likings: list[Liking] = []
    left = np.ones(has.shape[1], bool)
    while len(likings) < MOST_LIKINGS:
        z, highest, lowest = _scores(has, answers, left)
        loved = lovable & ((has & left & liked).sum(axis=1) >= FEWEST) & _rare(z, highest, CHANCE_OF_LOVE)
        avoided = avoidable & ((has & left & disliked).sum(axis=1) >= FEWEST) & _rare(-z, -lowest, CHANCE_OF_AVOIDING)
        if not (loved | avoided).any():
            break
        # Where loving one thing and avoiding another say the same, it is the love that is named.
        trait = int(((abs(z) + WORTH * (worth + 4 * loved)) * (loved | avoided)).argmax())
        # A love that mostly lies within earlier loves is no further one. Likewise an aversion.
        named = has[[each.trait for each in likings if each.loved == loved[trait]]].any(axis=0)
        if (has[trait] & ~named).sum() > has[trait].sum() / 2:
            likings.append(Liking(trait, bool(loved[trait])))
        left &= ~has[trait]
    return likings


def _scores(has: Mask, answers: Answers, left: Mask) -> tuple[Floats, Floats, Floats]:
    """Over the answers `left`: each trait's z, and the highest and the lowest z of each shuffle."""
    rng, rated = np.random.default_rng(0), answers.ratings > 0
    sums, variances = np.zeros((len(has), 1 + SHUFFLES)), np.zeros(len(has))
    # Ratings are shuffled among ratings, and picks among picks.
    for among, given in ((left & rated, answers.ratings), (left & ~rated, answers.picked)):
        values, members = given[among].astype(np.float32), has[:, among].astype(np.float32)
        if len(values) and np.ptp(values):
            values = (values - values.mean()) / values.std()
            sums += members @ np.vstack([values, rng.permuted(np.tile(values, (SHUFFLES, 1)), axis=1)]).T
            sizes = members.sum(axis=1)
            variances += sizes * (len(values) - sizes) / (len(values) - 1)
    tested = ((has & left).sum(axis=1) >= FEWEST) & (variances > 0)
    z = sums * (tested / np.sqrt(variances.clip(1e-9)))[:, None]
    return z[:, 0], z[:, 1:].max(axis=0, initial=0), z[:, 1:].min(axis=0, initial=0)


def _rare(z: Floats, shuffled: Floats, chance: float) -> Mask:
    # A shuffle that ties, but for rounding, has done as well.
    return np.asarray((1 + (shuffled >= z[:, None] - 1e-4).sum(axis=1)) / (1 + SHUFFLES) <= chance)
