"""Styles for unlabelled paintings, voted for by the labelled ones they most resemble."""

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content import Content
from recommender.engine.kernels import blend, unit_rows

WEIGHTS = {"colour": 0.05, "texture": 0.1, "embedding": 0.55, "genre": 0.05, "period": 0.25}
# What sharing an artist adds to the cosine of two paintings.
SAME_ARTIST = 0.3
# A vote weighs exp(sharpness * likeness). "None of these" votes as if it were this alike.
SHARPNESS, NONE_OF_THESE = 16, 0.55
MOST_VOTERS, CHUNK = 4000, 1000


def suggest_styles(content: Content) -> tuple[Ints, Floats]:
    """For each unlabelled painting, a style code and a confidence from 0 to 1. Otherwise -1 and 0."""
    return likeliest_styles(content, np.flatnonzero(content.style < 0))


def likeliest_styles(content: Content, asked: Ints) -> tuple[Ints, Floats]:
    """The vote on each of `asked`. A painting's own label has no vote, so labelled ones can test it."""
    styles, confidence = np.full(len(content), -1, np.int32), np.zeros(len(content), np.float32)
    voters = np.random.default_rng(0).permutation(np.flatnonzero(content.style >= 0))[:MOST_VOTERS]
    if not len(voters) or not len(asked):
        return styles, confidence
    vectors = unit_rows(blend(content.kernels, WEIGHTS, len(content), 96))
    labels = np.unique(content.style[voters])
    one_hot = (content.style[voters][:, None] == labels).astype(np.float32)
    for rows in np.array_split(asked, len(asked) // CHUNK + 1):
        artist = content.artist[rows][:, None]
        likeness = vectors[rows] @ vectors[voters].T
        likeness[(artist == content.artist[voters]) & (artist >= 0)] += SAME_ARTIST
        counted = (likeness > 0) & (rows[:, None] != voters)
        votes = (np.exp(SHARPNESS * (likeness - NONE_OF_THESE)) * counted) @ one_hot
        styles[rows] = np.where(votes.any(axis=1), labels[votes.argmax(axis=1)], -1)
        confidence[rows] = votes.max(axis=1) / (votes.sum(axis=1) + 1)
    return styles, confidence
