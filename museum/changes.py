"""Tells the rest of the museum that the collection changed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import Signal

from museum.models import Museum, Painting
from museum.models.museum import new_revision

# Sent inside the changing transaction, with `paintings`: the ids that were added, edited or removed.
collection_changed = Signal()

_gathered: ContextVar[set[int] | None] = ContextVar("gathered", default=None)


def announce_change(paintings: Iterable[int] = ()) -> None:
    """Saves and deletions announce themselves; call this after `update` or a bulk write."""
    gathered = _gathered.get()
    if gathered is not None:
        gathered.update(paintings)
        return
    renew_revision()
    collection_changed.send(sender=Painting, paintings=set(paintings))


def renew_revision(**signal_arguments: Any) -> None:
    """Make every web process forget its floor plan. Enough for changes that the model does not learn from."""
    while not Museum.objects.update(revision=new_revision()):
        Museum.load()  # Creates the row.


@contextmanager
def changing_collection() -> Iterator[None]:
    """One transaction, announced once however many rows it touches."""
    paintings: set[int] = set()
    with transaction.atomic():
        token = _gathered.set(paintings)
        try:
            yield
        finally:
            _gathered.reset(token)
        announce_change(paintings)


def _announce_row(instance: models.Model, **signal_arguments: Any) -> None:
    announce_change([instance.pk] if isinstance(instance, Painting) else [])


def watch(*watched: type[models.Model], receiver: Any = _announce_row) -> None:
    for model in watched:
        post_save.connect(receiver, sender=model)
        post_delete.connect(receiver, sender=model)


rehang = renew_revision
