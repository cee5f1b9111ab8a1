"""Finding a row's images among an import's files."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from django.utils.translation import gettext as _

from museum.importing.records import ImageUnavailable
from museum.importing.sources.files import File, FileSource, Folder, is_image_name, name_key, outside
from museum.importing.sources.identified_images import IdentifiedImages
from museum.importing.sources.image_names import best_versions, caption_in, in_viewing_order
from museum.importing.sources.unused_files import copy_of


class Found(NamedTuple):
    file: File
    name: str
    caption: str = ""


class ImageFinder:
    """Finds the file that a cell names.

    `places` are each a file source and a folder in it. The `given` sources were handed over as this import's
    images, so they are searched all through. A folder that a table merely lies in is not:
    it may hold anybody's photographs.
    """

    def __init__(self, places: Sequence[tuple[FileSource, str]], given: Sequence[FileSource] = ()) -> None:
        self._places, self._given = places, given
        self._used: set[File] = set()
        # The better version of each image that was passed over for it.
        self._copies: dict[str, str] = {}
        self._identifiers: Iterable[str] = ()
        self._cells: Iterable[str] = ()

    def expect(self, identifiers: Iterable[str], cells: Iterable[str]) -> None:
        """Those of the whole table, since "A1_2.jpg" is a view of A1 only if no row is A1_2. Read only if need be."""
        self._identifiers, self._cells = identifiers, cells

    def find(self, cell: str) -> list[Found]:
        """The image that a cell names, or those in the folder that it names."""
        name = unquote(cell[7:]) if cell.lower().startswith("file://") else cell
        parts = [part for part in name[:1000].replace("\\", "/").split("/") if part not in ("", ".")]
        if ".." in parts:
            return [Found(self._use(self._through_parent(cell, parts)), cell)]
        # A path from the curator's own computer ends with the path that it has here.
        for start in range(len(parts)):
            for source, folder in self._places:
                if file := source.get(PurePosixPath(folder, *parts[start:]).as_posix()):
                    return [Found(self._use(file), cell)]
        if parts and (found := self._named(parts[-1], "/".join(parts[-2:-1]))):
            return [found[0]._replace(name=cell)]
        if parts and (inside := self._by_folder.get(name_key(parts[-1]))) and _share_a_folder(inside):
            return self._taken(dict.fromkeys(inside))
        if unquote(cell) != cell:
            with suppress(ImageUnavailable):
                return self.find(unquote(cell[:1000]).replace("%", ""))
        raise ImageUnavailable(_("The image “%(name)s” was not found among the files.") % {"name": cell[:200]})

    def of_identifier(self, identifier: str, label: str) -> list[Found]:
        """The given images that are named after it, or lie in a folder that is."""
        names = self._identified.of(identifier, label) if self._images else {}
        if len(best_versions(name for name, suffix in names.items() if suffix == "")) > 1:
            raise _ambiguous(identifier)
        return self._taken(names) if names else []

    def spare_files(self, *, but_images: bool) -> dict[str, str]:
        """The given files that no row has asked for, each with the reason if there is more to say."""
        listed = ((source, name) for source in self._given for name in source.names)
        return {
            name: copy_of(self._copies[name]) if name in self._copies else ""
            for source, name in listed
            if not (is_image_name(name) and (but_images or self._has_used(source, name)))
        }

    def _named(self, name: str, folder: str) -> list[Found]:
        """The one given image with this name, or with this name before its suffix."""
        matches = self._by_name.get(name_key(name), [])
        if name_key(folder) in self._by_folder:
            matches = [match for match in matches if name_key(PurePosixPath(match).parent.name) == name_key(folder)]
        elif folder:
            # "b/front.jpg" is missing, and "a/front.jpg" is another row's.
            matches = [match for match in matches if _last_two(match) not in self._named_with_folder]
        if len(best_versions(matches)) > 1:
            raise _ambiguous(name)
        return self._taken(dict.fromkeys(matches))

    def _taken(self, suffixes: Mapping[str, str | None]) -> list[Found]:
        """The best version of each picture. A suffix, or else the file's name, may give a caption."""
        versions, found = best_versions(suffixes), []
        for name in in_viewing_order(versions):
            self._copies |= dict.fromkeys(versions[name], name)
            if file := self._images[name].get(name):
                words = PurePosixPath(name).stem if suffixes[name] is None else suffixes[name]
                found.append(Found(self._use(file), name, caption_in(words or "")))
        return found

    def _has_used(self, source: FileSource, name: str) -> bool:
        try:
            return source.get(name) in self._used
        except ImageUnavailable:
            return False

    def _use(self, file: File) -> File:
        self._used.add(file)
        return file

    def _through_parent(self, cell: str, parts: list[str]) -> File:
        """A path with ".." is allowed if it ends inside one of the places."""
        for source, folder in self._places:
            path = os.path.normpath("/".join([folder or ".", *parts]))
            starts = [place.root for place, _folder in self._places if isinstance(place, Folder)]
            if isinstance(source, Folder):
                paths = [os.path.relpath(start / path, source.root) for start in starts]
            else:
                paths = [path]
            for inside in paths:
                if ".." not in Path(inside).parts and (found := source.get(Path(inside).as_posix())):
                    return found
        raise outside(cell[:200])

    @cached_property
    def _images(self) -> dict[str, FileSource]:
        """The first source has a path that several have."""
        return {name: source for source in reversed(self._given) for name in source.names if is_image_name(name)}

    @cached_property
    def _identified(self) -> IdentifiedImages:
        return IdentifiedImages(self._images, self._identifiers, self._named_images)

    @cached_property
    def _named_images(self) -> list[str]:
        return [part.strip() for cell in self._cells for part in re.split(r"[|;,\n]", cell)]

    @cached_property
    def _named_with_folder(self) -> set[tuple[str, ...]]:
        return {ending for name in self._named_images if len(ending := _last_two(name)) == 2}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for name in self._images:
            path = PurePosixPath(name_key(name))
            index[path.name].append(name)
            index[path.stem].append(name)
        return index

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for name in self._images:
            if folder := PurePosixPath(name).parent.name:
                index[name_key(folder)].append(name)
        return index


def _last_two(path: str) -> tuple[str, ...]:
    return tuple(re.split(r"[/\\]", name_key(path))[-2:])


def _share_a_folder(names: list[str]) -> bool:
    return len({PurePosixPath(name).parent for name in names}) == 1


def _ambiguous(name: str) -> ImageUnavailable:
    return ImageUnavailable(
        _("Several images are called “%(name)s”. Give the folder and the full name.") % {"name": name}
    )
