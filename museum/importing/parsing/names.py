"""One maker's name, apart from the qualifier, role, nationality and dates that catalogues put around it."""

import re
from dataclasses import replace

from museum.importing.parsing.words import WORDS
from museum.importing.records import RecordMaker
from museum.qualifiers import DOUBT, qualifier_in, split_qualifier, stands_before
from museum.text import fold

BRACKETS = re.compile(r" ?(?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\])")
_DATES = re.compile(r"\d{3}|\d\d?(?:st|nd|rd|th|e|ème|\.) ?(?:c\b|cent|si[eè]cle|j|eeuw)|\b[XVI]+e\b")
_TRAILING_DATES = re.compile(
    r" ((?:(?:ca?|b|d|fl|born|died|active)\.? ?|[*†] ?)?\d{4}(?: ?[-–—/] ?(?:ca?\.? ?)?\d*)?)\.?$"
)
_LEADING_ROLE = re.compile(r"([^\d:,]{2,30}?)(: ?| by )(?=\S)|by ", re.IGNORECASE)
_REGION = re.compile(r"\b(north|south|east|west|central)(ern)? | born\b.*")
_INITIALS = re.compile(r"(?:[^\W\d]\.[ -]?)+|[A-Z]")
_LAST_WORD = re.compile(r"(?P<name>.+)[ -](?P<word>[^ -]+)")
_FIRST_WORD = re.compile(r"(?P<word>\S+) (?P<name>.+)")
_PATRONYMS = ("sz.", "вич", "вна", "ьич")
_ANONYMOUS = WORDS["anonymous"] | WORDS["unknown"]
_ROLES = WORDS["plain_roles"] | WORDS["roles"] | WORDS["other_roles"]


def is_nation(text: str) -> bool:
    parts = re.split(" (?:and|or) ", _REGION.sub("", fold(text)).strip())
    return all(part in WORDS["nations"] or set(part.split() or [""]) <= WORDS["nations"] for part in parts)


def is_anonymous(name: str) -> bool:
    """Such as "Unknown artist", "Master of Flémalle" or "Dutch": it has no surname, and its nationality is its name."""
    return bool(_ANONYMOUS.intersection(fold(name).split())) or is_nation(name)


def is_firm(name: str) -> bool:
    return "&" in name or bool(WORDS["firm"].intersection(fold(name).split()[1:]))


def is_forename(word: str) -> bool:
    first = fold(word).partition(" ")[0]
    return first in WORDS["forenames"] or first in WORDS["titles"] or bool(_INITIALS.fullmatch(word))


def are_given(name: str) -> bool:
    """Whether it can only be forenames: "Berthe", "J. M. W.", "Vincent van"."""
    words = name.split()
    return fold(words[-1]) in WORDS["particles"] or all(
        is_forename(word) or word.endswith(_PATRONYMS) for word in words
    )


def is_full_name(name: str) -> bool:
    return " " in name and is_forename(name.partition(" ")[0]) and not are_given(name)


def is_whole(name: str) -> bool:
    return " " in name or fold(name) in WORDS["single_names"]


def is_role(text: str) -> bool:
    """Also "former owner" and "depicted individual", but no name that merely holds such a word."""
    key = fold(text)
    return key in _ROLES or (len(words := key.split()) == 2 and not is_forename(words[0]) and not makes(text))


def makes(role: str) -> bool:
    """Whether somebody in this role is a maker, as a sitter or a donor is not."""
    words = set(fold(role).split())
    return not words & WORDS["other_roles"] or bool(words & (WORDS["plain_roles"] - {"by", "primary"} | {"painter"}))


def is_honour(text: str) -> bool:
    """Letters such as "RA". With full stops, they may as well be initials."""
    return text.isupper() and fold(text).replace(" ", "") in WORDS["honours"]


def is_generation(text: str) -> bool:
    # "D. J." is somebody's initials, where "d. J." is the Younger.
    if text == "I" or (text.isalpha() and is_honour(text)):
        return True
    return fold(text) in WORDS["generations"] and not (_INITIALS.fullmatch(text) and text.isupper())


def is_remark(text: str) -> bool:
    """Whether a text that follows a comma says something about the name before it."""
    bare = BRACKETS.sub("", text).strip()
    if not bare or _is_dates(bare) or is_generation(bare) or is_nation(bare) or is_role(bare) or qualifier_in(bare):
        return True
    return fold(bare) in WORDS["titles"] or _is_alias(bare)


def read_name(parts: list[str], *, given_at: int | None = None) -> RecordMaker:
    """From a name and the remarks after it, as commas part them. `given_at` is where a surname's forenames stand."""
    maker = RecordMaker("")
    anonymous = given_at is None and is_anonymous(BRACKETS.sub("", parts[0]))
    bare, kept = [], ""
    for part in parts:
        for bracket in BRACKETS.findall(part):
            remark = bracket.strip()[1:-1].strip()
            if noted := _with_remark(maker, remark, anonymous):
                maker = noted
            elif BRACKETS.sub("", part.partition(bracket)[2]).strip():
                continue  # Within the name: "August (Ágost) Canzi".
            elif remark.isalpha() and remark.islower() and not (anonymous or maker.role or is_generation(remark)):
                maker = with_role(maker, remark)  # One word with no capital is no part of a name.
            else:
                kept += bracket
            part = part.replace(bracket, "", 1)
        bare.append(part.strip())
    maker, name = _without_wording(maker, bare[0] or kept.strip(" []"))
    kept = kept if bare[0] else ""
    given, titles, tails = "", [], []
    for at, part in enumerate(bare[1:], 1):
        if at == given_at:
            maker, given = _without_wording(maker, part)
        elif fold(part) in WORDS["titles"]:
            titles.append(part)
        elif noted := _with_remark(maker, part, anonymous):
            maker = noted
        elif part:
            tails.append(part)
    if given:
        name, sort_name = _turned(name, given, [tail for tail in tails if is_generation(tail)])
        maker, tails = replace(maker, sort_name=sort_name), [tail for tail in tails if not is_generation(tail)]
    return replace(maker, name=", ".join([" ".join([*titles, name]), *tails]) + kept)


def with_role(maker: RecordMaker, role: str) -> RecordMaker:
    """Some catalogues give a qualifier as the role."""
    if qualifier := qualifier_in(role):
        return with_qualifier(maker, qualifier)
    return maker if fold(role) in WORDS["plain_roles"] or not fold(role) else replace(maker, role=role)


def with_qualifier(maker: RecordMaker, qualifier: str) -> RecordMaker:
    if not maker.qualifier or fold(qualifier) == fold(maker.qualifier):
        return replace(maker, qualifier=qualifier)
    both = f"{maker.qualifier} {qualifier}"
    return replace(maker, qualifier=(DOUBT not in both and qualifier_in(both)) or f"{maker.qualifier}, {qualifier}")


def _is_dates(text: str) -> bool:
    """Dates, with no more than a place or a nationality. "Berthe 1841–1895" is a name as well."""
    return (bool(_DATES.search(text)) and not is_forename(text.partition(" ")[0].strip(".") or "-")) or bool(
        re.match(r"[a-z]\. ?\d{3}", text)
    )


def _is_alias(text: str) -> bool:
    words = fold(text).split()
    return text[0].islower() and bool({" ".join(words[:1]), " ".join(words[:2])} & WORDS["aliases"])


def _with_remark(maker: RecordMaker, remark: str, anonymous: bool) -> RecordMaker | None:
    """None if the remark is not understood, and so stays with the name."""
    if qualifier_in(remark) or is_role(remark):
        return with_role(maker, remark)
    if anonymous:
        return None
    if _DATES.search(remark):
        return replace(maker, dates=remark.strip(" ."))
    if is_nation(remark):
        return replace(maker, dates=maker.dates or remark)
    first, comma, rest = remark.partition(",")
    noted = _with_remark(maker, first, anonymous) if comma else None
    return noted and _with_remark(noted, rest.strip(), anonymous)


def _without_wording(maker: RecordMaker, name: str) -> tuple[RecordMaker, str]:
    """Takes off what stands beside a name with no comma or bracket: "Painter: ", "After ", " 1840–1926"."""
    if (lead := _LEADING_ROLE.match(name)) and (not lead[1] or is_role(lead[1]) or fold(lead[1]) == "painted"):
        role = lead[1] if lead[1] and is_role(lead[1]) else ""
        maker, name = with_role(maker, role.lower()), name[lead.end() :]
    elif lead and lead[2] == " by " and lead[1][1:].islower() and not qualifier_in(lead[0]):
        maker, name = with_qualifier(maker, lead[0].strip().lower()), name[lead.end() :]  # "Print made by"
    if (dates := _TRAILING_DATES.search(name)) and not dates[1].isdigit() and not is_anonymous(name[: dates.start()]):
        maker, name = replace(maker, dates=dates[1]), name[: dates.start()]
    if DOUBT in (name[:1], name[-1:]) and fold(name):
        maker, name = with_qualifier(maker, DOUBT), name.strip("? ")
    name, qualifier = split_qualifier(name)
    if not qualifier:
        name, qualifier = _split_bare_qualifier(name)
    return with_qualifier(maker, qualifier) if qualifier else maker, name


def _split_bare_qualifier(text: str) -> tuple[str, str]:
    """Of "Rembrandt Workshop" and "Umkreis Lucas Cranach", but not of "Omega Workshop" or "Walt Disney Studio"."""
    for found in filter(None, (_LAST_WORD.fullmatch(text), _FIRST_WORD.fullmatch(text))):
        name, word = found["name"], found["word"]
        if (qualifier := qualifier_in(word)) and not (stands_before(qualifier) or is_nation(name)):
            is_person = " " in name and is_forename(name.partition(" ")[0])
            is_sure = word.islower() or fold(word) in WORDS["plain_qualifiers"]
            if fold(name) in WORDS["single_names"] or (is_person and is_sure):
                return name, qualifier
    return text, ""


def _turned(surname: str, given: str, generations: list[str]) -> tuple[str, str]:
    """The name in its natural order, and the sort name."""
    (surname, one), (given, other) = _without_generation(surname), _without_generation(given)
    generation = " ".join([*one, *other, *generations])
    is_forename_alone = is_forename(surname) or fold(surname) in WORDS["single_names"]
    if is_forename_alone and re.match(r"(d[aei]|de[il]|dell[ao]|dal) [A-Z]", given):
        return f"{surname} {given}", ""  # Libraries write "Leonardo, da Vinci".
    name = given + ("" if given.endswith(("'", "’")) else " ") + surname
    return f"{name} {generation}".strip(), ", ".join(filter(None, [surname, given, generation]))


def _without_generation(name: str) -> tuple[str, list[str]]:
    words = name.split()
    for count in (2, 1):
        if len(words) > count and is_generation(tail := " ".join(words[-count:])):
            return " ".join(words[:-count]), [tail]
    return name, []
