"""The museum's side of a match: its paintings, and those that curators deleted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef

from museum.importing.fields import Values
from museum.importing.sources.files import image_key
from museum.importing.tables.cells import one_line
from museum.models import FurtherImage, Painting
from museum.models.imports import LIKENESS, NO_SOURCE, FormerRef
from museum.text import fold

# Where `Painting.imported` keeps each part of its note on the first image.
FIRST_IMAGE = {"identity": "image", "digest": "digest", "name": "image_name", "caption": "image_caption"}


def noted_images(imported: Values) -> list[Values]:
    """What the source last gave for each image. One that could not be had has no digest."""
    first = {part: imported[key] for part, key in FIRST_IMAGE.items() if key in imported}
    return [first, *imported.get("further_images", [])] if first or "further_images" in imported else []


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
    further_digests: Sequence[str] = ()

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

    @property
    def digests(self) -> list[str]:
        """Of all its pictures."""
        return [self.digest, *self.further_digests] if self.digest else []

    @property
    def known_digests(self) -> set[str]:
        """Also of those that its source gave, which a curator may have taken away."""
        return {*self.digests, *(note["digest"] for note in noted_images(self.imported) if "digest" in note)}

    def original_called(self, name: str) -> str:
        """The digest of the picture whose original has this name, as an export gives it. Empty if none has."""
        return next((digest for digest in self.digests if image_key(name).startswith(digest)), "")

    def spellings(self, name: str) -> set[str]:
        """A field's folded text, as the museum shows it and as the source last gave it."""
        return {fold(text) for text in {self.label.get(name), self.imported.get(name)} if text}


def stored_paintings(source_key: str = "") -> Iterator[StoredPainting]:
    """Of one source or of all: the museum's paintings, then those that curators deleted."""
    paintings = Painting.objects.filter(source__key=source_key) if source_key else Painting.objects.all()
    further = defaultdict(list)
    for pk, digest in FurtherImage.objects.values_list("painting", "picture__digest"):
        further[pk].append(digest)
    for each in paintings.order_by("pk").values("pk", "source__key", "ref", "status", "hidden_because", *LIKENESS):
        stored = _stored(each["pk"], each["source__key"] or NO_SOURCE, each["ref"], each)
        stored.further_digests = further.get(each["pk"], ())
        yield stored
    former = FormerRef.objects.filter(source_key=source_key) if source_key else FormerRef.objects.all()
    restored = paintings.filter(source__key=OuterRef("source_key"), ref=OuterRef("ref"))
    for deleted in former.filter(~Exists(restored), painting=None, likeness__isnull=False).order_by("pk"):
        yield _stored(None, deleted.source_key, deleted.ref, deleted.likeness)


def _stored(pk: int | None, source_key: str, ref: str, columns: Any) -> StoredPainting:
    label = {"title": columns["title"], "artist": columns["artist__name"] or "", "date": columns["date"]}
    status = columns.get("status", ""), columns.get("hidden_because", "")
    return StoredPainting(pk, source_key, ref, columns["imported"], columns["picture__digest"] or "", label, *status)


def label_in_words(values: dict[str, str], ref: str) -> str:
    parts = ", ".join(values[name] for name in ("artist", "date") if values.get(name))
    return one_line(f"“{values.get('title', '')[:80]}” ({parts + '; ' if parts else ''}{ref})")
