"""Which images belong to an identifier: those named after it, with or without a suffix, and those in its folder."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from museum.importing.sources.files import image_key, name_key
from museum.importing.sources.iiif.labels import is_view
from museum.importing.sources.image_names import is_private, is_side_view, picture_of
from museum.text import fold

_GAP = re.compile(r"[\W_]+")
# Where a suffix may begin. A number after a full stop makes another accession number.
_SUFFIX = re.compile(r"(?<=[^\W_])(?:(?!\.\d)[\W_]|(?<=\d)[a-z]$)")
_TWO_NUMBERS = re.compile(r"\d\D+\d")


def _loosely(text: str) -> str:
    """1985/12 cannot be a file's name, so it is saved as 1985_12 or 1985-12."""
    return _GAP.sub("_", text).strip("_")


def _is_set_apart(name: str) -> bool:
    """As "private/12.jpg" and "12-private.jpg" are."""
    path = PurePosixPath(name)
    return any(map(is_private, (*path.parent.parts, re.sub(r".*\d", "", path.stem))))


def _fits(suffix: str, label: str) -> bool:
    """After a bare number, words have to name a view or the work: "12 staff party.jpg" is not of painting 12."""
    words = set(re.findall(r"[^\W\d]{4,}", fold(suffix)))
    return not words or is_view(suffix) or is_side_view(suffix) or not words.isdisjoint(fold(label).split())


def _folders_of_several(owners: list[tuple[str, str]]) -> set[str]:
    """In "2/1.jpg" the folder is the identifier, and in "2019/1.jpg" the file: then no other folder has a 1."""
    pairs = {(folder, stem) for folder, stem in owners if folder and stem}
    is_numbering = len({stem for _folder, stem in pairs}) < len(pairs)
    return set() if is_numbering else {folder for folder, stem in pairs if folder != stem}


class IdentifiedImages:
    """`named` are the images that the table names. One of those is another row's only by its very name."""

    def __init__(self, names: Iterable[str], identifiers: Iterable[str], named: Iterable[str]) -> None:
        self._exact = set(map(name_key, identifiers)) - {""}
        self._loose: dict[str, list[str]] = defaultdict(list)
        for identifier in self._exact:
            self._loose[_loosely(identifier)].append(identifier)
        taken = set(map(image_key, named))
        owners = {name: self._owners(name) for name in names if not _is_set_apart(name)}
        mixed = _folders_of_several(list(owners.values()))
        # For each identifier its files, each with what its name adds, or None if it was found by its folder.
        self._found: dict[str, dict[str, str | None]] = defaultdict(dict)
        for name, (of_folder, of_stem) in owners.items():
            is_own_folder = of_folder and of_folder not in mixed
            if of_stem and not is_own_folder:
                self._found[of_stem][name] = ""
            elif image_key(name) in taken:
                continue
            elif is_own_folder:
                self._found[of_folder][name] = None
            elif suffixed := self._with_suffix(name_key(picture_of(name)[1])):
                self._found[suffixed[0]][name] = suffixed[1]

    def of(self, identifier: str, label: str) -> dict[str, str | None]:
        """`label` is the work's title and artist."""
        found = self._found.get(name_key(identifier), {})
        return {name: rest for name, rest in found.items() if not (rest and identifier.isdigit()) or _fits(rest, label)}

    def _identifier(self, text: str) -> str:
        if text in self._exact:
            return text
        alike = self._loose.get(_loosely(text), [])
        return alike[0] if len(alike) == 1 else ""

    def _owners(self, name: str) -> tuple[str, str]:
        folders, stem = picture_of(name)
        whole = PurePosixPath(name)
        of_stem = next(filter(None, (self._identifier(name_key(each)) for each in (whole.stem, whole.name, stem))), "")
        return self._identifier(name_key(folders[-1])) if folders else "", of_stem

    def _with_suffix(self, stem: str) -> tuple[str, str] | None:
        """The longest identifier that it begins with, and the rest."""
        for gap in reversed(list(_SUFFIX.finditer(stem))):
            if (identifier := self._identifier(stem[: gap.start()])) and not _TWO_NUMBERS.search(stem, gap.start()):
                return identifier, stem[gap.start() :]
        return None
