"""Following a IIIF address or file to every manifest under it."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from museum.importing.languages import default_languages
from museum.importing.records import ImportRefused, Record, RowProblem, Rows, Unused
from museum.importing.sources.http.failures import RemoteError
from museum.importing.sources.http.transfer import fetch_json
from museum.importing.sources.iiif.canvases import canvases_of
from museum.importing.sources.iiif.manifests import records_of, unread_labels
from museum.importing.sources.json_values import Json, absolute, as_list, id_of, integer, objects, resource, text
from museum.languages import Languages

MAX_DEPTH = 10
MAX_PAINTINGS = 100_000
# So many documents in a row without a painting mean a dead host, or pages that never end.
MAX_WITHOUT_PAINTING = 500
MOST_UNREAD = 200
MANIFEST, COLLECTION = "Manifest", "Collection"
# The properties that list a collection's members, each with the kind that it implies.
_MEMBERS = {"items": "", "members": "", "collections": COLLECTION, "manifests": MANIFEST}

# The metadata that fills no field, by its label.
Unread = dict[str, Unused]


def is_iiif(document: object) -> bool:
    if not isinstance(document, dict) or not _kind(document):
        return False
    context = " ".join(map(text, as_list(document.get("@context"))))
    has_iiif_shape = "label" in document and any(key in document for key in ("sequences", *_MEMBERS))
    return "iiif.io/api/presentation" in context or text(document.get("@type")).startswith("sc:") or has_iiif_shape


def read_address(url: str, limit: int | None, unread: Unread, languages: Languages) -> Rows:
    try:
        document = fetch_json(url)
    except RemoteError as error:
        raise ImportRefused(str(error)) from error
    yield from read_document(document, limit, url, unread, languages)


def read_document(
    document: object,
    limit: int | None,
    address: str = "",
    unread: Unread | None = None,
    languages: Languages | None = None,
) -> Rows:
    """Rows are numbered in the order met. `address` is where the document came from, unless that was a file.

    Adds to `unread` as it goes.
    """
    if not isinstance(document, dict) or not is_iiif(document):
        raise ImportRefused(_("This is JSON, but not a IIIF manifest or collection of version 2 or 3."))
    if not limit and (integer(document.get("total")) or 0) > MAX_PAINTINGS:
        raise ImportRefused(_too_many())
    found = 0
    crawler = _Crawler({} if unread is None else unread, languages or default_languages())
    for row, result in enumerate(crawler.visit(document, address or id_of(document), 0), 1):
        if isinstance(result, str):
            yield RowProblem(row, result)
            continue
        result.row, found = row, found + 1
        if found > MAX_PAINTINGS:
            raise ImportRefused(_too_many())
        yield result
        if found == limit:
            return
    if not found:
        raise ImportRefused(_("No image was found in this IIIF manifest or collection."))


class _Crawler:
    """Yields records, and a message for whatever could not be read."""

    def __init__(self, unread: Unread, languages: Languages) -> None:
        self.unread, self.languages = unread, languages
        self.visited: set[str] = set()
        self.refs: Counter[str] = Counter()
        self.without_painting = 0

    def visit(self, document: Json, address: str, depth: int) -> Iterator[Record | str]:
        self.visited.add(address)
        if _kind(document) == MANIFEST:
            results = records_of(document, address, self.refs, self.languages)
            for label, value in unread_labels(document, self.languages):
                if len(self.unread) < MOST_UNREAD:
                    self.unread.setdefault(label, Unused("column", label[:120], value[:80]))
            if isinstance(results[0], Record):
                self.without_painting = 0
            yield from results
        elif _kind(document) != COLLECTION:
            yield _("%(address).300s is not a IIIF manifest or collection.") % {"address": address}
        elif depth >= MAX_DEPTH:
            message = _("%(address).300s lies more than %(depth)d collections deep. Import it by its own address.")
            yield message % {"address": address, "depth": MAX_DEPTH}
        else:
            yield from self._collection(document, address, depth)

    def _collection(self, page: Json, address: str, depth: int) -> Iterator[Record | str]:
        while True:
            for key, kind in _MEMBERS.items():
                for member in as_list(page.get(key)):
                    yield from self._member(resource(member), kind, address, depth + 1)
            onward = (absolute(id_of(page.get(key)), address) for key in ("next", "first"))
            if not (address := next((each for each in onward if each and each not in self.visited), "")):
                return
            try:
                page = self._fetch(address)
            except RemoteError as error:
                message = _("The collection's page %(address).300s, and those after it, could not be read. %(why)s")
                yield message % {"address": address, "why": error}
                return

    def _member(self, member: Json, kind: str, base: str, depth: int) -> Iterator[Record | str]:
        address = absolute(id_of(member), base)
        kind = _kind(member) or kind
        embedded = canvases_of(member) if kind == MANIFEST else any(objects(member.get(key)) for key in _MEMBERS)
        if address and address in self.visited:
            return
        try:
            document = member | {"type": kind} if embedded else self._fetch(address)
        except RemoteError as error:
            yield _("%(address).300s could not be read. %(why)s") % {"address": address, "why": error}
        else:
            yield from self.visit(document, address, depth)

    def _fetch(self, address: str) -> Json:
        self.without_painting += 1
        if self.without_painting > MAX_WITHOUT_PAINTING:
            message = _("%(count)d IIIF addresses in a row gave no painting, so the import stopped.")
            raise ImportRefused(message % {"count": MAX_WITHOUT_PAINTING})
        self.visited.add(address)
        return resource(fetch_json(address))


def _kind(document: Json) -> str:
    kind = text(document.get("type") or document.get("@type")).lower().removeprefix("sc:").capitalize()
    return kind if kind in (MANIFEST, COLLECTION) else ""


def _too_many() -> str:
    message = _("This collection holds more than %(count)d works. Import a part of it, or set a limit.")
    return message % {"count": MAX_PAINTINGS}
