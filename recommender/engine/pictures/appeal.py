"""The image model's guess at each picture's appeal: its nearness to words of praise, less that to their opposites."""

from collections.abc import Callable, Sequence

import numpy as np

from recommender.engine.arrays import Floats, blocks, filled

PRAISE = (
    ("beautiful", "ugly"),
    ("a beautiful painting", "an ugly painting"),
    ("fascinating", "boring"),
)
# The model's idea of beauty leans towards the first of each of these. They are projected out of it.
UNWANTED = (
    ("a nude", "a painting"),
    ("a young woman", "a painting"),
    ("a young woman", "an old man"),
    ("a light-skinned person", "a dark-skinned person"),
)
MOST_DEVIATIONS = 2.5


def direction_of_appeal(encode: Callable[[Sequence[str]], Floats]) -> Floats:
    """`encode` is the text encoder's."""
    praise, unwanted = (np.array([np.subtract(*encode(pair)) for pair in pairs]) for pairs in (PRAISE, UNWANTED))
    direction = praise.sum(axis=0)
    return np.asarray(direction - np.linalg.lstsq(unwanted.T, direction)[0] @ unwanted)


def guess_appeal(embedding: Floats, direction: Floats) -> Floats:
    """In standard deviations over the pictures that have an embedding, and 0 for the others."""
    known, guess = filled(embedding), np.zeros(len(embedding), np.float32)
    if known.any():
        pooled = embedding[:, : len(direction)]
        nearness = np.concatenate([pooled[part] @ direction for part in blocks(len(pooled))])[known]
        guess[known] = (nearness - nearness.mean()) / max(nearness.std(), 1e-4)
    return guess.clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)
