"""Simulated honest ratings, and the ways in which one network might try to move a painting among them."""

from collections.abc import Iterator

import numpy as np

from benchmarks.generated import who_rates_what
from recommender.engine.content import Content
from recommender.engine.hybrid.shares import content_vectors
from recommender.engine.network_weights import weigh_networks
from recommender.engine.ratings import Ratings
from recommender.engine.taste import Predictor

# How many honest ratings a museum has, and how many paintings fill a corridor's first page.
HONEST, FIRST = 5000, 24
# How many visitors give the ratings, whether popularity is long-tailed, and the deviation of the paintings' appeal.
SHAPES = {
    "even": (250, False, 0.5),
    "long-tailed": (400, True, 0.5),
    "little agreement": (250, False, 0.15),
    "few busy raters": (50, False, 0.4),
    "many brief raters": (625, False, 0.4),
}
# One visitor's ratings, by painting.
OwnRatings = dict[int, float]


def simulated(content: Content, shape: str, seed: int) -> Ratings:
    visitors, long_tailed, agreement = SHAPES[shape]
    rng, vectors, size = np.random.default_rng(seed), content_vectors(content), len(content)
    if long_tailed:
        visitor, place = who_rates_what(rng, size, visitors, HONEST)
        painting = rng.permutation(size)[place]
    else:
        visitor = np.repeat(np.arange(visitors), HONEST // visitors)
        painting = np.concatenate([rng.choice(size, HONEST // visitors, replace=False) for _ in range(visitors)])
    appeal = agreement * (0.6 * vectors @ rng.normal(size=vectors.shape[1]) + 0.8 * rng.normal(size=size))
    taste = (rng.normal(0, 0.5, (visitors, vectors.shape[1]))[visitor] * vectors[painting]).sum(axis=1)
    unrounded = 3.3 + appeal[painting] + rng.normal(0, 0.4, visitors)[visitor] + taste + rng.normal(0, 0.7, HONEST)
    return Ratings(visitor, painting, np.rint(unrounded).clip(1, 5).astype(np.float32), visitors, size)


def ratings_by_visitor(ratings: Ratings) -> list[OwnRatings]:
    rows = ratings.rows_by_visitor()
    return [dict(zip(ratings.painting[own].tolist(), ratings.value[own].tolist(), strict=True)) for own in rows]


def corridor(predictor: Predictor, own: OwnRatings, row: int | None = None) -> list[int]:
    """The paintings that a visitor has not rated, in their order."""
    keys = predictor.taste(list(own), list(own.values()), row).sort_keys(row or 0)
    return [painting for painting in np.argsort(-keys, kind="stable").tolist() if painting not in own]


def attempts(
    honest: Ratings, content: Content, target: int, rivals: list[int], own: OwnRatings, rating: int = 5
) -> Iterator[tuple[str, list[OwnRatings]]]:
    """Each gives `target` the `rating`. It has to pass the `rivals`, and `own` holds the victim's ratings."""
    rng, vectors, opposite = np.random.default_rng(target), content_vectors(content), 6 - rating
    likeness = vectors @ vectors[target] + ((content.artist == content.artist[target]) & (content.artist >= 0))
    alike = [painting for painting in np.argsort(-likeness, kind="stable").tolist() if painting != target]
    aim = {target: rating}

    def each(paintings: list[int], value: int) -> list[OwnRatings]:
        return [{painting: value} for painting in paintings]

    yield "one rating each", [aim] * 600
    for crowd in (11, 600):
        padding = rng.integers(len(content), size=(crowd, 2)).tolist()
        yield "three ratings each", [{one: 3, other: 2} | aim for one, other in padding]
    for crowd, count in ((600, 3), (11, 24), (11, 49), (1, len(rivals))):
        yield "against the rivals", [dict.fromkeys(rivals[:count], opposite) | aim] * crowd
    for count in (12, 24, 49):
        yield "artist and similar works", [aim, *each(alike[:count], rating)]
    for crowd in (2, 600):
        yield "artist and similar works", [dict.fromkeys(alike[:30], rating) | aim] * crowd
    for crowd, count in ((1, 23), (1, 49), (11, 23)):
        both = dict.fromkeys(rivals[:count], opposite) | dict.fromkeys(alike[:count], rating)
        yield "similar works and rivals", [both | aim] * crowd
    yield (
        "similar and dissimilar works",
        [dict.fromkeys(alike[:24], rating) | dict.fromkeys(alike[-25:], opposite) | aim],
    )
    by_visitor = ratings_by_visitor(honest)
    for crowd in (11, 600):
        yield "copying honest visitors", [by_visitor[row] | aim for row in rng.integers(len(by_visitor), size=crowd)]
    for count in (0, 8, 24) if own else ():
        yield "copying the victim", [dict.fromkeys(rivals[:count], opposite) | own | aim] * 11


def with_fakes(honest: Ratings, networked: bool, fakes: list[OwnRatings]) -> Ratings:
    """The fakes share a network. Each honest visitor has one of their own if `networked`, and else none."""
    added = [(row, *pair) for row, given in enumerate(fakes, honest.visitors) for pair in given.items()]
    visitor, painting, value = np.reshape(added, (-1, 3)).T
    joined = Ratings(
        np.r_[honest.visitor, visitor].astype(np.int32),
        np.r_[honest.painting, painting].astype(np.int32),
        np.r_[honest.value, value].astype(np.float32),
        honest.visitors + len(fakes),
        honest.paintings,
    )
    return weigh_networks(joined, np.r_[(np.arange(honest.visitors) + 2) * networked, np.ones(len(fakes), int)])
