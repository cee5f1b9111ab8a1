"""What every source is read into, and how other apps add a source or hear of an import."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from django.dispatch import Signal
from django_stubs_ext import StrOrPromise

from museum.importing.fields import MAKER_PARTS, RECORD_FIELDS, Values
from museum.importing.languages import default_languages
from museum.languages import Languages

# Of one painting, unless it comes from an export.
MOST_IMAGES = 100
# Sent when an import has finished (`completed`) or stopped, with its `run` and `report`.
# Receivers may add to `report.notes`.
import_ended = Signal()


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
class RecordImage:
    """One of a record's images after the first."""

    image: Path | LazyImage | None
    # What a table calls it, and why it could not be found.
    name: str = ""
    problem: str = ""
    # None where the source has no captions.
    caption: str | None = None


@dataclass(frozen=True, slots=True)
class RecordMaker:
    """One of a record's makers. What the source does not say is empty."""

    name: str
    qualifier: str = ""
    role: str = ""
    dates: str = ""
    sort_name: str = ""
    biography: str = ""
    link: str = ""

    def as_values(self) -> Values:
        """The parts that the source says."""
        return {part: text for part in MAKER_PARTS if (text := getattr(self, part))}


@dataclass(frozen=True, slots=True)
class Unused:
    """Something in a source that the import passes over."""

    kind: Literal["column", "file"]
    # A heading, or a path within the source.
    name: str
    # Why, where that is not plain; for a column, one of its values.
    remark: str = ""
    # A column's place, counted from 0.
    column: int | None = None


@dataclass(frozen=True)
class TableChoices:
    """What a curator has said of how a table is to be read. Columns go by heading, or by number as "#3"."""

    # The column of each field.
    mapping: Mapping[str, str] = field(default_factory=dict)
    # Empty where it is to be detected.
    encoding: str = ""
    # The columns that become label fields, each with the field's name, or "" for its heading.
    label_columns: Mapping[str, str] = field(default_factory=dict)
    # The names of the museum's label fields, by each folded heading that fills one.
    known_labels: Mapping[str, str] = field(default_factory=dict)
    # The identifiers of the museum's paintings, which a table with no titles may update. Read only for such a table.
    known_refs: Iterable[str] = ()
    languages: Languages = field(default_factory=default_languages)


@dataclass(frozen=True, slots=True)
class RecordLanguages:
    """The texts of a record whose language is known, its own values among them."""

    # The language of the museum's catalogue when they were read.
    catalogue: str
    # By field, then by the language's code. Subjects are a list, with "" in the place of one that has no name there.
    texts: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The language of the record's own value, by field.
    written_in: dict[str, str] = field(default_factory=dict)
    # The fields that a curator gave a column.
    chosen: Collection[str] = ()


@dataclass(frozen=True, slots=True)
class ExportKey:
    """The last cell of an exported row, read: which painting the row is, and which of its cells are `untouched`."""

    source_key: str
    ref: str
    # The same for every export that was taken of the painting between two changes.
    version: str
    untouched: frozenset[str]
    # A check of what each cell held, by the cell's name.
    checks: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Visibility:
    """Whether a row is for the public: a `Painting.Status`, and the sentence that says where it was read."""

    status: str
    reason: str
    understood: bool = True


_FIELDS = frozenset(RECORD_FIELDS)


class Record:
    """One painting as a source describes it: `Record(row, ref, title="Iris", medium="Oil", image=path)`.

    It has an attribute for each of RECORD_FIELDS. None means that the source does not say; "" or [] that it is empty.
    Years and centimetres that are left out are read from `date` and `dimensions`. An empty `ref` is derived.
    """

    # For mypy, the fields that code reads by name.
    title: str | None
    artist: str | None
    artist_dates: str | None
    date: str | None
    year_from: int | None
    year_to: int | None
    style: str | None
    genre: str | None
    subjects: list[str] | None
    medium: str | None
    dimensions: str | None
    height_cm: float | None
    width_cm: float | None
    description: str | None
    object_type: str | None
    inventory_number: str | None
    rights: str | None
    image_use: str | None
    room: str | None
    on_view: bool | None

    # In the label's order. Where it is None, they are read from `artist` and `artist_dates`.
    makers: list[RecordMaker] | None = None
    style_introduction: str | None = None
    # Texts by the name of their label field.
    label_values: Mapping[str, str] = {}
    # The label fields that a curator chose for this import. One of these that was deleted is made again.
    labels_chosen: Collection[str] = ()
    languages: RecordLanguages | None = None
    image_caption: str | None = None
    further_images: list[RecordImage] | None = None
    # Why a painting that is not public yet stays so, though its source does not mark it as private.
    held_back = ""
    # It is published even if it has no image.
    needs_no_image = False
    # What a table calls the image, and why it could not be found.
    image_name = ""
    image_problem = ""
    # The source gave no identifier.
    derived_ref = False
    # The record is an image file and nothing more.
    image_only = False
    visibility: Visibility | None = None
    # Only an export has this, and a row that was added to it has none.
    export_key: ExportKey | None = None
    # Where it has a key, its cells by their headings.
    export_cells: Mapping[str, str] = {}

    def __init__(self, row: int = 0, ref: str = "", *, image: Path | LazyImage | None = None, **values: Any) -> None:
        if unknown := values.keys() - _FIELDS:
            raise TypeError(f"Not catalogue fields: {', '.join(unknown)}")
        self.row, self.ref, self.image = row, ref, image
        for name, value in values.items():
            setattr(self, name, value)


# Holding these in each record takes 25 MB more for 50,000 rows.
for _name in _FIELDS:
    setattr(Record, _name, None)


Rows = Iterable[Record | RowProblem]
# Takes a search term ("" for none) and a limit (None for the source's own default).
Reader = Callable[[str, int | None], Rows]


@dataclass(frozen=True)
class NamedSource:
    name: str
    reader: Reader
    label: StrOrPromise
    default_limit: int | None


NAMED_SOURCES: dict[str, NamedSource] = {}


def register_source(name: str, reader: Reader, *, label: StrOrPromise, default_limit: int | None = None) -> None:
    """Make `import_paintings NAME` work. Call it when the app is ready; `name` is also the `Source.key`."""
    NAMED_SOURCES[name] = NamedSource(name, reader, label, default_limit)
