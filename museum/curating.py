"""What a curator does to many paintings at once. Each returns the ids that it changed."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from museum.changes import announce_change, changing_collection
from museum.models import Artist, ArtistAlias, Painting, Style
from museum.text import fold

BATCH = 5000


def publish(paintings: QuerySet[Painting]) -> list[int]:
    """Those that have no picture stay as they are."""
    return _update(paintings.exclude(picture=None).exclude(status=Painting.Status.HUNG), status=Painting.Status.HUNG)


def withdraw(paintings: QuerySet[Painting]) -> list[int]:
    return _update(paintings.exclude(status=Painting.Status.WITHDRAWN), status=Painting.Status.WITHDRAWN)


def set_style(paintings: QuerySet[Painting], style: Style | int | None) -> list[int]:
    return _update(paintings, style=style, style_inferred=False)


def merge_artists(survivor: Artist, others: Iterable[Artist]) -> list[int]:
    others = [artist for artist in others if artist.pk != survivor.pk]
    with changing_collection():
        moved = _update(Painting.objects.filter(artist__in=others), artist=survivor)
        ArtistAlias.objects.filter(artist__in=others).update(artist=survivor)
        survivor.dates = survivor.dates or next((artist.dates for artist in others if artist.dates), "")
        survivor.save()
        for artist in others:
            remember_spelling(artist.name, survivor)
            artist.delete()
    return moved


def remember_spelling(name: str, artist: Artist) -> None:
    if fold(name) != artist.key:
        ArtistAlias.objects.update_or_create(key=fold(name), defaults={"name": name, "artist": artist})


def _update(paintings: QuerySet[Painting], **fields: Any) -> list[int]:
    with changing_collection():
        ids = list(paintings.order_by().values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            Painting.objects.filter(pk__in=ids[start : start + BATCH]).update(**fields)
        announce_change(ids)
    return ids
