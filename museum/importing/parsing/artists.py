"""The makers in a cell. Whether a comma parts two people or turns a name round is judged from the whole column."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from museum.importing.parsing.names import (
    BRACKETS,
    is_anonymous,
    is_firm,
    is_forename,
    is_generation,
    is_honour,
    is_nation,
    is_remark,
    read_name,
)
from museum.importing.parsing.words import WORDS
from museum.importing.records import RecordMaker
from museum.importing.tables.cells import is_blank
from museum.lifespans import different_people
from museum.models.makers import byline
from museum.qualifiers import FIRST_WORDS, attribution, qualifier_in, split_qualifier
from museum.text import fold

LONGEST_CELL = 2000
# Different cells, from all through a column.
CELLS_JUDGED = 1000
_SLOT_END = r"[|;；、]|\n(?!\s*\()|(?<=\w)\$(?=\w)"
_MAY_END_SLOT = re.compile(r"[|;；、\n$]")
_COMMA = r" ?[,，] ?|(?<!\d) [-–—]+ | [-–—]+ (?!\d|ca?\.)"
_AND = r",? (?:and|&|\+|with|et|und|en|och|og|и|και) | ?/ ?|,? (?=(?:copy )?after |d['’]après |nach |naar )"
# These also stand within Spanish, Catalan and Portuguese surnames.
_AND_BEFORE_FORENAME = r" [yeia] "
_AFTER_ANOTHER = re.compile(r"\(((?:copy )?(?:after|d['’]après|nach|naar) [^()]+)\)")
_LINE_OF_DATES = re.compile(r"\n([^\n()]*\d{4}[^\n()]*)(?=\n|$)")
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
_PATRONYMS = ("sz.", "вич", "вна", "ьич")
_IDENTIFIER = re.compile(r"https?://\S+|Q\d+|\d+")


@dataclass(frozen=True)
class Convention:
    """How a column writes its names. By default, nothing is known of it."""

    # "Monet, Claude"
    surname_first: bool = False
    # "Claude Monet"
    forename_first: bool = False
    # "Monet Claude"
    no_comma: bool = False
    # "Charles Eames, Ray Eames"
    comma_lists: bool = False


def convention_of(cells: Iterable[str]) -> Convention:
    distinct = sorted(set(cells))
    slots = {slot for cell in distinct[:: len(distinct) // CELLS_JUDGED + 1] for slot in slots_of(cell)}
    kinds = Counter(_kind(names) for slot in slots if (names := _bare_names(_groups(slot))))
    turned, natural = kinds["turned"] + kinds["surely turned"], kinds["natural"] + kinds["list"]
    # "Doris Lee" looks like a surname and a forename too, so it takes several, or capitals.
    no_comma = kinds["no comma"] + 2 * kinds["capitals"] > max(2, turned + natural)
    comma_lists = natural > turned and kinds["list"] > 0 and not kinds["surely turned"]
    return Convention(turned > natural, natural > turned, no_comma, comma_lists)


def _kind(names: list[str]) -> str:
    first, words = names[0], names[0].split()
    if is_anonymous(first) or is_firm(first):
        return ""
    if len(names) > 1:
        if len(words) == 1 and _are_given(names[1]):
            return "surely turned"
        return "list" if all(" " in name for name in names) and not _are_given(names[1]) else "turned"
    if _surname_length(words):
        return "capitals" if words[0].isupper() else "no comma"
    return "natural" if len(words) > 1 else ""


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


def slots_of(cell: str) -> list[str]:
    """What bars, semicolons and line breaks part. Empty ones stay, so that other columns line up with them."""
    if not _MAY_END_SLOT.search(cell):
        return [" ".join(cell[:LONGEST_CELL].split())]
    # A line under the name that holds a year is the artist's life.
    return [" ".join(slot.split()) for slot in _split(_LINE_OF_DATES.sub(_as_bracket, cell[:LONGEST_CELL]), _SLOT_END)]


def _as_bracket(line: re.Match[str]) -> str:
    is_person = is_forename(line[1].strip().partition(" ")[0]) and not re.match(r"\s*[a-z]\.", line[1])
    return line[0] if is_person else f" ({line[1].strip()})"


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
    elif expected and len(groups := _groups(slot)) == expected:
        return tuple(maker for maker in map(read_name, groups) if _names_somebody(maker.name))
    parts = _joined_names(_AFTER_ANOTHER.sub(r"\1", slot))
    makers = (maker for part in parts for maker in _comma_names(part, convention))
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
    names = _bare_names(_groups(name))
    return not is_anonymous(name) and not is_firm(name) and (len(names) > 1 or len(_split(name, f"{_AND}| or ")) > 1)


def possible_makers(name: str) -> list[RecordMaker]:
    """Those whom a name that `may_be_several` would stand for. Only a curator can say whether it does."""
    parts = (part for side in _split(name, f"{_AND}| or ") for part in _groups(side))
    return [maker for maker in map(read_name, parts) if _names_somebody(maker.name)]


def _names_somebody(name: str) -> bool:
    key = fold(name)
    return bool(key) and not (is_blank(name) or key in WORDS["not_given"] or _IDENTIFIER.fullmatch(name))


def _split(text: str, separator: str) -> list[str]:
    """At the separators that are not in brackets."""
    masked = BRACKETS.sub(lambda found: found[0][0] + "_" * (len(found[0]) - 1), text)
    edges = [0, *(edge for found in re.finditer(separator, masked) for edge in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _joined_names(slot: str) -> list[str]:
    """The sides of an "and", where each is surely a whole name."""
    parts = _split(slot, _AND)
    if len(parts) > 2 and qualifier_in(f"and {parts[-1]}"):
        parts[-2:] = [slot[slot.rindex(parts[-2]) :]]
    if len(parts) == 1 and all(is_forename(side.partition(" ")[0]) for side in _split(slot, _AND_BEFORE_FORENAME)):
        parts = _split(slot, _AND_BEFORE_FORENAME)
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
        names = [name.partition(",")[0] if _is_full_name(name.partition(", ")[2]) else name for name in names]
    whole = all(_is_whole(name) or fold(name) in WORDS["unknown"] | WORDS["anonymous"] for name in names)
    is_qualifier = qualifier_in(parts[0]) or qualifier_in(f"and {names[-1]}")
    return parts if whole and not (runs_on or is_qualifier or any(map(is_remark, names[1:]))) else [slot]


def _shared_surname(first: str, second: str) -> str:
    """Of "Jan and Hubert van Eyck"."""
    words = second.split()
    if " " in first or _is_whole(first) or "," in second or len(words) < 2:
        return ""
    if not (is_forename(first) and is_forename(words[0])) or is_generation(words[-1]):
        return ""
    return " ".join(words[next((at for at, word in enumerate(words) if fold(word) in WORDS["particles"]), -1) :])


def _is_whole(name: str) -> bool:
    return " " in name or fold(name) in WORDS["single_names"]


def _groups(text: str) -> list[list[str]]:
    """Each name among the text's commas, with the remarks that follow it."""
    groups: list[list[str]] = []
    for part in filter(None, map(str.strip, _split(text, _COMMA))):
        is_aside = part.islower() and not text.islower() and not _are_given(part)
        follows_name = is_honour(part) and groups and (len(groups) == 2 or _is_full_name(groups[-1][0]))
        if groups and (is_remark(part) or is_aside or follows_name):
            groups[-1].append(part)
        else:
            groups.append([part])
    return groups


def _bare_names(groups: list[list[str]]) -> list[str]:
    return [read_name(group[:1]).name.partition(" (")[0] or "?" for group in groups]


def _are_given(name: str) -> bool:
    """Whether it can only be forenames: "Berthe", "J. M. W.", "Vincent van"."""
    words = name.split()
    return fold(words[-1]) in WORDS["particles"] or all(
        is_forename(word) or word.endswith(_PATRONYMS) for word in words
    )


def _is_full_name(name: str) -> bool:
    return " " in name and is_forename(name.partition(" ")[0]) and not _are_given(name)


def _comma_names(text: str, convention: Convention) -> list[RecordMaker]:
    groups = _groups(text)
    names = _bare_names(groups)
    if len(groups) == 1:
        return [_one_name(groups[0], names[0], convention)]
    if not groups:
        return []
    # Only one of "Lind, Mara, 1870–1940" has dates, so there is only one.
    if len(groups) == 2 and groups[0] == names[:1] and not _is_whole(names[0]) and read_name(groups[1]).dates:
        convention = Convention(surname_first=True) if " " not in names[1] else convention
    pairs = range(0, len(groups), 2)
    if len(groups) % 2 == 0 and all(_is_turned(names[at], names[at + 1], convention, len(groups) == 2) for at in pairs):
        return [read_name(groups[at] + groups[at + 1], given_at=len(groups[at])) for at in pairs]
    if _is_list(names, convention):
        return [read_name(group) for group in groups]
    return [read_name([part for group in groups for part in group])]


def _is_turned(surname: str, given: str, convention: Convention, alone: bool) -> bool:
    """Whether two names with a comma between them are one person's."""
    if is_firm(surname) or is_firm(given) or len(_split(given, _AND)) > 1 or is_anonymous(given):
        return False
    if is_anonymous(surname) and not is_nation(surname):
        return False
    if _are_given(given):
        return not (_is_full_name(surname) and " " in given and is_forename(given.rpartition(" ")[2])) or (
            convention.surname_first
        )
    if is_forename(surname) and fold(given).partition(" ")[0] in WORDS["titles"]:
        return False  # "Frederic, Lord Leighton"
    if is_nation(surname):
        return is_forename(given.partition(" ")[0])
    if _is_full_name(surname) and (" " in given or not convention.surname_first):
        return False
    if convention.surname_first:
        return alone or is_forename(given.partition(" ")[0])
    if fold(surname) in WORDS["single_names"] and fold(given) in WORDS["single_names"]:
        return False
    if convention.forename_first:
        return not convention.comma_lists and _is_full_name(given) and not _is_whole(surname)
    return alone and not (" " in surname and " " in given)


def _is_list(names: list[str], convention: Convention) -> bool:
    if any(map(is_firm, names)) or any(map(is_anonymous, names)):
        return False
    if fold(names[-1]).partition(" ")[0] in WORDS["place_words"]:
        return False
    if all(map(_is_whole, names)):
        return convention.forename_first or is_forename(names[0].partition(" ")[0]) or " " not in names[0]
    return convention.comma_lists and not _is_full_name(names[0]) and not any(map(_are_given, names))


def _one_name(parts: list[str], name: str, convention: Convention) -> RecordMaker:
    """Some catalogues put the surname first with no comma, often in capitals: "MONET Claude"."""
    words = name.split()
    count = _surname_length(words)
    in_capitals = count and len(words[count - 1]) > 3 and words[0].isupper()
    if not count and convention.no_comma and not name.isupper():
        count = next((at for at, word in enumerate(words) if not word.isupper() or "." in word), 0)
    if not count or not (convention.no_comma or in_capitals) or is_anonymous(name) or is_firm(name):
        return read_name(parts)
    surname, given = " ".join(words[:count]), " ".join(words[count:])
    surname = surname.title() if surname.isupper() and not given.isupper() else surname
    return read_name([parts[0].replace(name, surname, 1), given, *parts[1:]], given_at=1)


def _surname_length(words: list[str]) -> int:
    """How many words stand before the first forename."""
    at = next((at for at, word in enumerate(words) if len(word) > 2 and "." not in word and is_forename(word)), 0)
    return 0 if at == 0 or is_forename(words[0]) else at
