"""Pairing a file's rows with the paintings of one source, surest evidence first."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from difflib import get_close_matches

from museum.importing.matching.same_work import RESEMBLANCE, ImportRow, StoredPainting, Verdict
from museum.text import fold

Pairs = dict[ImportRow, tuple[StoredPainting, Verdict]]

MOST_COMPARED = 2500
_LABEL = ("title", "artist", "date")
# What may still hold after a correction, in a table with no identifiers.
_PARTS = (("title", "artist"), ("title", "date"), ("artist", "date", "dimensions"), ("title",))


class FileIndex:
    """A file's rows, ready to be looked up. Built once, however many sources the museum has."""

    def __init__(self, rows: Sequence[ImportRow]) -> None:
        self.rows = rows
        self.by_ref = {row.ref: row for row in rows}
        self.by_number = {_as_number(row.ref): row for row in rows}
        self.has_derived_refs = any(row.record.derived_ref for row in rows)
        self._groups: dict[tuple[str, ...], dict[Hashable, list[ImportRow]]] = {}

    def grouped(self, names: tuple[str, ...]) -> dict[Hashable, list[ImportRow]]:
        if names not in self._groups:
            groups = self._groups[names] = defaultdict(list)
            for row in self.rows:
                if names == ("image",):
                    groups[row.image_name].append(row)
                elif not row.record.image_only:
                    groups[tuple(map(row.folded, names))].append(row)
        return self._groups[names]


class Pairing:
    """`twins` are rows that read like one of the paintings but carry an identifier that the source has never used."""

    def __init__(self, index: FileIndex, paintings: Sequence[StoredPainting]) -> None:
        self.pairs: Pairs = {}
        self.same_label: Pairs = {}
        self._index = index
        self._unpaired = {stored.pk: stored for stored in paintings}
        self._refs = {stored.ref for stored in paintings}
        by_ref = [(row, stored, row.compare(stored)) for stored in paintings if (row := index.by_ref.get(stored.ref))]
        for row, stored, verdict in by_ref:
            if verdict is Verdict.SAME:
                self._pair(row, stored, verdict)
        self._by_label()
        self._by_part(("image",), lambda stored: stored.image_name)
        for row, stored, verdict in by_ref:
            self._pair(row, stored, verdict)
        for stored in list(self._unpaired.values()):
            row = index.by_number.get(_as_number(stored.ref))
            if row and row.ref not in self._refs and (verdict := row.compare(stored)) in (Verdict.SAME, Verdict.CLOSE):
                self._pair(row, stored, verdict)
        for names in _PARTS:
            self._by_part(names, lambda stored, names=names: _keys(stored, names)[0])  # type: ignore[misc]
        if self.pairs and index.has_derived_refs:
            self._by_spelling()
        self.same_label = {
            row: pair for row, pair in self.same_label.items() if row not in self.pairs and pair[0].pk in self._unpaired
        }

    def _pair(self, row: ImportRow, stored: StoredPainting, verdict: Verdict) -> None:
        if row not in self.pairs and stored.pk in self._unpaired:
            self.pairs[row] = self._unpaired.pop(stored.pk), verdict

    def _by_label(self) -> None:
        """Rows that were renumbered, or whose identifiers were added, dropped or spoilt by a spreadsheet."""
        waiting = defaultdict(list)
        for stored in self._unpaired.values():
            key = next((key for key in _keys(stored, _LABEL) if key in self._index.grouped(_LABEL)), None)
            if key:
                waiting[key].append(stored)
        for key, paintings in waiting.items():
            rows = [row for row in self._index.grouped(_LABEL)[key] if row not in self.pairs]
            named = {row.image_name: row for row in rows}
            for stored in paintings:
                if stored.image_name and stored.image_name in named:
                    self._pair_if_same(named[stored.image_name], stored)
            rest = (stored for stored in paintings if stored.pk in self._unpaired)
            for row, stored in zip((each for each in rows if each not in self.pairs), rest, strict=False):
                self._pair_if_same(row, stored)

    def _pair_if_same(self, row: ImportRow, stored: StoredPainting) -> None:
        renamed = row.image_name != stored.image_name
        if (verdict := row.compare(stored)) is Verdict.OTHER or (renamed and row.same_picture(stored) is False):
            return
        renumbered = row.ref in self._refs or stored.ref in self._index.by_ref
        if _either_derived(row, stored) or renumbered or _as_number(row.ref) == _as_number(stored.ref):
            self._pair(row, stored, verdict)
        else:
            self.same_label[row] = stored, Verdict.UNSURE

    def _by_part(self, names: tuple[str, ...], key_of: Callable[[StoredPainting], Hashable]) -> None:
        """Only where one side has no identifier, and just one row and one painting fit."""
        waiting = defaultdict(list)
        for stored in self._unpaired.values():
            if self._index.has_derived_refs or stored.imported.get("derived_ref"):
                waiting[key_of(stored)].append(stored)
        for key, (stored, *others) in waiting.items():
            if others or not key or (isinstance(key, tuple) and not all(key[:2])):
                continue
            rows = [each for each in self._index.grouped(names).get(key, []) if each not in self.pairs]
            if len(rows) != 1 or not _either_derived(rows[0], stored):
                continue
            picture, verdict = rows[0].same_picture(stored), rows[0].compare(stored)
            if picture or (names == ("image",) and verdict in (Verdict.SAME, Verdict.CLOSE)):
                self._pair(rows[0], stored, verdict)
            elif picture is None and verdict not in (Verdict.OTHER, Verdict.RETITLED):
                completed = verdict is Verdict.SAME and "artist" in names and rows[0].agrees(stored, "date") is None
                self._pair(rows[0], stored, verdict if completed else Verdict.UNSURE)

    def _by_spelling(self) -> None:
        """With no identifiers: a title has gone, and one spelt nearly like it has come, with nothing else changed."""
        removed, added = defaultdict(list), defaultdict(list)
        for stored in self._unpaired.values():
            removed[_keys(stored, ("artist", "date"))[0], stored.image_name, _numbers(_title(stored))].append(stored)
        for row in self._index.rows:
            if row not in self.pairs and row.record.derived_ref and not row.record.image_only:
                label = row.folded("artist"), row.folded("date")
                added[label, row.image_name, _numbers(row.folded("title"))].append(row)
        for key, rows in added.items():
            if len(rows) * len(removed[key]) > MOST_COMPARED:
                continue
            titles = {_title(stored): stored for stored in removed[key]}
            for row in rows:
                close = get_close_matches(row.folded("title")[:200], titles, cutoff=RESEMBLANCE)
                if len(close) == 1 and row.compare(titles[close[0]]) is Verdict.CLOSE:
                    self._pair(row, titles[close[0]], Verdict.CLOSE)


def _title(stored: StoredPainting) -> str:
    return _keys(stored, ("title",))[0][0][:200]


def _numbers(title: str) -> tuple[str, ...]:
    """These tell "Study II" from a misspelt "Study I"."""
    return tuple(re.findall(r"\d+|\b(?:[ivx]+|\w)$", title))


def _keys(stored: StoredPainting, names: tuple[str, ...]) -> list[tuple[str, ...]]:
    """As the source last had it, then as the museum has it."""
    return [tuple(fold(values.get(name, "")) for name in names) for values in (stored.imported, stored.label)]


def _either_derived(row: ImportRow, stored: StoredPainting) -> bool:
    return row.record.derived_ref or bool(stored.imported.get("derived_ref"))


def _as_number(ref: str) -> Decimal | str:
    """A spreadsheet saves 007 as 7, 2010.10 as 2010.1 and 1e5 as 1.00E+05."""
    is_number = re.fullmatch(r"\d+([.,]\d+)?([eE]\+?\d{1,3})?", ref)
    return Decimal(ref.replace(",", ".")) if is_number else ref.casefold()
