"""How a visitor's picks and wishes move each prediction."""

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.hybrid.prior import Prior

# In levels: for a painting just like one that was picked, and for each standard deviation by which it answers a wish.
PICK, WISH = 1.5, 0.4


def leaning(prior: Prior, picked: Ints, passed: Ints, wished: Floats) -> Floats:
    shift = np.zeros(len(prior.expected), np.float32)
    if len(picked):
        shift += PICK * (prior.vectors @ prior.vectors[picked].T).max(axis=1)
        if len(passed):
            shift -= PICK * prior.vectors @ prior.vectors[passed].mean(axis=0)
    if len(wished):
        shift += WISH * wished.sum(axis=0)
    return shift
