"""Finding the sights in the pictures, for a taste model to hold."""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from recommender.engine.arrays import Floats
from recommender.pictures.sights import MEASURED, SEEN, SIGHTS
from recommender.search.store import load_index, published_version
from recommender.search.text_vectors import read_vectors


def find_sights(paintings: NDArray[np.int64], histograms: Floats) -> NDArray[np.int64]:
    """For each of these rising ids, a number in which bit n is set if the picture shows `SIGHTS[n]`."""
    shown = np.zeros((len(paintings), len(SIGHTS)), bool)
    if histograms.size:
        shown[:, len(SEEN) :] = np.column_stack([sight.test(histograms) for sight in MEASURED])
    words = sorted({word for sight in SEEN for word in (sight.word, *sight.rivals)})
    with suppress(KeyError):  # The words' vectors are missing until the index is next published.
        if index := load_index(published_version()):
            _ids, here, there = np.intersect1d(paintings, index.paintings, return_indices=True)
            scores = dict(zip(words, index.scores(read_vectors(words))[there].T, strict=True))
            for place, sight in enumerate(SEEN):
                to_beat = np.max([scores[word] for word in (sight.word, *sight.rivals)], axis=0)
                shown[here, place] = scores[sight.word] >= to_beat.clip(sight.least)
    return np.asarray(shown @ (1 << np.arange(len(SIGHTS))))
