"""Finding the element that an XML file repeats for each object, and reading one at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused
from museum.importing.tables.documents import Nested
from museum.importing.tables.grid import IsHeading
from museum.importing.tables.xml import names
from museum.importing.tables.xml.elements import field_name, record_of
from museum.importing.tables.xml.lido import lido_record
from museum.importing.tables.xml.parsing import drop, text_of, walk

EVENTS_SEARCHED = 40_000
MAX_RECORD_ELEMENTS = 50_000
_TITLE = re.compile(r"(?:object)?(?:tit(?:le|re|el|ulo|olo))s?", re.IGNORECASE)

Tags = tuple[str, ...]


class XmlRecords:
    """Once they have been read, `outside` has the names of the elements with text that are part of none."""

    def __init__(self, text: str, name: str, is_heading: IsHeading) -> None:
        self._text, self._name = text, name
        self._tags, *self._alike = _record_tags(walk(text, name), cache(is_heading))
        self.outside: dict[str, None] = {}
        # FileMaker names its columns once, at the top.
        self._columns: list[str] = []
        # In RDF, what a record points to may be described anywhere beside it, by its address.
        self._described: dict[str, Nested] = {}

    def __iter__(self) -> Iterator[Nested]:
        records = self._records()
        return map(self._resolved, list(records)) if self._tags[:1] == ("RDF",) else records

    def _records(self) -> Iterator[Nested]:
        depth, within, size = len(self._tags), False, 0
        for opens, path in walk(self._text, self._name):
            if opens and len(path) == depth:
                within, size = self._is_record(path), 0
            elif opens and within and (size := size + 1) > MAX_RECORD_ELEMENTS:
                message = _("A record in %(name)s has over %(limit)d elements.")
                raise ImportRefused(message % {"name": self._name, "limit": MAX_RECORD_ELEMENTS})
            elif opens or (len(path) > depth and (within or path[0].tag == "RDF")):
                continue
            else:
                if within:
                    within = False
                    yield self._record(path[-1])
                else:
                    self._pass_over(path)
                drop(path)

    def _is_record(self, path: list[Element]) -> bool:
        return tuple(each.tag for each in path) in (self._tags, *self._alike)

    def _record(self, element: Element) -> Nested:
        if (lido := next(element.iter("lido"), None)) is not None:
            return lido_record(lido)
        for heading, column in zip(self._columns, element.findall("COL"), strict=False):
            column.set("name", heading)
        if (header := element.find("header")) is not None and self._tags[0] == "OAI-PMH":
            # A deleted record has nothing but its header.
            own = {"id": text_of(header.find("identifier")), "status": header.get("status", "published")}
            element.remove(header)
            fields = record_of(element)
            return own | {"inventory number" if name == "identifier" else name: each for name, each in fields.items()}
        return record_of(element)

    def _pass_over(self, path: list[Element]) -> None:
        element = path[-1]
        if element.tag == "FIELD":
            self._columns.append(element.get("NAME", ""))
        elif path[0].tag == "RDF" and len(path) == 2:
            described = record_of(element)
            # Europeana keeps a work's image and rights in an aggregation that points to it.
            work = described.pop("aggregatedCHO", "")
            self._described[str(work or element.get("about", ""))] = described
            if not work:
                self.outside[_("%s (but for its name)") % element.tag] = None
        elif (element.text or "").strip() and not names.HOUSEKEEPING.intersection(each.tag for each in path):
            self.outside["/".join(each.tag for each in path[-2:])] = None

    def _resolved(self, record: Nested) -> Nested:
        def named(value: object) -> object:
            if isinstance(value, list):
                return list(map(named, value))
            described = self._described.get(value, {}) if isinstance(value, str) else {}
            return described.get("prefLabel") or described.get("name") or described.get("label") or value

        aggregation = self._described.get(str(record.get("uri")), {})
        return {key: named(value) for key, value in (aggregation | record).items()}


def _record_tags(events: Iterator[tuple[bool, list[Element]]], is_heading: IsHeading) -> list[Tags]:
    """The path of the element with the most known fields, then of those like it: <drawing> beside <painting>.

    One with a title, or that repeats, is likelier.
    """
    counts: Counter[Tags] = Counter()
    fields: dict[Tags, set[str]] = defaultdict(set)
    has_titles = False
    for number, (opens, path) in enumerate(events):
        # A long list of artists may come first.
        if number > EVENTS_SEARCHED and (has_titles or len(counts) > EVENTS_SEARCHED // 10):
            break
        if not opens:
            drop(path)
        else:
            tags = tuple(each.tag for each in path)
            if any(f"/{'/'.join(tags)}".endswith(f"/{known}") for known in names.RECORDS):
                return [tags]
            counts[tags] += 1
            fields[tags].update(path[-1].keys())
            has_titles |= counts[tags] > 1 and bool(_TITLE.fullmatch(field_name(path[-1])))
            owner = tags[:-1]
            while len(owner) > 2 and owner[-1].lower() in names.GROUPS and counts[owner] <= counts[owner[:-1]] > 1:
                owner = owner[:-1]
            for each in {owner, tags[:-1]} - {()}:
                fields[each].add(field_name(path[-1]))

    def fit(tags: Tags) -> tuple[float, int]:
        if not fields[tags] or (len(tags) > 1 and names.HOUSEKEEPING.intersection(tags[1:2])):
            return -1, 0
        known = [name for name in fields[tags] if is_heading(name)]
        # <paintings> has one field, however often it has it.
        return len(known) + 2 * any(map(_TITLE.fullmatch, known)) + 1.5 * (counts[tags] > 1), -len(tags)

    best = max(counts, key=fit)
    beside = (tags for tags in counts if tags[:-1] == best[:-1] and tags != best and fields[tags])
    return [
        best,
        *(tags for tags in beside if 3 * len(fields[tags] ^ fields[best]) <= len(fields[tags] | fields[best])),
    ]
