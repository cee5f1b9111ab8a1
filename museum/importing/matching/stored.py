"""The museum's side of a match: its paintings, and those that curators deleted."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef

from museum.importing.fields import Values
from museum.importing.sources.files import image_key
from museum.models import Painting
from museum.models.imports import LIKENESS, NO_SOURCE, FormerRef
from museum.text import fold


@dataclass(slots=True, eq=False)
class StoredPainting:
    """As much of a painting as it takes to recognise it."""

    # None if a curator deleted it.
    pk: int | None
    source_key: str
    ref: str
    imported: Values
    digest: str
    # The title, artist and date that the museum shows. A curator may have changed them since they were `imported`.
    label: dict[str, str]
    status: str = ""
    hidden_because: str = ""

    @property
    def deleted(self) -> bool:
        return self.pk is None

    @property
    def is_kept_from_view(self) -> bool:
        """By a curator or by its source, and not merely taken down by an undo."""
        is_hidden = self.status in (Painting.Status.DRAFT, Painting.Status.WITHDRAWN)
        return is_hidden and self.hidden_because != Painting.HiddenBecause.RETIRED

    @property
    def image_key(self) -> str:
        return image_key(self.imported.get("image_name", ""))

    def spellings(self, name: str) -> set[str]:
        """A field's folded text, as the museum shows it and as the source last gave it."""
        return {fold(text) for text in {self.label.get(name), self.imported.get(name)} if text}


def stored_paintings(source_key: str = "") -> Iterator[StoredPainting]:
    """Of one source or of all: the museum's paintings, then those that curators deleted."""
    paintings = Painting.objects.filter(source__key=source_key) if source_key else Painting.objects.all()
    for each in paintings.order_by("pk").values("pk", "source__key", "ref", "status", "hidden_because", *LIKENESS):
        yield _stored(each["pk"], each["source__key"] or NO_SOURCE, each["ref"], each)
    former = FormerRef.objects.filter(source_key=source_key) if source_key else FormerRef.objects.all()
    restored = paintings.filter(source__key=OuterRef("source_key"), ref=OuterRef("ref"))
    for deleted in former.filter(~Exists(restored), painting=None, likeness__isnull=False).order_by("pk"):
        yield _stored(None, deleted.source_key, deleted.ref, deleted.likeness)


def _stored(pk: int | None, source_key: str, ref: str, columns: Any) -> StoredPainting:
    label = {"title": columns["title"], "artist": columns["artist__name"] or "", "date": columns["date"]}
    status = columns.get("status", ""), columns.get("hidden_because", "")
    return StoredPainting(pk, source_key, ref, columns["imported"], columns["picture__digest"] or "", label, *status)
