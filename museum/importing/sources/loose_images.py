"""Images that come with no table. Each is a painting, described by its own metadata, its name and its folder."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from museum.importing.fields import COLUMN_LABELS
from museum.importing.records import ImageUnavailable, Record, RecordImage, RowProblem
from museum.importing.sources.embedded import LONGEST_XMP, Embedded, Facts, read_embedded
from museum.importing.sources.file_names import facts_in_names, is_camera_name
from museum.importing.sources.files import READ_ERRORS, FileSource, name_key
from museum.importing.sources.image_names import best_versions, caption_in, is_private, picture_of
from museum.importing.sources.unused_files import copy_of
from museum.importing.tables.cells import one_line
from museum.importing.tables.encodings import Encoding
from museum.text import fold

# An image no longer than this is a web page's spacer or bullet.
LARGEST_SPACER = 16
LONGEST_CAPTION_AS_TITLE = 80
_VIEW = re.compile(r"(.+?)[ _.,(-]+([^\W\d_]+[ _-]?\d{0,2})\)?")


class LooseImages:
    """`left_out` are the fields that the curator does not want read."""

    def __init__(self, files: FileSource, names: list[str], left_out: Collection[str], encoding: str) -> None:
        self._files, self._left_out = files, set(left_out) - {"title"}
        self._chosen = encoding
        # That of the first metadata which is not Unicode.
        self.encoding: Encoding | None = None
        # Stored refs rely on this count being of all the images, copies and views too.
        self._stems = Counter(PurePosixPath(name).stem for name in names)
        versions = _without_namesakes(best_versions(names))
        # Why each file is passed over, or None if it is read. Complete once the records have been made.
        self.reasons: dict[str, str | None] = dict.fromkeys(versions)
        self.reasons |= {copy: copy_of(best) for best, copies in versions.items() for copy in copies}
        self._views = _views_by_work(list(versions))
        self._from_metadata: Counter[str] = Counter()
        self._from_names: Counter[str] = Counter()

    def records(self) -> Iterator[Record | RowProblem]:
        for row, (name, in_name) in enumerate(facts_in_names(self._views).items(), 1):
            embedded = self._embedded(name)
            self.encoding = self.encoding or embedded.encoding
            if 0 < embedded.long_side <= LARGEST_SPACER:
                self.reasons[name] = _("It is too small to be a painting: %d px.") % embedded.long_side
                self.reasons |= dict.fromkeys(self._views[name], "")
                continue
            try:
                yield self._record(row, name, self._combined(name, embedded, in_name))
            except ImageUnavailable as error:
                yield RowProblem(row, str(error))

    def notes(self) -> list[str]:
        sentences = (
            (self._from_metadata, _("Read from the images' own metadata: %(fields)s.")),
            (self._from_names, _("Read from the names of files and folders: %(fields)s.")),
        )
        return [
            note % {"fields": ", ".join(f"{COLUMN_LABELS[field]} ({count})".lower() for field, count in read.items())}
            for read, note in sentences
            if read and (self._from_metadata or self._from_names.keys() != {"title"})
        ]

    def _record(self, row: int, name: str, facts: Facts) -> Record:
        stem = PurePosixPath(name).stem
        record = Record(row, stem if self._stems[stem] == 1 else name, image=self._files.get(name), **facts)
        record.subjects = [each.strip() for each in facts["subjects"].split(";")] if "subjects" in facts else None
        record.image_name = one_line(name)
        record.derived_ref = record.image_only = True
        if folder := next(filter(is_private, PurePosixPath(name).parent.parts), ""):
            record.held_back = _("It lies in the folder “%s”.") % one_line(folder)
        views = self._views[name].items()
        record.further_images = [RecordImage(self._files.get(each), each, caption=text) for each, text in views] or None
        return record

    def _combined(self, name: str, metadata: Embedded, in_name: Facts) -> Facts:
        embedded = dict(metadata.facts)
        stem = PurePosixPath(name).stem
        title = embedded.get("title", "")
        if title in (stem, PurePosixPath(name).name) or is_camera_name(PurePosixPath(title).stem):
            del embedded["title"]
        # EXIF has no title but its description.
        is_nameless = "title" not in embedded and is_camera_name(stem)
        if is_nameless and 0 < len(embedded.get("description", "")) <= LONGEST_CAPTION_AS_TITLE:
            embedded["title"] = embedded.pop("description")
        if embedded.get("description") == embedded.get("title"):
            embedded.pop("description", None)
        # Somebody typed the name. The metadata may be the photographer's, unless it is expressly of the artwork.
        for field in {"artist", "date"} & in_name.keys() - metadata.of_artwork:
            if not _agree(in_name[field], embedded.get(field, "")):
                embedded.pop(field, None)
        facts = {field: text for field, text in (in_name | embedded).items() if field not in self._left_out}
        self._from_metadata.update(field for field in facts if field in embedded)
        self._from_names.update(field for field in facts if field not in embedded)
        return facts

    def _embedded(self, name: str) -> Embedded:
        with suppress(*READ_ERRORS), self._files.open(name) as file:
            return read_embedded(file, self._sidecar(name), self._chosen)
        return Embedded({})

    def _sidecar(self, name: str) -> bytes:
        for sidecar in (f"{name}.xmp", PurePosixPath(name).with_suffix(".xmp").as_posix()):
            with suppress(KeyError, *READ_ERRORS), self._files.open(sidecar) as file:
                self.reasons[sidecar] = None
                return file.read(LONGEST_XMP + 1)
        return b""


def _agree(first: str, second: str) -> bool:
    """ "Monet" and "Claude Monet" do."""
    return not set(fold(first).split()).isdisjoint(fold(second).split())


def _without_namesakes(versions: dict[str, list[str]]) -> dict[str, list[str]]:
    """Beside "Untitled.png", "Untitled.jpg" may be another picture. Beside a TIFF it is a copy."""
    for best, copies in list(versions.items()):
        if copies and not best.lower().endswith((".tif", ".tiff", ".jp2")):
            namesakes = [each for each in copies if each.rpartition(".")[0] == best.rpartition(".")[0]]
            versions |= {best: [each for each in copies if each not in namesakes]} | {each: [] for each in namesakes}
    return versions


def _views_by_work(names: list[str]) -> dict[str, dict[str, str]]:
    """For each work's image, those such as "Harbour verso.jpg" that lie beside it, with their captions."""

    def key(name: str, stem: str) -> tuple[tuple[str, ...], str]:
        return picture_of(name)[0], re.sub(r"[ _.,(-]+(front|recto)\)?$", "", name_key(stem))

    works = {key(name, picture_of(name)[1]): name for name in names}
    views: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        parts = _VIEW.fullmatch(picture_of(name)[1])
        if parts and (caption := caption_in(parts[2])) and (work := works.get(key(name, parts[1]))):
            views[work][name] = caption
    taken = {name for each in views.values() for name in each}
    return {name: _with_inner(name, views) for name in names if name not in taken}


def _with_inner(name: str, views: dict[str, dict[str, str]]) -> dict[str, str]:
    """A detail of a verso is a view of the work too."""
    own = views.get(name, {})
    return own | {inner: caption for view in own for inner, caption in _with_inner(view, views).items()}
