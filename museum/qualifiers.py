"""The words that qualify an attribution, such as "workshop of". They are stored in the catalogue's language."""

import re

from django.utils.text import capfirst

from museum.text import fold


def _wordings(text: str) -> dict[str, str]:
    return {fold(wording): " ".join(wording.split()) for wording in text.split(",")}


# These stand before the name.
_BEFORE = _wordings(
    """attributed to, attrib. to, attr. to, att. to, ascribed to, in the circle of, from the circle of,
    from the workshop of, from the studio of, a follower of, a pupil of, an imitator of, formerly,
    formerly attributed to, traditionally attributed to, after, copy after, copy of, copied after, possibly,
    possibly by, probably, probably by, perhaps, perhaps by, workshop of, studio of, shop of, circle of, follower of,
    followers of, imitator of, pupil of, student of, assistant of, associate of, school of, style of, in the style of,
    manner of, in the manner of, influenced by, assisted by, attribué à, attribuée à, anciennement attribué à, d'après,
    copie d'après, atelier de, atelier d', atelier du, école de, école d', entourage de, entourage d', cercle de,
    suiveur de, suiveur d', suite de, élève de, genre de, manière de, à la manière de, dans le goût de, imitateur de,
    nach, Kopie nach, Werkstatt des, Werkstatt von, Umkreis des, Umkreis von, Schule des, Schule von, Nachfolger des,
    Nachfolger von, Art des, in der Art des, in der Art von, toegeschreven aan, voorheen toegeschreven aan, naar,
    kopie naar, mogelijk, atelier van, omgeving van, navolger van, school van, manier van, trant van, atribuido a,
    atribuida a, taller de, círculo de, seguidor de, escuela de, discípulo de, copia de, según, oficina de, escola de,
    attribuito a, attribuita a, bottega di, scuola di, cerchia di, seguace di, maniera di, ambito di, copia da,
    tillskriven, tilskrevet, efter, etter, kopia efter, kopi efter, kopi etter"""
)
# These follow it, in brackets or after a comma. In Slavic languages a name after them would be declined.
_BESIDE = _wordings(
    """former attribution, att., attributed, attribution, attrib., attr., ascribed, workshop, studio, circle, follower,
    imitator, school, style, manner, copy, possible, probable, uncertain, attribué, attribuée, ancienne attribution,
    attribution incertaine, atelier, école, entourage, suiveur, copie, imitation, inspiré par, zugeschrieben, zugeschr.,
    Zuschreibung, Werkstatt, Umkreis, Umfeld, Schule, Nachfolger, Nachfolge, Nachahmer, Kopie, toegeschreven, omgeving,
    navolger, atribuido, atribuida, taller, círculo, seguidor, escuela, copia, oficina, attribuito, attribuita, bottega,
    scuola, cerchia, seguace, maniera, ambito, ateljé, hans ateljé, hans art, hans skola, verkstad, værksted, verksted,
    skola, skole, krets, kreds, kopia, kopi, przypisywany, przypisywane, warsztat, pracownia, krąg, szkoła, naśladowca,
    według, wg, připsáno, dílna, okruh, podle, приписывается, мастерская, круг, школа, последователь, копия, αποδίδεται,
    εργαστήριο, 伝, 传, 傳, 工房"""
)
# These continue it.
_AFTER = _wordings(
    """and workshop, and his workshop, and her workshop, and studio, and his studio, and assistants, and assistant,
    and others, and follower, and pupils, or workshop, or studio, or follower, or circle, with workshop,
    with assistants, et atelier, et son atelier, ou atelier, und Werkstatt, oder Werkstatt, en atelier, y taller,
    e bottega, e aiuti, e oficina, och ateljé, og værksted, i warsztat, a dílna, и мастерская"""
)
_ALL = _BEFORE | _BESIDE | _AFTER
DOUBT = "?"
FIRST_WORDS = {wording.split()[0] for wording in _ALL}
# A curator's own wording, such as "designed by", stands before the name if it ends in one of these.
_PREPOSITIONS = {"by", "to", "of", "after", "par", "de", "d", "a", "von", "des", "nach", "van", "door", "por", "di"}
# "School of Paris" is nobody's school.
_PLACES = _wordings(
    """Paris, Fontainebleau, Avignon, Barbizon, Pont-Aven, Ferrara, Siena, Florence, Venice, Bologna, Naples, Rome,
    Rimini, Verona, Antwerp, Bruges, Delft, Haarlem, Utrecht, Cologne, Seville, Madrid, Cuzco, Quito, Novgorod,
    London"""
)
_TAKES_ARTICLE = re.compile(r"Master (of|with) |Maestro d")
_MOST_WORDS = 7


def attribution(name: str, qualifier: str) -> str:
    """The label's wording: "Workshop of Rubens", but "Rubens and workshop" and "Rubens (Werkstatt)"."""
    if not qualifier:
        return name
    key = fold(qualifier)
    if key in _AFTER or qualifier.startswith(("and ", "or ")):
        return f"{name} {qualifier}"
    if not stands_before(qualifier):
        return f"{name} ({qualifier})"
    if key.rpartition(" ")[2] in ("of", "to", "after", "by") and _TAKES_ARTICLE.match(name):
        name = f"the {name}"
    return capfirst(qualifier) + ("" if qualifier.endswith(("'", "’")) else " ") + name


def stands_before(wording: str) -> bool:
    key = fold(wording)
    last = key.rpartition(" ")[2]
    return last in _PREPOSITIONS or last in _BEFORE or key in _BEFORE


def qualifier_in(text: str) -> str:
    """The qualifier that the whole text is, in its usual spelling, or "". One may build on another."""
    if text.strip(" ()[]") == DOUBT:
        return DOUBT
    words = fold(text.replace("&", "and")).removesuffix(" the").split()
    if not 0 < len(words) <= _MOST_WORDS or words[0] not in FIRST_WORDS:
        return ""
    found = _ALL.get(" ".join(words)) or _compound(words)
    return f"{found} ?" if found and DOUBT in text and fold(found) in _BESIDE else found


def _compound(words: list[str]) -> str:
    """Such as "possibly workshop of" or "attributed to the circle of"."""
    for count in range(len(words) - 1, 0, -1):
        if first := _BEFORE.get(" ".join(words[:count])):
            article = words[count : count + 1] if words[count] in ("the", "a", "an") else []
            rest = words[count + len(article) :]
            if second := _BEFORE.get(" ".join(rest)) or _compound(rest):
                return " ".join([first, *article, second])
    return ""


def split_qualifier(text: str) -> tuple[str, str]:
    """The name and the qualifier before or after it, which is empty if there is none."""
    if FIRST_WORDS.isdisjoint(fold(text).split()) and DOUBT not in text:
        return text, ""
    gaps = [gap.end() for gap in re.finditer(r"[ :]+|(?<=\b[dD]['’])", text) if gap.end() < len(text)]
    for at in reversed(gaps[:_MOST_WORDS]):
        lead, name = text[:at], text[at:]
        qualifier = qualifier_in(lead)
        stands_alone = fold(qualifier) in _BESIDE and ":" not in lead and not qualifier.startswith("attr")
        if qualifier and not stands_alone and fold(qualifier) not in _AFTER:
            return (text, "") if fold(name) in _PLACES else (name, qualifier)
    for at in gaps[-3:]:
        name, qualifier = text[:at].rstrip(), qualifier_in(text[at:])
        if qualifier and (name.endswith(",") or text[at] in "([?" or fold(qualifier) in _AFTER):
            return name.rstrip(","), qualifier
    return text, ""
