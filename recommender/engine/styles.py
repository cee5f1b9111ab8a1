"""Styles for unlabelled paintings, from the labelled ones they resemble."""

import numpy as np

from .arrays import Floats, Ints
from .content import Content
from .kernel import blend, content_traits, unit_rows

WEIGHTS = {"colour": 0.05, "texture": 0.1, "embedding": 0.5, "genre": 0.05, "period": 0.3}


def suggest_styles(content: Content) -> tuple[Ints, Floats]:
    """A style code and a confidence from 0 to 1 for each painting; -1 and 0 for no suggestion."""
    styles, confidence = np.full(len(content), -1, np.int32), np.zeros(len(content), np.float32)
    looks = unit_rows(blend(content_traits(content), WEIGHTS, len(content), 96))
    labelled = np.flatnonzero(content.style >= 0)[:4000]
    for position in np.flatnonzero((content.style < 0) & looks.any(axis=1)) if len(labelled) else []:
        votes = np.bincount(content.style[labelled], np.exp(10 * looks[labelled] @ looks[position]))
        styles[position], confidence[position] = votes.argmax(), votes.max() / votes.sum()
    return styles, confidence
