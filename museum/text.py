"""Text as people compare it."""

import hashlib
import re
import unicodedata

LONGEST_SLUG = 80
# Letters that Unicode does not decompose, yet people type without their stroke or ligature.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
# Marks that writers may leave out: accents, Hebrew and Arabic vowel points, and variation selectors.
_OPTIONAL = re.compile(
    r"[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_ASCII_GAP = re.compile(r"[^0-9a-z\x80-\U0010ffff]+")
_OTHER_SIGN = re.compile(r"[^\w\x00-\x7f]")


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation: "Cézanne, Paul" becomes "cezanne paul"."""
    if text.isascii():
        return _ASCII_GAP.sub(" ", text.lower()).strip()
    bare = _OPTIONAL.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_PLAIN)
    return _ASCII_GAP.sub(" ", _OTHER_SIGN.sub(_mark_or_gap, unicodedata.normalize("NFC", bare))).strip()


def _mark_or_gap(sign: re.Match[str]) -> str:
    """Indic and Thai vowels are marks, and spell the word as much as its letters do."""
    return sign[0] if unicodedata.category(sign[0]) in ("Mn", "Mc") else " "


def slug_of(text: str) -> str:
    """The ASCII words of `text` for an address; empty where it has none."""
    return "-".join(fold(text).encode("ascii", "ignore").decode().split())[:LONGEST_SLUG].strip("-")


def text_key(text: str) -> str:
    """Equal for texts that fold alike, in any script, and empty for no text. It can end an address."""
    key, slug = fold(text), slug_of(text)
    if slug == key.replace(" ", "-"):
        return slug
    if not slug and len(spelt_out := key.encode().hex()) <= LONGEST_SLUG:
        return spelt_out
    return f"{slug}-{hashlib.sha256(key.encode()).hexdigest()[:8]}".lstrip("-")


def number_in(text: str | None, *, digits: int = 9) -> int | None:
    """A whole number, such as a painting's id, from an address or a form."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) <= digits else None
