"""Whether a comma parts two people or turns a name round, judged from the whole column."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from museum.importing.parsing.name_separators import AND, bare_names, comma_groups, slots_of, split_outside_brackets
from museum.importing.parsing.names import (
    are_given,
    is_anonymous,
    is_firm,
    is_forename,
    is_full_name,
    is_nation,
    is_whole,
    read_name,
)
from museum.importing.parsing.words import WORDS
from museum.importing.records import RecordMaker
from museum.text import fold

# Different cells, from all through a column.
CELLS_JUDGED = 1000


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
    kinds = Counter(_kind(names) for slot in slots if (names := bare_names(comma_groups(slot))))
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
        if len(words) == 1 and are_given(names[1]):
            return "surely turned"
        return "list" if all(" " in name for name in names) and not are_given(names[1]) else "turned"
    if _surname_length(words):
        return "capitals" if words[0].isupper() else "no comma"
    return "natural" if len(words) > 1 else ""


def comma_names(text: str, convention: Convention) -> list[RecordMaker]:
    groups = comma_groups(text)
    names = bare_names(groups)
    if len(groups) == 1:
        return [_one_name(groups[0], names[0], convention)]
    if not groups:
        return []
    # Only one of "Lind, Mara, 1870–1940" has dates, so there is only one.
    are_two_words = len(groups) == 2 and groups[0] == names[:1] and not is_whole(names[0]) and " " not in names[1]
    if are_two_words and not convention.surname_first and read_name(groups[1]).dates:
        convention = Convention(surname_first=True)
    pairs = range(0, len(groups), 2)
    if len(groups) % 2 == 0 and all(_is_turned(names[at], names[at + 1], convention, len(groups) == 2) for at in pairs):
        return [read_name(groups[at] + groups[at + 1], given_at=len(groups[at])) for at in pairs]
    if _is_list(names, convention):
        return [read_name(group) for group in groups]
    return [read_name([part for group in groups for part in group])]


def _is_turned(surname: str, given: str, convention: Convention, alone: bool) -> bool:
    """Whether two names with a comma between them are one person's."""
    if is_firm(surname) or is_firm(given) or len(split_outside_brackets(given, AND)) > 1 or is_anonymous(given):
        return False
    if is_anonymous(surname) and not is_nation(surname):
        return False
    if are_given(given):
        return not (is_full_name(surname) and " " in given and is_forename(given.rpartition(" ")[2])) or (
            convention.surname_first
        )
    if is_forename(surname) and fold(given).partition(" ")[0] in WORDS["titles"]:
        return False  # "Frederic, Lord Leighton"
    if is_nation(surname):
        return is_forename(given.partition(" ")[0])
    if is_full_name(surname) and (" " in given or not convention.surname_first):
        return False
    if convention.surname_first:
        return alone or is_forename(given.partition(" ")[0])
    if fold(surname) in WORDS["single_names"] and fold(given) in WORDS["single_names"]:
        return False
    if convention.forename_first:
        return not convention.comma_lists and is_full_name(given) and not is_whole(surname)
    return alone and not (" " in surname and " " in given)


def _is_list(names: list[str], convention: Convention) -> bool:
    if any(map(is_firm, names)) or any(map(is_anonymous, names)):
        return False
    if fold(names[-1]).partition(" ")[0] in WORDS["place_words"]:
        return False
    if all(map(is_whole, names)):
        return convention.forename_first or is_forename(names[0].partition(" ")[0]) or " " not in names[0]
    return convention.comma_lists and not is_full_name(names[0]) and not any(map(are_given, names))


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
