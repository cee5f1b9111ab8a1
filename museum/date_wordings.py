"""Dates in languages whose words `museum.dates` does not know, put into the English that it does."""

import re
import unicodedata

# In lower case and without accents. An underscore stands for a space, with or without a full stop before it.
_WORDINGS = {
    "century": """seculo seculos arhundrade arhundradet arhundrede arhundre vuosisata vuosisadan w wiek wieku stoleti
        stol storocie storocia szazad yuzyıl yy век века веков веке в вв ст столетие
        столетия столiття αιωνας αιωνα αι""",
    "half": "halften halvdel halvdelen metade poł połowa połowie polovina poloviny pol половина половине пол μισο",
    "quarter": "cw cwierc ctvrtina четверть четв τεταρτο",
    "third": "треть tretina",
    "first": "forsta første primeira primeiro pierwsza prvni первая первои перв πρωτο",
    "second": "andra anden andre druga druha вторая второи втор δευτερο",
    "last": "sista senare sidste siste ostatnia posledni последняя",
    "early": "borjan tidigt begyndelsen begynnelsen alku poczatek pocz zacatek pocatek начало начале нач αρχες",
    "mid": "mitten midten meados середина середине сер μεσα",
    "late": "slutet sent slutningen slutten loppu koniec konec finais конец конце кон τελη τελος",
    "before": "fore før ennen przed pred до ранее πριν не_позднее не_позже",
    "after": "efter etter jalkeen po apos depois после μετα не_ранее",
    "bc": "f_kr f_v_t p_n_e pr_n_l до_н_э π_χ",
    "ad": "e_kr n_e n_l н_э μ_χ",
}
_IN_ENGLISH = {word.replace("_", ""): english for english, words in _WORDINGS.items() for word in words.split()}
_SPELT = sorted((word for words in _WORDINGS.values() for word in words.split()), key=len, reverse=True)
_WORD = re.compile(r"(?<![^\W\d])(?:{})(?![^\W\d])\.?".format("|".join(_SPELT).replace("_", r"\.? ?")))
# The year before each era's first.
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018, "民國": 1911, "民国": 1911}
_ERA_YEARS = re.compile(rf"({'|'.join(_ERAS)}) ?(\d{{1,3}}|元)(?:年? ?- ?(\d{{1,3}})(?!\d))?(年代)?")
_CENTURY_PARTS = {"前半": "first half", "後半": "second half", "初": "early", "中": "mid", "末": "late"}
_SHARES = {"h": "half", "dr": "third", "v": "quarter"}
_ROMAN = {"xvi": 15, "xvii": 16, "xviii": 17, "xix": 18, "xx": 19, "xxi": 20}
_DECADE = r"\b(?:lata|annees|anos|anni) '?(\d0)[.-]?(?:te)? (?:del |du |do )?(?:siglo |seculo )?"


def _era_years(era: re.Match[str]) -> str:
    first = _ERAS[era[1]] + int(era[2].replace("元", "1"))
    last = _ERAS[era[1]] + int(era[3]) if era[3] else first
    return f" {first}-{last + 9 * bool(era[4])} "


def _decade(tens: str) -> str:
    """In English, "1900s" would be a century."""
    return f" {tens}0-{tens}9 " if tens.endswith("0") else f" {tens}0s "


_FORMS = (
    # Russian writes Roman numerals with letters of its own.
    (re.compile(r"\b[xviхі]+\b"), lambda found: found[0].replace("х", "x").replace("і", "i")),
    (re.compile("[~〜]"), "-"),
    (_ERA_YEARS, _era_years),
    (re.compile(r"(?:紀元前|公元前|西元前) ?([\d-]+(?:世[紀纪])?)"), r"\1 bc"),
    (re.compile(r"(\d\d?) ?世[紀纪] ?(\d0) ?年代"), lambda found: f" {int(found[1]) - 1}{found[2]}s "),
    (
        re.compile(rf"(\d\d?) ?(?:世[紀纪]|세기) ?({'|'.join(_CENTURY_PARTS)})?"),
        lambda found: f" {_CENTURY_PARTS.get(found[2], '')} {found[1]} century ",
    ),
    (re.compile(rf"{_DECADE}({'|'.join(_ROMAN)})e?\b"), lambda found: f"{_ROMAN[found[2]]}{found[1]}s"),
    (
        re.compile(r"(\d{3})0(?:-?[ех]\b|-тi| ?年代| ?년대|-[ae]s evek|'l[ae]r\w*)|δεκαετια\w* (?:του )?(\d{3})0"),
        lambda found: _decade(found[1] or found[2]),
    ),
    (re.compile(r"(\d{3}0)(?:[- ]?(?:tal\w*|luku\w*|luvu\w*|ara\w*)|'?[ -]?erne)\b"), r"\1s"),
    (re.compile(r"\b(\d)(?::[ae]|-[а-я]{1,2})\b"), r"\1"),
    # German shortens them: "1. H. 16. Jh."
    (
        re.compile(r"\b([1-4])\. ?(h|v|dr)\.? ?(?=(?:d(?:es|\.) ?)?\d)"),
        lambda found: f"{found[1]} {_SHARES[found[2]]} ",
    ),
    (_WORD, lambda found: " " + _IN_ENGLISH[re.sub("[. ]", "", found[0])] + " "),
)


def in_english(text: str) -> str:
    """Takes and gives text in lower case and without accents."""
    text = unicodedata.normalize("NFC", text)
    for pattern, replacement in _FORMS:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())
