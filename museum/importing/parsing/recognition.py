"""Which column of a table holds which field."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from museum.dates import read_years
from museum.importing.fields import LIST_FIELDS
from museum.importing.parsing.columns import SAMPLED_ROWS, Columns, Sheet, find_column, plain_year
from museum.importing.parsing.contents import are_lives, are_recent_days, holds_images, looks_right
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
from museum.importing.parsing.words import WORDS
from museum.text import fold

_NAME_PARTS = {"artist_given", "artist_surname"}
# These head the titles in a table that has no better column for them.
_TITLE_OR_SUBJECTS = re.compile(r"soggetto|(subject|tag|keyword)s? title")


def map_columns(sheet: Sheet, chosen: Mapping[str, str], taken: Collection[int] = ()) -> Columns:
    """`chosen` gives fields their heading, their number as "3" or "#3", or "" for none. The rest are recognised."""
    by_hand = {field: find_column(sheet, name) for field, name in chosen.items() if name}
    candidates = defaultdict(list)
    for column, heading in enumerate(sheet.header):
        if (found := ranked_field(heading)) and column not in by_hand.values() and column not in taken:
            field, rank = found
            if fold(heading) == "people" and (1, "role") not in map(maker_part, sheet.header):
                continue  # They are as likely to be those whom it shows.
            if fold(heading) == "dates" and are_lives(sheet.values(column)):
                field = "artist_dates" if "artist" in map(field_named, sheet.header) else ""
            dates_the_record = field == "date" and are_recent_days(sheet.values(column))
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


def fallback_columns(sheet: Sheet, columns: Columns, chosen: Mapping[str, str], taken: Collection[int]) -> Columns:
    """Where to look when a row's own cell is empty: a second title, "Year" beside "Date"."""
    fallbacks: Columns = {}
    for field in {"title", "date", "object_type"} & (columns.keys() - chosen.keys()):
        only = field if field in SHARING_FIELDS else ""
        for column, heading in sheet.spare({*columns.values(), *taken}):
            named, rank = ranked_field(heading, only) or ("", WEAK_RANK)
            values = sheet.values(column) if named == field and (only or rank < WEAK_RANK) else []
            if values and looks_right(field, values, weak=rank >= WEAK_RANK) and not are_recent_days(values):
                fallbacks.setdefault(field, column)
    return fallbacks


def list_columns(sheet: Sheet, columns: Columns, field: str) -> list[int]:
    """The column of a field of several names, and those headed alike but for a number: "Subject 1", "Subject 2"."""
    own = sheet.heading(columns[field])
    if field_named(own) != field:  # "Column 5", chosen by hand, says nothing of "Column 6".
        return [columns[field]]
    alike = [column for column, heading in enumerate(sheet.header) if unnumbered(heading) == unnumbered(own)]
    return [columns[field], *(column for column in alike if column not in columns.values())]


def _best(sheet: Sheet, field: str, ranked: list[tuple[int, int]]) -> int | None:
    """The surest heading whose cells look right; failing that an empty column, which says that the field is empty."""
    for rank, column in ranked:
        weak = rank >= WEAK_RANK
        # A title column that is still empty must not give way to "Object name".
        if weak and field in ("title", "ref") and ranked[0][0] < WEAK_RANK:
            break
        if not (values := sheet.values(column)):
            continue
        if are_names(sheet.heading(column), values) if field in LIST_FIELDS else looks_right(field, values, weak=weak):
            return column
    return next((column for rank, column in ranked if rank < WEAK_RANK and not sheet.values(column)), None)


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
