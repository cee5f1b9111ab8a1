"""The makers, images and label fields of an exported row. Its cells are the museum's own words, read as they are."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePosixPath

from museum.importing.fields import MAKER_PARTS, SHARED_MAKER_PARTS, Values
from museum.importing.languages import TRANSLATED, split_key
from museum.importing.parsing.artists import read_makers
from museum.importing.parsing.export_keys import KEY_COLUMN, cell_name, exported_text, label_name
from museum.importing.records import ExportKey, RecordImage
from museum.importing.tables.cells import parse_number

_NUMBERED = re.compile(rf"(artist|image)(?:_([2-9]|[1-9]\d{{1,3}}))?(?:_({'|'.join(MAKER_PARTS[1:])}|caption))?")
_SHARED = re.compile(r"(artist(?:_\d+)?)(?:_(biography))?|(style)(?:_(introduction))?")
# The cells of one maker or image, by the part that each holds.
Slot = dict[str, str]


def heading(kind: str, number: int, part: str) -> str:
    """Such as "artist", "artist_role", "image_2" and "image_2_caption"."""
    return kind + (f"_{number}" if number > 1 else "") + ("" if part == "name" else f"_{part}")


@lru_cache(maxsize=4096)
def translated_cell(name: str) -> tuple[str, str, str] | None:
    """For "style_introduction_fr": the cell that it goes with, the field of a maker or a style, and the language."""
    translated, code = split_key(name)
    if found := _SHARED.fullmatch(translated):
        return found[1] or found[3], found[2] or found[4] or "name", code
    return (translated, "", code) if translated in TRANSLATED else None


def is_garbled(cell: str, text: str) -> bool:
    """Whether Excel changed the cell: its plain CSV saves "Łódź" as "?ód?", and "March 1936" as "Mar-36"."""
    if cell == text:
        return False
    if re.fullmatch(r"[^\W\d]{3,4}\.?-\d\d", cell):
        return cell[-2:] in text
    return len(cell) == len(text) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(cell, text, strict=True)
    )


@lru_cache(maxsize=16)
def _slots(names: tuple[str, ...], kind: str) -> list[Slot]:
    slots: defaultdict[int, Slot] = defaultdict(dict)
    for found in filter(None, map(_NUMBERED.fullmatch, names)):
        if found[1] == kind and (found[3] is None or (found[3] == "caption") == (kind == "image")):
            slots[int(found[2] or 1)][found[3] or "name"] = found[0]
    return [slots[number] | {"name": heading(kind, number, "name")} for number in sorted(slots)]


class ExportedRow:
    def __init__(self, key: ExportKey, cells: Mapping[str, str]) -> None:
        self.key = key
        self.cells = {cell_name(name): text for name, text in cells.items()}
        self._labels = {label: cell_name(name) for name in cells if (label := label_name(name))}
        self._edited = self.cells.keys() - key.untouched - {"ref", KEY_COLUMN}
        self.is_untouched = not self._edited

    def is_edited(self, kind: str) -> bool:
        """Whether any cell of an "artist" or an "image" is."""
        return not self.is_untouched and any(self._edited.intersection(slot.values()) for slot in self._slots(kind))

    def edited_cells(self) -> dict[str, str]:
        return {name: self.cells[name] for name in sorted(self._edited)}

    def ungarbled(self, texts: Collection[str]) -> "ExportedRow":
        """With these texts in place of what Excel made of them."""
        meant = {name: text for name in self._edited for text in texts if is_garbled(self.cells[name], text)}
        return ExportedRow(replace(self.key, untouched=self.key.untouched | meant.keys()), self.cells | meant)

    def numbers(self, wording: str, names: Collection[str]) -> Values:
        """Its years or its size just as they were exported. Empty if they or their wording have been edited."""
        if not self.key.untouched >= {wording, *names}:
            return {}
        numbers = {name: parse_number(self.cells[name]) for name in names}
        return {name: int(number) if number and number.is_integer() else number for name, number in numbers.items()}

    def labels(self, *, edited: bool = False) -> dict[str, str]:
        """The texts by their label field's name."""
        return {label: self.cells[name] for label, name in self._labels.items() if not edited or name in self._edited}

    def makers(self, names: Collection[str] = ()) -> list[Values]:
        """As the cells now have them. `names` may stand in for a column of names that was deleted."""
        makers: list[Values] = []
        for slot in self._slots("artist"):
            maker = {part: self.cells[name] for part, name in slot.items() if name in self.cells}
            maker.setdefault("name", exported_text(self.key, slot["name"], names) or "")
            makers += self._typed(slot, maker) if slot["name"] in self._edited else [maker]
        return [maker for maker in makers if maker["name"]]

    def _typed(self, slot: Slot, maker: Values) -> list[Values]:
        """The makers under a name that was typed in. Dates that were left beside it describe the one it replaced."""
        stale = {part for part in SHARED_MAKER_PARTS if not maker.get(part) or slot[part] not in self._edited}
        maker = {part: text for part, text in maker.items() if part not in stale}
        if not maker["name"] or self._was_exported("artist", maker["name"]):
            return [maker]
        first, *rest = [each.as_values() for each in read_makers(maker["name"])] or [{"name": ""}]
        return [maker | first, *rest]

    def exported(self, kind: str, names: Collection[str]) -> Iterator[Values]:
        """The makers or images as they were exported, less the parts edited since.

        A name that was overwritten is looked for among `names` and the row's other cells. Failing that, it is empty.
        """
        slots = self._slots(kind)
        names = [*names, *(self.cells.get(slot["name"], "") for slot in slots)]
        for slot in slots:
            parts = {part: self.cells[name] for part, name in slot.items() if name in self.key.untouched}
            if (name := parts.get("name", exported_text(self.key, slot["name"], names))) != "":
                yield parts | {"name": name or ""}

    def images(self, found: Sequence[RecordImage]) -> list[RecordImage]:
        """The images that the cells name, with their captions. The files are those that the table's reader `found`."""
        images = []
        for slot in self._slots("image"):
            cell, caption = self.cells.get(slot["name"]), self.cells.get(slot.get("caption", ""))
            if cell:
                named = [each for each in found if each.name == cell][:1]
                named = named or [each for each in found if each.name and each.name in cell]
                first, *rest = named or [RecordImage(None, cell)]
                images += [replace(first, caption=caption), *rest]
            elif cell is None and exported_text(self.key, slot["name"], []) != "":
                images.append(RecordImage(None, caption=caption))
        return images

    def exported_digest(self, image: str) -> str:
        """Empty unless one of the row's cells named this original when it was exported."""
        return digest_in(image) if self._was_exported("image", image) else ""

    def _was_exported(self, kind: str, text: str) -> bool:
        return any(exported_text(self.key, slot["name"], [text]) for slot in self._slots(kind))

    def _slots(self, kind: str) -> list[Slot]:
        return _slots(tuple(self.cells), kind)


def digest_in(original: str) -> str:
    """An original is stored under its digest."""
    return PurePosixPath(original).stem
