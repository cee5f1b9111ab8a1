"""A row's translations, as the museum would hold them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from museum.importing.fields import COLUMN_LABELS, LONGEST, Values
from museum.importing.languages import OWN_FIELDS, in_language, key_of, split_key
from museum.importing.matching.values import credited
from museum.importing.parsing.artists import read_makers
from museum.importing.parsing.export_cells import ExportedRow
from museum.importing.parsing.lists import MOST_NAMES, usable_name, usable_names
from museum.importing.parsing.terms import terms_in
from museum.importing.records import Record, RecordLanguages
from museum.importing.tables.cells import one_line, tidy
from museum.models.makers import byline
from museum.text import fold

# The note in `Painting.imported` of the language that each field's own text is in, where that is known.
WRITTEN_IN = "written_in"
# By the field that names them.
KINDS = {"artist": "artist", "style": "style", "subjects": "subject"}


class NameText(NamedTuple):
    """A translation of something that paintings share."""

    # "artist", "style" or "subject", and which one it is.
    kind: str
    name: str
    dates: str
    field: str
    code: str
    text: str


class RowTranslations:
    """`values` and `makers` are the row's own, and `settle` changes them."""

    def __init__(self, record: Record, values: Values, makers: list[Values] | None) -> None:
        self._given = given = record.languages or RecordLanguages("")
        self._values, self._makers = values, makers or []
        self.catalogue, self.written_in = given.catalogue, given.written_in
        self._is_settled = False
        # By field and language. Names are lists, in the order of the row's own.
        self._texts = {
            field: {code: _cleaned(field, text) for code, text in texts.items()} for field, texts in given.texts.items()
        }
        self._names = {
            "artist": [maker["name"] for maker in self._makers],
            "style": [values["style"]] if values.get("style") else [],
            "subjects": _cleaned("subjects", record.subjects or []) if "subjects" in self._texts else [],
        }
        for field in self.written_in.keys() & KINDS:
            # Its own column is read with more care: a sitter is no maker.
            self._texts[field][self.written_in[field]] = self._names[field]
        # The painting's own, by their keys.
        self.texts: dict[str, str] = {
            key_of(field, code): text for field in OWN_FIELDS for code, text in self._texts.get(field, {}).items()
        }

    def codes(self) -> set[str]:
        """The languages that it has a text in."""
        return {code for texts in self._texts.values() for code, text in texts.items() if any(text)}

    def spellings(self, field: str) -> dict[str, str]:
        """By language, as a row's `values` would have them."""
        texts = self._texts.get(field, {})
        return {code: text if field in OWN_FIELDS else "; ".join(text) for code, text in texts.items() if any(text)}

    def names(self) -> Iterator[NameText]:
        for field, kind in KINDS.items():
            for code, texts in self._texts.get(field, {}).items():
                is_catalogues = self.written_in.get(field) == code == self.catalogue
                for at, (name, text) in enumerate([] if is_catalogues else self._pairs(field, texts) or []):
                    # Most artists have one name in every language.
                    if name and text and (field != "artist" or text != name):
                        dates = self._makers[at].get("dates", "") if field == "artist" else ""
                        yield NameText(kind, name, dates, "name", code, text)

    def problems(self) -> Iterator[str]:
        for field in KINDS:
            for code, texts in self._texts.get(field, {}).items():
                if any(texts) and self._pairs(field, texts) is None:
                    yield unpaired(field, code)

    def _pairs(self, field: str, texts: list[str]) -> list[tuple[str, str]] | None:
        """None if the two lists do not line up."""
        for names, others in (self._names[field], texts), (self._names[field], list(filter(None, texts))):
            if len(names) == len(others):
                return list(zip(names, others, strict=True))
        return None

    def settle(self, last: Values) -> None:
        """Keep each field of a painting that the museum has in the language that it came in.

        So a curator's edits, a painting's address and its corridors outlast a change of the catalogue's language, and
        a sheet of French titles adds to the English ones.
        """
        if self._is_settled:
            return
        self._is_settled, noted = True, last.get(WRITTEN_IN, {})
        for field in (self._texts.keys() & KINDS) - {*self.written_in, *noted, *self._given.chosen}:
            if _differ(_names_in(last, field), self._names[field]) and (former := self._language_of(field, last)):
                self._texts[field].setdefault(self.catalogue, self._names[field])
                self._use(field, self._texts[field][former])
        for field, code in list(self.written_in.items()):
            former = noted.get(field) or self._language_of(field, last)
            is_awaited = (
                field in noted and field in OWN_FIELDS and key_of(field, code) not in last.get("translations", {})
            )
            if former == code or field in self._given.chosen or (code == self.catalogue and (is_awaited or not former)):
                continue
            if any(text := self._texts[field].get(former, "")) and (field not in KINDS or self._pairs(field, text)):
                self.written_in[field] = former
                self._use(field, text)
            elif field in OWN_FIELDS:
                del self.written_in[field]
                self._leave_out(field)
            elif len(names := _names_in(last, field)) == len(self._names[field]) == 1:
                del self.written_in[field]
                self._use(field, names)

    def _language_of(self, field: str, last: Values) -> str:
        """That of what was last said of a field, if the row still says so in some language."""
        texts = self._texts[field]
        for code in sorted(texts, key=lambda code: code != self.written_in.get(field)):
            if not _differ(_names_in(last, field), texts[code] if field in KINDS else [texts[code]]):
                return code
        return ""

    def _use(self, field: str, text: Any) -> None:
        if field in OWN_FIELDS:
            self._values[field] = text
            return
        if not (pairs := self._pairs(field, text)):
            return
        names = self._names[field] = [other or name for name, other in pairs]
        if field == "artist":
            for maker, name in zip(self._makers, names, strict=True):
                maker["name"] = name
            self._values[field] = byline(map(credited, self._makers))
        else:
            self._values[field] = names[0] if field == "style" else usable_names(names)

    def _leave_out(self, field: str) -> None:
        for name in (field, "year_from", "year_to") if field == "date" else (field,):
            self._values.pop(name, None)


def unpaired(field: str, code: str) -> str:
    message = _("“%(column)s” does not line up with the row's own names, and was left out.")
    return message % {"column": in_language(COLUMN_LABELS[field], code)}


def exported_texts(export: ExportedRow, *, edited: bool) -> dict[str, str]:
    """A painting's own translations, by their keys."""
    cells = export.edited_cells() if edited else export.cells
    return {key: text[: LONGEST[field]] for key, text in cells.items() if (field := split_key(key)[0]) in OWN_FIELDS}


def _names_in(last: Values, field: str) -> list[str]:
    if field == "artist" and "makers" in last:
        return [maker["name"] for maker in last["makers"]]
    said = last.get(field) or []
    return said if isinstance(said, list) else [said]


def _differ(names: list[str], others: list[str]) -> bool:
    """Whether they have none in common."""
    return set(map(fold, filter(None, names))).isdisjoint(map(fold, others))


def _cleaned(field: str, text: Any) -> Any:
    longest = LONGEST[field]
    match field:
        case "subjects":
            return [usable_name(name[:longest]) for name in text[: MOST_NAMES + 1]]
        case "artist":
            return [one_line(maker.name)[:longest] for maker in read_makers(tidy(text))] if text else []
        case "style":
            return [name[:longest].rstrip(".") for name in terms_in(text)[:1]]
        case "genre":
            return "".join(terms_in(text)[:1])
        case "title":
            return one_line(text)[:longest]
    return tidy(text)
