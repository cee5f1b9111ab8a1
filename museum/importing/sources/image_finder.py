"""Finding a row's images among an import's files."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from django.utils.translation import gettext as _

from museum.importing.records import ImageUnavailable
from museum.importing.sources.files import File, FileSource, Folder, is_image_name, name_key, outside


class ImageFinder:
    """Finds the file that a cell names.

    `places` are each a file source and a folder in it. The `given` sources were handed over as this import's
    images, so they are searched all through. A folder that a table merely lies in is not:
    it may hold anybody's photographs.
    """

    def __init__(self, places: Sequence[tuple[FileSource, str]], given: Sequence[FileSource] = ()) -> None:
        self._places, self._given = places, given
        self._used: set[File] = set()

    def find(self, cell: str) -> File:
        name = unquote(cell[7:]) if cell.lower().startswith("file://") else cell
        parts = [part for part in name[:1000].replace("\\", "/").split("/") if part not in ("", ".")]
        if ".." in parts:
            return self._use(self._through_parent(cell, parts))
        # A path from the curator's own computer ends with the path that it has here.
        for start in range(len(parts)):
            for source, folder in self._places:
                if found := source.get(PurePosixPath(folder, *parts[start:]).as_posix()):
                    return self._use(found)
        if parts and (found := self.named(parts[-1], "/".join(parts[-2:-1]))):
            return found
        raise ImageUnavailable(_("The image “%(name)s” was not found among the files.") % {"name": cell[:200]})

    def named(self, name: str, folder: str = "") -> File | None:
        """The one image in the given sources with this name, or with this name before its suffix."""
        matches = self._by_name.get(name_key(name), [])
        if folder and name_key(folder) in self._folders:
            matches = [match for match in matches if name_key(PurePosixPath(match[1]).parent.name) == name_key(folder)]
        if len(matches) > 1:
            raise ImageUnavailable(
                _("Several images are called “%(name)s”. Give the folder and the full name.") % {"name": name}
            )
        found = matches[0][0].get(matches[0][1]) if matches else None
        return self._use(found) if found else None

    def unused(self) -> int:
        """How many of the given images no row has asked for."""
        return max(0, sum(is_image_name(name) for source in self._given for name in source.names) - len(self._used))

    def spare_files(self, *, but_images: bool) -> dict[str, str]:
        """The given files that no row has asked for, each with the reason if there is more to say."""
        listed = ((source, name) for source in self._given for name in source.names)
        return {
            name: ""
            for source, name in listed
            if not (is_image_name(name) and (but_images or self._has_used(source, name)))
        }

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
    def _by_name(self) -> dict[str, list[tuple[FileSource, str]]]:
        index = defaultdict(list)
        for source in self._given:
            for name in filter(is_image_name, source.names):
                path = PurePosixPath(name_key(name))
                index[path.name].append((source, name))
                index[path.stem].append((source, name))
        return index

    @cached_property
    def _folders(self) -> set[str]:
        return {name_key(PurePosixPath(name).parent.name) for source in self._given for name in source.names}
