"""RDF, in which a work's fields, its images and the names of its makers may each be in an element of their own."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from museum.importing.tables.documents import Nested, listed
from museum.importing.tables.xml import names
from museum.importing.tables.xml.elements import record_of, with_translations


class Graph:
    """`kinds` are the elements that are works. The names of those that are not read are added to `outside`."""

    def __init__(self, kinds: set[str], outside: dict[str, None]) -> None:
        self._kinds, self._outside = kinds, outside
        self._works: list[Nested] = []
        # By address: what other elements say of a work, and the names of people and terms.
        self._about_works: dict[str, list[Nested]] = defaultdict(list)
        self._names: dict[str, Any] = {}

    def add(self, node: Element, *, is_inner: bool = False) -> None:
        for link in node:
            if len(link) == 1 and (address := link[0].get("about")):
                self.add(link[0], is_inner=True)
                link.clear()
                link.set("resource", address)
        fields = record_of(node)
        work = next(filter(None, (fields.pop(key, "") for key in names.POINTING_TO_WORK)), "")
        name = next((with_translations(fields, key) for key in names.NAMING_A_THING if fields.get(key)), "")
        # An rdf:Description may be of anything.
        is_work = node.tag == names.EDM_WORK or not (is_inner or (name and "title" not in fields and len(fields) < 3))
        if node.tag in self._kinds and is_work:
            self._works.append(fields)
        elif node.tag == "EuropeanaAggregation" or fields.get("europeanaProxy") == "true":
            self._outside[_("what Europeana has added")] = None
        elif work or node.tag == "Aggregation":
            fields.pop("uri", None)
            self._about_works[str(work)].append(fields)
        else:
            self._names[node.get("about", "")] = name
            self._outside[_("%s (but for its name)") % node.tag] = None

    def works(self) -> Iterator[Nested]:
        # The aggregation of a lone work need not say which it is of.
        unaddressed = self._about_works[""] if len(self._works) == 1 else []
        for work in self._works:
            parts = [work, *self._about_works.get(str(work.get("uri")), []), *unaddressed]
            fields = {key: self._named(value) for part in reversed(parts) for key, value in part.items()}
            # The work's rights name their holder, and the aggregation's say what is allowed.
            if rights := [str(each) for part in parts for each in listed(self._named(part.get("rights", [])))]:
                fields["rights"] = "; ".join(dict.fromkeys(rights))
            yield fields

    def _named(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._named, value))
        return (isinstance(value, str) and value and self._names.get(value)) or value
