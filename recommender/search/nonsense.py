"""Telling nonsense from a query. Pictures come as near to the one as to the other, so their scores cannot."""

import re

from recommender.engine.arrays import Floats
from recommender.engine.picture_search import PictureIndex
from recommender.pictures.image_model import knows_word

# The model reads nonsense much as it reads an empty text. No real query that was tried reaches these cosines with that.
WITH_COMMON_WORD, WITHOUT = 0.5, 0.18


def is_nonsense(text: str, vector: Floats, index: PictureIndex) -> bool:
    # Other scripts get the benefit of the doubt, since the tokenizer knows fewer of their words.
    common = not text.isascii() or any(map(knows_word, re.findall(r"\w+", text)))
    return index.emptiness(vector) > (WITH_COMMON_WORD if common else WITHOUT)
