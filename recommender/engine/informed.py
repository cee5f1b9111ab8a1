"""The `informed` selector: ask what would teach the most about this visitor."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Mask
from .taste import Predictor


def next_informed(
    predictor: Predictor, rated: ArrayLike, values: ArrayLike, available: Mask, seed: int
) -> int | None:
    """The available, unrated painting whose answer most narrows the visitor's taste."""
    prior, rated = predictor.prior, np.asarray(rated, np.intp)
    open_ = available.copy()
    open_[rated] = False
    candidates = np.flatnonzero(open_)
    if not len(candidates):
        return None
    candidates = np.random.default_rng(seed).choice(candidates, min(256, len(candidates)), False)
    seen, asked = prior.loadings[rated], prior.loadings[candidates]
    moved = asked @ np.linalg.inv(seen.T / prior.noise[rated] @ seen + np.eye(seen.shape[1]))
    gain = ((moved @ asked.T) ** 2).sum(axis=1) / ((moved * asked).sum(1) + prior.noise[candidates])
    return int(candidates[gain.argmax()])
