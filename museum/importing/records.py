"""What every source is read into, and the sources that go by a name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class ImportRefused(Exception):
    """Stops an import. The message names the cause and the remedy."""


class ImageUnavailable(Exception):
    """One row's image cannot be had. The row becomes a draft, and the import goes on."""


@dataclass(frozen=True, slots=True)
class RowProblem:
    """Something wrong with one row, numbered as a spreadsheet shows it."""

    row: int
    message: str


@dataclass(frozen=True, slots=True)
class LazyImage:
    """An image that takes work to get.

    `fetch` runs in a thread, is given an empty scratch folder and returns the file. It is not called in a dry run,
    nor while `identity` is what it was at the last import.
    """

    identity: str
    fetch: Callable[[Path], Path]
    # It is only copied out of a zip or an upload, so even a dry run may look at it.
    local: bool = False


@dataclass(frozen=True, slots=True)
class Stamp:
    """What a row of an export says about itself."""

    source_key: str
    ref: str
    # The same for every export that was taken of the painting between two changes.
    version: str
    untouched: frozenset[str]


@dataclass(frozen=True, slots=True)
class Marking:
    """Whether a row is for the public: a `Painting.Status`, and the sentence that says where it was read."""

    status: str
    reason: str
    unread: bool = False


TEXT_FIELDS = (
    *("title", "artist", "artist_dates", "date", "style", "genre", "medium", "dimensions"),
    *("description", "alt_text", "rights", "credit", "source_url"),
)


@dataclass(slots=True)
class Record:
    """One painting as a source describes it. None means that the source does not say; "" that it is empty.

    Years and centimetres that are left out are read from `date` and `dimensions`. An empty `ref` is derived.
    """

    row: int
    ref: str = ""
    title: str | None = None
    artist: str | None = None
    artist_dates: str | None = None
    date: str | None = None
    year_from: int | None = None
    year_to: int | None = None
    style: str | None = None
    genre: str | None = None
    medium: str | None = None
    dimensions: str | None = None
    height_cm: float | None = None
    width_cm: float | None = None
    description: str | None = None
    alt_text: str | None = None
    rights: str | None = None
    credit: str | None = None
    source_url: str | None = None
    image: Path | LazyImage | None = None
    # What a table calls the image, and why it could not be found.
    image_name: str = ""
    image_problem: str = ""
    # Set by the pipeline: the source gave no identifier; the record is an image file and nothing more.
    derived_ref: bool = False
    loose: bool = False
    marking: Marking | None = None
    # Only an export has this, and a row that was added to it has none.
    stamp: Stamp | None = None


Rows = Iterable[Record | RowProblem]
# Takes a search term ("" for none) and a limit (None for the source's own default).
Reader = Callable[[str, int | None], Rows]


@dataclass(frozen=True)
class NamedSource:
    name: str
    reader: Reader
    label: "StrOrPromise"
    default_limit: int | None


NAMED_SOURCES: dict[str, NamedSource] = {}


def register_source(name: str, reader: Reader, *, label: "StrOrPromise" = "", default_limit: int | None = None) -> None:
    """Make `import_paintings NAME` work. Call it when the app is ready; `name` is also the `Source.key`."""
    NAMED_SOURCES[name] = NamedSource(name, reader, label or name, default_limit)
