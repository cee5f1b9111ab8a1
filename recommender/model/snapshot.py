"""The museum as arrays, for the engine."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from museum.models import Painting
from recommender.engine.content import Content
from recommender.engine.ratings import Ratings
from recommender.pictures.packing import unpack
from visitors.counts import uncounted_visitors
from visitors.models import Origin, Rating


@dataclass(frozen=True)
class Snapshot:
    """Positions in `ratings` and `content` index `painting_ids` and `visitor_ids`, which both rise."""

    painting_ids: NDArray[np.int64]
    visitor_ids: NDArray[np.int64]
    ratings: Ratings
    content: Content


def take_snapshot() -> Snapshot:
    """The hung paintings, and their ratings by every visitor who is not excluded."""
    painting_ids, content = hung_content()
    rows = Rating.objects.values_list("visitor", "painting", "value").iterator(chunk_size=50_000)
    table = np.fromiter(rows, dtype=[("visitor", "i4"), ("painting", "i4"), ("value", "i1")])
    excluded = list(uncounted_visitors().values_list("pk", flat=True))
    table = table[np.isin(table["painting"], painting_ids) & ~np.isin(table["visitor"], excluded)]
    visitor_ids = np.flatnonzero(np.bincount(table["visitor"]))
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
    networks = np.zeros(len(visitor_ids), np.int64)
    if settings.RATE_LIMITS:
        origins = np.fromiter(Origin.objects.values_list("visitor", "network").iterator(), dtype=(np.int64, 2))
        rows = positions_by_id(visitor_ids).take(origins[:, 0], mode="clip")
        networks[rows[rows >= 0]] = origins[rows >= 0, 1]
    return networks


def hung_content() -> tuple[NDArray[np.int64], Content]:
    """The hung paintings' ids and content. Artist and style codes are their rows' ids."""
    features = (f"picture__features__{name}" for name in ("colour", "texture", "embedding"))
    fields = ("pk", "artist", "style", "genre", "year_from", "year_to", *features)
    rows = list(Painting.objects.hung().order_by("pk").values_list(*fields))
    if not rows:
        return np.zeros(0, np.int64), Content.blank(0)
    ids, artists, styles, genres, first, last, colours, textures, embeddings = zip(*rows, strict=True)
    years = np.array([first, last], np.float32)
    content = Content(
        colour=unpack(colours),
        texture=unpack(textures),
        embedding=unpack(embeddings),
        artist=np.array([pk or -1 for pk in artists], np.int32),
        style=np.array([pk or -1 for pk in styles], np.int32),
        genre=_codes([genre.casefold() for genre in genres]),
        year=(np.fmin(*years) + np.fmax(*years)) / 2,
    )
    return np.array(ids, np.int64), content


def positions_by_id(ids: NDArray[np.int64]) -> NDArray[np.int32]:
    """A table from id to position in `ids`. Absent ids, and the last entry, hold -1."""
    positions = np.full(ids.max(initial=0) + 2, -1, np.int32)
    positions[ids] = np.arange(len(ids))
    return positions


def _codes(labels: Sequence[Hashable]) -> NDArray[np.int32]:
    codes: dict[Hashable, int] = {}
    return np.array([codes.setdefault(label, len(codes)) if label else -1 for label in labels], np.int32)
