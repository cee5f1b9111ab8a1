"""What one work's cells say in each language."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from museum.importing.languages import NAMED_FIELDS, leading
from museum.importing.parsing.columns import said_in
from museum.importing.parsing.layout import Layout
from museum.importing.parsing.lists import names_in_place
from museum.importing.parsing.works import Work
from museum.importing.records import RecordLanguages
from museum.languages import Languages

# While their own cell is empty, these stay so. Any other field takes the text of another language.
_PROSE = ("description", "alt_text", "medium")


class LanguageCells:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._places = layout, layout.languages.places
        self._languages: Languages = layout.museums_languages
        own = {field: layout.columns[field] for field in self._places if field in layout.columns}
        self._codes = {field: _code_at(self._places[field], at) for field, at in own.items()}
        self._mirrored = {field for field, at in own.items() if self._is_mirror(at, self._places[field].values())}

    def read(self, work: Work, cells: list[str]) -> tuple[Work, RecordLanguages]:
        """`cells` are its rows as one. The work comes back with the text that fills each field in its own column."""
        found = RecordLanguages(self._languages.catalogue, chosen=self._layout.chosen.keys())
        moves: dict[int, int] = {}
        for field, places in self._places.items():
            texts = {code: said_in(cells[at]) for code, at in places.items()}
            found.texts[field] = self._lists(texts) if field == "subjects" else texts
            if field in self._codes and (code := self._own_language(field, texts, cells)):
                found.written_in[field] = code
                moves |= {} if code == self._codes[field] else {self._layout.columns[field]: places[code]}
        if moves:
            rows = [(number, [row[moves.get(at, at)] for at in range(len(row))]) for number, row in work.rows]
            work = Work(rows, work.parts, work.room)
        return work, found

    def _own_language(self, field: str, texts: Mapping[str, str], cells: list[str]) -> str:
        own, filled = said_in(cells[self._layout.columns[field]]), [code for code, text in texts.items() if text]
        if field in self._mirrored and own in texts.values() and filled:
            # A language that only some of the makers or subjects have would lose the others.
            whole = [code for code in filled if field not in NAMED_FIELDS or _count(texts[code]) >= _count(own)]
            return leading(whole, self._languages)
        may_borrow = filled and field not in self._layout.chosen and field not in _PROSE
        return leading(filled, self._languages) if may_borrow and not own else self._codes[field]

    def _is_mirror(self, own: int, places: Collection[int]) -> bool:
        """Of XML or JSON, "title" repeats one of "title@fr" and "title@nl", and so says nothing by itself."""
        sheet = self._layout.sheet
        pattern = re.escape(sheet.heading(own)) + "[@.].+"
        return self._layout.is_nested and all(re.fullmatch(pattern, sheet.heading(at)) for at in places)

    def _lists(self, cells: Mapping[str, str]) -> dict[str, Any]:
        separators = self._layout.separators
        return {code: names_in_place(cell, separators[self._places["subjects"][code]]) for code, cell in cells.items()}


def _code_at(places: Mapping[str, int], column: int) -> str:
    return next((code for code, at in places.items() if at == column), "")


def _count(cell: str) -> int:
    return sum(map(bool, cell.split("|")))
