"""An artist's name as a label should read, and the life dates that catalogues put beside it."""

import re
from collections.abc import Iterable

from museum.importing.records import RecordMaker
from museum.qualifiers import split_qualifier
from museum.text import fold

_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*\d{3}[^()\[\]]*)[)\]]")
_TRAILING_DATES = re.compile(
    r"(?:,\s*| (?=\d{4} ?[-–] ?\d{4}$))((?:(?:ca?|b|d|fl|born|active)\.? ?)?\d{4}[^,]*)(?=,|$)"
)
_NATION = re.compile(
    r"(north |south )?(american|australian|austrian|belgian|british|canadian|chinese|czech|danish|dutch|english|finnish"
    r"|flemish|florentine|french|german|greek|hungarian|indian|irish|italian|japanese|korean|mexican|netherlandish"
    r"|norwegian|polish|portuguese|russian|scottish|sienese|spanish|swedish|swiss|venetian|welsh)( born .*)?"
)
_ROLE = re.compile(
    r"^(?:artist|painter|schilder|maler|peintre):\s*"
    r"|(?:,\s*|\s*\()(?:artist|painter|creator|maker|peintre|schilder|maler(?:in)?|pintor|pittore)\)?\.?$",
    re.IGNORECASE,
)
_SUFFIX = re.compile(
    r"[js]r|junior|senior|bt|bart|[iv]{1,3}|pere|fils|(the|le|l|der|de|d|el|il) ?"
    r"(elder|younger|vieux|jeune|ancien|altere|jungere|oude|oudere|jonge|jongere|viejo|joven|vecchio|giovane)|d [aj]"
)
_QUALIFIER = re.compile(
    r"sir|dame|lord|lady|after|d apres|nach|naar|attributed( to)?|attribue a|toegeschreven aan"
    r"|(workshop|studio|circle|school|follower|manner|style) of|(atelier|ecole|entourage) de"
)
_FIRM = re.compile(r"&|\b(and|et|und|en|co|company|inc|ltd|museum|studios?|school|called|dit|genannt|detto)\b", re.I)
_NOBODY = re.compile(r"\b(unknown|unidentified|anon\w*|anoniem|inconnu|unbekannt|onbekend|desconocido|ignoto|master)\b")
_PARTICLES = {"van", "von", "de", "der", "den", "di", "da", "del", "della", "du", "le", "la", "ter", "ten", "d", "y"}


def surnames_first(names: Iterable[str]) -> bool:
    """Whether a column mostly reads "Monet, Claude"."""
    several_words = [name for name in {_BRACKETS.sub("", name[:300]) for name in names} if " " in name]
    return len(several_words) > 2 and sum("," in _ROLE.sub("", name) for name in several_words) > len(several_words) / 2


def read_makers(text: str, dates: str = "") -> list[RecordMaker]:
    """The makers in one text, with no column around it to judge by. `dates` are those of a sole maker."""
    names, found = read_artist(text)
    people = [split_qualifier(name) for name in names.split("; ") if name]
    return [RecordMaker(*person, dates=(dates or found) if len(people) == 1 else "") for person in people]


def read_artist(text: str, inverted: bool = False) -> tuple[str, str]:
    """The name and the dates. Several artists stay together, parted by semicolons.

    Only `inverted` tells "Burne Jones, Edward Coley" from two people with a comma between them.
    """
    # A line under the name that holds a year is the artist's biography.
    text = re.sub(r"\n([^\n()]*\d{4}[^\n()]*)(?=\n|$)", r" (\1)", text[:1000])
    people = [_person(part, inverted) for part in re.split(r"[|;](?![^(]*\))|\n(?!\s*\()", text) if part.strip()]
    names = dict.fromkeys(name for name, _ in people if name)
    return "; ".join(names), people[0][1] if len(people) == 1 else ""


def _person(text: str, inverted: bool) -> tuple[str, str]:
    text = _ROLE.sub("", " ".join(text.split()))
    dates = _BRACKETS.search(text) or _TRAILING_DATES.search(text)
    if dates:
        text = text[: dates.start()] + text[dates.end() :]
    return _natural_order(text.strip(" ,"), inverted), dates[1].strip(" .") if dates else ""


def _natural_order(name: str, inverted: bool) -> str:
    bare, bracket, remark = name.partition(" (")
    surname, *rest = (part.strip() for part in bare.split(","))
    if not rest or _NOBODY.search(fold(bare)):
        return name
    if _NATION.fullmatch(fold(rest[-1])):
        is_school = _NATION.fullmatch(fold(surname))
        return name if is_school else _natural_order(bare.rpartition(",")[0].strip(), inverted) + bracket + remark
    before = [part for part in rest if _QUALIFIER.fullmatch(fold(part))]
    after = [part for part in rest if _SUFFIX.fullmatch(fold(part)) and not re.fullmatch(r"([A-Z]\. ?)+", part)]
    given = [part for part in rest if part not in before + after]
    if len(given) != 1 or _FIRM.search(given[0]) or "&" in surname:
        return name
    # "Dutch, 17th century" and "Rembrandt, workshop" hold no forename.
    if re.search(r"\d", given[0]) or (given[0].islower() and not bare.islower() and fold(given[0]) not in _PARTICLES):
        return name
    first, last = fold(given[0]).split(), fold(surname).split()
    if not (first and last):
        return name
    one_person = len(surname.split()) == 1 or len(given[0].split()) == 1 or {first[-1], last[0]} & _PARTICLES
    if not (inverted or one_person):
        return name
    joined = given[0] + ("" if given[0].endswith(("'", "’")) else " ") + surname
    return " ".join([*before, joined, *after]) + bracket + remark
