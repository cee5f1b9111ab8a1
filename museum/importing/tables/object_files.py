"""Many JSON or XML files that each describe one object, as one table."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from django.utils.translation import gettext as _

from museum.importing.records import ImportRefused
from museum.importing.tables.documents import Nested, flatten, table_of_records
from museum.importing.tables.encodings import OF_XML, Encoding, decode
from museum.importing.tables.grid import IsHeading, Table
from museum.importing.tables.json_records import load_json, records_of_json
from museum.importing.tables.markup import is_markup
from museum.importing.tables.xml import XmlRecords

IMAGE_HEADING = "image file"


def records_in(data: bytes, name: str, is_heading: IsHeading, chosen: str) -> tuple[list[Nested], Encoding]:
    if is_markup(data[:1000]):
        text, encoding = decode(data, name, chosen, OF_XML)
        return list(XmlRecords(text, name, is_heading)), encoding
    document, encoding = load_json(data, name, chosen)
    if isinstance(document, dict) and "@context" in document and "@graph" not in document:
        return [document], encoding
    # Its list of exhibitions has titles too, and an API's reply holds the object under "data".
    for inner in (document, *document.values()) if isinstance(document, dict) else ():
        if isinstance(inner, dict) and sum(is_heading(key) for key in inner if isinstance(inner[key], str)) > 2:
            return [inner], encoding
    return records_of_json(document, is_heading), encoding


@dataclass
class ObjectFiles:
    name: str
    names: list[str]
    read: Callable[[str], bytes]
    # The images that lie with each file.
    images: Mapping[str, list[str]]
    # Why a file gave no row. Known once the table has been made.
    passed_over: dict[str, str] = field(default_factory=dict)

    def table(self, is_heading: IsHeading, chosen: str) -> Table:
        is_heading = cache(is_heading)
        found: dict[str, list[Nested]] = {}
        shown = Encoding("utf-8")
        for name in self.names:
            try:
                found[name], encoding = records_in(self.read(name), name, is_heading, chosen)
                shown = shown if shown.legacy else encoding
            except ImportRefused as error:
                self.passed_over[name] = str(error)
        unlike = _unlike_the_rest(found, is_heading)
        self.passed_over |= dict.fromkeys(unlike, _("It does not describe an object as the other files do."))
        records = (
            record | ({IMAGE_HEADING: self.images[name]} if name in self.images else {})
            for name in found
            for record in found[name]
            if name not in unlike
        )
        table = table_of_records(records, self.name).read_in(shown)
        note = _("Files that were read as a row each, in the order of their names: %(count)d.")
        table.notes.append(note % {"count": len(found) - len(unlike)})
        return table


def _unlike_the_rest(found: Mapping[str, list[Nested]], is_heading: IsHeading) -> set[str]:
    """Such as an index, or an artist's record among those of the works."""
    fields = {name: set(filter(is_heading, flatten(each[0]))) if each else set() for name, each in found.items()}
    titled = [headings for headings in fields.values() if "title" in headings]
    # There may be more files of artists than of works.
    usual = max(_usual(fields.values()), _usual(titled), key=len)
    return {name for name, own in fields.items() if not found[name] or 2 * len(own & usual) < len(usual)}


def _usual(files: Iterable[set[str]]) -> set[str]:
    counts = Counter(heading for headings in files for heading in headings)
    most = max(counts.values(), default=0)
    return {heading for heading, count in counts.items() if 2 * count > most}
