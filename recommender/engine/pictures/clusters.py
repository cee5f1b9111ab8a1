"""Colour categories: K-means on colour histograms.

Distances are taken between square roots (Hellinger's), so that a patch of red counts for
something beside a large brown ground. Centres go in and out as histograms that sum to 1.
"""

import numpy as np

from recommender.engine.arrays import Floats, Ints

# K-means sees a sample of this many.
MOST_FITTED = 10_000


def colour_clusters(histograms: Floats, count: int, seed: int = 0) -> tuple[Ints, Floats]:
    """A label for each painting and a histogram for each label: up to `count`, none empty."""
    from sklearn.cluster import KMeans

    if not len(histograms):
        return np.zeros(0, np.int32), histograms.astype(np.float32)
    sample = np.random.default_rng(seed).permutation(len(histograms))[:MOST_FITTED]
    roots = np.sqrt(histograms[sample]).round(3)
    count = min(count, len({row.tobytes() for row in roots}))
    means = KMeans(count, n_init=4, random_state=seed).fit(roots).cluster_centers_ ** 2
    centres = (means / means.sum(axis=1, keepdims=True).clip(1e-12)).astype(np.float32)
    used, labels = np.unique(nearest_cluster(histograms, centres), return_inverse=True)
    return labels.astype(np.int32), centres[used]


def nearest_cluster(histograms: Floats, centres: Floats) -> Ints:
    """The closest centre to each histogram, or -1 when there are no centres."""
    if not len(centres) or not len(histograms):
        return np.full(len(histograms), -1, np.int32)
    return np.asarray(overlaps(histograms, centres).argmax(axis=1), np.int32)


def overlaps(histograms: Floats, centres: Floats) -> Floats:
    """Bhattacharyya's coefficient for each histogram and centre: 1 if they are equal, 0 if they share no colour."""
    return np.asarray(np.sqrt(histograms) @ np.sqrt(centres).T)
