"""Styles for unlabelled paintings, voted for by the labelled ones they most resemble."""

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content import Content
from recommender.engine.kernels import blend, content_kernels, unit_rows

WEIGHTS = {"colour": 0.05, "texture": 0.1, "embedding": 0.55, "genre": 0.05, "period": 0.25}
SAME_ARTIST = 0.3
# A vote weighs exp(sharpness * likeness). "None of these" votes as if it were this alike.
SHARPNESS, NONE_OF_THESE = 16, 0.55
MOST_VOTERS, CHUNK = 4000, 1000


def suggest_styles(content: Content) -> tuple[Ints, Floats]:
    """For each unlabelled painting, a style code and a confidence from 0 to 1. Otherwise -1 and 0."""
    return likeliest_styles(content, np.flatnonzero(content.style < 0))


def likeliest_styles(content: Content, asked: Ints) -> tuple[Ints, Floats]:
    """The vote on each of `asked`. A painting's own label has no say, so labelled ones can test it."""
    styles, confidence = np.full(len(content), -1, np.int32), np.zeros(len(content), np.float32)
    voters = np.random.default_rng(0).permutation(np.flatnonzero(content.style >= 0))[:MOST_VOTERS]
    if not len(voters) or not len(asked):
        return styles, confidence
    looks = unit_rows(blend(content_kernels(content), WEIGHTS, len(content), 96))
    labels = np.unique(content.style[voters])
    ballots = (content.style[voters][:, None] == labels).astype(np.float32)
    for rows in np.array_split(asked, len(asked) // CHUNK + 1):
        artist = content.artist[rows][:, None]
        likeness = looks[rows] @ looks[voters].T
        likeness[(artist == content.artist[voters]) & (artist >= 0)] += SAME_ARTIST
        heard = (likeness > 0) & (rows[:, None] != voters)
        votes = (np.exp(SHARPNESS * (likeness - NONE_OF_THESE)) * heard) @ ballots
        styles[rows] = np.where(votes.any(axis=1), labels[votes.argmax(axis=1)], -1)
        confidence[rows] = votes.max(axis=1) / (votes.sum(axis=1) + 1)
    return styles, confidence
