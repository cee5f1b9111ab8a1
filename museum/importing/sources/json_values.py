"""Taking values out of other people's JSON, whatever shape it turns out to have."""

import html
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

import nh3

Json = dict[str, Any]

# Parsing takes time that grows with the square of HTML's depth.
LONGEST_HTML = 100_000
_LINE_END = re.compile(r"<br\s*/?>|</li\s*>", re.IGNORECASE)
_PARAGRAPH_END = re.compile(r"</(?:p|div|h[1-6]|blockquote)\s*>", re.IGNORECASE)
_MARKUP = re.compile(r"</[a-z][a-z0-9]*\s*>|<(?:br|img|p)\b[^<>]*>|&#?\w{2,8};", re.IGNORECASE)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def objects(value: Any) -> list[Json]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def as_object(value: Any) -> Json:
    """The object, the first of several, or an empty one."""
    return next(iter(objects(value)), {})


def resource(value: Any) -> Json:
    """Like `as_object`, but a bare address stands for an object with that id."""
    first = next(iter(as_list(value)), None)
    return {"id": first} if isinstance(first, str) else as_object(value)


def id_of(value: Any) -> str:
    """The address of a resource, as either version of IIIF names it."""
    found = resource(value)
    return text(found.get("id") or found.get("@id"))


def absolute(address: str, base: str) -> str:
    with suppress(ValueError):
        return urljoin(base, address) if address else ""
    return address


def text(value: Any) -> str:
    return _UNSTORABLE.sub("", str(value)).strip() if isinstance(value, str | int | float) else ""


def integer(value: Any) -> int | None:
    return int(digits) if re.fullmatch(r"-?[0-9]{1,9}", digits := text(value)) else None


def plain_text(value: Any) -> str:
    """HTML as plain text, in its paragraphs. Text that merely has a "<" in it is left alone."""
    given = text(value)
    if not _MARKUP.search(given):
        return given
    spaced = _PARAGRAPH_END.sub("\n\n", _LINE_END.sub("\n", given[:LONGEST_HTML]))
    bare = html.unescape(nh3.clean(spaced, tags=set()))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in bare.split("\n"))).strip()


def joined(*parts: str, by: str = "; ") -> str:
    """Without blanks and repeats."""
    return by.join(dict.fromkeys(part for part in parts if part))
