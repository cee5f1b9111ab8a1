"""The papers' selectors, which give every newcomer the same sequence of paintings."""

from dataclasses import replace

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.ratings import FEW_RATERS, PADDED_COUNT, Ratings

SELECTORS = ("informed", "variance", "entropy", "random")
SEQUENCE_LENGTH = 400
SWAPS = 5
# A network's rating counts as at most two levels from the mean, whose square is this.
LARGEST_SQUARE = 4
# A correlation over n shared raters is scaled by (n - 1) / (n - 1 + this).
CORRELATION_SHRINKAGE = 10


def training_sequence(name: str, ratings: Ratings, decorrelate: bool, batch: int, seed: int = 0) -> Ints:
    """The paintings to ask about, in order. Ties, as in a museum without ratings, fall at random.

    `informed` has no fixed sequence and gets the random one.
    """
    if name not in SELECTORS:
        raise ValueError(f"There is no selector called {name!r}.")
    order: Ints = np.random.default_rng(seed).permutation(ratings.paintings)
    if name in ("variance", "entropy"):
        cost = -rating_variances(ratings) if name == "variance" else visitor_entropies(ratings)
        order = order[np.argsort(cost[order].round(9), kind="stable")]
        if decorrelate:
            order = decorrelated(order[:SEQUENCE_LENGTH], ratings, batch)
    return order[:SEQUENCE_LENGTH].astype(np.int32)


def rating_variances(ratings: Ratings) -> Floats:
    """The variance of each painting's ratings, or -1 where too few have rated it.

    Where a network has rated it, the ratings are padded to PADDED_COUNT with ones equal to the mean.
    """
    counts, networked = ratings.per_painting(), ratings.from_networks()
    squares = (ratings.value - ratings.painting_means()[ratings.painting]) ** 2
    squares[networked] = squares[networked].clip(max=LARGEST_SQUARE)
    counts += (PADDED_COUNT - counts).clip(0) * ratings.select(networked).per_painting().clip(max=1)
    return np.where(counts >= FEW_RATERS, ratings.per_painting(squares) / counts.clip(1), -1)


def visitor_entropies(ratings: Ratings) -> Floats:
    """H(visitor | rating) in bits for each painting, with "not rated" as a sixth outcome."""
    visitors = max(ratings.visitor_weights().sum(), 1)
    cells = ratings.painting.astype(np.intp) * 5 + np.rint(ratings.value).astype(np.intp) - 1
    counts = np.bincount(cells, ratings.weight, ratings.paintings * 5).reshape(-1, 5)
    counts = np.column_stack([counts, visitors - counts.sum(axis=1)])
    return np.asarray((counts * np.log2(counts.clip(1))).sum(axis=1) / visitors)


def decorrelated(order: Ints, ratings: Ratings, batch: int) -> Ints:
    """Five times, swap the batch's most correlated painting for the least correlated outside it.

    Opposite ratings tell as little that is new as equal ones, so the sign is ignored. A swap that
    would not lower the batch's correlation is not made.
    """
    chosen = list(range(min(batch, len(order))))
    candidates = ratings.of_paintings(order)
    centred = replace(candidates, value=candidates.value - candidates.painting_means()[candidates.painting])
    rows = [_correlations(centred, place) for place in chosen]
    for _ in range(SWAPS if 1 < batch < len(order) else 0):
        total = np.sum(rows, axis=0)
        worst = int(total[chosen].argmax())
        with_rest = np.where(candidates.per_painting() >= FEW_RATERS, total - rows[worst], np.inf)
        with_rest[chosen] = np.inf
        best = int(with_rest.argmin())
        if with_rest[best] >= total[chosen[worst]] - 1e-9:
            break
        chosen[worst], rows[worst] = best, _correlations(centred, best)
    return np.concatenate([order[sorted(chosen)], np.delete(order, chosen)])


def _correlations(centred: Ratings, painting: int) -> Floats:
    """The shrunk, absolute correlation of each other painting with this one, over the visitors who rated both."""
    own = centred.select(centred.painting == painting)
    shared = centred.select((own.per_visitor() > 0)[centred.visitor])
    these, those = own.unweighted().per_visitor(own.value)[shared.visitor], shared.value
    norms = np.sqrt(shared.per_painting(these**2) * shared.per_painting(those**2))
    support = (shared.per_painting() - 1).clip(0)
    correlations = abs(shared.per_painting(these * those)) / norms.clip(1e-9)
    correlations[painting] = 0
    return np.asarray(correlations * support / (support + CORRELATION_SHRINKAGE))
