"""A date as a label words it, as a range of years."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from museum.date_wordings import in_english

Years = tuple[int, int] | tuple[None, None]

EARLIEST, LATEST = -30_000, 2100
# How far "before 1877" and "after 1950" are taken to reach.
OPEN_END = 10
# How far a search for "about 1830" reaches on either side.
ROUGHLY = 5

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"’": "'", "‘": "'", "º": "o", "°": "o"})
_BC = r"b\.? ?c\.?(?: ?e\.?)?|av(?:ant|\.)? ?j\.?[- ]?c\.?|v(?:or|oor|\.)? ?chr\w*\.?|a\.? ?(?:de )?c\.?|v\.u\.z\.?"
_AD = r"a\.? ?d\.?|c\.?e\.?|ap(?:res|r|r?\.)? ?j\.?[- ]?c\.?|n(?:ach|a|\.)? ?chr\w*\.?|d\.? ?(?:de )?c\.?"
_ERA = re.compile(rf"(?<![a-z])(?:({_BC})|{_AD})(?![a-z])")
_CENTURY = re.compile(
    r"(?<![a-z])(cent(?!r[ae])\w*|siecles?|jahrh\w*|jhd?t?s?|eeuw\w*|siglos?|secol[oi]|sec)\b"
    r"|(?:\d(?:st|nd|rd|th|e)|\b[ivx]+e)[ -]?[cs]\b|\bs\. ?[ivx]+\b|\bc\d\d(?:th)?\b|\b\d\dc\b"
    r"|\bx(?:[ivx]{2,}|[vx])e(?:me)?\b"
)
# These date the work only where nothing else does.
_LATER_EVENT = re.compile(
    r"\b(?:(?:re)?printed|published|exhibited|reworked|retouched|restored|cast|with (?:later )?addition"
    r"|in the (?:style|manner)|after an? |copy of|restaur|retouch|uberarbeitet|gerestaureerd)"
)
# These never do, and nor do the years of other calendars.
_OTHER_NUMBER = re.compile(
    r"\b(?:acquired|accessioned|presented|given|gift|donated|bequeathed|purchased|bought|received|acquise?|erworben"
    r"|verworven|adquirid[oa]|acquistat[oa]|repainted|relined|(?:re)?framed?|born|died|inv|samvat)\b"
    r"[^\d;,()]{0,30}(?: , )?\d+(?:[-./]\d+)*|^no\.? ?\d+$"
)
# A dynasty's own years, which a closer date may follow.
_DYNASTY = re.compile(r"\b(?:dynasty|dynastie|period|periode|era|reign) ?\([^)]*\)")
_HIJRI = re.compile(r"\ba\.? ?h\.? ?\d+(?:-\d+)?|\b\d+(?:-\d+)? ?(?:a\.?h\b\.?|h\.(?! ?\d))")
_MONTH = (
    r"(?:jan|gen|ene|fe[bv]|ma[rayig]|mrt|mei|a[pvb]r|ju[nli]|giu|lug|a[ou][ug]|ago|se[pt]|o[ckt]t|nov|d[ei][cz])[a-z]*"
)
_DAYS = (
    (re.compile(r"\b(\d{4})([-/.])[01]?\d\2[0-3]?\d(?:[t ]\d\d:[\d:.+z]+)?(?!\d)"), r"\1"),
    (re.compile(r"(?<!\d)[0-3]?\d([-/.]) ?[0-3]?\d\1 ?(\d{4})\b(?: \d\d?:[\d:]+)?"), r"\2"),
    (re.compile(r"(?<![\d/.-])[01]?\d[/.](\d{4})\b"), r"\1"),
    (re.compile(r"^(1\d{3}|20\d\d)[01]\d[0-3]\d$"), r"\1"),
    # With two digits for its year, a date does not say its century.
    (re.compile(rf"(?<!\d)\d\d?([-/.])(?:\d\d?|{_MONTH})\1\d\d(?!\d)"), ""),
    (re.compile(rf"(?<!\d)\d\d?(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?{_MONTH}|\b{_MONTH}\.? \d\d?(?:th)?\b"), " "),
    (re.compile(r"(?<![\d.,])(\d\d?)[,.](\d{3})\b"), r"\1\2"),
    (re.compile(r"twenty[ -]first"), "21st"),
    # Two digits are a year where they begin a range: "25-220".
    (re.compile(r"^((?:ca?\.? ?)?\d\d? ?- ?\d{3})(?=$| \()"), r"\1 ad"),
    (re.compile(r"\b(?:not|pas|nicht|niet|no|non) (?:before|avant|vor|voor|antes|prima)\b"), "after"),
    (re.compile(r"\b(?:not|pas|nicht|niet|no|non) (?:after|apres|nach|na|despues|dopo)\b"), "before"),
    (re.compile(r"\b(1\d\d|20\d)[x?u](?![\w?])|(?<![^\[])(1\d\d|20\d)-(?=\??(?:]|$))"), r"\1\g<2>0s"),
    (re.compile(r"(?<![\w'])'([2-9]00)\b"), r"1\1s"),
    (re.compile(r"^(\d{4}) \(?(avant|apres|before|after|ante|post|vor|nach)\)?$"), r"\2 \1"),
    (re.compile(r"\b(1\d)(?:xx|\?\?|uu|--|\.\.)(?!\w)"), r"\g<1>00s"),
    (re.compile(r"\b(?:annees|anos|anni|jaren|decada de)(?: de)? (\d{3}0)\b"), r"\1s"),
)
_ORDINALS = (
    "first premiere? erste[nrs]? eerste primer[ao]? prim[ao]",
    "second[aeo]? deuxieme zweite[nrs]? tweede segund[ao]",
    "third troisieme dritte[nrs]? derde tercer[ao]? terz[ao]",
    "fourth quatrieme vierte[nrs]? vierde",
    "last dernier letzte[nrs]? laatste ultim[ao]",
)
_SHARES = {2: "half|moitie|halfte|helft|mitad|meta", 3: "third|tiers|drittel|tercio|terzo"}
_SHARES[4] = "quarter|quart|viertel|kwart|cuarto|quarto"
_PARTS = {
    (0, 1 / 3): "early|beginning|debut|anfang|fruhe?[ns]?|begin|vroege?|principios|comienzos|inicios|inizio?|primi",
    (1 / 3, 2 / 3): "mid|middle|milieu|mitte|midden|mediados|meta",
    (2 / 3, 1): "late|end|fin|ende|spate?[ns]?|eind|einde|laat|finales|fines|fine|tardo",
}
_SPELT = (
    "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    "tiende elfde twaalfde dertiende veertiende vijftiende zestiende zeventiende achttiende negentiende twintigste",
    "- - - duecento trecento quattrocento cinquecento seicento settecento ottocento novecento",
)
_CENTURY_WORDS = {word: number for words in _SPELT for number, word in enumerate(words.split(), 10) if word != "-"}
_BEFORE = re.compile(r"\b(before|by|pre|prior to|avant|vor|voor|antes|ante|prima)\b")
_AFTER = re.compile(r"\b(after|post|apres|nach|na|despues|dopo)\b")
_ROMAN = re.compile(r"(x{0,2})(ix|iv|v?i{0,3})(?:e|eme|o)?")
_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_TOKEN = re.compile(
    "|".join(
        [
            r"(?P<share>(?:\b(?:"
            + "|".join(f"(?P<nth{n}>{w.replace(' ', '|')}|{n + 1}[a-z.]{{0,3}})" for n, w in enumerate(_ORDINALS))
            + r")) ?(?:"
            + "|".join(f"(?P<of{count}>{words})" for count, words in _SHARES.items())
            + r")\b)",
            r"(?P<digits>\d+)(?P<ending>'?s\b|er\b|(?:st|nd|rd|th|e|eme|de|ste|o)\b)?",
            r"(?P<word>[a-z]+)",
        ]
    )
)
_ROUGH = re.compile(r"\b(circa|ca|c|about|around|vers|um|rond|hacia|verso)\b(?=\.? ?\d{3})")
_DATE_WORD = re.compile(
    "|".join(
        [
            r"c?\d{1,4}(?:s|er|st|nd|rd|th|e|eme|de|ste|o|c)?|[xvi]+(?:e|eme)?",
            r"century|centuries|cent|siecles?|jahrhunderts?|jh|eeuwse?|eeuw|siglos?|secol[oi]|annees|anos|anni|jaren",
            r"bce?|ad|ce|circa|ca|c|around|vers|um|rond|hacia|verso|year",
            *(words.replace(" ", "|") for words in _ORDINALS),
            *_SHARES.values(),
            *_PARTS.values(),
            _BEFORE.pattern,
            _AFTER.pattern,
        ]
    )
)


@dataclass
class _Span:
    first: int
    last: int
    end: int
    parts: list[tuple[float, float]]


@lru_cache(maxsize=10_000)
def read_years(text: str) -> Years:
    """The earliest and latest year that `text` allows, negative for BC. "c. 1830" is 1830: its margin is unknown."""
    if re.fullmatch(r"-\d{1,5}", text):
        return (int(text), int(text)) if EARLIEST <= int(text) < 0 else (None, None)
    text = _OTHER_NUMBER.sub(" ", _plain(text))
    made = _LATER_EVENT.split(text)[0]
    spans = _spans(made := _DYNASTY.sub("", made)) or _spans(made := text)
    years = [year for span in _narrowest(spans) for year in _years(span, made)]
    if not years or min(years) < EARLIEST or max(years) > LATEST:
        return None, None
    first, last = min(years), max(years)
    if first == last:
        lead = made[: spans[0].end]
        first -= OPEN_END * bool(_BEFORE.search(lead))
        last += OPEN_END * bool(_AFTER.search(lead))
    return first, last


def read_span(text: str) -> tuple[int, int] | None:
    """The years that someone asks for. Unlike on a label, "before 1500" has no beginning and "c. 1830" has a margin."""
    plain = re.sub(r"\bby\b", "", _plain(text))  # As in "from 1889 by Monet".
    first, last = read_years(plain)
    if first is None or last is None:
        return None
    if _BEFORE.search(plain) and not _AFTER.search(plain):
        return EARLIEST, last if last - first == OPEN_END else first
    if _AFTER.search(plain) and not _BEFORE.search(plain):
        return first if last - first == OPEN_END else last, LATEST
    margin = ROUGHLY * bool(_ROUGH.search(plain))
    return first - margin, last + margin


def is_date_word(word: str) -> bool:
    """Whether a folded word may be part of a date."""
    return word in _CENTURY_WORDS or bool(_DATE_WORD.fullmatch(word))


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKD", text[:300].translate(_DASHES)).lower()
    text = _HIJRI.sub(" ", in_english(" ".join(re.sub("[\u0300-\u036f]", "", text).split())))
    for pattern, replacement in _DAYS:
        text = pattern.sub(replacement, text)
    return text.strip()


def _spans(text: str) -> list[_Span]:
    """Each year, decade and century in turn, with the words such as "late" that come before it."""
    in_centuries, has_era = bool(_CENTURY.search(text)), bool(_ERA.search(text))
    parts: list[tuple[float, float]] = []
    previous: re.Match[str] | None = None
    spans: list[_Span] = []
    for token in _TOKEN.finditer(text):
        if part := _part(token):
            parts.append(part)
            continue
        years = _century(token, text, in_centuries) or _numbered(token, previous, text, has_era)
        if years:
            spans.append(_Span(*years, token.end(), parts))
            parts, previous = [], token
    # Some catalogues put the part last: "sec. XVII, prima metà".
    if len(spans) == 1 and not spans[0].parts:
        spans[0].parts = parts
    return spans


def _narrowest(spans: list[_Span]) -> list[_Span]:
    """In "19th century (1850–60)", the century adds nothing."""
    for wide in spans:
        rest = [span for span in spans if span is not wide]
        if rest and all(wide.first < span.first and span.last < wide.last for span in rest):
            return rest
    return spans


def _part(token: re.Match[str]) -> tuple[float, float] | None:
    if token["share"]:
        count = next(count for count in _SHARES if token[f"of{count}"])
        nth = min(count - 1, next(n for n in range(len(_ORDINALS)) if token[f"nth{n}"]))
        return nth / count, (nth + 1) / count
    return next((part for part, words in _PARTS.items() if re.fullmatch(words, token[0])), None)


def _century(token: re.Match[str], text: str, in_centuries: bool) -> tuple[int, int] | None:
    word, number = token["word"] or "", 0
    if word in _CENTURY_WORDS and (in_centuries or word.endswith("cento")):
        number = _CENTURY_WORDS[word]
    elif in_centuries and token["digits"] and len(token["digits"]) <= 2:
        shortens_year = re.search(r"\d{3} ?[-/] ?$", text[: token.start()])
        number = 0 if shortens_year else int(token["digits"])
    elif in_centuries and (roman := _ROMAN.fullmatch(word)) and not re.match(r"\.? ?chr", text[token.end() :]):
        number = 10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2])
    return (100 * number - 100, 100 * number - 1) if 0 < number <= 21 else None


def _numbered(token: re.Match[str], previous: re.Match[str] | None, text: str, has_era: bool) -> tuple[int, int] | None:
    digits, ending = token["digits"], token["ending"] or ""
    if not digits or (ending and ending not in ("s", "'s", "er")):
        return None
    year = int(digits)
    before = (previous["digits"] or "") if previous else ""
    if previous and len(digits) < len(before) and not _is_bc(text, token.end()):
        if re.fullmatch(r" ?(?:[-/]|or|to|ou|oder|of|o) ?'?", text[previous.end() : token.start()]):
            year = int(before[: -len(digits)] + digits)
            year += 10 ** len(digits) * (year < int(before))
            # "1885-06" is a month, where "1899-02" is three years.
            if len(digits) == 2 and int(digits) <= 12 and year - int(before) > 15:
                return None
        elif not has_era:
            return None
    elif not has_era and not (len(digits) in (3, 4) and 100 <= year <= LATEST):
        return None
    if ending and year % 10 == 0:
        # "1900s" is a century, but a decade in "1890s-1900s".
        is_century = (
            year % 100 == 0 and year < 2000 and not re.search(r"\d\d[1-9]\ds? ?[-/]|00s ?[-/] ?\d*[1-9]0s", text)
        )
        return year, year + (99 if is_century else 9)
    return year, year


def _is_bc(text: str, place: int) -> bool:
    """An era applies to everything before it: "500-400 BC"."""
    era = _ERA.search(text, place)
    return bool(era and era[1])


def _years(span: _Span, text: str) -> tuple[int, int]:
    first, length = span.first, span.last - span.first + 1
    if _is_bc(text, span.end):
        first = -span.last - (length == 100)
    if length == 1:
        return first, first
    shares = [share for part in span.parts for share in part] or [0, 1]
    return first + round(min(shares) * length), first + round(max(shares) * length) - 1
