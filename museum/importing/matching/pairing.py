"""Pairing a file's rows with the paintings of one source, surest evidence first."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from difflib import get_close_matches
from functools import cached_property

from museum.importing.matching.readings import READ_IN_FULL, outline
from museum.importing.matching.rows import ImportRow
from museum.importing.matching.same_work import RESEMBLANCE, Verdict, agrees, compare, same_picture
from museum.importing.matching.stored import StoredPainting
from museum.text import fold

Pairs = dict[ImportRow, tuple[StoredPainting, Verdict]]
# The names of some fields, or their folded texts.
Texts = tuple[str, ...]

MOST_COMPARED = 2500
_LABEL = ("title", "artist", "date")
_IMAGE = ("image",)
# What may still hold after a correction, in a table with no identifiers.
_PARTS = (("title", "artist"), ("title", "date"), ("artist", "date", "dimensions"), ("title",))


class FileIndex:
    """A file's rows, ready to be looked up. Built once, however many sources the museum has."""

    def __init__(self, rows: Sequence[ImportRow]) -> None:
        self.rows = rows
        self.by_ref = {row.ref: row for row in rows}
        self.by_number = {_as_number(row.ref): row for row in rows}
        self.has_derived_refs = any(row.record.derived_ref for row in rows)
        self._groups: dict[Texts, dict[Texts, list[ImportRow]]] = {}

    @cached_property
    def by_outline(self) -> dict[Texts, list[ImportRow]]:
        groups = defaultdict(list)
        for row in self.rows:
            if not row.record.image_only:
                groups[_outlined(row.values)].append(row)
        return groups

    def grouped(self, names: Texts) -> dict[Texts, list[ImportRow]]:
        """The rows by their folded texts in these fields."""
        if names not in self._groups:
            groups = self._groups[names] = defaultdict(list)
            for row in self.rows:
                if names == _IMAGE:
                    groups[row.image_key,].append(row)
                elif not row.record.image_only:
                    for texts in row.readings(names):
                        groups[texts].append(row)
        return self._groups[names]


class Pairing:
    """Works out `pairs`, in which each row and each painting is at most once.

    `same_label` holds the rows left over that read like a painting, but whose identifier the source has never used.
    """

    def __init__(self, index: FileIndex, paintings: Sequence[StoredPainting]) -> None:
        self.pairs: Pairs = {}
        self.same_label: Pairs = {}
        self._index = index
        self._unpaired = dict.fromkeys(paintings)
        self._refs = {stored.ref for stored in paintings}
        by_ref = [(row, stored, compare(row, stored)) for stored in paintings if (row := index.by_ref.get(stored.ref))]
        for row, stored, verdict in by_ref:
            if verdict is Verdict.SAME:
                self._pair(row, stored, verdict)
        self._by_label()
        self._by_part(_IMAGE)
        for row, stored, verdict in by_ref:
            self._pair(row, stored, verdict)
        self._by_number()
        self._by_outline()
        self._by_misread_file()
        for names in _PARTS:
            self._by_part(names)
        if self.pairs and index.has_derived_refs:
            self._by_spelling()
        self.same_label = {
            row: pair for row, pair in self.same_label.items() if row not in self.pairs and pair[0] in self._unpaired
        }

    def _pair(self, row: ImportRow, stored: StoredPainting, verdict: Verdict) -> None:
        if row not in self.pairs and stored in self._unpaired:
            self.pairs[row] = stored, verdict
            del self._unpaired[stored]

    def _by_label(self) -> None:
        """Rows that were renumbered, or whose identifiers were added, dropped or garbled by a spreadsheet."""
        waiting = defaultdict(list)
        for stored in self._unpaired:
            labels = (_folded(stored.imported, _LABEL), _folded(stored.label, _LABEL))
            if label := next((label for label in labels if label in self._index.grouped(_LABEL)), None):
                waiting[label].append(stored)
        for label, paintings in waiting.items():
            rows = [row for row in self._index.grouped(_LABEL)[label] if row not in self.pairs]
            by_image = {row.image_key: row for row in rows if row.image_key}
            for stored in paintings:
                if row := by_image.get(stored.image_key):
                    self._pair_if_same(row, stored)
            rest = (stored for stored in paintings if stored in self._unpaired)
            for row, stored in zip((row for row in rows if row not in self.pairs), rest, strict=False):
                self._pair_if_same(row, stored)

    def _by_outline(self) -> None:
        """Rows with no identifiers, whose titles or makers are read otherwise than an earlier release read them."""
        waiting = defaultdict(list)
        for stored in self._unpaired:
            if stored.imported.get("derived_ref") and READ_IN_FULL not in stored.imported:
                waiting[_outlined(stored.imported)].append(stored)
        for texts, paintings in waiting.items():
            rows = [row for row in self._index.by_outline.get(texts, []) if row not in self.pairs]
            for stored in paintings[: 100 * MOST_COMPARED // (len(rows) or 1)]:
                alike = (row for row in rows if all(agrees(row, stored, name) is not False for name in _LABEL))
                if row := next((row for row in alike if same_picture(row, stored) is not False), None):
                    self._pair_if_same(row, stored)
                    rows.remove(row)

    def _by_misread_file(self) -> None:
        """Images with no table, whose names an earlier release read in the wrong encoding."""
        earlier = (each for each in self._unpaired if each.imported.get("loose") and READ_IN_FULL not in each.imported)
        by_digest = {stored.digest: stored for stored in earlier if not stored.ref.isascii()}
        for row in self._index.rows if by_digest else ():
            is_waiting = row.record.image_only and row not in self.pairs and not row.ref.isascii()
            if is_waiting and row.image_digest and (stored := by_digest.get(row.image_digest)):
                self._pair(row, stored, Verdict.SAME)

    def _pair_if_same(self, row: ImportRow, stored: StoredPainting) -> None:
        verdict = compare(row, stored)
        if verdict is Verdict.OTHER or (row.image_key != stored.image_key and same_picture(row, stored) is False):
            return
        renumbered = row.ref in self._refs or stored.ref in self._index.by_ref
        if _either_derived(row, stored) or renumbered or _as_number(row.ref) == _as_number(stored.ref):
            self._pair(row, stored, verdict)
        else:
            self.same_label[row] = stored, Verdict.UNSURE

    def _by_number(self) -> None:
        """Rows whose identifier a spreadsheet has rewritten as a number."""
        for stored in list(self._unpaired):
            row = self._index.by_number.get(_as_number(stored.ref))
            if row and row.ref not in self._refs and (verdict := compare(row, stored)) in (Verdict.SAME, Verdict.CLOSE):
                self._pair(row, stored, verdict)

    def _by_part(self, names: Texts) -> None:
        """By these fields, where one side has no identifier and just one row and one painting fit."""
        waiting = defaultdict(list)
        for stored in self._unpaired:
            if self._index.has_derived_refs or stored.imported.get("derived_ref"):
                waiting[(stored.image_key,) if names == _IMAGE else _folded(stored.imported, names)].append(stored)
        for texts, (stored, *others) in waiting.items():
            if others or not all(texts[:2]):
                continue
            rows = [row for row in self._index.grouped(names).get(texts, []) if row not in self.pairs]
            if len(rows) != 1 or not _either_derived(row := rows[0], stored):
                continue
            picture, verdict = same_picture(row, stored), compare(row, stored)
            if picture or (names == _IMAGE and verdict in (Verdict.SAME, Verdict.CLOSE)):
                self._pair(row, stored, verdict)
            elif picture is None and verdict not in (Verdict.OTHER, Verdict.RETITLED):
                only_undated = verdict is Verdict.SAME and "artist" in names and agrees(row, stored, "date") is None
                self._pair(row, stored, verdict if only_undated else Verdict.UNSURE)

    def _by_spelling(self) -> None:
        """With no identifiers: a title has gone, and one spelt nearly like it has come, with nothing else changed."""
        removed, added = defaultdict(list), defaultdict(list)
        for stored in self._unpaired:
            artist, date = _folded(stored.imported, ("artist", "date"))
            removed[artist, date, stored.image_key, _numbers(_title(stored))].append(stored)
        for row in self._index.rows:
            if row not in self.pairs and row.record.derived_ref and not row.record.image_only:
                added[row.folded("artist"), row.folded("date"), row.image_key, _numbers(row.folded("title"))].append(
                    row
                )
        for key, rows in added.items():
            if len(rows) * len(removed[key]) > MOST_COMPARED:
                continue
            titles = {_title(stored): stored for stored in removed[key]}
            for row in rows:
                close = get_close_matches(row.folded("title")[:200], titles, cutoff=RESEMBLANCE)
                if len(close) == 1 and compare(row, titles[close[0]]) is Verdict.CLOSE:
                    self._pair(row, titles[close[0]], Verdict.CLOSE)


def _folded(values: dict[str, str], names: Texts) -> Texts:
    return tuple(fold(values.get(name, "")) for name in names)


def _outlined(values: dict[str, str]) -> Texts:
    return outline(values.get("title", "")), outline(values.get("date", ""))[:4]


def _title(stored: StoredPainting) -> str:
    return fold(stored.imported.get("title", ""))[:200]


def _numbers(title: str) -> Texts:
    """These tell "Study II" from a misspelt "Study I"."""
    return tuple(re.findall(r"\d+|\b(?:[ivx]+|\w)$", title))


def _either_derived(row: ImportRow, stored: StoredPainting) -> bool:
    return row.record.derived_ref or bool(stored.imported.get("derived_ref"))


def _as_number(ref: str) -> Decimal | str:
    """A spreadsheet saves 007 as 7, 2010.10 as 2010.1 and 1e5 as 1.00E+05."""
    is_number = re.fullmatch(r"\d+([.,]\d+)?([eE]\+?\d{1,3})?", ref)
    return Decimal(ref.replace(",", ".")) if is_number else ref.casefold()
