"""Tells the rest of the museum that the collection changed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import models, transaction
from django.db.models.signals import m2m_changed, post_delete, post_save
from django.dispatch import Signal
from django.utils import timezone

from museum.models import Museum, Painting, PaintingSubject
from museum.models.museum import new_revision

# Sent inside the changing transaction, with `paintings`: the ids that were added, edited or removed.
collection_changed = Signal()

# Inside `changing_collection`: the ids to announce at its end.
_pending: ContextVar[set[int] | None] = ContextVar("pending", default=None)


def announce_change(paintings: Iterable[int] = ()) -> None:
    """Saves and deletions announce themselves; call this after `update` or a bulk write."""
    if (pending := _pending.get()) is not None:
        pending.update(paintings)
        return
    Painting.objects.hung().filter(first_hung_at=None).update(first_hung_at=timezone.now())
    renew_revision()
    collection_changed.send(sender=Painting, paintings=set(paintings))


def renew_revision(**signal_arguments: Any) -> None:
    """Make every web process read the collection again. Enough for changes that the model does not learn from."""
    while not Museum.objects.update(revision=new_revision()):
        Museum.load()  # Creates the row.


@contextmanager
def changing_collection() -> Iterator[None]:
    """One transaction, announced once however many rows it touches."""
    paintings: set[int] = set()
    with transaction.atomic():
        token = _pending.set(paintings)
        try:
            yield
        finally:
            _pending.reset(token)
        announce_change(paintings)


def _announce_row(instance: models.Model, **signal_arguments: Any) -> None:
    announce_change([instance.pk] if isinstance(instance, Painting) else [])


def watch(*watched: type[models.Model], receiver: Any = _announce_row) -> None:
    """Call `receiver` whenever a row of these models is saved or deleted."""
    for model in watched:
        post_save.connect(receiver, sender=model)
        post_delete.connect(receiver, sender=model)


def _announce_subjects(instance: models.Model, action: str, pk_set: set[int] | None, **signal_arguments: Any) -> None:
    if action.startswith("post_"):
        announce_change([instance.pk] if isinstance(instance, Painting) else pk_set or [])


def watch_subjects() -> None:
    """So that `painting.subjects.add` and its like announce themselves, as saves do."""
    m2m_changed.connect(_announce_subjects, sender=PaintingSubject)
