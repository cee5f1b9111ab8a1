"""The museum as arrays, for the engine."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from museum.models import FurtherMaker, Painting, PaintingSubject
from museum.models.paintings import is_hung
from museum.text import text_key
from recommender.engine.content import Content
from recommender.engine.ratings import Ratings
from recommender.models import unpack
from recommender.pictures.appeal import with_guess
from recommender.pictures.embeddings import former, taste_vectors
from visitors.models import NetworkMember, Rating


@dataclass(frozen=True)
class Snapshot:
    """Positions in `ratings` and `content` index `painting_ids` and `visitor_ids`, which both rise."""

    painting_ids: NDArray[np.int64]
    visitor_ids: NDArray[np.int64]
    ratings: Ratings
    content: Content


def take_snapshot() -> Snapshot:
    """The hung paintings, and their ratings by the visitors who count."""
    painting_ids, content = hung_content()
    # A former model's embeddings cannot be compared with the present one's words.
    content = content if former().exists() else with_guess(content)
    rows = Rating.objects.counted().values_list("visitor", "painting", "value").iterator(chunk_size=50_000)
    table = np.fromiter(rows, dtype=[("visitor", "i4"), ("painting", "i4"), ("value", "i1")])
    table = table[np.isin(table["painting"], painting_ids)]
    visitor_ids = np.unique(table["visitor"]).astype(np.int64)
    ratings = Ratings(
        visitor=positions_by_id(visitor_ids)[table["visitor"]],
        painting=positions_by_id(painting_ids)[table["painting"]],
        value=table["value"].astype(np.float32),
        visitors=len(visitor_ids),
        paintings=len(painting_ids),
    )
    return Snapshot(painting_ids, visitor_ids, ratings, content)


def visitor_networks(visitor_ids: NDArray[np.int64]) -> NDArray[np.int64]:
    """The id of each visitor's network, or 0 for one who counts in full."""
    networks = NetworkMember.objects.weighed_together().networks_by_visitor()
    return np.array([networks.get(pk, 0) for pk in visitor_ids.tolist()], np.int64)


def hung_content() -> tuple[NDArray[np.int64], Content]:
    """The hung paintings' ids and content. Artist and style codes are their rows' ids."""
    features = (f"picture__features__{name}" for name in ("colour", "texture"))
    fields = ("pk", "artist", "style", "genre", "year_from", "year_to", "picture", *features)
    rows = list(Painting.objects.hung().order_by("pk").values_list(*fields))
    if not rows:
        return np.zeros(0, np.int64), Content.blank(0)
    ids, artists, styles, genres, first, last, pictures, colours, textures = zip(*rows, strict=True)
    years = zip(first, last, strict=True)
    genre_keys = map(cache(text_key), genres)
    labels = artists, styles, genre_keys, years, _subjects_of(ids), _makers_of(ids, artists)
    content = Content.build(unpack(colours), unpack(textures), taste_vectors(pictures), *labels)
    return np.array(ids, np.int64), content


def _subjects_of(paintings: Iterable[int]) -> list[list[int]]:
    subjects = defaultdict(list)
    for painting, subject in PaintingSubject.objects.values_list("painting", "subject").iterator(chunk_size=50_000):
        subjects[painting].append(subject)
    return [subjects[pk] for pk in paintings]


def _makers_of(paintings: Iterable[int], artists: Iterable[int | None]) -> list[list[int]]:
    """As `Content.makers`. So a work by Rubens and Brueghel is like those by Brueghel alone."""
    further = defaultdict(list)
    for painting, artist in FurtherMaker.objects.filter(is_hung("painting__")).values_list("painting", "artist"):
        further[painting].append(artist)
    joining = set().union(*further.values())
    return [sorted(joining & {first, *further[pk]}) for pk, first in zip(paintings, artists, strict=True)]


def positions_by_id(ids: NDArray[np.int64]) -> NDArray[np.int32]:
    """A table from id to position in `ids`. Absent ids, and the last entry, hold -1."""
    positions = np.full(ids.max(initial=0) + 2, -1, np.int32)
    positions[ids] = np.arange(len(ids))
    return positions
