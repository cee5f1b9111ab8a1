"""Finding the phrase that says what a text says, whatever the language of either.

A text's direction tells its language as well as its meaning, so a French word is near to every other. What sets each
language apart is therefore taken out of both, before their cosine is taken.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.engine.arrays import Floats
from recommender.engine.kernels import unit_rows

LONGEST_PHRASE = 40


class Translation(NamedTuple):
    phrase: str
    cosine: float
    direction: Floats


def glossary_layout(phrases: int, languages: int, width: int) -> np.dtype[Any]:
    return np.dtype(
        [
            ("languages", "<f4", (languages, width)),
            ("directions", "<f4", (phrases, width)),
            ("phrases", f"<U{LONGEST_PHRASE}", (phrases,)),
        ]
    )


@dataclass(frozen=True, eq=False)
class Glossary:
    record: NDArray[Any]

    @property
    def phrases(self) -> list[str]:
        return list(map(str, self.record["phrases"]))

    def fill(self, phrases: list[str], directions: Floats, languages: Floats) -> None:
        """`languages` has a row for each: the mean difference between some of its words and the same in English."""
        self.record["languages"] = np.linalg.qr(languages.T)[0].T
        self.record["phrases"], self.record["directions"] = phrases, self._neutral(directions)

    def nearest(self, direction: Floats) -> Translation:
        cosines = np.einsum("pw,w->p", self.record["directions"], self._neutral(direction[None])[0])
        best = cosines.argmax()
        return Translation(str(self.record["phrases"][best]), float(cosines[best]), self.record["directions"][best])

    def _neutral(self, directions: Floats) -> Floats:
        return unit_rows(directions - directions @ self.record["languages"].T @ self.record["languages"])
