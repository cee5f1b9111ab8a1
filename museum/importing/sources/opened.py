"""A source that is ready to be read."""

from collections.abc import Callable
from dataclasses import dataclass, field

from museum.importing.records import Rows, Unused
from museum.importing.sources import iiif
from museum.importing.sources.catalogue import Catalogue


@dataclass
class OpenedSource:
    name: str
    # Its `Source.key`. Empty for files, whose source is found by matching.
    key: str = ""
    # A table has a `catalogue`, and anything else has `records`.
    records: Rows = ()
    catalogue: Catalogue | None = None
    # How many rows a source that is read as it goes may give.
    expected: int = 0
    notes: list[str] = field(default_factory=list)
    # Where the table is not Unicode, or else the names in its zip: a key of ENCODINGS, and a word to check it by.
    encoding: str = ""
    accented_word: str = ""
    unused_files: Callable[[], list[Unused]] = list
    unread_labels: iiif.Unread = field(default_factory=dict)

    def unused(self) -> list[Unused]:
        """The columns and files that were passed over. Ask once the rows have been read."""
        return [*(self.catalogue.unused() if self.catalogue else self.unread_labels.values()), *self.unused_files()]

    def rows(self) -> Rows:
        return self.catalogue.read() if self.catalogue else self.records
