"""Seeded museums of simulated visitors, with long-tailed popularity and activity."""

import numpy as np

from recommender.engine.content import Content
from recommender.engine.pictures.features import COLOUR_BINS, TEXTURE_SIZE
from recommender.engine.ratings import Ratings

# Paintings, visitors and ratings. `sparse` has the shape of MovieLens 100K.
SIZES = {
    "small": (1_200, 500, 12_000),
    "sparse": (1_682, 943, 100_000),
    "medium": (4_000, 6_000, 1_000_000),
    "large": (50_000, 100_000, 5_000_000),
}
TASTES, STYLES, GENRES = 12, 20, 10
# As the real image model's.
EMBEDDING_SIZE = 2 * 768
SUBJECT_DRAWS = 12


def generate(paintings: int, visitors: int, ratings: int, seed: int = 0) -> tuple[Ratings, Content]:
    """Whole ratings from 1 to 5, and content that reveals part of what drives them."""
    rng = np.random.default_rng(seed)
    artist = _long_tail(rng, paintings // 8 + 1, paintings)
    style = rng.integers(STYLES, size=artist.max() + 1)[artist]
    manner = sum(rng.normal(size=(codes.max() + 1, TASTES))[codes] for codes in (artist, style))
    visible = (manner + rng.normal(size=(paintings, TASTES))) / 3**0.5
    qualities = (0.8 * visible + 0.6 * rng.normal(size=visible.shape)).astype(np.float32)

    by_popularity = rng.permutation(paintings)
    visitor, place = who_rates_what(rng, paintings, visitors, ratings)
    painting = by_popularity[place].astype(np.int32)
    appeal = 0.2 * qualities[:, 0] + rng.normal(0, 0.3, paintings)
    appeal[by_popularity] -= 0.17 * np.log(np.arange(paintings) / paintings + 0.02) + 0.33
    tastes = (rng.normal(size=(visitors, TASTES)) * 0.33 / np.arange(1, TASTES + 1) ** 0.6).astype("f4")
    unrounded = 3.5 + appeal[painting] + rng.normal(0, 0.42, visitors)[visitor]
    unrounded += np.einsum("ij,ij->i", tastes[visitor], qualities[painting])
    unrounded += rng.normal(size=len(unrounded)) * rng.lognormal(-0.2, 0.25, visitors)[visitor]
    value = np.rint(unrounded).clip(1, 5).astype(np.float32)
    return Ratings(visitor, painting, value, visitors, paintings), _content(rng, visible, artist, style)


def who_rates_what(
    rng: np.random.Generator, paintings: int, visitors: int, ratings: int
) -> tuple[np.ndarray, np.ndarray]:
    """Distinct pairs of a visitor and a painting. Painting 0 is the most popular."""
    if ratings > paintings * visitors // 3:
        raise ValueError("Long-tailed ratings fill at most a third of the table.")
    activity = 0.25 + rng.lognormal(0, 1.1, visitors)
    pairs = np.zeros(0, np.int64)
    while len(pairs) < ratings:
        size = 2 * (ratings - len(pairs)) + ratings // 20 + 1
        who = rng.choice(visitors, size, p=activity / activity.sum())
        pairs = np.sort(np.concatenate([pairs, who * paintings + _long_tail(rng, paintings, size)]))
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    visitor, painting = np.divmod(rng.permutation(pairs)[:ratings], paintings)
    return visitor.astype(np.int32), painting.astype(np.int32)


def _long_tail(rng: np.random.Generator, choices: int, size: int) -> np.ndarray:
    place = np.arange(choices) / choices
    chance = np.exp(-3 * place) / (place + 0.04) ** 0.7
    return rng.choice(choices, size, p=chance / chance.sum())


def _content(rng: np.random.Generator, visible: np.ndarray, artist: np.ndarray, style: np.ndarray) -> Content:
    def view(width: int) -> np.ndarray:
        clear = visible.astype("f4") @ rng.standard_normal((TASTES, width), "f4") / TASTES**0.5
        return clear + rng.standard_normal(clear.shape, "f4")

    colour = np.exp(1.5 * view(COLOUR_BINS))
    colour /= colour.sum(axis=1, keepdims=True)
    year = (1450 + 25 * style + rng.normal(0, 20, len(style))).round().astype(np.float32)
    codes = (np.int32(codes) for codes in (artist, style, rng.integers(GENRES, size=len(style))))
    return Content(colour, view(TEXTURE_SIZE), view(EMBEDDING_SIZE), *codes, year, _subjects(rng, len(style)))


def _subjects(rng: np.random.Generator, paintings: int) -> np.ndarray:
    """About four each. A few subjects are on a large part of the collection, and many on one painting."""
    chance = np.arange(1, paintings // 5 + 2) ** -1.2
    drawn = np.sort(rng.choice(len(chance), (paintings, SUBJECT_DRAWS), p=chance / chance.sum()), axis=1)
    kept = (np.diff(drawn, axis=1, prepend=-1) > 0) & (rng.random(drawn.shape) < 0.8 * rng.random((paintings, 1)))
    return -np.sort(np.where(kept, -drawn, 1), axis=1).astype(np.int32)
