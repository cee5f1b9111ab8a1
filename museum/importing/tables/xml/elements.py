"""An element as a nested record, such as JSON has."""

import html
import re
from collections import defaultdict
from itertools import zip_longest
from typing import Any
from xml.etree.ElementTree import Element, tostring

from museum.importing.languages import InLanguages, language_tagged
from museum.importing.tables.documents import MAX_COLUMNS, PRIVATE_IMAGES, Nested, flatten, listed
from museum.importing.tables.xml import names
from museum.importing.tables.xml.parsing import text_of

# Access writes the space in a field's name so.
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")
_INLINE = {"i", "b", "em", "strong", "p", "br", "span", "a"}


def field_name(element: Element) -> str:
    name = element.tag
    if element.attrib and name.lower() in names.FIELD_ELEMENTS:
        name = next(filter(None, map(element.get, names.NAMING_ATTRIBUTES)), name)
        if element.get("qualifier", "none") != "none":
            name = f"{name}.{element.get('qualifier')}"
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), name) if "_x" in name else name


def record_of(element: Element) -> Nested:
    fields = _fields(element, is_record=True)
    if names.SIDE["value"] in fields:
        sides = zip_longest(*(listed(fields.pop(name, [])) for name in names.SIDE.values()), fillvalue="")
        fields["measured sides"] = [dict(zip(names.SIDE, map(_plain, side), strict=True)) for side in sides]
    _set_aside_private_images(fields)
    for name, pattern, heading in names.SORTED_BY_CONTENT:
        if name in fields and heading not in fields:
            values = listed(fields[name])
            taken = [each for each in values if isinstance(each, str) and re.search(pattern, each, re.IGNORECASE)]
            if taken and (name not in names.KEEPING_ONE or len(taken) < len(values)):
                fields[heading], fields[name] = taken, [each for each in values if each not in taken]
    return {names.HEADINGS.get(name, name): value for name, value in fields.items()}


def _set_aside_private_images(fields: Nested) -> None:
    marks = [_plain(mark).lower() not in ("", "0", "no", "false") for mark in listed(fields.get(names.NOT_FOR_WEB, []))]
    if any(marks):
        fields[PRIVATE_IMAGES] = sum(marks)
        for name in [name for name in fields if name.startswith("reproduction.") and name != names.NOT_FOR_WEB]:
            marked = zip_longest(listed(fields[name]), marks)
            fields[name] = [value for value, is_private in marked if not is_private]


def _plain(value: Any) -> str:
    return flatten({"": value}).get("", "").partition("|")[0]


def _fields(element: Element, *, is_record: bool = False) -> Nested:
    values: dict[str, list[Any]] = defaultdict(list)
    languages: dict[str, str] = {}
    groups: dict[str, list[Nested]] = defaultdict(list)
    for child in element:
        name = field_name(child)
        if is_record and len(child) and _is_group(name.lower(), child[0].tag.lower()):
            groups[name].append(_fields(child, is_record=True))
            continue
        # Each further language is a column of its own.
        value = _value(child)
        if (tag := child.get("lang")) and languages.setdefault(name, tag) != tag:
            name = f"{name}@{tag}"
        elif tag and type(value) is str and (code := language_tagged(tag)):
            value = InLanguages(value, {code: [value]})
        values[name].append(value)
    for members in groups.values():
        for name in list(dict.fromkeys(name for member in members for name in member))[: MAX_COLUMNS + 1]:
            values[name] += [member.get(name, "") for member in members]
    fields = {name: each[0] if len(each) == 1 else each for name, each in values.items()}
    return _attributes(element) | fields


def with_translations(fields: Nested, name: str) -> Any:
    """That field's value, which takes along those of "name@fr" and its like."""
    if not isinstance(value := fields[name], InLanguages):
        return value
    tagged = ((key.removeprefix(f"{name}@"), each) for key, each in fields.items() if key.startswith(f"{name}@"))
    others = {code: [text] for tag, text in tagged if isinstance(text, str) and (code := language_tagged(tag))}
    return InLanguages(value, others | value.texts)


def _is_group(name: str, first_child: str) -> bool:
    """Adlib's <Dimension> holds a <dimension.type>, where another's holds its own <type>."""
    return name in names.GROUPS and first_child != "data" and (name != "dimension" or "." in first_child)


def _attributes(element: Element) -> Nested:
    naming = (*names.NAMING_ATTRIBUTES, "qualifier", "type") if element.tag.lower() in names.FIELD_ELEMENTS else ()
    own = {name: text for name, text in element.items() if name not in names.PLUMBING and name not in naming}
    return {"uri" if name in ("about", "resource", "href") else name: text for name, text in own.items()}


def _with_markup(element: Element) -> str:
    """As HTML, which is how a table's cell has italics and paragraphs."""
    if not all(child.tag in _INLINE for child in element):
        return text_of(element)
    return html.escape(element.text or "", quote=False) + "".join(tostring(child, "unicode") for child in element)


def _value(element: Element) -> Any:
    if not len(element) or (element.text or "").strip() or element[0].tag in _INLINE:
        text = _with_markup(element) if len(element) else text_of(element)
        attributes = _attributes(element) if element.attrib else {}
        if text and attributes.keys() == {"unit"}:
            return f"{text} {attributes['unit']}"
        if not text and attributes.keys() == {"uri"}:
            return attributes["uri"]
        return attributes | {"@value": text} if attributes and text else attributes or text
    fields = _fields(element)
    # <makers> holds nothing but each <maker>, and a <value> may come in several languages.
    own = [name for name in fields if "@" not in name[1:] and name not in element.attrib]
    if len(own) == 1:
        return with_translations(fields, own[0])
    if (same := element.tag.lower()) in fields:
        fields["@value"] = fields.pop(same)
    return fields
