"""Which images belong to an identifier: those named after it, with or without a suffix, and those in its folder."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from museum.importing.sources.files import image_key, name_key
from museum.importing.sources.image_names import picture_of

_GAP = re.compile(r"[\W_]+")
# Where a suffix may begin. A number after a full stop makes another accession number.
_SUFFIX = re.compile(r"(?<=[^\W_])(?:(?!\.\d)[\W_]|(?<=\d)[a-z]$)")
_TWO_NUMBERS = re.compile(r"\d\D+\d")


def _loosely(text: str) -> str:
    """1985/12 cannot be a file's name, so it is saved as 1985_12 or 1985-12."""
    return _GAP.sub("_", text).strip("_")


def _folders_of_several(owners: list[tuple[str, str]]) -> set[str]:
    """In "2/1.jpg" the folder is the identifier, and in "2019/1.jpg" the file: then no other folder has a 1."""
    pairs = {(folder, stem) for folder, stem in owners if folder and stem}
    is_numbering = len({stem for _folder, stem in pairs}) < len(pairs)
    return set() if is_numbering else {folder for folder, stem in pairs if folder != stem}


class IdentifiedImages:
    """`cells` are the table's cells of images. What they name is another row's only by its very name."""

    def __init__(self, names: Iterable[str], identifiers: Iterable[str], cells: Iterable[str]) -> None:
        self._exact = set(map(name_key, identifiers)) - {""}
        self._loose: dict[str, list[str]] = defaultdict(list)
        for identifier in self._exact:
            self._loose[_loosely(identifier)].append(identifier)
        taken = {image_key(part.strip()) for cell in cells for part in re.split(r"[|;,\n]", cell)}
        owners = {name: self._owners(name) for name in names}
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

    def of(self, identifier: str) -> dict[str, str | None]:
        return self._found.get(name_key(identifier), {})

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
