"""Height and width in centimetres, from dimensions as a label words them."""

import re
import unicodedata
from functools import lru_cache

Size = tuple[float, float] | tuple[None, None]

LARGEST_CM = 20_000
_UNITS = {
    1.0: r"cms?|centimet\w+|zentimeter",
    0.1: r"mm|millimet\w+|milimet\w+",
    100.0: r"m|met(?:er|re|ro|ri)s?",
    2.54: r"""in(?:ch(?:es)?|s)?|"|pouces?|zoll|pulgadas?|pollici""",
    30.48: r"ft|feet|foot",
}
_UNIT = rf"(?:{'|'.join(_UNITS.values())})(?![a-wyz])"
_NUMBER = r"(?<![\d.,/])(?:\d+[ -]\d+/[1-9]\d*|\d+/[1-9]\d*|\d+(?:[.,]\d+)?)"
_HEIGHT = r"h|ht|height|high|hauteur|haut|hohe|hoogte|alto|altura|altezza|alt"
_WIDTH = r"w|width|wide|l|largeur|larg|b|br|breite|breedte|ancho|anchura|larghezza"
_SIDE = rf"(?:{_HEIGHT}|{_WIDTH}|d)(?![a-wyz])"
_BY = r" ?(?:[x×*]|by|sur|par|por|bij) ?"


def _length(name: str) -> str:
    """A number with its unit, and the side that it measures before or after it: "H. 50 cm", "70 cm wide"."""
    return (
        rf"(?:(?P<{name}_before>{_SIDE})\.?:? ?)?(?P<{name}>{_NUMBER})(?: ?\(?(?P<{name}_within>[hw])\b\)?)?"
        rf" ?(?P<u{name}>{_UNIT})?\.?(?: ?\(?(?P<{name}_after>{_SIDE})(?! ?[x×] ?{_SIDE}\)|[.:]* ?\d)\)?)?"
    )


_PAIR = re.compile(
    rf"(?:(?<![a-z])|(?=\d))(?:(?P<lead>cm|mm)\.? ?)?{_length('a')}{_BY}{_length('b')}(?:{_BY}{_length('c')})?"
)
_MEASURE = rf"(?: ?\((?P<lead>{_UNIT})\))?[.:= ]*(?:en )?(?P<pre>{_UNIT})?[.: ]*(?P<a>{_NUMBER}) ?(?P<ua>{_UNIT})?"
_SIDES = [re.compile(rf"\b(?:{words}){_MEASURE}") for words in (_HEIGHT, _WIDTH)]
_SIDE_AFTER = re.compile(rf"({_NUMBER} ?{_UNIT}) ?\(({_HEIGHT}|{_WIDTH})\)")
_DIAMETER = re.compile(rf"(?:\b(?:diam[a-z]*|durchmesser|doorsnede)|ø){_MEASURE}")
_FRAME = re.compile(
    r"(?<!without )(?<!sans )(?<!ohne )(?<!zonder )(?<!sin )(?<!senza )(?<!hors )(?<!excluding )(?<!no )"
    r"(?<!paper/)(?<!sheet/)"
    r"\b(frame[ds]?|mount(?:ing)?|mat|cadre|encadre\w*|\w*rahmen\w*|gerahmt|lijst|ingelijst|buitenmaat|marco|cornice"
    r"|crated?|m\. ?r)\b"
)
# Further languages, without their accents, by the English that stands in for them.
_WORDINGS = {
    "cm": "см εκ εκατοστα センチ 厘米 公分",
    "mm": "мм χιλ 毫米",
    "h": "hojd højde høyde korkeus wys wysokosc vyska magassag высота выс υψος 縦 纵 縱 高さ 高",
    "w": "largura bredd bredde leveys szer szerokosc sirka szelesseg ширина шир πλατος 横 橫 幅 宽 寬",
    "frame": "ram rammatt ramme rama ramy ramie ramu ramem kehys moldura enmarcado incorniciato рама раме рамы "
    "рамои κορνιζα 額寸 額",
    "without": "utan uden uten ilman bez sem без χωρις",
}
_IN_ENGLISH = {word: english for english, words in _WORDINGS.items() for word in words.split()}
# Chinese and Japanese have no gaps between their words.
_FOREIGN = re.compile(
    "|".join(sorted((word for word in _IN_ENGLISH if word >= "\u2e80"), reverse=True))
    + rf"|(?<![^\W\d])(?:{'|'.join(word for word in _IN_ENGLISH if word < chr(0x2E80))})(?![^\W\d])"
)
_WIDTH_FIRST = re.compile(r"\b(w|b|l|width|breite|breedte|largeur) ?[x×] ?h")
# What a size is of, said after it: "(framed)", "mit Rahmen;".
_TRAILING_LABEL = re.compile(r"\)?(?: ?\([a-z. ]+\)|(?: ?(?:in[ck]l|m)\.)?[a-z ]+(?=[;,\n]|\.?$))")


@lru_cache(maxsize=1024)
def unit_in(text: str) -> float | None:
    """The centimetres in the last unit that `text` names: "Height (in)", "Maße in cm (H x B)"."""
    named = re.findall(r'[a-z]+|"', re.sub(r"\bin (?=[a-z])", "", _plain(text)))
    return next((size for word in named[::-1] for size, words in _UNITS.items() if re.fullmatch(words, word)), None)


def speaks_of_frame(text: str) -> bool:
    return bool(_FRAME.search(_plain(text)))


def width_first(text: str) -> bool:
    return bool(_WIDTH_FIRST.search(text.lower()))


@lru_cache(maxsize=1024)
def read_dimensions(text: str, unit: float | None = None) -> Size:
    """The first size that is not the frame's, in its metric wording if it has one. `unit` serves for bare numbers."""
    text = _plain(text)
    sizes = sorted(_pairs(text, unit), key=lambda found: found[0])
    height, width = sizes[0][1] if sizes else _labelled(_without_frame(text), unit)
    if 0.01 < height < LARGEST_CM and 0.01 < width < LARGEST_CM:
        return round(height, 2), round(width, 2)
    return None, None


def read_length(text: str, unit: float | None) -> float | None:
    """One length, such as "73,5" or "28 3/4 in"."""
    # Thousands are told from decimals only where both are written: 1.000,5.
    text = re.sub(r"^(\d\d?)[ ,.'](?=\d{3}[.,]\d)", r"\1", _plain(text))
    if unit == 0.1:
        text = re.sub(r"^([1-9])[ ,.](?=\d{3}$)", r"\1", text)
    found = re.fullmatch(rf"({_NUMBER}|\d[.,]?\d*e[+-]?\d\d?) ?({_UNIT})?\.?", text)
    length = _value(found[1]) * (unit_in(found[2] or "") or unit or 0) if found else 0
    return round(length, 2) if 0 < length < LARGEST_CM else None


def _plain(text: str) -> str:
    text = text[:600].lower()
    if not text.isascii():
        text = re.sub("(?=[¼-¾⅐-⅞])", " ", text).replace("”", '"').replace("″", '"')
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).replace("⁄", "/").lower()
        # Cyrillic and Greek have a letter that looks like x.
        text = re.sub(r"(?<![^\W\d])[хχ](?![^\W\d])", "x", text)
    text = _FOREIGN.sub(lambda word: f" {_IN_ENGLISH[word[0]]}", text.replace("''", '"'))
    text = re.sub(r'[^\S\n]+|(?<=")(?=[a-wyz])', " ", text).strip()
    # Nobody measures a painting in thousandths of a millimetre: 1.200 mm has a thousands mark.
    if "mm" in text:
        text = re.sub(r"(?<![\d.,])([1-9])[ ,.](?=\d{3}\b[\d ,.x×]*mm|\d{3}mm)", r"\1", text)
    if "ft" not in text and "'" not in text:
        return text
    feet = rf"(\d+) ?(?:ft\.?|'),? ?({_NUMBER}) ?(?:in\b\.?|\")"
    text, count = re.subn(feet, lambda found: f"{12 * int(found[1]) + _value(found[2]):f} in", text)
    # Alone, 20' is as often a slip for inches.
    return re.sub(r"(?<=\d)'", " ft", text) if count else text


def _value(number: str) -> float:
    if "/" not in number:
        return float(number.replace(",", "."))
    *whole, top, bottom = map(float, re.split("[ /-]", number))
    return sum(whole) + top / bottom


def _pairs(text: str, default: float | None) -> list[tuple[tuple[int, bool], tuple[float, float]]]:
    """Each "a x b" that is not the frame's, after its rank: by place, then metric first."""
    place, end, frames, found = 0, 0, set(), []
    after: re.Match[str] | None = None
    for pair in _PAIR.finditer(text):
        label = text[end : pair.start()]
        # The same size in another unit follows with nothing but brackets between.
        place += bool(not end or after or re.search(r"[a-z]{3}|\n", label))
        after = _TRAILING_LABEL.match(text, pair.end())
        end = (after or pair).end()
        if _FRAME.search(label + (after[0] if after else "")):
            frames.add(place)
        unit = unit_in(pair["ub"] or pair["uc"] or pair["ua"] or pair["lead"] or "") or default
        if unit:
            size = _value(pair["a"]) * (unit_in(pair["ua"] or "") or unit), _value(pair["b"]) * unit
            turned = _is_turned(pair) or width_first(text)
            found.append((place, unit in (2.54, 30.48), size[::-1] if turned else size))
    return [((place, imperial), size) for place, imperial, size in found if place not in frames]


def _is_turned(pair: re.Match[str]) -> bool:
    first, second = (pair[f"{n}_before"] or pair[f"{n}_within"] or pair[f"{n}_after"] or "" for n in "ab")
    # In "L 50 x W 70", the length is the height.
    return bool(re.fullmatch(_HEIGHT, second) or (re.fullmatch(_WIDTH, first) and not second))


def _without_frame(text: str) -> str:
    """Less each size that follows a word for the frame, or that ends in one: "H. 80 ; L. 100 (avec cadre)"."""
    sizes = re.split(rf"(?<=[\n;,.)]) ?(?=[a-z ]*(?:[:(] ?)?\b(?:{_HEIGHT}|diam[a-z]*)\b)", text)
    kept, is_next = [], False
    for size in sizes:
        is_frame = is_next or bool(_FRAME.search(size))
        is_next = is_frame and not re.search(r"\d", size)
        kept += [] if is_frame else [size]
    return " ".join(kept)


def _labelled(text: str, default: float | None) -> tuple[float, float]:
    """Sides that are named one by one: "H. 65 ; L. 81 cm"."""
    text = _SIDE_AFTER.sub(r"\2 \1", text)
    height, width = (side.search(text) for side in _SIDES)
    if not (height and width):
        height = width = _DIAMETER.search(text)
    if not (height and width):
        return 0, 0
    first, second = (unit_in(side["ua"] or side["pre"] or side["lead"] or "") for side in (height, width))
    return _value(height["a"]) * (first or second or default or 0), _value(width["a"]) * (
        second or first or default or 0
    )
