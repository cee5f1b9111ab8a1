"""The columns of a table that say who holds rights in each image, read into one notice."""

import re
from collections.abc import Callable, Collection

from museum.importing.parsing.columns import Columns, Sheet, said_in
from museum.importing.parsing.headings import WEAK_RANK, kind_beside, ranked_field, words_of
from museum.importing.parsing.lists import usable_name
from museum.importing.parsing.statuses import read_answer
from museum.importing.parsing.words import WORDS
from museum.licences import is_copyright, licence_address
from museum.text import fold

LONGEST_NOTICE = 300
_SMALL_WORDS = WORDS["particles"] | WORDS["in_holders_names"]
# What no and yes mean under each kind of heading. They stay in English, in which `is_copyright` reads them.
_ANSWERS = {
    "public_domain": ("Not public domain", "Public domain"),
    "open_access": ("Not open access", ""),
    "cleared": ("Permission required", ""),
    "copyrighted": ("", "In copyright"),
}


class RightsColumns:
    """A column that was chosen by hand replaces the other notices, though not a column of yes and no."""

    def __init__(self, sheet: Sheet, columns: Columns, chosen: Collection[str], used: Collection[int]) -> None:
        # The kind of each column, by its place.
        self.places = {at: kind_beside(sheet.heading(at)) for at in [columns.get("rights")] if at is not None}
        self._credit = None if "rights" in chosen else columns.get("credit")
        self._artist = columns.get("artist")
        # Such as "Copyright notes", each with its test for a claim. One counts where nothing else is said, but their
        # text is not shown.
        self._remarks: dict[int, Callable[[str], bool]] = {}
        for at, heading in sheet.spare(used) if self.places or "rights" not in chosen else []:
            kind = kind_beside(heading)
            if kind == "cleared" and None in map(read_answer, sheet.values(at)):
                self._remarks[at] = _is_refusal
            elif kind in _ANSWERS or ("rights" not in chosen and _holds_notices(sheet, at, kind)):
                self.places[at] = kind
            elif "rights" not in chosen and not WORDS["rights_words"].isdisjoint(words_of(heading)):
                self._remarks |= {at: is_copyright} if any(map(is_copyright, sheet.distinct(at))) else {}
        self._read: dict[tuple[str, ...], str] = {}

    def read(self, cells: list[str]) -> str | None:
        credit = "" if self._credit is None or "©" not in cells[self._credit] else said_in(cells[self._credit])
        if not (self.places or self._remarks or credit):
            return None
        key = (*(cells[at] for at in (*self.places, *self._remarks)), credit)
        if key not in self._read:
            self._read[key] = self._notice(cells, credit[credit.find("©") :])
        notice = self._read[key]
        return f"© {notice}" if self._artist is not None and _is_only_name(notice, cells[self._artist]) else notice

    def _notice(self, cells: list[str], in_credit: str) -> str:
        notices, answers = [], []
        for at, kind in self.places.items():
            text = said_in(cells[at])
            if kind in _ANSWERS and (answer := read_answer(text)) is not None:
                answers.append(_ANSWERS[kind][answer])
            elif kind == "rights_holder" and text and "©" not in text and not licence_address(text):
                notices.append(f"© {text}" if usable_name(text) else "")
            else:
                notices += map(signed if kind == "copyrighted" else str, map(str.strip, text.split("|")))
        notices = [notice for notice in notices if notice] or [in_credit]
        if not (notices[0] or answers) and any(claims(cells[at]) for at, claims in self._remarks.items()):
            return _ANSWERS["copyrighted"][True]
        if not any(map(is_copyright, notices)):
            # An open licence answers "not public domain"; nothing else does.
            is_licensed = any(licence_address(notice) and "/licenses/" in licence_address(notice) for notice in notices)
            notices += [answer for answer in answers if (is_copyright(answer) and not is_licensed) or not notices[0]]
        return "; ".join(dict.fromkeys(filter(None, notices)))


def signed(text: str) -> str:
    """What stands under "Copyright". A name alone is that of the holder, and gets the sign that says so."""
    words = [word for word in re.findall(r"\w[^\s,]*", text) if fold(word) not in _SMALL_WORDS]
    is_name = len(words) > 1 and all(word[0].isupper() for word in words) and usable_name(text)
    says_more = is_copyright(text) or not WORDS["rights_terms"].isdisjoint(fold(text).split())
    return f"© {text}" if is_name and not says_more else text


def _is_refusal(note: str) -> bool:
    return read_answer(note) is False or not WORDS["refusals"].isdisjoint(fold(note).split())


def _is_only_name(notice: str, artist: str) -> bool:
    """In either order. A notice that is nothing but the artist's name says who holds the rights."""
    may_be = notice and "©" not in notice and notice[-3:] in artist and usable_name(notice)
    return bool(may_be) and sorted(fold(notice).split()) == sorted(fold(artist).split())


def _holds_notices(sheet: Sheet, at: int, kind: str) -> bool:
    field, rank = ranked_field(sheet.heading(at)) or ("", WEAK_RANK)
    values = sheet.values(at)
    if kind == "rights_holder" or (field == "rights" and rank < WEAK_RANK):
        return not all(read_answer(value) is not None for value in values)
    return 2 * sum(value.startswith("©") and len(value) <= LONGEST_NOTICE for value in values) > len(values)
