"""What is known of each painting before anyone rates it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints

# A row's id, or a text that is equal for equal things. None and "" are unknown.
Label = int | str | None


@dataclass(frozen=True, eq=False)
class Content:
    """One row a painting. Unknown is a row of zeros in a matrix, -1 in a code and NaN in a year."""

    colour: Floats
    texture: Floats
    embedding: Floats
    artist: Ints
    style: Ints
    genre: Ints
    year: Floats

    @classmethod
    def build(
        cls,
        colour: Floats,
        texture: Floats,
        embedding: Floats,
        artists: Iterable[Label],
        styles: Iterable[Label],
        genres: Iterable[Label],
        years: Iterable[tuple[int | None, int | None]],
    ) -> "Content":
        """From the pictures' features and the catalogue. A painting's year is the middle of its first and last."""
        first, last = np.array(list(years), np.float32).reshape(-1, 2).T
        year = (np.fmin(first, last) + np.fmax(first, last)) / 2
        return cls(colour, texture, embedding, _codes(artists), _codes(styles), _codes(genres), year)

    @classmethod
    def blank(cls, paintings: int) -> "Content":
        colour, texture, embedding = np.zeros((3, paintings, 0), np.float32)
        artist, style, genre = np.full((3, paintings), -1, np.int32)
        year = np.full(paintings, np.nan, np.float32)
        return cls(colour, texture, embedding, artist, style, genre, year)

    def select(self, positions: Ints) -> "Content":
        return Content(*(rows[positions] for rows in vars(self).values()))

    def __len__(self) -> int:
        return len(self.year)


def _codes(labels: Iterable[Label]) -> Ints:
    """An id is its own code, and texts are numbered as they come."""
    numbers: dict[str, int] = {}

    def code(label: Label) -> int:
        if not label:
            return -1
        return label if isinstance(label, int) else numbers.setdefault(label, len(numbers))

    return np.array([code(label) for label in labels], np.int32)
