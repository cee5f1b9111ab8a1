"""Whether a record and a painting that the museum holds are the same work."""

import hashlib
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Any

from django.db.models import Exists, OuterRef

from museum.images import ImageError, file_digest
from museum.importing.fields import Values
from museum.importing.parsing.values import values_of
from museum.importing.records import ImageUnavailable, Record
from museum.importing.sources.files import name_key
from museum.models import Painting
from museum.models.former_refs import LIKENESS, NO_SOURCE, FormerRef
from museum.text import fold

# From here up, one spelling is taken for a correction of the other.
RESEMBLANCE = 0.85
_UNTITLED = {"", "untitled", "no title", "sans titre", "ohne titel", "zonder titel", "sin titulo", "senza titolo"}
_ACCESSION_NUMBER = re.compile(r"\d\D+\d|\d{4}\D|\w{12}")


class Verdict(Enum):
    SAME = auto()
    CLOSE = auto()  # As after a small correction.
    UNSURE = auto()
    RETITLED = auto()  # Another title, and little else to go by.
    OTHER = auto()


@dataclass(slots=True)
class StoredPainting:
    """As much of a painting as it takes to recognise it. One that a curator deleted has a `pk` below zero."""

    pk: int
    source_key: str
    ref: str
    imported: Values
    digest: str
    label: dict[str, str]
    status: str = ""
    hidden_because: str = ""

    @property
    def deleted(self) -> bool:
        return self.pk < 0

    @property
    def is_kept_from_view(self) -> bool:
        """By a curator or by its source, and not merely taken down by an undo."""
        is_hidden = self.status in (Painting.Status.DRAFT, Painting.Status.WITHDRAWN)
        return is_hidden and self.hidden_because != Painting.HiddenBecause.RETIRED

    def spellings(self, name: str) -> set[str]:
        return {fold(text) for text in {self.label.get(name), self.imported.get(name)} if text}

    @property
    def image_name(self) -> str:
        return file_name(self.imported.get("image_name", ""))


def stored_paintings(source_key: str = "") -> Iterator[StoredPainting]:
    """Of one source or of all: the museum's paintings, then those that curators deleted."""
    paintings = Painting.objects.filter(source__key=source_key) if source_key else Painting.objects.all()
    columns = ("pk", "source__key", "ref", "status", "hidden_because", *LIKENESS)
    for pk, key, ref, status, because, *likeness in paintings.order_by("pk").values_list(*columns).iterator():
        yield StoredPainting(pk, key or NO_SOURCE, ref, *_recognisable(*likeness), status, because)
    former = FormerRef.objects.filter(source_key=source_key) if source_key else FormerRef.objects.all()
    restored = paintings.filter(source__key=OuterRef("source_key"), ref=OuterRef("ref"))
    deleted = former.filter(~Exists(restored), painting=None, likeness__isnull=False).order_by("pk")
    for pk, key, ref, kept in deleted.values_list("pk", "source_key", "ref", "likeness"):
        assert kept
        yield StoredPainting(-pk, key, ref, *_recognisable(*(kept[name] for name in LIKENESS)))


def _recognisable(*likeness: Any) -> tuple[Values, str, dict[str, str]]:
    imported, digest, title, artist, date = likeness
    return imported, digest or "", {"title": title, "artist": artist or "", "date": date}


def file_name(name: str) -> str:
    return name if "://" in name else name_key(re.split(r"[/\\]", name)[-1])


class ImportRow:
    """A record on its way in. Matching fills in where it goes."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.values = values_of(record)
        self.ref = record.ref
        self.source_key = ""
        self.stored: StoredPainting | None = None
        self.refusal = ""
        # It takes the place of a painting that it does not resemble.
        self.replaces = False
        # Its painting was deleted, so it is left out.
        self.deleted = False

    def folded(self, name: str) -> str:
        return fold(self.values.get(name, ""))

    @property
    def image_name(self) -> str:
        return file_name(self.record.image_name)

    @cached_property
    def identity(self) -> str:
        """Changes when the image may have. A file's content is read only then."""
        image = self.record.image
        if not isinstance(image, Path):
            return image.identity if image else ""
        try:
            facts = image.stat()
        except OSError:
            return ""
        text = f"{image}:{facts.st_size}:{facts.st_mtime_ns}:{facts.st_ctime_ns}"
        return "file:" + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]

    @cached_property
    def digest(self) -> str:
        """Empty unless the image is at hand."""
        image = self.record.image
        try:
            if isinstance(image, Path):
                return file_digest(image)
            if image and image.local:
                with tempfile.TemporaryDirectory() as scratch:
                    return file_digest(image.fetch(Path(scratch)))
        except (ImageError, ImageUnavailable):
            pass
        return ""

    def agrees(self, stored: StoredPainting, name: str) -> bool | None:
        """None if either side does not say."""
        if self.values.get(name) and self.values[name] == stored.imported.get(name):
            return True
        mine, theirs = self.folded(name), stored.spellings(name)
        return mine in theirs if mine and theirs else None

    def names_original(self, stored: StoredPainting) -> bool:
        """An export calls an image by its digest."""
        return bool(stored.digest) and self.image_name.startswith(stored.digest)

    def same_picture(self, stored: StoredPainting) -> bool | None:
        if self.identity and self.identity == stored.imported.get("image"):
            return True
        if self.names_original(stored):
            return True
        if stored.digest and self.digest:
            return self.digest in (stored.digest, stored.imported.get("digest"))
        # The table and its images may come separately, in either order.
        if (self.record.image_only or stored.imported.get("loose")) and stored.image_name:
            return self.image_name == stored.image_name or None
        return None

    def compare(self, stored: StoredPainting) -> Verdict:
        if self.record.image_only:
            return self._compare_image(stored)
        artist = self.agrees(stored, "artist")
        if self.agrees(stored, "title") is False:
            return self._compare_retitled(stored, artist)
        titled, date = self.folded("title") not in _UNTITLED, self.agrees(stored, "date")
        # The text usually settles it, which saves reading the image.
        if (titled and artist and date is not False) or (picture := self.same_picture(stored)):
            return Verdict.SAME
        if titled and picture is None:
            return self._compare_reattributed(stored, date) if artist is False else Verdict.SAME
        doubts = [artist, picture, date].count(False)
        return Verdict.SAME if not doubts else Verdict.UNSURE if doubts == 1 or (titled and artist) else Verdict.OTHER

    def _compare_image(self, stored: StoredPainting) -> Verdict:
        picture = self.same_picture(stored)
        if picture is None and not stored.digest:
            # "7.jpg" may be anybody's seventh picture.
            return Verdict.UNSURE if len(self.ref) < 5 else Verdict.SAME
        return Verdict.SAME if picture else Verdict.OTHER

    def _compare_reattributed(self, stored: StoredPainting, date: bool | None) -> Verdict:
        """Many artists have a "Self-Portrait", so the title needs support."""
        if date or self._resembles(stored, "artist"):
            return Verdict.CLOSE
        return Verdict.OTHER if date is False and not self._shares_number(stored) else Verdict.UNSURE

    def _resembles(self, stored: StoredPainting, name: str) -> bool:
        mine = self.folded(name)[:200]
        return any(
            mine in other or other in mine or SequenceMatcher(None, mine, other[:200]).ratio() > RESEMBLANCE
            for other in stored.spellings(name)
        )

    def _shares_number(self, stored: StoredPainting) -> bool:
        """Any list has a row 3, but hardly two have a 1962.14."""
        return not self.record.derived_ref and self.ref == stored.ref and bool(_ACCESSION_NUMBER.search(self.ref))

    def _compare_retitled(self, stored: StoredPainting, artist: bool | None) -> Verdict:
        picture, date = self.same_picture(stored), self.agrees(stored, "date")
        if picture:
            return Verdict.UNSURE if artist is False else Verdict.SAME
        numbered = self._shares_number(stored)
        if picture is False or artist is False:
            return Verdict.UNSURE if numbered and (artist or date) else Verdict.OTHER
        if self._resembles(stored, "title"):
            return Verdict.UNSURE if date is False and not numbered else Verdict.CLOSE
        return Verdict.UNSURE if numbered or (artist and date) else Verdict.RETITLED
