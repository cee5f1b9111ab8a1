"""Kernels, each kept as a few columns: the dot product of two rows says how alike two paintings are.

A kernel is centred, and its diagonal averages 1 over the paintings that it knows. The others get a row of zeros.
"""

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask, blocks

# Nyström's method compares every painting with this many, drawn at random.
LANDMARKS = 256
MOST_LABELS, MOST_IN_SETS = 48, 256
Kernels = dict[str, Floats]


def radial_kernel(points: Floats, known: Mask, rank: int, width: float | None = None) -> Floats:
    """exp(-squared distance / width) in at most `rank` columns. `width` defaults to the mean squared distance."""
    no_columns = np.zeros((len(points), 0), np.float32)
    if known.sum() < 2:
        return no_columns
    rows = np.flatnonzero(known)
    landmarks = np.random.default_rng(0).permutation(len(rows))[:LANDMARKS]
    centre = points[rows[landmarks]].mean(axis=0, dtype=np.float32)
    anchors = points[rows[landmarks]].astype(np.float32) - centre
    lengths = squared_lengths(anchors)
    if lengths.mean() < 1e-8:
        return no_columns
    kernel = np.empty((len(rows), len(anchors)), np.float32)
    for part in blocks(len(rows)):
        block = points[rows[part]].astype(np.float32) - centre
        distances = squared_lengths(block)[:, None] + lengths - block @ (2 * anchors.T)
        kernel[part] = np.exp(distances / -(width or 2 * lengths.mean()))
    eigenvalues, axes = np.linalg.eigh(kernel[landmarks].astype(np.float64))
    kept = eigenvalues > 1e-4 * eigenvalues[-1]
    whitening = (axes[:, kept] / eigenvalues[kept] ** 0.5).astype(np.float32)
    found = _principal_columns((kernel - kernel.mean(axis=0)) @ whitening, rank)
    variance = 1 - kernel.mean(dtype=np.float64)
    columns = np.zeros((len(known), found.shape[1]), np.float32)
    columns[known] = found / np.sqrt(max(variance, 0.25))
    return columns


def label_kernel(codes: Ints) -> Floats:
    """Paintings are alike when they share one of the commonest labels."""
    labels, counts = np.unique(codes[codes >= 0], return_counts=True)
    if len(labels) < 2:
        return np.zeros((len(codes), 0), np.float32)
    common = labels[np.argsort(-counts, kind="stable")[:MOST_LABELS]]
    columns = (codes[:, None] == common).astype(np.float32)
    columns[codes >= 0] -= columns[codes >= 0].mean(axis=0)
    variance = 1 - ((counts / counts.sum()) ** 2).sum()
    return np.asarray(columns / float(max(variance, 0.5)) ** 0.5)


def set_kernel(sets: Ints, rank: int) -> Floats:
    """The cosine of two paintings' sets of labels, in at most `rank` columns. A row holds codes, padded with -1.

    A label weighs log(paintings / those that have it), so that a rare one says more. Only the commonest count.
    An empty set is not unknown: where a few paintings are labelled "dogs" and nothing else, that tells them apart.
    """
    labels, counts = np.unique(sets[sets >= 0], return_counts=True)
    telling = np.flatnonzero((counts > 1) & (counts < len(sets)))
    kept = np.sort(telling[np.argsort(-counts[telling], kind="stable")[:MOST_IN_SETS]])
    columns = np.zeros((len(sets), len(kept)), np.float32)
    if not len(kept):
        return columns
    rows, places = np.nonzero(np.isin(sets, labels[kept]))
    columns[rows, labels[kept].searchsorted(sets[rows, places])] = 1
    columns *= np.log(len(sets) / counts[kept])
    columns = unit_rows(columns)
    columns -= columns.mean(axis=0)
    return _principal_columns(columns, rank)


def blend(kernels: Kernels, weights: dict[str, float], paintings: int, rank: int) -> Floats:
    """At most `rank` columns that best keep the weighted sum of the kernels."""
    scaled = [columns * float(weights[name]) ** 0.5 for name, columns in kernels.items() if name in weights]
    return _principal_columns(np.hstack([np.zeros((paintings, 0), np.float32), *scaled]), rank)


def _principal_columns(columns: Floats, rank: int) -> Floats:
    eigenvalues, axes = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    kept = np.flatnonzero(eigenvalues > 1e-6 * eigenvalues.max(initial=1e-6))[::-1][:rank]
    return np.asarray(columns @ axes[:, kept].astype(np.float32))


def unit_rows(columns: Floats) -> Floats:
    return np.asarray(columns / np.sqrt(squared_lengths(columns)).clip(1e-9)[:, None])


def squared_lengths(columns: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", columns, columns))
