"""Parsing XML that anybody may have written: no entities, nothing fetched, and no endless nesting."""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused

MAX_DEPTH = 60
# Databases write these though XML forbids them.
_CONTROL = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:[0-8bcef]|1[0-9a-f])|0*(?:[0-8]|1[124-9]|2\\d|3[01]));", re.I
)


class _Pieces:
    """A text as a file. StringIO would copy it, at four bytes a character."""

    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0

    def read(self, _size: int) -> str:
        start = self.place
        # Each piece ends after a tag, so that no character reference is cut in two.
        self.place = self.text.find(">", start + 16_000) + 1 or len(self.text)
        piece = _CONTROL.sub(" ", self.text[start : self.place])
        return piece if start else piece.lstrip()


def walk(text: str, name: str) -> Iterator[tuple[bool, list[Element]]]:
    """Whether an element opens or closes, and the elements from the root down to it. Names lose their namespaces."""
    path: list[Element] = []
    try:
        for event, element in iterparse(_Pieces(text), ("start", "end")):  # type: ignore[arg-type]
            if event == "end":
                yield False, path
                path.pop()
                continue
            element.tag = _local(element.tag)
            if element.attrib:
                element.attrib = {_local(key): value for key, value in element.items()}
            path.append(element)
            if len(path) > MAX_DEPTH:
                raise ImportRefused(_("%(name)s is nested too deeply.") % {"name": name})
            yield True, path
    except DefusedXmlException as error:
        message = _("%(name)s declares entities of its own, which are not read. Export it without a DOCTYPE.")
        raise ImportRefused(message % {"name": name}) from error
    except ParseError as error:
        raise ImportRefused(_("%(name)s is not valid XML: %(why)s.") % {"name": name, "why": error}) from error


def tree_of(text: str, name: str) -> Element:
    """For small documents."""
    return [path[0] for _opens, path in walk(text, name) if len(path) == 1][-1]


def drop(path: list[Element]) -> None:
    """Free the element that has just closed."""
    if len(path) > 1:
        path[-2].remove(path[-1])


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext()).strip()


@lru_cache(1000)
def _local(name: str) -> str:
    return name.rpartition("}")[2]
