"""Small museums as arrays."""

from dataclasses import replace

import numpy as np

from recommender.engine.content import Content
from recommender.engine.ratings import Ratings


def ratings_of(table):
    """A row for each visitor and a column for each painting; 0 is not rated."""
    table = np.array(table, np.float32)
    visitor, painting = np.nonzero(table)
    return Ratings(visitor, painting, table[visitor, painting], *table.shape)


def schools(size=30, count=3, seed=0):
    """`count` schools of `size` paintings, which only their embeddings tell apart."""
    rng = np.random.default_rng(seed)
    school = np.repeat(np.arange(count), size)
    embedding = rng.normal(size=(count, 32))[school] + 0.9 * rng.normal(size=(len(school), 32))
    return school, replace(Content.blank(len(school)), embedding=embedding.astype(np.float32))


def two_camps(visitors=60, paintings=40, share=0.6, seed=0):
    """Even visitors love the even paintings and odd visitors the odd ones."""
    rng = np.random.default_rng(seed)
    agrees = np.arange(visitors)[:, None] % 2 == np.arange(paintings) % 2
    table = np.where(agrees, 4, 1) + rng.integers(2, size=agrees.shape)
    return ratings_of(table * (rng.random(agrees.shape) < share))


def random_museum(paintings, visitors, seed):
    """Ratings and content with no pattern, and gaps everywhere."""
    rng = np.random.default_rng(seed)
    table = rng.integers(1, 6, (visitors, paintings)) * (rng.random((visitors, paintings)) < 0.7)
    features = rng.random((3, paintings, 8), np.float32) * (rng.random((3, paintings, 1)) < 0.8)
    year = np.where(rng.random(paintings) < 0.8, rng.integers(1400, 2000, paintings), np.nan)
    labels = rng.integers(-1, 4, (3, paintings))
    subjects = np.where(rng.random((paintings, 5)) < 0.3, np.arange(5), -1)
    return ratings_of(table), Content(*features, *labels, year.astype(np.float32), subjects)
