"""Search by what the pictures show."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corridors.visit import Visit
from museum.search.matching import Matches
from recommender.model.predictions import Ids


class Ranking(NamedTuple):
    # Hung paintings, the best first,
    paintings: Ids
    # and for each, whether it is there for its picture alone.
    by_picture: NDArray[np.bool_]


def version(visit: Visit) -> object:
    """It changes whenever `rank` would answer differently, the floor plan and the taste model being the same."""
    return None


def is_word(text: str) -> bool:
    """Whether a folded text is a word in any of the image model's languages, and so no slip for one on a label."""
    return False


def rank(visit: Visit, query: str, matches: Matches) -> Ranking:
    """Every label match, and the paintings that look like what the query says."""
    return Ranking(matches.paintings, np.zeros(len(matches.paintings), bool))
