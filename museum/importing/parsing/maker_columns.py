"""The columns of a table that say who made each painting: names, and the roles, dates and links beside them."""

import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import replace
from itertools import zip_longest
from statistics import median
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from museum.authorities import authority_link
from museum.dates import LATEST
from museum.importing.parsing.artists import label_of, makers_in, unique
from museum.importing.parsing.columns import Columns, Sheet, said_in
from museum.importing.parsing.headings import maker_part
from museum.importing.parsing.name_order import convention_of
from museum.importing.parsing.name_separators import slots_of
from museum.importing.parsing.names import BRACKETS, makes, with_qualifier, with_role
from museum.importing.parsing.words import WORDS
from museum.importing.records import RecordMaker
from museum.languages import tag_of
from museum.qualifiers import qualifier_in, split_qualifier, stands_before
from museum.text import fold

# A "bio" that is longer is prose, and no mere nationality and dates.
LONGEST_DATES = 150
_FIELD_PARTS = {"artist": "name", "artist_given": "given", "artist_surname": "surname", "artist_dates": "dates"}
_NAMING = {"name", "given", "surname"}
# These may be said of several people at once.
_OF_ALL = {"role", "qualifier", "prefix", "suffix"}
# "Paris, 1703 ; Paris, 1770"
_ONE_LIFE = re.compile(r"(?:[^\d;]*, ?)?\d{4} ?; ?(?:[^\d;]*, ?)?\d{4}")

# The columns of one maker, or of several whose cells line up: each one's part and place.
Group = list[tuple[str, int]]
# The people between one separator of a cell and the next.
Slots = list[list[RecordMaker]]


class People(NamedTuple):
    makers: list[RecordMaker]
    label: str
    # Sitters, owners and donors.
    others: list[RecordMaker]
    # The heading and the text of each cell that does not line up with the names.
    unread: list[tuple[str, str]]


class MakerColumns:
    """The columns "Artist", "Role" and "Artist dates" are one group, and "Artist 2" with "Artist 2 role" another."""

    def __init__(
        self, sheet: Sheet, columns: Columns, chosen: Collection[str], used: Collection[int], code: str
    ) -> None:
        """`code` is the language in which a lone year of birth or death is worded."""
        self._sheet, self._code = sheet, code
        own = [(part, columns[field]) for field, part in _FIELD_PARTS.items() if field in columns]
        if "artist" in chosen:
            own = [(part, at) for part, at in own if part not in ("given", "surname")]
        self._groups = self._find_groups(own, used, dates="artist_dates" not in chosen) if _has_names(own) else []
        self.places = {at for group in self._groups for _part, at in group}
        names = [at for group in self._groups for part, at in group if part == "name"]
        self._convention = convention_of(cell for at in names for cell in sheet.distinct(at))
        self._read: dict[tuple[str, ...], People] = {}

    def _find_groups(self, own: Group, used: Collection[int], *, dates: bool) -> list[Group]:
        sheet = self._sheet
        groups = defaultdict(list, {1: [(self._by_cells(part, at) if dates else part, at) for part, at in own]})
        for at, heading in sheet.spare(used):
            number, part = maker_part(heading) or (1, "")
            if part == "name" and number == 1 and any(heading == sheet.heading(place) for _part, place in own):
                number = 100 + at
            part = part and self._by_cells(part, at)
            has = {each for each, _at in groups[number]}
            is_said = part in has - {"link"} or (number == 1 and part in _NAMING)
            if part and not is_said and (dates or part not in ("dates", "born", "died")):
                groups[number].append((part, at))
        return [_without_second_dates(groups[number]) for number in sorted(groups) if _has_names(groups[number])]

    def _by_cells(self, part: str, at: int) -> str:
        """What a column holds, where its heading leaves doubt. Empty if it is of no use."""
        pieces = [piece for cell in self._sheet.values(at) for piece in _pieces(cell) if piece]
        if part in ("name", "link") and any(map(authority_link, pieces)):
            return "link"
        if part in ("dates", "biography") and pieces:
            is_prose = median(map(len, pieces)) > LONGEST_DATES or 2 * sum(map(_is_sentence, pieces)) > len(pieces)
            return "biography" if is_prose else "dates" if any(re.search(r"\d{3}", each) for each in pieces) else part
        if part in ("prefix", "suffix"):
            cells = self._sheet.distinct(at)
            return part if any(_qualifier(piece) for cell in cells for piece in _pieces(cell)) else ""
        return "" if part == "link" else part

    def read(self, cells: list[str]) -> People:
        key = tuple([cells[at] for at in self.places])
        if key not in self._read:
            unread: list[tuple[str, str]] = []
            people = [person for group in self._groups for person in self._people(group, cells, unread)]
            others = [person for person in people if person.role and not makes(person.role)]
            makers = unique([person for person in people if person not in others])
            self._read[key] = People(makers, label_of(makers), others, unread)
        return self._read[key]

    def _people(self, group: Group, cells: list[str], unread: list[tuple[str, str]]) -> list[RecordMaker]:
        slots = self._named({part: said_in(cells[at]) for part, at in group})
        for part, at in sorted(group, key=lambda column: column[0] == "died"):
            if part not in _NAMING and fold(cell := said_in(cells[at])) and any(slots):
                with translation.override(tag_of(self._code)) if part in ("born", "died") else nullcontext():
                    aligned = _aligned(slots, part, cell)
                if aligned:
                    slots = aligned
                else:
                    unread.append((self._sheet.describe(at), cell))
        return [person for slot in slots for person in slot]

    def _named(self, texts: dict[str, str]) -> Slots:
        name, given, surname = (texts.get(part, "") for part in ("name", "given", "surname"))
        if "surname" not in texts and given:
            name, surname = "", name  # Beside "First name", "Artist" is the surname.
        if not name:
            pairs = zip_longest(_pieces(given), _pieces(surname), fillvalue="")
            return [[_from_two_cells(*pair)] if any(pair) else [] for pair in pairs]
        slots, dates = slots_of(name), texts.get("dates")
        lives = len(_pieces(dates)) if dates and len(slots) == 1 else 0
        return [list(makers_in(slot, self._convention, lives)) for slot in slots]


def _has_names(group: Group) -> bool:
    return any(part in ("name", "surname") for part, _at in group)


def _without_second_dates(group: Group) -> Group:
    has_dates = any(part == "dates" for part, _at in group)
    return [(part, at) for part, at in group if not (has_dates and part in ("born", "died"))]


def _is_sentence(text: str) -> bool:
    return text.endswith(".") and sum(word.islower() for word in text.split()) > 3


def _from_two_cells(given: str, surname: str) -> RecordMaker:
    if given in surname or not surname:
        return RecordMaker(surname or given)
    return RecordMaker(f"{given} {surname}", sort_name=f"{surname}, {given}")


def _pieces(cell: str) -> list[str]:
    """Of "Artist|Sitter", or of "(1907–1978) (1912–1988)"."""
    if cell.startswith("(") and not BRACKETS.sub("", cell).strip():
        return [bracket.strip()[1:-1].strip() for bracket in BRACKETS.findall(cell)]
    return [piece.strip() for piece in re.split(r"[|$]", cell)]


def _aligned(slots: Slots, part: str, cell: str) -> Slots | None:
    """The people with what the cell says of each. None if it does not say one thing for each."""
    people = [person for slot in slots for person in slot]
    if len(slots) == len(people) == 1 and not re.search(r"[|$(]", cell):
        return [[_with(people[0], part, cell)]]
    listed = [] if part == "dates" and _ONE_LIFE.fullmatch(cell) else re.split(r" *[;\n] *", cell)
    for pieces in _pieces(cell), listed, re.split(", *", cell) if part == "role" else []:
        if len(pieces) == len(slots) and (part in _OF_ALL or len(people) <= len(slots)):
            return [[_with(person, part, piece) for person in slot] for slot, piece in zip(slots, pieces, strict=True)]
        if len(pieces) == len(people):
            return [[_with(person, part, piece)] for person, piece in zip(people, pieces, strict=True)]
    is_of_all = part == "role" and fold(cell) in WORDS["plain_roles"]
    return slots if is_of_all else None


def _with(person: RecordMaker, part: str, text: str) -> RecordMaker:
    if (not fold(text) and text != "?") or fold(text) in WORDS["not_given"]:
        return person
    match part:
        case "role":
            return with_role(person, text)
        case "qualifier" | "prefix" | "suffix":
            qualifier = _qualifier(text, person.name) or (text if part == "qualifier" else "")
            return with_qualifier(person, qualifier) if qualifier else person
        case "born" | "died":
            return replace(person, dates=_with_year(person.dates, part, text))
        case "sort_name":
            return person if split_qualifier(text)[1] else replace(person, sort_name=text)
        case "link":
            # Wikidata leads on to ULAN, so it is the one to keep.
            link = authority_link(text)
            return replace(person, link=link) if link and "wikidata" not in person.link else person
    return replace(person, **{part: text})


def _qualifier(text: str, name: str = "") -> str:
    """From "Attributed to", "and designed by" or a whole attribution, "Workshop of Rubens", if it is to this `name`."""
    if found := qualifier_in(text):
        return found
    text = re.sub(r"^(and|with) +| the$", "", text.strip(" ,"), flags=re.IGNORECASE)
    if fold(text) in ("by", "painted by", "made by", "painting by"):
        return ""
    if found := qualifier_in(text):
        return found
    if stands_before(text) and " " in text and len(text) < 50:
        return text[0].lower() + text[1:]
    named, found = split_qualifier(text)
    return "" if name and set(fold(name).split()).isdisjoint(fold(named).split()) else found


def _with_year(dates: str, part: str, text: str) -> str:
    """A year of birth comes first, and a year of death then completes it."""
    years = [year for year in re.findall(r"(?<!\d)\d{4}(?!\d)", text) if 0 < int(year) <= LATEST]
    born = re.search(r"\d{4}", dates)
    if not years or (born and dates != _("born %(year)s") % {"year": born[0]}):
        return dates
    if part == "born":
        return _("born %(year)s") % {"year": years[0]}
    return f"{born[0]}–{years[0]}" if born else _("died %(year)s") % {"year": years[0]}
