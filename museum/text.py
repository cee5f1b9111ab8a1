"""Text as people compare it."""

import re
import unicodedata

# Letters that Unicode does not decompose, yet people type without their stroke or ligature.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_ACCENT = re.compile(r"[\u0300-\u036f]")
_GAP = re.compile(r"[\W_]+")


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation: "Cézanne, Paul" becomes "cezanne paul"."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_PLAIN)
    return _GAP.sub(" ", unicodedata.normalize("NFC", bare)).strip()


def slug_of(text: str) -> str:
    """The ASCII words of `text` for an address; empty where it has none."""
    return "-".join(fold(text).encode("ascii", "ignore").decode().split())[:80].strip("-")
