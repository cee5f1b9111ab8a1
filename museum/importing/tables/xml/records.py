"""Finding the element that an XML file repeats for each object, and reading one at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused
from museum.importing.tables.documents import Nested, inherited
from museum.importing.tables.grid import IsHeading
from museum.importing.tables.xml import names
from museum.importing.tables.xml.elements import field_name, record_of
from museum.importing.tables.xml.lido import lido_record
from museum.importing.tables.xml.parsing import drop, text_of, walk
from museum.importing.tables.xml.rdf import Graph

EVENTS_SEARCHED = 40_000
MAX_RECORD_ELEMENTS = 50_000
MAX_GROUP_FIELDS = 50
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
        # The elements outside the records that were read after all, as fields of the group that they are in.
        self._inherited: set[str] = set()

    def __iter__(self) -> Iterator[Nested]:
        if self._tags[:-1] == ("RDF",) or ("RDF" in self._tags and self._tags[-1] == names.EDM_WORK):
            graph = Graph({tags[-1] for tags in (self._tags, *self._alike)}, self.outside)
            for path in self._elements(self._tags.index("RDF") + 2, lambda path: path[-2].tag == "RDF"):
                graph.add(path[-1])
            yield from graph.works()
            return
        wanted = {self._tags, *self._alike}
        for path in self._elements(len(self._tags), lambda path: _tags_of(path) in wanted):
            if path[0].tag == "OAI-PMH":
                yield self._harvested(path[-1])
            else:
                record = self._record(path[-1])
                yield record | {key: text for key, text in self._of_groups(path[1:-1]).items() if key not in record}
        self.outside = {name: None for name in self.outside if name not in self._inherited}

    def _elements(self, depth: int, is_wanted: Callable[[list[Element]], bool]) -> Iterator[list[Element]]:
        """The path of each wanted element at this depth, once it is complete."""
        within, size = False, 0
        for opens, path in walk(self._text, self._name):
            if opens and len(path) == depth:
                within, size = is_wanted(path), 0
            elif opens and within and (size := size + 1) > MAX_RECORD_ELEMENTS:
                message = _("A record in %(name)s has over %(limit)d elements.")
                raise ImportRefused(message % {"name": self._name, "limit": MAX_RECORD_ELEMENTS})
            elif not opens and not (within and len(path) > depth):
                if within:
                    within = False
                    yield path
                else:
                    self._pass_over(path)
                drop(path)

    def _record(self, element: Element) -> Nested:
        if (lido := next(element.iter("lido"), None)) is not None:
            return lido_record(lido)
        if (rdf := element.find("metadata/RDF")) is not None:
            graph = Graph(
                {names.EDM_WORK if rdf.find(f".//{names.EDM_WORK}") is not None else "Description"}, self.outside
            )
            for node in rdf:
                graph.add(node)
            if work := next(graph.works(), None):
                return work
        for heading, column in zip(self._columns, element.findall("COL"), strict=False):
            column.set("name", heading)
        return record_of(element)

    def _harvested(self, element: Element) -> Nested:
        """It goes by its header's identifier, since a deleted record has nothing else."""
        if (header := element.find("header")) is None:
            return self._record(element)
        element.remove(header)
        fields = self._record(element)
        if number := fields.pop("identifier", ""):
            fields.setdefault("url" if str(number).startswith("http") else "inventory number", number)
        own = {"id": text_of(header.find("identifier")), "status": header.get("status", "published")}
        return own | {f"metadata.{name}" if name in own else name: each for name, each in fields.items()}

    def _of_groups(self, groups: list[Element]) -> Nested:
        """What the elements round a record say of it, as <artist> does of its <works>."""
        fields: Nested = {}
        for group in groups:
            if group.attrib and self._tags[-1] not in ("lido", "ROW"):
                fields |= inherited(group.tag, {key: text for key, text in group.items() if key not in names.PLUMBING})
                self._inherited.update(f"{group.tag}/{key}" for key in group.attrib)
        return fields

    def _pass_over(self, path: list[Element]) -> None:
        element = path[-1]
        if element.tag == "FIELD":
            self._columns.append(element.get("NAME", ""))
        elif (text := (element.text or "").strip()) and not names.HOUSEKEEPING.intersection(tags := _tags_of(path)):
            self.outside["/".join(tags[-2:])] = None
            if 2 < len(tags) <= len(self._tags) and len(path[-2].attrib) < MAX_GROUP_FIELDS:
                path[-2].attrib.setdefault(element.tag, text)


def _tags_of(path: list[Element]) -> Tags:
    return tuple(each.tag for each in path)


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
            tags = _tags_of(path)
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
