"""What a curator does to many paintings at once. Each returns the ids that it changed."""

from typing import Any

from django.db.models import QuerySet

from museum.changes import announce_change, changing_collection
from museum.models import Painting, Style

BATCH = 5000


def publish(paintings: QuerySet[Painting]) -> list[int]:
    """Those that have no picture stay as they are."""
    return update(paintings.exclude(picture=None).exclude(status=Painting.Status.HUNG), status=Painting.Status.HUNG)


def withdraw(paintings: QuerySet[Painting]) -> list[int]:
    return update(paintings.exclude(status=Painting.Status.WITHDRAWN), status=Painting.Status.WITHDRAWN)


def set_style(paintings: QuerySet[Painting], style: Style | int | None) -> list[int]:
    return update(paintings, style=style, style_inferred=False)


def update(paintings: QuerySet[Painting], **fields: Any) -> list[int]:
    with changing_collection():
        ids = list(paintings.order_by().values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            Painting.objects.filter(pk__in=ids[start : start + BATCH]).update(**fields)
        announce_change(ids)
    return ids
