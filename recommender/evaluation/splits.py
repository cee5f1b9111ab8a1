"""Seeded ways to hide ratings from the model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.ratings import Ratings

FOLDS = 5


@dataclass(frozen=True)
class Newcomer:
    """A visitor who is left out of the fit.

    They gave `answers` to the `askable` paintings, which are in random order, and `truth` to the `tested` ones.
    """

    visitor: int
    askable: Ints
    answers: Floats
    tested: Ints
    truth: Floats


def newcomer_folds(
    ratings: Ratings, eligible: Ints, repeats: int, keep: int | None, seed: int
) -> Iterator[tuple[Ratings, list[Newcomer]]]:
    """Each fifth of the eligible visitors in turn, beside the ratings of everyone else.

    A newcomer answers from two thirds of their paintings and is tested on the rest. `keep` makes
    the museum young: the others keep only that many ratings each.
    """
    rng = np.random.default_rng(seed)
    rows = ratings.rows_by_visitor()
    for _ in range(repeats):
        for fold in np.array_split(rng.permutation(eligible), FOLDS):
            newcomers = []
            for visitor in fold:
                own = ratings.select(rng.permutation(rows[visitor]))
                cut = 2 * len(own) // 3
                asked, tested = (own.painting[:cut], own.value[:cut]), (own.painting[cut:], own.value[cut:])
                newcomers.append(Newcomer(int(visitor), *asked, *tested))
            known = ratings.without_visitors(fold)
            yield (known if keep is None else known.at_most(keep, rng)), newcomers


def held_out(ratings: Ratings, visitors: Ints, count: int, rng: np.random.Generator) -> tuple[Ratings, list[Ratings]]:
    """Hide `count` ratings of each of these visitors. Returns the rest, and what each one hid."""
    rows = ratings.rows_by_visitor()
    hidden = [rng.permutation(rows[visitor])[:count] for visitor in visitors]
    known = np.delete(np.arange(len(ratings)), np.concatenate(hidden))
    return ratings.select(known), [ratings.select(own) for own in hidden]


def sampled(ratings: Ratings, most: int, seed: int) -> Ratings:
    """Whole visitors at random, up to `most` ratings."""
    if len(ratings) <= most:
        return ratings
    shuffled = np.random.default_rng(seed).permutation(ratings.visitors)
    return ratings.of_visitors(shuffled[np.cumsum(ratings.per_visitor()[shuffled]) <= most])
