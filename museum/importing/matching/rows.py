"""The source's side of a match: its records, each with a ref of its own."""

import hashlib
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.utils.translation import gettext as _

from museum.images import ImageError, PreparedImage, file_digest
from museum.importing.matching.stored import StoredPainting, noted_images
from museum.importing.matching.translations import RowTranslations, exported_texts
from museum.importing.matching.values import RecordReader
from museum.importing.records import ImageUnavailable, LazyImage, Record
from museum.importing.sources.files import image_key
from museum.importing.tables.cells import one_line
from museum.text import fold

# Leaves room in `Painting.ref` for the suffix that tells two paintings apart.
LONGEST_REF = 240
# A row with no identifier gets a digest of these. Stored refs rely on it, so never change this list.
_DERIVED_REF_FIELDS = ("title", "artist", "date", "dimensions", "medium")


@dataclass(frozen=True)
class FetchedImage:
    # The painting is to show this image.
    is_new: bool = False
    # Empty where there is no image, and where a dry run did not read it.
    digest: str = ""
    identity: str = ""
    # None in a dry run.
    prepared: PreparedImage | None = None
    problem: str = ""
    # A dry run found the file, and had no time to open it.
    unchecked: bool = False
    # Nought where the image was not opened.
    long_side: int = 0

    @property
    def is_usable(self) -> bool:
        return self.is_new or bool(self.digest)


NO_IMAGE = FetchedImage()


class ImportRow:
    """A record on its way in. Matching fills in which painting it is, and writing fetches its images."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.number = record.row
        reader = RecordReader(record)
        self.export = reader.export
        # In the label's order, each as the parts that the record says. None if it does not speak of makers.
        self.makers = reader.makers()
        self.values = reader.values(self.makers)
        self.images = reader.images()
        # Texts by the name of their label field.
        self.labels = reader.labels()
        self.translations = RowTranslations(record, self.values, self.makers) if record.languages else None
        self._unread = reader.problems
        self.ref = one_line(record.ref)
        self.source_key = ""
        # Why it cannot be imported.
        self.refusal = ""
        self.stored: StoredPainting | None = None
        # It takes the place of a painting that it does not resemble.
        self.replaces = False
        # Its painting was deleted, so it is left out.
        self.deleted = False
        # What came of each of its `images`, and of the one that leads: the first that can be had.
        self.fetches: list[FetchedImage] = []
        self.fetched = NO_IMAGE

    @property
    def problems(self) -> list[str]:
        """With its images, and with values that were not read."""
        unpaired = self.translations.problems() if self.translations else ()
        return [*dict.fromkeys(each.problem for each in self.fetches if each.problem), *self._unread, *unpaired]

    @property
    def own_translations(self) -> dict[str, str]:
        """Those of the painting's own fields, by their keys."""
        if self.export:
            return exported_texts(self.export, edited=False)
        return self.translations.texts if self.translations else {}

    @property
    def brings_late_images(self) -> bool:
        """Whether it is of another museum's export, which came before without some of these originals."""
        if not (self.export and self.stored) or self.export.is_edited("image"):
            return False
        awaited = {note.get("name") for note in noted_images(self.stored.imported) if "digest" not in note}
        return any(image.image and image.name in awaited for image in self.images)

    def folded(self, name: str) -> str:
        return fold(self.values.get(name, ""))

    def readings(self, names: tuple[str, ...]) -> set[tuple[str, ...]]:
        """Its folded texts in these fields: its own, and those of each of its languages."""
        own = tuple(map(self.folded, names))
        if not self.translations:
            return {own}
        others = [self.translations.spellings(name) for name in names]
        return {own} | {
            tuple(fold(texts[code]) if code in texts else text for text, texts in zip(own, others, strict=True))
            for code in self.translations.codes()
        }

    @property
    def image_key(self) -> str:
        return image_key(self.record.image_name)

    @cached_property
    def image_identity(self) -> str:
        return identity_of(self.record.image)

    @cached_property
    def image_digest(self) -> str:
        return digest_of(self.record.image)


def digest_of(image: Path | LazyImage | None) -> str:
    """Of its content. Empty if that would take a download."""
    with suppress(ImageError, ImageUnavailable):
        if isinstance(image, Path):
            return file_digest(image)
        if image and image.local:
            with tempfile.TemporaryDirectory() as scratch:
                return file_digest(image.fetch(Path(scratch)))
    return ""


def identity_of(image: Path | LazyImage | None) -> str:
    """Changes when the image may have, without the cost of reading it."""
    if not isinstance(image, Path):
        return image.identity if image else ""
    try:
        stat = image.stat()
    except OSError:
        return ""
    return "file:" + short_digest([f"{image}:{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"], 20)


def rows_of(records: Iterable[Record]) -> Iterator[ImportRow]:
    """Every record with a ref of its own, or with a `refusal`."""
    first_row: dict[tuple[str, str], int] = {}
    repeats: Counter[str] = Counter()
    for record in records:
        row = ImportRow(record)
        if record.export_key:
            row.source_key, row.ref = record.export_key.source_key, record.export_key.ref
        elif not row.ref:
            record.derived_ref = True
            ref = short_digest([*map(row.folded, _DERIVED_REF_FIELDS), row.image_key])
            repeats[ref] += 1
            row.ref = ref if repeats[ref] == 1 else f"{ref}-{repeats[ref]}"
        identity = row.source_key, row.ref
        if len(row.ref) > (255 if record.export_key else LONGEST_REF):
            row.refusal = _("Its identifier is over %(limit)d characters long.") % {"limit": LONGEST_REF}
        elif identity in first_row:
            row.refusal = (
                _("Its enfilade_key is the same as row %(row)d's. Empty that cell if this is a new painting.")
                if record.export_key
                else _("Its identifier “%(ref)s” is also on row %(row)d, so it was left out. Give it one of its own.")
            ) % {"ref": row.ref, "row": first_row[identity]}
        first_row.setdefault(identity, row.number)
        yield row


def short_digest(parts: Iterable[str], length: int = 12) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:length]
