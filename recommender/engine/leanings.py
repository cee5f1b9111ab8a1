"""A visitor's leaning: how far their picks and wishes move each painting, in levels of the scale."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from recommender.engine.arrays import Floats, Ints, Stored
from recommender.engine.content import Content
from recommender.engine.hybrid.prior import TASTE, Prior
from recommender.engine.kernels import blend, squared_lengths, unit_rows

# People tap subjects, which the prior blurs with style and period. So the embedding has most of the weight here.
LIKENESS_WEIGHTS, PICTURE_COLUMNS, COLUMNS = {"picture": 0.8, "taste": 0.2}, 28, 56
# Two paintings' taps have the covariance exp(SHARPNESS * (cosine - 1)), and each has this much noise.
SHARPNESS, TAP_NOISE = 1.5, 1.0
# Levels between a painting that would surely be tapped and one that would not.
TAP = 3.5
# The variance of how far a visitor's taps follow general appeal.
DISSENT = 0.5
# Bounds the work for someone who goes through grid after grid.
MOST_PICKED, MOST_PASSED = 48, 96
# A wish adds WISH * tanh(deviations / WISH_DEVIATIONS). It levels off, so that a rare wish does not bury a common one.
WISH, WISH_DEVIATIONS = 2.5, 4.0
# The picks of so many visitors are remembered: at 50,000 paintings, each set takes 5 ms to work out and 200 kB to keep.
REMEMBERED = 64


@dataclass(frozen=True)
class Likeness(Stored):
    """The dot product of two rows says how alike two paintings are to someone who loves one of them."""

    # Of unit length, or zeros where nothing is known of the painting.
    vectors: Floats
    # How far each painting is expected to please more than the others do, in levels.
    appeal: Floats

    @classmethod
    def fit(cls, prior: Prior, content: Content) -> "Likeness":
        parts = {"taste": unit_rows(_centred(prior.loadings[:, TASTE]))}
        if "embedding" in content.kernels:
            columns = content.kernels["embedding"][:, :PICTURE_COLUMNS]
            # Half whitened, or the few directions that part centuries would outweigh those that part subjects.
            parts["picture"] = unit_rows(columns / squared_lengths(columns.T) ** 0.25)
        return cls(unit_rows(blend(parts, LIKENESS_WEIGHTS, len(content), COLUMNS)), _centred(prior.expected))

    def leaning(self, picked: Ints, passed: Ints, wished: Floats) -> Floats:
        """The arguments are those of `Hints`."""
        leaning = np.zeros(len(self.vectors), np.float32)
        if len(picked):
            leaning += self._from_picks(_spread(picked, MOST_PICKED), _spread(passed, MOST_PASSED))
        for row in wished:
            leaning += WISH * np.tanh(row / WISH_DEVIATIONS)
        return leaning

    @cached_property
    def _from_picks(self) -> Callable[[tuple[int, ...], tuple[int, ...]], Floats]:
        return lru_cache(REMEMBERED)(partial(_regress_taps, self.vectors, self.appeal))


def tap_covariance(rows: Floats, columns: Floats) -> Floats:
    """Between paintings with these vectors. It falls steeply, so two loves do not blur into what lies between them."""
    exponent = rows @ (SHARPNESS * columns.T)
    exponent -= SHARPNESS
    return np.asarray(np.exp(exponent, out=exponent))


def _regress_taps(vectors: Floats, appeal: Floats, picked: tuple[int, ...], passed: tuple[int, ...]) -> Floats:
    """A Gaussian process on what appeal leaves unexplained of the taps: 1 for a pick and 0 for a pass, less their mean.

    So a pass says little where most are passed, and taps that ignore appeal cancel it.
    """
    shown, their_appeal = (rows.take(picked + passed, axis=0) for rows in (vectors, appeal))
    their_appeal = _centred(their_appeal)
    # One more pass is imagined, so that tapping everything still says something.
    taps = (np.arange(len(shown)) < len(picked)) - len(picked) / (len(shown) + 1)
    covariance = tap_covariance(shown, shown) + DISSENT * np.outer(their_appeal, their_appeal)
    covariance += TAP_NOISE * np.eye(len(shown))
    coefficients = np.linalg.solve(covariance, TAP * taps - their_appeal).astype(np.float32)
    return _centred(tap_covariance(vectors, shown) @ coefficients + DISSENT * (their_appeal @ coefficients) * appeal)


def _centred(rows: Floats) -> Floats:
    return np.asarray(rows - rows.sum(axis=0) / max(len(rows), 1))


def _spread(positions: Ints, most: int) -> tuple[int, ...]:
    return tuple(np.sort(positions)[:: len(positions) // (most + 1) + 1].tolist())
