"""One work's cells, read into a record that has no images yet."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.fields import TEXT_FIELDS
from museum.importing.parsing.artists import label_of, unique
from museum.importing.parsing.columns import said_in, text_of, texts_of
from museum.importing.parsing.export_keys import KEY_COLUMN, PRIVATE, own_cells, read_key
from museum.importing.parsing.headings import WEAK_RANK, ranked_field
from museum.importing.parsing.labels import OTHERS
from museum.importing.parsing.language_cells import LanguageCells
from museum.importing.parsing.layout import Layout
from museum.importing.parsing.lists import split_names, usable_name
from museum.importing.parsing.measure_columns import MeasureColumns
from museum.importing.parsing.status_columns import strictest
from museum.importing.parsing.statuses import status_named
from museum.importing.parsing.terms import is_on_view, says_whether_on_view, terms_in
from museum.importing.parsing.works import Work, is_no_number
from museum.importing.records import Record, RecordLanguages, RecordMaker
from museum.importing.tables.cells import is_blank, whole_number

_TOTAL = re.compile(r"(grand )?(total|totaal|totale|gesamt|summe)\W*(\d+ ?\w*)?", re.IGNORECASE)
_BAR = re.compile(r"\s*\|[\s|]*")
# In these, a bar parts several values. In an inscription, it marks the end of a line.
_BARRED = ("date", "medium", "dimensions", "credit", "inventory_number", "object_type")
_PROSE = ("description", "provenance")
_TIGHT_BAR = re.compile(r"(?<! )\|+")
# Where the rows of one work differ in one of these, the first counts.
_SINGLE = ("source_url", "year_from", "year_to", "unit", "on_view", "image_use")


class RowReader:
    """What it has to say of the table, it adds to `notes`."""

    def __init__(self, layout: Layout, notes: list[str]) -> None:
        self._layout, self._sheet, self._columns = layout, layout.sheet, layout.columns
        self._measures = MeasureColumns(layout.sheet, layout.columns, layout.chosen, notes)
        self._marked = [replace(column, when_empty=None) for column in layout.statuses]
        self._notes, self._noted = notes, set[str]()
        self._languages = LanguageCells(layout) if layout.languages.places else None
        notes += [] if layout.is_export else layout.languages.notes()

    def read(self, work: Work) -> Record | None:
        """None for a row that is no painting."""
        layout, (number, first) = self._layout, work.rows[0]
        cells = self._joined(work)
        languages = None
        # An exported row's cells are read as they are.
        if self._languages and not (layout.is_export and cells[self._columns[KEY_COLUMN]]):
            work, languages = self._languages.read(work, cells)
            cells = self._joined(work)
        texts = texts_of(cells, self._columns)
        for field, at in layout.fallbacks.items():
            texts[field] = texts[field] or text_of(cells[at])
        if not self._is_painting(texts, cells):
            return None
        own = own_cells(self._sheet.header, map(text_of, cells), layout.chosen) | texts if layout.is_export else {}
        if not (export_key := read_key(own) if own else None):
            _tidy(texts)
            if "date" in texts:
                texts["date"] = self._measures.date_in(texts["date"], number)
        values: dict[str, Any] = {field: texts[field] for field in TEXT_FIELDS if field in texts}
        for field, (places, separators) in layout.lists.items():
            values[field] = [name for at in places for name in split_names(text_of(cells[at]), separators)]
        record = Record(number, self.ref_in(texts.get("ref", "")), **values)
        record.style_introduction = texts.get("style_introduction")
        record.visibility = strictest(layout.statuses, first) if layout.statuses else None
        for _number, repeat in work.rows[1:]:
            record.visibility = strictest(self._marked, repeat) if self.is_marked_hidden(repeat) else record.visibility
        labels = {name: (text_of if export_key else said_in)(cells[at]) for at, name in layout.labels.items()}
        if export_key:
            record.export_key, record.export_cells = export_key, own
            if record.visibility and record.visibility.status != status_named(texts.get("status", "")):
                # A column that was added to the export overrules its own.
                record.export_key = replace(export_key, untouched=export_key.untouched - {"status"})
        else:
            record.rights = layout.rights.read(cells)
            self._read_place(record, texts, work.room)
            record.languages = languages
            kept = self._read_titles(record, cells, self._tidy_translations(languages) if languages else [])
            kept |= self._read_terms(record) | self._read_makers(record, work)
            labels = kept | labels
        record.label_values = labels
        self._measures.read_years(record, texts)
        self._measures.read_size(record, texts)
        return record

    def ref_in(self, cell: str) -> str:
        ref = text_of(cell).removesuffix(self._ref_suffix)
        return "" if ref in self._placeholder_refs else ref

    def is_marked_hidden(self, cells: list[str]) -> bool:
        visibility = strictest(self._marked, cells)
        return bool(visibility and visibility.status != "hung")

    def _joined(self, work: Work) -> list[str]:
        """One row that says all that its rows do."""
        if len(work.rows) == 1:
            return work.cells
        rows = [cells for _number, cells in work.rows]
        listed = {at for places, _separators in self._layout.lists.values() for at in places} | {
            *self._layout.separators
        }
        single = {self._columns.get(field) for field in _SINGLE}
        joined = []
        for at, column in enumerate(zip(*rows, strict=True)):
            cells = list(dict.fromkeys(cell for cell in column if not is_blank(cell))) or [column[0]]
            joined.append(cells[0] if at in single else ("|" if at in listed else "; ").join(cells))
        return joined

    def _is_painting(self, texts: dict[str, str], cells: list[str]) -> bool:
        """Not a total, a footnote, or the tail of a cell that was broken across rows."""
        if texts.get("image") or texts.get(KEY_COLUMN):
            return True
        alone = len(texts.keys() - {"status", "inventory_number"}) > 2 and cells.count("") == len(cells) - 1
        if _TOTAL.fullmatch(next(filter(None, cells), "")) and not texts.get("artist"):
            return False
        if texts.get("title"):
            return not (alone and cells[0] and "ref" in texts)
        return not alone and not is_blank(texts.get("ref", texts.get("artist", "")))

    @cached_property
    def _ref_suffix(self) -> str:
        """The ".0" that some programs add to numbers, if every identifier has it: 1962.0 may stand beside 1962.1."""
        refs = self._sheet.values(self._columns["ref"]) if "ref" in self._columns else []
        return ".0" if len(refs) > 1 and all(whole_number(ref) != ref for ref in refs) else ""

    @cached_property
    def _placeholder_refs(self) -> set[str]:
        """One painting may be numbered NA, but several are simply unnumbered."""
        refs = Counter(cells[self._columns["ref"]] for _number, cells in self._sheet.rows if "ref" in self._columns)
        return {ref for ref, count in refs.items() if count > 1 and is_no_number(ref)}

    def _tidy_translations(self, languages: RecordLanguages) -> list[str]:
        """Leaves each language one title, and returns the others."""
        others = []
        for field, texts in languages.texts.items():
            for code, text in texts.items():
                if field == "title" and "|" in text:
                    texts[code], *rest = _BAR.split(text.strip("| "))
                    others += rest
                elif field != "subjects" and "|" in text:
                    _tidy(tidied := {field: text})
                    texts[code] = tidied[field]
        return others

    def _read_titles(self, record: Record, cells: list[str], more: list[str]) -> dict[str, str]:
        """Leaves the record one title. Returns the label text that keeps the others."""
        if record.title and "|" not in record.title and not (more or self._layout.other_titles):
            return {OTHERS["title"]: ""}
        titles = _BAR.split((record.title or "").strip("| ")) if "|" in (record.title or "") else []
        if titles:
            record.title = titles[0]
        titles += [title for at in self._layout.other_titles for title in _BAR.split(said_in(cells[at]))]
        known = {"", record.title, *(record.languages.texts.get("title", {}).values() if record.languages else ())}
        others = [title for title in dict.fromkeys(titles + more) if title not in known]
        return self._kept("title", others, record.row) if "title" in self._columns else {}

    def _read_terms(self, record: Record) -> dict[str, str]:
        """Leaves the record one style and one genre. Returns the label texts that keep the others."""
        labels: dict[str, str] = {}
        for field in "style", "genre":
            if (text := getattr(record, field)) is not None:
                first, *others = terms_in(text) or [""]
                setattr(record, field, first)
                labels |= self._kept(field, others, record.row)
        if record.object_type and not terms_in(record.object_type, "record_types"):
            record.object_type = ""
        return labels

    def _read_makers(self, record: Record, work: Work) -> dict[str, str]:
        """Returns the label text that keeps the people who are no makers."""
        if not self._layout.makers.places:
            return {}
        makers: list[RecordMaker] = []
        others: list[str] = []
        for number, cells in work.rows:
            people = self._layout.makers.read(cells)
            makers += people.makers
            others += [f"{person.name} ({person.role})" for person in people.others]
            for heading, cell in people.unread:
                message = _("“%(column)s” does not fit the names on row %(row)d, and was not read: “%(cell)s”.")
                self._note(heading, message % {"column": heading, "row": number, "cell": cell[:80]})
        makers = makers if len(work.rows) == 1 else unique(makers)
        record.makers, record.artist = makers, people.label if len(work.rows) == 1 else label_of(makers)
        if record.artist_dates is not None or (len(makers) == 1 and makers[0].dates):
            record.artist_dates = makers[0].dates if len(makers) == 1 else ""
        return self._kept("people", list(dict.fromkeys(others)), record.row)

    def _kept(self, kind: str, texts: list[str], row: int) -> dict[str, str]:
        # A donor or an owner may not want to be named.
        mark = PRIVATE if kind == "people" else ""
        if texts and kind not in self._noted:
            message = _("Texts such as “%(text)s”, from row %(row)d, are for the label field “%(name)s”.")
            self._note(kind, message % {"text": texts[0][:80], "row": row, "name": _(OTHERS[kind]) + mark})
        return {OTHERS[kind] + mark: "; ".join(texts)}

    def _read_place(self, record: Record, texts: dict[str, str], section: str | None) -> None:
        room = texts.get("room")
        if texts.get("on_view"):
            record.on_view = is_on_view(texts["on_view"])
        if room is None:
            record.room = section
            return
        if record.on_view is None:
            said = is_on_view(room) if not room.isdigit() and len(room) > 1 else None
            record.on_view = bool(usable_name(room)) if said is None and self._lists_galleries else said
        record.room = "" if room and (says_whether_on_view(room) or not usable_name(room)) else room

    @cached_property
    def _lists_galleries(self) -> bool:
        """Whether a work that has a room is on view. A mere "Location" may be an office or a shelf."""
        at = self._columns["room"]
        _field, rank = ranked_field(self._sheet.heading(at)) or ("", WEAK_RANK)
        is_sure = rank < WEAK_RANK or any(map(says_whether_on_view, self._sheet.values(at)))
        return is_sure and "on_view" not in self._columns

    def _note(self, topic: str, message: str) -> None:
        if topic not in self._noted:
            self._noted.add(topic)
            self._notes.append(message)


def _tidy(texts: dict[str, str]) -> None:
    """Marks for a missing value go, and so do the bars between several values."""
    for field, text in texts.items():
        if "|" not in text:
            if text and is_blank(text) and field not in ("title", "ref"):
                texts[field] = ""
        elif field in _BARRED:
            texts[field] = _BAR.sub("; ", text.strip("| "))
        elif field in _PROSE:
            texts[field] = _TIGHT_BAR.sub("\n", text).strip()
