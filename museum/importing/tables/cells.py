"""One cell of a spreadsheet: reading a number from it, and writing text that stays text."""

import re
import unicodedata

# A cell that already starts with our apostrophe gets another, so that every text comes back as it was.
_FORMULA = r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])"
_RISKY = re.compile(_FORMULA)
_PROTECTED = re.compile(f"'{_FORMULA}")
# How other programs stop a spreadsheet from making 7 of 007.
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_NEGATIVE = re.compile(r"-\d+(\.\d+)?")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)")
_CONTROL = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\u200b\u202a-\u202e]")
_BLANKS = {"null", "na", "n/a", "#n/a", "nan", "none", "\\n", "-", "--", "–", "—"}


def protect(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _RISKY.match(text) and not _NEGATIVE.fullmatch(text) else text


def unprotect(text: str) -> str:
    """Take off what `protect`, or another program, put on to keep the cell as text."""
    if kept := _KEPT_AS_TEXT.fullmatch(text):
        return kept[1]
    return text[1:] if _PROTECTED.match(text) else text


def parse_number(text: str) -> float | None:
    """A plain number, with a decimal point or a decimal comma."""
    text = text.strip().replace("−", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def whole_number(text: str) -> str:
    """Some programs write 12 as 12.0."""
    return text[:-2] if re.fullmatch(r"\d+\.0", text) else text


def tidy(text: str) -> str:
    """Text that any database can store and any terminal can show."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\x0b", "\n")
    return unicodedata.normalize("NFC", _CONTROL.sub("", text)).strip()


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def is_blank(text: str) -> bool:
    """Empty, or one of the marks that databases write for a missing value."""
    return not text or text.lower() in _BLANKS
