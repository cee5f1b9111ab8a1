"""Colour: clusters of like-coloured pictures, a cluster's swatch, and how much of a colour a painting has."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from recommender.engine.arrays import Floats, Ints
from recommender.engine.pictures.features import BIN_CENTRES, lab_pixels

_CHROMA = np.hypot(BIN_CENTRES[:, 1], BIN_CENTRES[:, 2])
_HUE = np.degrees(np.arctan2(BIN_CENTRES[:, 2], BIN_CENTRES[:, 1]))
# People judge a colour by its hue more than by its lightness.
_AXIS_WEIGHTS = np.array([0.6, 1, 1], np.float32)
_FROM_XYZ = np.array([[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]])
_WHITE = np.array([0.9505, 1.0, 1.089])
# A colour with less chroma than this has no hue to speak of.
GREY = 12
# K-means sees a sample of this many.
MOST_FITTED = 10_000


def to_lab(colour: str) -> Floats:
    """CIELAB for "#rrggbb"."""
    return lab_pixels(Image.new("RGB", (1, 1), colour), 1).ravel()


def to_hex(lab: Floats) -> str:
    roots = (lab[0] + 16) / 116 + np.array([lab[1] / 500, 0, -lab[2] / 200])
    xyz = np.where(roots > 0.2069, roots**3, (roots - 16 / 116) / 7.787) * _WHITE
    linear = (_FROM_XYZ @ xyz).clip(0, 1)
    codes = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    return "#" + bytes(np.rint(codes * 255).astype(np.uint8)).hex()


def distances(colours: Floats, others: Floats) -> Floats:
    """How different each Lab colour looks from each of the others."""
    return np.asarray(np.linalg.norm((colours[:, None] - others[None]) * _AXIS_WEIGHTS, axis=2), np.float32)


def signature_colours(centres: Floats) -> Floats:
    """For each cluster's histogram, the Lab colour that sets it apart.

    Every cluster of real paintings averages to brown. So take what it has more of than the other clusters,
    favour the colourful, and settle on the densest patch of that.
    """
    surplus = (centres - 0.9 * centres.mean(axis=0)).clip(0) * (1 + _CHROMA / 12)
    closeness = np.exp(-0.5 * (distances(BIN_CENTRES, BIN_CENTRES) / 14) ** 2)
    patch = surplus * closeness[(surplus @ closeness).argmax(axis=1)]
    return np.asarray(patch @ BIN_CENTRES / patch.sum(axis=1, keepdims=True).clip(1e-12), np.float32)


def to_palettes(histograms: Floats) -> NDArray[np.uint8]:
    """The histograms' square roots as bytes, with a row for each bin, so that a search reads only the bins it wants.

    As floats they would take 32 MB more of each web process, for each model in memory, at 50,000 paintings.
    """
    return np.ascontiguousarray(np.rint(255 * np.sqrt(histograms)).astype(np.uint8).T)


def colour_shares(palettes: NDArray[np.uint8], colour: str) -> Floats:
    """Roughly the share of each painting that has this colour.

    A bin counts if it has the colour's hue, about its lightness, and enough of its strength. Paint is duller than a
    colour picker, and a blue of half the strength is still blue. But such a red or yellow is brown.
    """
    wanted = to_lab(colour)
    chroma = float(np.hypot(wanted[1], wanted[2]))
    if chroma < GREY:
        apart = np.linalg.norm((BIN_CENTRES - wanted) / (12, 8, 8), axis=1)
    else:
        hue = np.degrees(np.arctan2(wanted[2], wanted[1]))
        turn = (_HUE - hue + 180) % 360 - 180
        weaker = (1 - _CHROMA / chroma / np.interp(hue, [-10, 30, 100, 130], [0.45, 0.85, 0.85, 0.55])).clip(0)
        apart = np.linalg.norm([turn / 14, weaker / 0.14, (BIN_CENTRES[:, 0] - wanted[0]) / 18], axis=0)
    likeness = np.exp(-0.5 * (apart**2 - apart.min() ** 2))
    near = likeness > 0.05
    return np.asarray(likeness[near].astype(np.float32) @ (palettes[near] / np.float32(255)) ** 2, np.float32)


def colour_clusters(histograms: Floats, count: int, seed: int = 0) -> tuple[Ints, Floats]:
    """A label for each painting and a histogram for each label: up to `count`, none empty.

    K-means runs on the square roots of the histograms (Hellinger's distance), so that a patch of red counts for
    something beside a large brown ground.
    """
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
