"""The columns of a table that are in a known language, and the one that fills each field itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from django.utils.translation import gettext as _

from museum.importing.languages import TRANSLATED, key_of, leading, split_key
from museum.importing.parsing.columns import Columns, Sheet, find_column, is_address, is_image
from museum.importing.parsing.headings import WEAK_RANK, ranked_field, words_of
from museum.importing.parsing.language_marks import Marked, languages_of, marked
from museum.importing.parsing.recognition import map_columns
from museum.importing.parsing.statuses import read_answer
from museum.languages import Languages, interface_codes, name_of

# The column of each language, by its code.
Places = dict[str, int]


class LanguageColumns:
    """`chosen` and `taken` are as for `map_columns`, and `chosen` may also have keys such as "title_fr"."""

    def __init__(self, sheet: Sheet, chosen: Mapping[str, str], taken: Collection[int], languages: Languages) -> None:
        self._sheet, self._languages = sheet, languages
        self.places: dict[str, Places] = defaultdict(dict)
        # The languages that each of these columns may be in.
        self.unsure: dict[int, set[str]] = {}
        self._by_hand = {split_key(key): name for key, name in chosen.items() if split_key(key)[0] in TRANSLATED}
        self._fields = fields = {key: name for key, name in chosen.items() if split_key(key) not in self._by_hand}
        for (field, code), name in self._by_hand.items():
            self.places[field] |= {code: find_column(sheet, name)} if name else {}
        placed = self.used
        marks = {at: found for at, heading in sheet.spare({*taken, *placed}) if (found := self._marked(at, heading))}
        # These are read in their language or not at all.
        self.aside = {*placed, *marks}
        self.columns = map_columns(sheet, fields, {*taken, *self.aside})
        for field in (field for field in TRANSLATED if fields.get(field) != ""):
            self._add_marked(field, marks)
            self._add_by_wording(field, taken)
        self.places = {field: self.places[field] for field in TRANSLATED if self.places[field]}
        if self.places:
            own = {field: f"#{self._own_column(field) + 1}" for field in self.places}
            self.columns = map_columns(sheet, own | fields, {*taken, *self.aside})

    @property
    def used(self) -> set[int]:
        return {at for places in self.places.values() for at in places.values()}

    def mapping(self) -> Columns:
        return {key_of(field, code): at for field, places in self.places.items() for code, at in places.items()}

    def notes(self) -> Iterator[str]:
        for at, codes in self.unsure.items():
            note = _(
                "The column “%(column)s” may be in any of these: %(languages)s. Choose its language in the preview."
            )
            yield note % {"column": self._sheet.describe(at), "languages": ", ".join(sorted(map(name_of, codes)))}
        unmarked = {self.columns[field] for field in TRANSLATED if field in self.columns} - self.used
        likeliest, catalogue = self._likeliest(), self._languages.catalogue
        # English headings stand above texts in any language.
        if unmarked and len(likeliest) == 1 and likeliest.isdisjoint({"en", catalogue}):
            note = _(
                "The headings are in %(found)s, but the catalogue's language is %(catalogue)s. "
                "If the texts are in %(found)s too, change the catalogue's language under Languages."
            )
            yield note % {"found": name_of(*likeliest), "catalogue": name_of(catalogue)}

    def _marked(self, at: int, heading: str) -> Marked | None:
        if not (found := marked(heading)):
            return None
        if found.field == "date":
            # "Date (ca.)" is approximate, unless the titles are in Catalan too.
            others = filter(None, map(marked, self._sheet.header))
            return found if found.code != "ca" or any(each[:2] == ("title", "ca") for each in others) else None
        values = self._sheet.values(at)
        return found if 2 * sum(map(_is_no_wording, values)) <= len(values) or len(values) < 3 else None

    def _add_marked(self, field: str, marks: Mapping[int, Marked]) -> None:
        own = self.columns.get(field)
        plain = "" if own is None else " ".join(words_of(self._sheet.heading(own)))
        ranked = sorted((each.bare != plain, each.rank, at) for at, each in marks.items() if each.field == field)
        is_sure = any(rank < WEAK_RANK for _other, rank, _at in ranked)
        if is_sure and own is not None and field not in self._fields and _is_guess(self._sheet.heading(own)):
            own = None  # "Name" gives way to "Title (FR)".
            del self.columns[field]
        others = {at for name, at in self.columns.items() if name != field}
        found: Places = {}
        for is_other, rank, at in ranked:
            is_named = rank < WEAK_RANK or (not is_sure if own is None else not is_other or at == own)
            if is_named and at not in others and (field, marks[at].code) not in self._by_hand:
                found.setdefault(marks[at].code, at)
        self.places[field] |= dict(sorted(found.items(), key=lambda each: each[1]))

    def _add_by_wording(self, field: str, taken: Collection[int]) -> None:
        """Such as "Titre" beside "Title", or beside "Titre (anglais)"."""
        sheet, own, places = self._sheet, self.columns.get(field), self.places[field]
        # "Date" and "Jahr" are more often two things than one thing twice.
        if own is None or (field == "date" and not places and not self.places["title"]):
            return
        ours = languages_of(sheet.heading(own))
        others = [
            at
            for at, heading in sheet.spare({*taken, *self.aside, *self.columns.values()})
            if ours and languages_of(heading) and _names(heading, field) and ours.isdisjoint(languages_of(heading))
        ]
        for at in [own, *others] if own not in self.aside and (others or places) else others:
            codes = self._narrowed(languages_of(sheet.heading(at)), field)
            if "en" in codes and not others:
                continue  # "title" beside "title_fr" may be in any language.
            if len(codes) > 1:
                self.unsure[at] = codes
            elif codes and (code := codes.pop()) not in places and (field, code) not in self._by_hand:
                places[code] = at
                self.aside.add(at)

    def _narrowed(self, codes: set[str], field: str) -> set[str]:
        """By the titles' languages, then by the other headings, and then by the museum's languages and Enfilade's."""
        votes, museums = self._votes(), {*self._languages.offered, self._languages.catalogue}
        codes = codes & self.places["title"].keys() - self.places[field].keys() or codes
        codes = {code for code in codes if votes[code] == max(votes[each] for each in codes)}
        return codes & museums - self.places[field].keys() or codes.intersection(interface_codes()) or codes

    def _votes(self) -> Counter[str]:
        """How many of the headings may be in each language."""
        headings = {(found.bare if (found := marked(each)) else each) for each in self._sheet.header}
        return Counter(code for heading in headings for code in languages_of(heading))

    def _likeliest(self) -> set[str]:
        votes = self._votes()
        return {code for code, count in votes.items() if count == max(votes.values()) > 1}

    def _own_column(self, field: str) -> int:
        places, own = self.places[field], self.columns.get(field)
        # Text in no known language would be lost if it gave way, and a translation shows in its place anyway.
        if own is not None and own not in places.values():
            return own
        codes = places if own is None else {"": own} | places
        return codes[leading(codes, self._languages)]


def _names(heading: str, field: str) -> bool:
    named, rank = ranked_field(heading) or ("", WEAK_RANK)
    return named == field and rank < WEAK_RANK


def _is_guess(heading: str) -> bool:
    return (ranked_field(heading) or ("", 0))[1] >= WEAK_RANK


def _is_no_wording(cell: str) -> bool:
    return (
        bool(re.fullmatch(r"[\d.,/ -]+", cell)) or is_address(cell) or is_image(cell) or read_answer(cell) is not None
    )
