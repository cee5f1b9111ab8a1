"""The makers in a cell."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from museum.importing.parsing.name_order import Convention, comma_names
from museum.importing.parsing.name_separators import AND, bare_names, comma_groups, slots_of, split_outside_brackets
from museum.importing.parsing.names import (
    BRACKETS,
    is_anonymous,
    is_firm,
    is_forename,
    is_full_name,
    is_generation,
    is_remark,
    is_whole,
    read_name,
)
from museum.importing.parsing.words import WORDS
from museum.importing.records import RecordMaker
from museum.importing.tables.cells import is_blank
from museum.lifespans import different_people
from museum.models.makers import byline
from museum.qualifiers import FIRST_WORDS, attribution, qualifier_in, split_qualifier
from museum.text import fold

# These also stand within Spanish, Catalan and Portuguese surnames.
_AND_BEFORE_FORENAME = r" [yeia] "
_AFTER_ANOTHER = re.compile(r"\(((?:copy )?(?:after|d['’]après|nach|naar) [^()]+)\)")
# Most names are a few words, none of which joins or qualifies a name. They are read at once.
_WORDS_ONLY = re.compile(r"(?:[^\W\d](?:[.'’-]?[^\W\d])*+\.?(?: |$))+")
_TELLING_WORDS = FIRST_WORDS | {"by", "en", "y", "e", "και"}
_NO_NAMES = {
    word
    for name, listed in WORDS.items()
    if name not in ("forenames", "single_names")
    for each in listed
    for word in each.split()
}
_IDENTIFIER = re.compile(r"https?://\S+|Q\d+|\d+")


def read_makers(text: str, dates: str = "") -> list[RecordMaker]:
    """The makers in one text, with no column around it to judge by. `dates` are those of a sole maker."""
    makers = unique([maker for slot in slots_of(text) for maker in makers_in(slot, Convention())])
    return [replace(makers[0], dates=dates)] if dates and len(makers) == 1 else makers


def read_artist(text: str) -> tuple[str, str]:
    """The label's text for the makers in `text`, and the dates of a sole maker."""
    makers = read_makers(text)
    return label_of(makers), makers[0].dates if len(makers) == 1 else ""


def label_of(makers: Iterable[RecordMaker]) -> str:
    return byline(attribution(maker.name, maker.qualifier) for maker in makers)


def unique(makers: list[RecordMaker]) -> list[RecordMaker]:
    """Somebody who is named twice is one maker, with both roles."""
    if len(makers) < 2:
        return makers
    found: dict[tuple[str, str], RecordMaker] = {}
    for maker in makers:
        key = fold(maker.name), maker.qualifier
        if key in found and different_people(found[key].dates, maker.dates):
            key = key[0], maker.dates
        first = found.setdefault(key, maker)
        if maker.role not in first.role:
            found[key] = replace(first, role=", ".join(filter(None, [first.role, maker.role])))
    return list(found.values())


@lru_cache(maxsize=20_000)
def makers_in(slot: str, convention: Convention, expected: int = 0) -> tuple[RecordMaker, ...]:
    """`expected` is how many people another column gives dates for."""
    if _is_plain(slot) and not convention.no_comma:
        return (RecordMaker(slot),) if _names_somebody(slot) else ()
    surname, _comma, given = slot.partition(", ")
    if convention.surname_first and expected < 2 and _is_plainly_turned(surname, given):
        return (RecordMaker(f"{given} {surname}", sort_name=slot),)
    if expected == 1:
        convention = replace(convention, comma_lists=False)  # "Nikon, Tokyo"
    elif expected and len(groups := comma_groups(slot)) == expected:
        return tuple(maker for maker in map(read_name, groups) if _names_somebody(maker.name))
    parts = _joined_names(_AFTER_ANOTHER.sub(r"\1", slot))
    makers = (maker for part in parts for maker in comma_names(part, convention))
    return tuple(maker for maker in makers if _names_somebody(maker.name))


def _is_plain(text: str) -> bool:
    is_wordy = _WORDS_ONLY.fullmatch(text) and not text.partition(" ")[0].isupper()
    return bool(is_wordy) and _TELLING_WORDS.isdisjoint(fold(text).split())


def _is_plainly_turned(surname: str, given: str) -> bool:
    words = f"{surname} {given}".split()
    is_bare = " " not in surname and _is_plain(surname) and _is_plain(given) and not given.islower()
    return is_bare and all(word[0].isupper() and fold(word) not in _NO_NAMES for word in words)


def may_be_several(name: str) -> bool:
    """Whether a name that was kept whole still holds a comma or an "and"."""
    names = bare_names(comma_groups(name))
    return (
        not is_anonymous(name)
        and not is_firm(name)
        and (len(names) > 1 or len(split_outside_brackets(name, f"{AND}| or ")) > 1)
    )


def possible_makers(name: str) -> list[RecordMaker]:
    """Those whom a name that `may_be_several` would stand for. Only a curator can say whether it does."""
    parts = (part for side in split_outside_brackets(name, f"{AND}| or ") for part in comma_groups(side))
    return [maker for maker in map(read_name, parts) if _names_somebody(maker.name)]


def _names_somebody(name: str) -> bool:
    key = fold(name)
    return bool(key) and not (is_blank(name) or key in WORDS["not_given"] or _IDENTIFIER.fullmatch(name))


def _joined_names(slot: str) -> list[str]:
    """The sides of an "and", where each is surely a whole name."""
    parts = split_outside_brackets(slot, AND)
    if len(parts) > 2 and qualifier_in(f"and {parts[-1]}"):
        parts[-2:] = [slot[slot.rindex(parts[-2]) :]]
    if len(parts) == 1 and all(
        is_forename(side.partition(" ")[0]) for side in split_outside_brackets(slot, _AND_BEFORE_FORENAME)
    ):
        parts = split_outside_brackets(slot, _AND_BEFORE_FORENAME)
    names = [split_qualifier(BRACKETS.sub("", part).strip())[0] for part in parts]
    # A stroke between two scripts parts two spellings of one name.
    is_respelt = "/" in slot and len({fold(name)[:1].isascii() for name in names}) > 1
    if len(parts) == 1 or is_respelt or any(map(is_firm, names)) or not all(names):
        return [slot]
    if len(parts) == 2 and (surname := _shared_surname(*names)):
        return [parts[0].replace(names[0], f"{names[0]} {surname}", 1), parts[1]]
    # "Master of the Virgin and Child" is one.
    runs_on = any(
        is_anonymous(before) and " " in before and name == part and not (is_anonymous(name) or is_forename(name))
        for before, name, part in zip(names, names[1:], parts[1:], strict=False)
    )
    # In "Owings & Merrill, Gordon Bunshaft", the comma turns no name round.
    if not all("," in name for name in names):
        names = [name.partition(",")[0] if is_full_name(name.partition(", ")[2]) else name for name in names]
    whole = all(is_whole(name) or fold(name) in WORDS["unknown"] | WORDS["anonymous"] for name in names)
    is_qualifier = qualifier_in(parts[0]) or qualifier_in(f"and {names[-1]}")
    return parts if whole and not (runs_on or is_qualifier or any(map(is_remark, names[1:]))) else [slot]


def _shared_surname(first: str, second: str) -> str:
    """Of "Jan and Hubert van Eyck"."""
    words = second.split()
    if " " in first or is_whole(first) or "," in second or len(words) < 2:
        return ""
    if not (is_forename(first) and is_forename(words[0])) or is_generation(words[-1]):
        return ""
    return " ".join(words[next((at for at, word in enumerate(words) if fold(word) in WORDS["particles"]), -1) :])
