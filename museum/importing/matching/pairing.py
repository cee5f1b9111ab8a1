"""Pairing a file's rows with the paintings of one source, surest evidence first."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from difflib import get_close_matches

from museum.importing.matching.same_work import RESEMBLANCE, Arrival, Held, Verdict
from museum.text import fold

Pairs = dict[Arrival, tuple[Held, Verdict]]

MOST_COMPARED = 2500
_LABEL = ("title", "artist", "date")
# What may still hold after a correction, in a table with no identifiers.
_PARTS = (("title", "artist"), ("title", "date"), ("artist", "date", "dimensions"), ("title",))


class FileIndex:
    """A file's rows, ready to be looked up. Built once, however many sources the museum has."""

    def __init__(self, arrivals: Sequence[Arrival]) -> None:
        self.arrivals = arrivals
        self.by_ref = {arrival.ref: arrival for arrival in arrivals}
        self.by_number = {_as_number(arrival.ref): arrival for arrival in arrivals}
        self.has_derived_refs = any(arrival.record.derived_ref for arrival in arrivals)
        self._groups: dict[tuple[str, ...], dict[Hashable, list[Arrival]]] = {}

    def grouped(self, names: tuple[str, ...]) -> dict[Hashable, list[Arrival]]:
        if names not in self._groups:
            groups = self._groups[names] = defaultdict(list)
            for arrival in self.arrivals:
                if names == ("image",):
                    groups[arrival.image_name].append(arrival)
                elif not arrival.record.loose:
                    groups[tuple(map(arrival.folded, names))].append(arrival)
        return self._groups[names]


class Pairing:
    """`twins` are rows that read like one of the paintings but carry an identifier that the source has never used."""

    def __init__(self, index: FileIndex, paintings: Sequence[Held]) -> None:
        self.pairs: Pairs = {}
        self.twins: Pairs = {}
        self._index = index
        self._free = {held.pk: held for held in paintings}
        self._refs = {held.ref for held in paintings}
        by_ref = [(new, held, new.compare(held)) for held in paintings if (new := index.by_ref.get(held.ref))]
        for arrival, held, verdict in by_ref:
            if verdict is Verdict.SAME:
                self._pair(arrival, held, verdict)
        self._by_label()
        self._by_part(("image",), lambda held: held.image_name)
        for arrival, held, verdict in by_ref:
            self._pair(arrival, held, verdict)
        for held in list(self._free.values()):
            new = index.by_number.get(_as_number(held.ref))
            if new and new.ref not in self._refs and (verdict := new.compare(held)) in (Verdict.SAME, Verdict.CLOSE):
                self._pair(new, held, verdict)
        for names in _PARTS:
            self._by_part(names, lambda held, names=names: _keys(held, names)[0])  # type: ignore[misc]
        if self.pairs and index.has_derived_refs:
            self._by_spelling()
        self.twins = {
            new: pair for new, pair in self.twins.items() if new not in self.pairs and pair[0].pk in self._free
        }

    def _pair(self, arrival: Arrival, held: Held, verdict: Verdict) -> None:
        if arrival not in self.pairs and held.pk in self._free:
            self.pairs[arrival] = self._free.pop(held.pk), verdict

    def _by_label(self) -> None:
        """Rows that were renumbered, or whose identifiers were added, dropped or spoilt by a spreadsheet."""
        waiting = defaultdict(list)
        for held in self._free.values():
            key = next((key for key in _keys(held, _LABEL) if key in self._index.grouped(_LABEL)), None)
            if key:
                waiting[key].append(held)
        for key, paintings in waiting.items():
            arrivals = [arrival for arrival in self._index.grouped(_LABEL)[key] if arrival not in self.pairs]
            named = {arrival.image_name: arrival for arrival in arrivals}
            for held in paintings:
                if held.image_name and held.image_name in named:
                    self._pair_if_same(named[held.image_name], held)
            rest = (held for held in paintings if held.pk in self._free)
            for arrival, held in zip((each for each in arrivals if each not in self.pairs), rest, strict=False):
                self._pair_if_same(arrival, held)

    def _pair_if_same(self, arrival: Arrival, held: Held) -> None:
        renamed = arrival.image_name != held.image_name
        if (verdict := arrival.compare(held)) is Verdict.OTHER or (renamed and arrival.same_picture(held) is False):
            return
        renumbered = arrival.ref in self._refs or held.ref in self._index.by_ref
        if _either_derived(arrival, held) or renumbered or _as_number(arrival.ref) == _as_number(held.ref):
            self._pair(arrival, held, verdict)
        else:
            self.twins[arrival] = held, Verdict.UNSURE

    def _by_part(self, names: tuple[str, ...], key_of: Callable[[Held], Hashable]) -> None:
        """Only where one side has no identifier, and just one row and one painting fit."""
        waiting = defaultdict(list)
        for held in self._free.values():
            if self._index.has_derived_refs or held.imported.get("derived_ref"):
                waiting[key_of(held)].append(held)
        for key, (held, *others) in waiting.items():
            if others or not key or (isinstance(key, tuple) and not all(key[:2])):
                continue
            arrivals = [each for each in self._index.grouped(names).get(key, []) if each not in self.pairs]
            if len(arrivals) != 1 or not _either_derived(arrivals[0], held):
                continue
            picture, verdict = arrivals[0].same_picture(held), arrivals[0].compare(held)
            if picture or (names == ("image",) and verdict in (Verdict.SAME, Verdict.CLOSE)):
                self._pair(arrivals[0], held, verdict)
            elif picture is None and verdict not in (Verdict.OTHER, Verdict.RETITLED):
                completed = verdict is Verdict.SAME and "artist" in names and arrivals[0].agrees(held, "date") is None
                self._pair(arrivals[0], held, verdict if completed else Verdict.UNSURE)

    def _by_spelling(self) -> None:
        """With no identifiers: a title has gone, and one spelt nearly like it has come, with nothing else changed."""
        gone, come = defaultdict(list), defaultdict(list)
        for held in self._free.values():
            gone[_keys(held, ("artist", "date"))[0], held.image_name, _numbers(_title(held))].append(held)
        for new in self._index.arrivals:
            if new not in self.pairs and new.record.derived_ref and not new.record.loose:
                label = new.folded("artist"), new.folded("date")
                come[label, new.image_name, _numbers(new.folded("title"))].append(new)
        for key, arrivals in come.items():
            if len(arrivals) * len(gone[key]) > MOST_COMPARED:
                continue
            titles = {_title(held): held for held in gone[key]}
            for new in arrivals:
                close = get_close_matches(new.folded("title")[:200], titles, cutoff=RESEMBLANCE)
                if len(close) == 1 and new.compare(titles[close[0]]) is Verdict.CLOSE:
                    self._pair(new, titles[close[0]], Verdict.CLOSE)


def _title(held: Held) -> str:
    return _keys(held, ("title",))[0][0][:200]


def _numbers(title: str) -> tuple[str, ...]:
    """These tell "Study II" from a misspelt "Study I"."""
    return tuple(re.findall(r"\d+|\b(?:[ivx]+|\w)$", title))


def _keys(held: Held, names: tuple[str, ...]) -> list[tuple[str, ...]]:
    """As the source last had it, then as the museum has it."""
    return [tuple(fold(values.get(name, "")) for name in names) for values in (held.imported, held.current)]


def _either_derived(arrival: Arrival, held: Held) -> bool:
    return arrival.record.derived_ref or bool(held.imported.get("derived_ref"))


def _as_number(ref: str) -> Decimal | str:
    """A spreadsheet saves 007 as 7, 2010.10 as 2010.1 and 1e5 as 1.00E+05."""
    is_number = re.fullmatch(r"\d+([.,]\d+)?([eE]\+?\d{1,3})?", ref)
    return Decimal(ref.replace(",", ".")) if is_number else ref.casefold()
