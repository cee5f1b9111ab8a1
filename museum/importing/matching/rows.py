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
from museum.importing.fields import DERIVED, LIST_FIELDS, LONGEST, TEXT_FIELDS, Values
from museum.importing.matching.stored import StoredPainting
from museum.importing.parsing.artists import read_artist
from museum.importing.parsing.columns import is_address
from museum.importing.parsing.lists import MOST_NAMES, usable_names
from museum.importing.records import ImageUnavailable, Record
from museum.importing.sources.files import image_key
from museum.importing.tables.cells import one_line, tidy
from museum.text import fold

# Leaves room in `Painting.ref` for the suffix that tells two paintings apart.
LONGEST_REF = 240
# A row with no identifier gets a digest of these. Stored refs rely on it, so never change this list.
_DERIVED_REF_FIELDS = ("title", "artist", "date", "dimensions", "medium")


@dataclass(frozen=True)
class FetchedImage:
    # The painting is to show this image.
    is_new: bool = False
    digest: str = ""
    # None in a dry run.
    prepared: PreparedImage | None = None
    problem: str = ""
    # A dry run found the file, and had no time to open it.
    unchecked: bool = False


class ImportRow:
    """A record on its way in. Matching fills in which painting it is, and writing fetches its image."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.number = record.row
        self.values = values_of(record)
        self.ref = one_line(record.ref)
        self.source_key = ""
        # Why it cannot be imported.
        self.refusal = ""
        self.stored: StoredPainting | None = None
        # It takes the place of a painting that it does not resemble.
        self.replaces = False
        # Its painting was deleted, so it is left out.
        self.deleted = False
        self.fetched = FetchedImage()

    def folded(self, name: str) -> str:
        return fold(self.values.get(name, ""))

    @property
    def image_key(self) -> str:
        return image_key(self.record.image_name)

    @cached_property
    def image_identity(self) -> str:
        """Changes when the image may have, without the cost of reading it."""
        image = self.record.image
        if not isinstance(image, Path):
            return image.identity if image else ""
        try:
            stat = image.stat()
        except OSError:
            return ""
        return "file:" + short_digest([f"{image}:{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"], 20)

    @cached_property
    def image_digest(self) -> str:
        """Of the image's content. Empty if that would take a download."""
        image = self.record.image
        with suppress(ImageError, ImageUnavailable):
            if isinstance(image, Path):
                return file_digest(image)
            if image and image.local:
                with tempfile.TemporaryDirectory() as scratch:
                    return file_digest(image.fetch(Path(scratch)))
        return ""

    def names_original_of(self, stored: StoredPainting) -> bool:
        """Whether it calls its image by the digest of the painting's picture, as an export does."""
        return bool(stored.digest) and self.image_key.startswith(stored.digest)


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


def values_of(record: Record) -> Values:
    """The record's values as the museum would hold them. Fields that it does not speak of are left out."""
    values: Values = {name: tidy(text) for name in TEXT_FIELDS if (text := getattr(record, name)) is not None}
    if not record.export_key:
        _normalise(values)
    elif values.get("artist") and "artist" not in record.export_key.untouched:
        values["artist"], dates = read_artist(values["artist"])
        # An untouched cell of dates describes the artist whose name was replaced.
        if dates or "artist_dates" in record.export_key.untouched:
            values["artist_dates"] = dates
    for name in LONGEST.keys() & values.keys():
        values[name] = values[name][: LONGEST[name]]
    for name in LIST_FIELDS:
        if (given := getattr(record, name)) is not None:
            names = [each[: LONGEST[name]] for each in given]
            # An export's names are the museum's own, whatever they look like.
            names = [one_line(each) for each in names] if record.export_key else usable_names(names)
            # Keeping only the first would take the others from a painting that has them.
            if len(names) <= MOST_NAMES:
                values[name] = names
    if not values.get("image_use"):
        values.pop("image_use", None)
    if values.get("source_url") and not is_address(values["source_url"]):
        values["source_url"] = ""
    if not values.get("title"):
        values.pop("title", None)
    for wording, derived in DERIVED.items():
        numbers = {name: getattr(record, name) for name in derived.names}
        given = [number for number in numbers.values() if number is not None]
        if given and all(abs(number) < 32_000 for number in given):
            values |= numbers
        elif wording in values:
            values |= derived.values(values[wording])
    if record.visibility:
        values["status"] = record.visibility.status
    return values


def _normalise(values: Values) -> None:
    if "title" in values:
        values["title"] = one_line(values["title"])
    if values.get("artist"):
        values["artist"], dates = read_artist(values["artist"])
        values["artist_dates"] = values.get("artist_dates") or dates
    if dates := values.get("artist_dates", ""):
        # With several artists, whose dates they are cannot be told.
        values["artist_dates"] = "" if "|" in dates or ") (" in dates else one_line(dates).strip("()")
    if values.get("style"):
        values["style"] = one_line(values["style"].replace(";", "|").split("|")[0]).rstrip(".")
