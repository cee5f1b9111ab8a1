"""Content as short vectors whose dot products say how alike two paintings are.

Each trait gives a centred kernel whose diagonal averages 1 over the paintings it is known for,
kept as a few columns by Nyström's method. A painting without the trait gets zeros.
"""

from weakref import WeakKeyDictionary

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask, filled
from recommender.engine.content import Content

LANDMARKS = 256
MOST_LABELS = 48
PERIOD_YEARS = 40
Kernels = dict[str, Floats]

# An experiment fits many models to one collection.
_known: WeakKeyDictionary[Content, Kernels] = WeakKeyDictionary()


def content_kernels(content: Content) -> Kernels:
    """Columns for each trait that tells some paintings apart."""
    if content not in _known:
        _known[content] = _traits(content)
    return _known[content]


def _traits(content: Content) -> Kernels:
    dated = np.isfinite(content.year)
    traits = {
        "colour": _radial(np.sqrt(content.colour), filled(content.colour), 24),
        "texture": _radial(_standardise(content.texture), filled(content.texture), 24),
        "embedding": _radial(_unit_halves(content.embedding), filled(content.embedding), 128),
        "style": _labels(content.style),
        "genre": _labels(content.genre),
        "period": _radial(content.year[:, None], dated, 12, width=2 * PERIOD_YEARS**2),
    }
    return {name: columns for name, columns in traits.items() if columns.any()}


def blend(traits: Kernels, weights: dict[str, float], paintings: int, rank: int) -> Floats:
    """At most `rank` columns that best keep the weighted sum of the traits' kernels."""
    scaled = [columns * float(weights[name]) ** 0.5 for name, columns in traits.items() if name in weights]
    columns = np.hstack([np.zeros((paintings, 0), np.float32), *scaled])
    return principal_columns(columns, rank)


def principal_columns(columns: Floats, rank: int) -> Floats:
    strengths, axes = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    kept = np.flatnonzero(strengths > 1e-6 * strengths.max(initial=1e-6))[::-1][:rank]
    return np.asarray(columns @ axes[:, kept].astype(np.float32))


def unit_rows(columns: Floats) -> Floats:
    return np.asarray(columns / np.sqrt(squared_lengths(columns)).clip(1e-9)[:, None])


def squared_lengths(columns: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", columns, columns))


def _standardise(statistics: Floats) -> Floats:
    known = statistics[filled(statistics)]
    if not len(known):
        return statistics
    return np.asarray(((statistics - known.mean(axis=0)) / (known.std(axis=0) + 1e-4)).clip(-3, 3))


def _unit_halves(embedding: Floats) -> Floats:
    """The class token and the mean patch count equally, whatever their lengths."""
    if embedding.shape[1] % 2 or not embedding.size:
        return unit_rows(embedding)
    return unit_rows(embedding.reshape(2 * len(embedding), -1)).reshape(embedding.shape)


def _radial(points: Floats, known: Mask, rank: int, width: float | None = None) -> Floats:
    """The kernel exp(-squared distance / width); width defaults to the mean squared distance."""
    nothing = np.zeros((len(points), 0), np.float32)
    if known.sum() < 2:
        return nothing
    points = points[known].astype(np.float32, copy=False)
    marks = np.random.default_rng(0).permutation(len(points))[:LANDMARKS]
    points -= points[marks].mean(axis=0)
    lengths = squared_lengths(points)
    if lengths[marks].mean() < 1e-8:
        return nothing
    near = points @ (2 * points[marks].T)
    near -= lengths[:, None]
    near -= lengths[marks]
    near /= width or 2 * lengths[marks].mean()
    np.exp(near, out=near)
    strengths, axes = np.linalg.eigh(near[marks].astype(np.float64))
    kept = strengths > 1e-4 * strengths[-1]
    variance = 1 - near.mean(dtype=np.float64)
    near -= near.mean(axis=0)
    found = principal_columns(near @ (axes[:, kept] / strengths[kept] ** 0.5).astype("f4"), rank)
    columns = np.zeros((len(known), found.shape[1]), np.float32)
    columns[known] = found / np.sqrt(max(variance, 0.25))
    return columns


def _labels(codes: Ints) -> Floats:
    """Paintings are alike when they share one of the commonest labels."""
    labels, counts = np.unique(codes[codes >= 0], return_counts=True)
    if len(labels) < 2:
        return np.zeros((len(codes), 0), np.float32)
    common = labels[np.argsort(-counts, kind="stable")[:MOST_LABELS]]
    columns = (codes[:, None] == common).astype(np.float32)
    columns[codes >= 0] -= columns[codes >= 0].mean(axis=0)
    variance = 1 - ((counts / counts.sum()) ** 2).sum()
    return np.asarray(columns / float(max(variance, 0.5)) ** 0.5)
