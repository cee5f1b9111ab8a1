"""Where a catalogue files an artist, judged from their name and dates unless a sort name is given."""

import re
from functools import lru_cache

from museum.qualifiers import split_qualifier
from museum.text import fold

_AFTER_SURNAME = re.compile(r"\s*(?:,.*|\([^)]*\))$|\s+(?:the (?:Elder|Younger)|[IV]+|[JS]r\.?|y \w+)$")
_NAMELESS = re.compile(r"(?:Master|Maestro|Meister|Maître|Unknown|Unidentified|Anonymous)\b")
# "Leonardo da Vinci", "Piero di Cosimo": a town, a father or a trade, from before surnames were usual.
_BYNAME = re.compile(r"\w+ (?:da|dal|dalla|del|della|di) ")
SURNAMES_USUAL_FROM = 1550
# French and Italian articles open a surname; "de" and "van" do not.
_SURNAME = re.compile(r"(?:(?<= )(?:La|Le|Les|Du|Des|Lo) )?\S+$")


# Each revision of the museum files every artist again, which would take 0.15 s for 5,000.
@lru_cache(20_000)
def sort_name(name: str, dates: str, given: str = "") -> str:
    if given:
        return fold(f"{given} {name}")
    plain, qualifier = split_qualifier(name)
    plain = plain.removeprefix("the ") if qualifier else plain
    while (shorter := _AFTER_SURNAME.sub("", plain)) and shorter != plain:
        plain = shorter
    born = re.search(r"\d{4}", dates)
    modern = born and int(born[0]) >= SURNAMES_USUAL_FROM
    by_first_name = _NAMELESS.match(plain) or (_BYNAME.match(plain) and not modern)
    surname = None if by_first_name else _SURNAME.search(plain)
    return fold(f"{surname[0] if surname else ''} {plain} {name}")
