"""Which column of a table holds which field."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from museum.dates import read_years
from museum.dimensions import read_dimensions
from museum.images import IMAGE_SUFFIXES
from museum.importing.fields import COLUMN_LABELS, LIST_FIELDS, WORDS_ONLY
from museum.importing.parsing.headings import (
    SHARING_FIELDS,
    WEAK_RANK,
    field_named,
    maker_part,
    ranked_field,
    unnumbered,
    words_of,
)
from museum.importing.parsing.lists import are_names
from museum.importing.parsing.statuses import read_answer
from museum.importing.parsing.terms import is_on_view, is_room, terms_in
from museum.importing.parsing.words import WORDS
from museum.importing.records import ImportRefused
from museum.importing.tables import Row
from museum.importing.tables.cells import is_blank, one_line, tidy, unprotect
from museum.text import fold

SAMPLED_ROWS = 300
_YEAR = re.compile(r"(-?\d{1,4})(?:\.0+|-\d\d-\d\d.*)?")
# A time of day marks when the record was made, not the painting.
_TIMESTAMP = re.compile(r"\d[T ](?!00:00)\d\d:\d\d")
_RECENT_DAY = re.compile(r"(199\d|20\d\d)-\d\d-\d\d|\d\d?[./]\d\d?[./](199\d|20\d\d)")
_IMAGE_WORD = re.compile(r"image|img|photo|foto|picture|file|bild|afbeelding|immagin|thumb|media")
_NUMBERS = re.compile(r"\d+(?: ?[|;,] ?\d+)*")
_LIFE = re.compile(r"(\d{4}) ?[-–] ?(\d{4})")
_NAME_PARTS = {"artist_given", "artist_surname"}
# What a program calls a collection, which credits nobody.
_SLUG = re.compile(r"[a-z\d_-]+")
# These head the titles in a table that has no better column for them.
_TITLE_OR_SUBJECTS = re.compile(r"soggetto|(subject|tag|keyword)s? title")

# The column of each field, counted from 0.
Columns = dict[str, int]


class MappingNeeded(ImportRefused):
    """The table can be read once somebody says which column is which."""


class Sheet:
    """A whole table in memory. It pads its rows to one `width`."""

    def __init__(self, header: list[str], rows: list[Row]) -> None:
        self.header, self.rows = header, rows
        self.width = max(len(cells) for _number, cells in rows)
        for _number, cells in rows:
            cells.extend([""] * (self.width - len(cells)))

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def values(self, column: int) -> list[str]:
        """Some of a column's cells that hold something, from all through the table."""
        filled = [cells[column] for _, cells in self.rows if cells[column]]
        if len(filled) > SAMPLED_ROWS and not any(map(is_blank, sample := _sample(filled))):
            return sample
        return _sample([cell for cell in filled if not is_blank(cell)])

    def distinct(self, column: int) -> set[str]:
        return {cells[column] for _, cells in self.rows} - {""}

    def spare(self, used: Collection[int]) -> list[tuple[int, str]]:
        """The place and the heading of every other column."""
        return [(at, heading) for at, heading in enumerate(self.header) if heading and at not in used]

    def describe(self, column: int, longest: int = 40) -> str:
        """Its heading, or else its first cell."""
        return one_line(self.heading(column) or next((c[column] for _, c in self.rows if c[column]), ""))[:longest]


def _sample(cells: list[str]) -> list[str]:
    return cells[:: len(cells) // SAMPLED_ROWS + 1]


def text_of(cell: str) -> str:
    return cell if _is_tidy(f" {cell}") else tidy(unprotect(cell))


def texts_of(cells: list[str], columns: Columns) -> dict[str, str]:
    """By their fields. Most rows need no tidying, which one look at the whole row shows."""
    texts = {field: cells[at] for field, at in columns.items()}
    is_tidy = _is_tidy(" " + " ".join(texts.values()))
    return texts if is_tidy else {field: cell and text_of(cell) for field, cell in texts.items()}


def _is_tidy(spaced: str) -> bool:
    is_protected = " '" in spaced or " =" in spaced
    return spaced.isprintable() and not is_protected and unicodedata.is_normalized("NFC", spaced)


def said_in(cell: str) -> str:
    """Its text, unless that is a mark for a missing value."""
    return "" if is_blank(text := text_of(cell)) else text


def plain_year(text: str) -> int | None:
    year = _YEAR.fullmatch(text)
    return int(year[1]) if year else None


def field_for(name: str) -> str:
    """The field that a mapping means, by its own name or by one of its headings."""
    field = name.strip().lower() if name.strip().lower() in COLUMN_LABELS else field_named(name)
    if field not in COLUMN_LABELS:
        raise ImportRefused(
            _("There is no field called “%(name)s”. The fields are: %(all)s.")
            % {"name": name, "all": ", ".join(COLUMN_LABELS)}
        )
    return str(field)


def map_columns(sheet: Sheet, chosen: Mapping[str, str], taken: Collection[int] = ()) -> Columns:
    """`chosen` gives fields their heading, their number as "3" or "#3", or "" for none. The rest are recognised."""
    by_hand = {field: find_column(sheet, name) for field, name in chosen.items() if name}
    candidates = defaultdict(list)
    for column, heading in enumerate(sheet.header):
        if (found := ranked_field(heading)) and column not in by_hand.values() and column not in taken:
            field, rank = found
            if fold(heading) == "people" and (1, "role") not in map(maker_part, sheet.header):
                continue  # They are as likely to be those whom it shows.
            if fold(heading) == "dates" and _are_lives(sheet.values(column)):
                field = "artist_dates" if "artist" in map(field_named, sheet.header) else ""
            dates_the_record = field == "date" and _are_recent_days(sheet.values(column))
            candidates[field].append((rank + WEAK_RANK * dates_the_record, column))
    columns = {}
    for field, ranked in candidates.items():
        if field not in ("", *chosen, *SHARING_FIELDS) and (best := _best(sheet, field, sorted(ranked))) is not None:
            columns[field] = best
    columns |= by_hand
    for field in (field for field in SHARING_FIELDS if field not in chosen):
        used = {*taken, *(at for name, at in columns.items() if (name, field) != ("ref", "inventory_number"))}
        ranked = [(found[1], at) for at, heading in sheet.spare(used) if (found := ranked_field(heading, field))]
        if (best := _best(sheet, field, sorted(ranked))) is not None:
            columns[field] = best
    if "artist" not in columns and "artist" not in chosen:
        columns |= _rest_of_name(sheet, columns)
    if not chosen.keys() & _NAME_PARTS and _names_are_of_others(sheet, columns):
        columns = {field: at for field, at in columns.items() if field not in _NAME_PARTS}
    if "subjects" not in columns and "subjects" not in chosen:
        columns |= _subjects_beside_title(sheet, columns)
    if "image" not in chosen:
        columns |= _image_by_content(sheet, columns, taken)
    if not _years_are_the_paintings(sheet, columns):
        columns = {field: at for field, at in columns.items() if field in chosen or not field.startswith("year_")}
    return columns


def fallback_columns(sheet: Sheet, columns: Columns, chosen: Mapping[str, str]) -> Columns:
    """Where to look when a row's own cell is empty: the title in another language, "Year" beside "Date"."""
    fallbacks: Columns = {}
    for field in {"title", "date", "object_type"} & (columns.keys() - chosen.keys()):
        only = field if field in SHARING_FIELDS else ""
        for column, heading in sheet.spare(columns.values()):
            named, rank = ranked_field(heading, only) or ("", WEAK_RANK)
            values = sheet.values(column) if named == field and (only or rank < WEAK_RANK) else []
            if values and _looks_right(field, values, weak=rank >= WEAK_RANK) and not _are_recent_days(values):
                fallbacks.setdefault(field, column)
    return fallbacks


def list_columns(sheet: Sheet, columns: Columns, field: str) -> list[int]:
    """The column of a field of several names, and those headed alike but for a number: "Subject 1", "Subject 2"."""
    own = sheet.heading(columns[field])
    if field_named(own) != field:  # "Column 5", chosen by hand, says nothing of "Column 6".
        return [columns[field]]
    alike = [column for column, heading in enumerate(sheet.header) if unnumbered(heading) == unnumbered(own)]
    return [columns[field], *(column for column in alike if column not in columns.values())]


def missing_title(sheet: Sheet) -> MappingNeeded:
    shown = [f"{column + 1} “{text}”" for column in range(min(sheet.width, 40)) if (text := sheet.describe(column))]
    cause = (
        _("The table has no title column. Add one headed “Title”, or say which column holds the titles.")
        if sheet.header
        else _("The table has no header row. Add one that names the columns, or say which column is which by number.")
    )
    return MappingNeeded(f"{cause} " + _("Its columns are: %(columns)s.") % {"columns": ", ".join(shown)})


def find_column(sheet: Sheet, name: str) -> int:
    if not re.fullmatch(r"#\d{1,5}", name):
        for same in (str.strip, fold):
            if same(name) and same(name) in (headings := [same(heading) for heading in sheet.header]):
                return headings.index(same(name))
    if re.fullmatch(r"#?\d{1,5}", name) and 1 <= (number := int(name.lstrip("#"))) <= sheet.width:
        return number - 1
    raise MappingNeeded(
        _("The table has no column “%(name)s”. Give a heading, or a number from 1 to %(width)d.")
        % {"name": name, "width": sheet.width}
        + (f" ({', '.join(map(one_line, sheet.header[:40]))})" if sheet.header else "")
    )


def _best(sheet: Sheet, field: str, ranked: list[tuple[int, int]]) -> int | None:
    """The surest heading whose cells look right; failing that an empty column, which says that the field is empty."""
    for rank, column in ranked:
        weak = rank >= WEAK_RANK
        # A title column that is still empty must not give way to "Object name".
        if weak and field in ("title", "ref") and ranked[0][0] < WEAK_RANK:
            break
        if not (values := sheet.values(column)):
            continue
        if are_names(sheet.heading(column), values) if field in LIST_FIELDS else _looks_right(field, values, weak=weak):
            return column
    return next((column for rank, column in ranked if rank < WEAK_RANK and not sheet.values(column)), None)


def _looks_right(field: str, values: list[str], *, weak: bool) -> bool:
    def share(looks: list[bool]) -> float:
        return sum(looks) / len(looks)

    match field:
        case "source_url":
            return share([is_address(value) and not is_image(value) for value in values]) > 0.5
        case "date":
            return share([bool(_TIMESTAMP.search(value)) for value in values]) <= 0.5
        case "year_from" | "year_to":
            return share([plain_year(value) is not None for value in values]) > 0.5
        case "image":
            # Names without a suffix will do, but not a column of "yes" and "no".
            named = not weak and len(set(values)) > len(values) / 2 and not _are_answers(values)
            return named or share([is_address(value) or is_image(value) for value in values]) > 0.5
        case "ref" if weak:
            # A query of Wikidata repeats a painting for each of its makers and styles.
            return len(set(values)) > 0.9 * len(values) or all("/entity/Q" in value for value in values)
        case "credit" if weak and share([bool(_SLUG.fullmatch(value)) for value in values]) > 0.5:
            return False
        case "object_type" if weak:
            # No list knows every andiron and beaker, so a few cells that are nothing but a type will do too.
            known, keys = WORDS["object_types"], list(map(fold, values))
            hinted = share([not known.isdisjoint(key.split()) for key in keys])
            return hinted > 0.3 or share([key in known for key in keys]) > 0.1
        case "object_type" if share([bool(terms_in(value, "record_types")) for value in values]) < 0.5:
            return False
        case "room" if weak:
            return share([is_room(value) for value in values]) > 0.5
        case "on_view":
            return share([is_on_view(value) is not None for value in values]) > 0.5
        case "inscriptions":
            return not _are_answers(values)
        case "dimensions" if weak:
            return share([read_dimensions(value, 1)[0] is not None for value in values]) > 0.5
    if field in WORDS_ONLY or (field == "title" and weak):
        return (
            share([bool(_NUMBERS.fullmatch(value)) or is_address(value) or is_image(value) for value in values]) <= 0.5
        )
    return True


def _are_answers(values: list[str]) -> bool:
    return all(read_answer(value) is not None or value in ("valid", "invalid") for value in values)


def _are_recent_days(values: list[str]) -> bool:
    """A "Date created" full of these is more likely the record's than the painting's."""
    return bool(values) and all(_RECENT_DAY.match(value) for value in values)


def _are_lives(values: list[str]) -> bool:
    """No painting takes twenty years, and no life runs from 1600 to 1699."""
    spans = [(int(life[1]), int(life[2])) for life in map(_LIFE.search, values) if life]
    return 2 * sum(
        last - first > 20 and bool(first % 25 > 1 or last % 25 not in (0, 24)) for first, last in spans
    ) > len(values)


def is_address(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def is_image(text: str) -> bool:
    """Airtable follows a name with its address in brackets."""
    return PurePosixPath(text.partition(" (http")[0].partition("?")[0]).suffix.lower() in IMAGE_SUFFIXES


def _rest_of_name(sheet: Sheet, columns: Columns) -> Columns:
    """A plain "Name" is the surname beside "Vorname", and the forename beside "Cognome"."""
    missing = _NAME_PARTS - columns.keys()
    for column, heading in enumerate(sheet.header if len(missing) == 1 else []):
        if fold(heading) in ("name", "nom", "naam", "nombre", "nome") and column not in columns.values():
            return {missing.pop(): column}
    return {}


def _names_are_of_others(sheet: Sheet, columns: Columns) -> bool:
    """A "First name" and a "Last name" that disagree with "Artist" are a donor's or a lender's."""
    if not columns.keys() >= {"artist", *_NAME_PARTS}:
        return False
    pairs = ((cells[columns["artist_surname"]], cells[columns["artist"]]) for _, cells in sheet.rows[:SAMPLED_ROWS])
    agreed = [fold(surname) in fold(artist) for surname, artist in pairs if surname and artist]
    return 2 * sum(agreed) < len(agreed)


def _subjects_beside_title(sheet: Sheet, columns: Columns) -> Columns:
    for column, heading in enumerate(sheet.header):
        is_spare = _TITLE_OR_SUBJECTS.fullmatch(unnumbered(heading)) and column not in columns.values()
        if is_spare and (values := sheet.values(column)) and are_names(heading, values):
            return {"subjects": column}
    return {}


def _image_by_content(sheet: Sheet, columns: Columns, taken: Collection[int]) -> Columns:
    """Where no heading names a column of images, or only one of thumbnails."""
    has_some = "image" in columns and sheet.values(columns["image"])
    if has_some and not is_thumbnail(sheet.heading(columns["image"])):
        return {}
    spare = [at for at in range(min(sheet.width, 200)) if at not in columns.values() and at not in taken]
    for column in sorted(spare, key=lambda at: is_thumbnail(sheet.heading(at))):
        if not (has_some and is_thumbnail(sheet.heading(column))) and holds_images(sheet, column):
            return {"image": column}
    return {}


def is_thumbnail(heading: str) -> bool:
    return not WORDS["thumbnails"].isdisjoint(words_of(heading))


def holds_images(sheet: Sheet, column: int) -> bool:
    values, named = sheet.values(column), _IMAGE_WORD.search(fold(sheet.heading(column)))
    return sum(is_image(value) or bool(named and is_address(value)) for value in values) > len(values) / 2


def _years_are_the_paintings(sheet: Sheet, columns: Columns) -> bool:
    """Some museums head the artist's life "Begin date" and "End date"."""
    if "date" not in columns or "year_from" not in columns:
        return True
    gaps = [
        abs(year - written)
        for _, cells in sheet.rows[:: len(sheet.rows) // SAMPLED_ROWS + 1]
        if (year := plain_year(cells[columns["year_from"]])) and (written := read_years(cells[columns["date"]])[0])
    ]
    return sum(gap > 15 for gap in gaps) <= len(gaps) / 2
