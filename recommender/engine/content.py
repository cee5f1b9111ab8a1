"""What is known of each painting before anyone rates it."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints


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
    def blank(cls, paintings: int) -> "Content":
        colour, texture, embedding = np.zeros((3, paintings, 0), np.float32)
        artist, style, genre = np.full((3, paintings), -1, np.int32)
        year = np.full(paintings, np.nan, np.float32)
        return cls(colour, texture, embedding, artist, style, genre, year)

    def select(self, positions: Ints) -> "Content":
        return Content(*(rows[positions] for rows in vars(self).values()))

    def __len__(self) -> int:
        return len(self.year)
