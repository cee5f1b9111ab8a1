"""What each column of a table is read for."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from museum.importing.fields import LIST_FIELDS, PUBLIC_SIZE, RECORD_FIELDS
from museum.importing.parsing.columns import Sheet, field_for
from museum.importing.parsing.export_cells import translated_cell
from museum.importing.parsing.export_keys import KEY_COLUMN
from museum.importing.parsing.headings import WEAK_RANK, kind_beside, maker_part, ranked_field
from museum.importing.parsing.image_columns import image_columns
from museum.importing.parsing.labels import chosen_labels, known_labels
from museum.importing.parsing.language_columns import LanguageColumns
from museum.importing.parsing.language_marks import marked
from museum.importing.parsing.lists import separators_of
from museum.importing.parsing.maker_columns import MakerColumns
from museum.importing.parsing.recognition import fallback_columns, list_columns
from museum.importing.parsing.rights_columns import RightsColumns
from museum.importing.parsing.status_columns import StatusColumn, status_columns
from museum.importing.parsing.works import spell_out
from museum.importing.records import TableChoices, Unused
from museum.importing.tables import Table
from museum.importing.tables.cells import one_line
from museum.importing.tables.documents import PRIVATE_IMAGES
from museum.text import fold

# Under their headings, "draft" or "private" holds a row back, and the column then fills no field.
_MAY_BE_STATUSES = (*LIST_FIELDS, "object_type", "room", "on_view")
# An artist's "bio" may turn out to be a biography.
_RICH = ("description", "style_introduction", "artist_dates")


class Layout:
    """`columns` have been recognised, or `chosen` by hand."""

    def __init__(self, sheet: Sheet, choices: TableChoices, table: Table) -> None:
        self.sheet, self.museums_languages, self.is_nested = sheet, choices.languages, table.is_nested
        self.chosen = chosen = {field_for(field): column.strip() for field, column in choices.mapping.items()}
        self.labels = chosen_labels(sheet, choices)
        names = [fold(heading).replace(" ", "_") for heading in sheet.header]
        self.is_export = KEY_COLUMN in names
        # Such as "style_introduction_fr", which only an export has.
        exported = {
            at for at, name in enumerate(names) if self.is_export and translated_cell(name) and not marked(name)
        }
        self.languages = LanguageColumns(sheet, chosen, {*self.labels, *exported}, choices.languages)
        self.columns = columns = self.languages.columns
        if self.is_export:
            own = (KEY_COLUMN, PUBLIC_SIZE, *RECORD_FIELDS, "image")
            columns |= {field: names.index(field) for field in own if field in names and field not in chosen}
        else:
            spell_out(sheet, columns, self._rich_columns())
        self.statuses = self._find_statuses()
        self.fallbacks = fallback_columns(sheet, columns, chosen, self.languages.aside)
        self.lists = {field: self._list(field, table.lists) for field in LIST_FIELDS if field in columns}
        # Those within the cells of each column of subjects in a known language.
        self.separators = {
            at: self._separators([at], table.lists) for at in self.languages.places.get("subjects", {}).values()
        }
        self._used = {*columns.values(), *self.labels, *(column.place for column in self.statuses)}
        self._used.update(self.languages.used, self.languages.aside if self.is_export else (), exported)
        self._used.update(at for places, _separators in self.lists.values() for at in places)
        self.makers = MakerColumns(sheet, columns, chosen, self._used, choices.languages.catalogue)
        self._used.update(self.makers.places)
        # A notice that is made a label field still restricts its image.
        self.rights = RightsColumns(sheet, columns, chosen, self._used - self.labels.keys())
        self._used.update(self.rights.places)
        self.images = image_columns(sheet, columns, self._used)
        self._used.update(at for column in self.images for at in (column.place, column.captions) if at is not None)
        self.labels |= known_labels(sheet, choices, self._used)
        self._used.update(self.labels)
        spare = sheet.spare(self._used | self.languages.aside) if "title" in columns else []
        self.other_titles = [at for at, heading in spare if _is_other_title(heading)]
        self._used.update(self.other_titles)

    def _rich_columns(self) -> set[int]:
        own = {self.columns[field] for field in _RICH if field in self.columns}
        own.update(self.languages.places.get("description", {}).values())
        return own | {at for at, heading in self.sheet.spare(own) if maker_part(heading) == (1, "biography")}

    def _find_statuses(self) -> list[StatusColumn]:
        guessed = [] if self.is_export else [field for field in _MAY_BE_STATUSES if field not in self.chosen]
        aside = {field: self.columns.pop(field) for field in guessed if field in self.columns}
        statuses = status_columns(self.sheet, self.columns, by_hand="status" in self.chosen, is_export=self.is_export)
        places = [column.place for column in statuses]
        self.columns |= {field: place for field, place in aside.items() if place not in places}
        if places and "status" not in self.chosen:
            self.columns["status"] = places[0]
        return statuses

    def _list(self, field: str, lists: Collection[str]) -> tuple[list[int], str]:
        """The columns of a field of several names, and the separators within their cells."""
        places = list_columns(self.sheet, self.columns, field)
        return places, self._separators(places, lists)

    def _separators(self, places: list[int], lists: Collection[str]) -> str:
        if self.sheet.heading(places[0]) in lists:
            return "|"
        cells = [row[at] for _number, row in self.sheet.rows for at in places if row[at]]
        return separators_of(cells, commas=len(places) == 1) + (";" if self.is_export else "")

    def unused(self) -> list[Unused]:
        """The columns that hold something that is not read."""
        spare = ((at, self.sheet.values(at)) for at in range(self.sheet.width) if at not in self._used)
        return [
            Unused("column", self._name(at), one_line(values[0][:200])[:80], at)
            for at, values in spare
            if any(map(fold, values)) and not self._adds_nothing(at)
        ]

    def _name(self, at: int) -> str:
        return _(PRIVATE_IMAGES) if self.sheet.heading(at) == PRIVATE_IMAGES else self.sheet.describe(at, 120)

    def _adds_nothing(self, at: int) -> bool:
        """It only fills another column's gaps, or is the "creator.name" or "creator@fr" that "creator" stands for."""
        heading, rows = self.sheet.heading(at), self.sheet.rows
        if own := [self.columns[field] for field, place in self.fallbacks.items() if place == at]:
            return all(cells[at] in ("", cells[own[0]]) or not cells[own[0]] for _number, cells in rows)
        if self.is_nested and (plain := heading.rpartition("@")[0]) in self.sheet.header:
            return all(cells[at] in ("", cells[self.sheet.header.index(plain)]) for _number, cells in rows)
        others = [place for place in self._used if heading.startswith(self.sheet.heading(place) + ".")]
        return any(all(cells[at] == cells[place] for _number, cells in rows) for place in others)


def _is_other_title(heading: str) -> bool:
    field, rank = ranked_field(heading) or ("", WEAK_RANK)
    return kind_beside(heading) == "other_titles" or (field == "title" and rank < WEAK_RANK)
