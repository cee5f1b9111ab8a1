"""A manifest's paintings. IIIF has no fields for artist or date, only labelled text, read here like a table's."""

import hashlib
import re
from collections import Counter, defaultdict
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.cells import is_blank
from museum.importing.records import LazyImage, Record
from museum.importing.remote.downloads import download, from_service, id_of, is_image_service
from museum.importing.remote.iiif.languages import by_language, in_our_language
from museum.importing.remote.values import Json, absolute, joined, listed, objects, one, plain, resource, text
from museum.importing.wording.artists import read_artist
from museum.importing.wording.headings import WEAK_RANK, ranked_field
from museum.licences import licence_address
from museum.text import fold

LONGEST_REF = 255
_COPIED = ("style", "genre", "medium", "dimensions", "alt_text")
_FILE_NAME = re.compile(r"\.(jpe?g|png|tiff?|jp2)$", re.IGNORECASE)
# Folded labels that only number a page, and that name one more view of the same work.
_PAGE = re.compile(r"((p|pp|f|fol|page|folio|leaf|image|canvas|scan|seite|bild|vue|pagina) ?)?[\d ]*[rv]?")
_VIEW = re.compile(
    r"(.*\b(recto|verso|detail|framed|unframed|x ray|infrared|ultraviolet)|front|back|reverse)( view)?( \d+)?"
    r"|detail .*|view \d+"
)

Facts = dict[str, list[str]]


def records_of(manifest: Json, address: str, taken: Counter[str]) -> list[Record | str]:
    """One for each canvas that is a work of its own, or else one for the whole, and a message for what is left out.

    Adds their refs to `taken`.
    """
    pictured = [(canvas, image) for canvas in canvases_of(manifest) if (image := _image(canvas, address))]
    if not pictured:
        return [_("The manifest %(address).300s has no image.") % {"address": address}]
    name = _free_ref([absolute(id_of(manifest), address), address, pictured[0][1].identity], taken)
    if not _are_separate_works([canvas for canvas, image in pictured], manifest):
        canvas, image = pictured[0]
        record = _record(name, [manifest, canvas], _facts(canvas) | _facts(manifest), image)
        pages = sum(_is_numbered(_title([canvas], {})) for canvas, image in pictured)
        message = _("“%(title).200s” has %(count)d images with no titles of their own. Only the first was taken.")
        return [record, message % {"title": record.title, "count": len(pictured)}] if pages > 1 else [record]
    # An album's title and description are not those of each work in it.
    shared = {field: said for field, said in _facts(manifest).items() if field not in ("title", "description")}
    terms = {key: manifest.get(key) for key in ("rights", "license", "requiredStatement", "attribution", "homepage")}
    return [
        _record(
            _free_ref([f"{name}#{id_of(canvas).removeprefix(name).lstrip('#') or image.identity}"], taken),
            [canvas, terms],
            shared | _facts(canvas),
            image,
        )
        for canvas, image in pictured
    ]


def canvases_of(manifest: Json) -> list[Json]:
    return objects(manifest.get("items")) or objects(one(manifest.get("sequences")).get("canvases"))


def _are_separate_works(canvases: list[Json], manifest: Json) -> bool:
    """Several canvases may as well be views of one painting, or the pages of a book."""
    facts = [_facts(canvas) for canvas in canvases]
    described = sum(bool(each.keys() & {"title", "artist", "date"}) for each in facts)
    titles = [_title([canvas], each) for canvas, each in zip(canvases, facts, strict=True)]
    named = [title for title in titles if not (_VIEW.fullmatch(fold(title)) or _is_numbered(title))]
    if len(set(named)) < 2 or 2 * len(named) <= len(canvases):
        return False
    is_book = "paged" in listed(manifest.get("behavior") or manifest.get("viewingHint"))
    is_one_work = is_book or bool(_facts(manifest).keys() & {"dimensions", "medium"})
    return 2 * described > len(canvases) or not is_one_work


def _is_numbered(label: str) -> bool:
    return bool(_PAGE.fullmatch(fold(label)) or _FILE_NAME.search(label))


def _record(ref: str, resources: list[Json], facts: Facts, image: LazyImage) -> Record:
    """Of `resources`, the first that has a property gives it."""

    def first(*keys: str) -> Any:
        return next((each[key] for each in resources for key in keys if each.get(key)), None)

    def fact(field: str) -> str:
        return joined(*facts.get(field, []))

    rights = fact("rights")
    licence = joined(*(plain(id_of(resource(each))) for each in listed(first("rights", "license"))))
    if licence and licence_address(rights) != (licence_address(licence) or licence):
        rights = joined(rights, licence)
    statements = [one(each.get("requiredStatement")).get("value") or each.get("attribution") for each in resources]
    credited = [line for statement in statements for line in _texts(statement) if line != rights]
    artist, life = _artist(facts.get("artist", []))
    record = Record(
        row=0,
        ref=ref,
        title=_title(resources, facts),
        artist=artist,
        date=fact("date") or fact("date?"),
        artist_dates=fact("artist_dates") or life or None,
        description=joined(*(_texts(first("summary", "description")) or facts.get("description", [])), by="\n\n"),
        rights=rights,
        credit=joined(*credited, *facts.get("credit", [])) or fact("credit?"),
        source_url=_web_page(first("homepage", "related"), first("rendering")),
        image=image,
    )
    for field in _COPIED:
        setattr(record, field, fact(field))
    return record


def _facts(described: Json) -> Facts:
    """Each field's texts, from the metadata entries whose label names it most surely, in any language.

    Labels such as "Format" and "Attribution" mean many things in a library's record: their fields get a "?".
    """
    found: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for entry in objects(described.get("metadata")):
        labels = [label for texts in by_language(entry.get("label")).values() for label in texts]
        named = [known for label in labels if (known := ranked_field(plain(label)))]
        if named:
            field, rank = min(named, key=lambda each: each[1])
            texts = [each for each in _texts(entry.get("value")) if field == "title" or not is_blank(each)]
            if texts:
                found[field if rank < WEAK_RANK else f"{field}?"][rank] += texts
    return {field: ranks[min(ranks)] for field, ranks in found.items()}


def _title(resources: list[Json], facts: Facts) -> str:
    """A stated title, since a label often adds the artist and the date."""
    labels = [joined(*_texts(each.get("label")), by=", ") for each in resources]
    worded = [label for label in labels if not _FILE_NAME.search(label)]
    return next(filter(None, (*facts.get("title", []), *worded, *facts.get("title?", []), *labels)), "")


def _artist(texts: list[str]) -> tuple[str, str]:
    """A second line holds nationality and years, as on a wall label."""
    people = [re.sub(r"\s*\n\s*(.*\d{3}[^\n]*)", r" (\1)", each[:1000], count=1).partition("\n")[0] for each in texts]
    return read_artist("; ".join(people))


def _texts(value: Any) -> list[str]:
    return list(filter(None, map(plain, in_our_language(value))))


def _web_page(pages: Any, renderings: Any) -> str:
    pages = [
        *map(resource, listed(pages)),
        *(each for each in objects(renderings) if each.get("format") == "text/html"),
    ]
    return next((id_of(page) for page in pages if id_of(page).startswith(("http://", "https://"))), "")


def _image(canvas: Json, base: str) -> LazyImage | None:
    annotations = [each for page in objects(canvas.get("items")) for each in objects(page.get("items"))]
    for annotation in annotations + objects(canvas.get("images")):
        body = _chosen(annotation.get("body") or annotation.get("resource"))
        kind = text(body.get("type") or body.get("@type")).lower()
        painted = "painting" in " ".join(map(text, listed(annotation.get("motivation", "painting"))))
        if not painted or (kind and "image" not in kind):
            continue
        address = absolute(id_of(body), base)
        for service in objects(body.get("service")):
            if is_image_service(service) and (at := absolute(id_of(service), base)):
                return LazyImage(at, partial(from_service, service | {"id": at}, address))
        if address:
            return LazyImage(address, partial(download, address))
    return None


def _chosen(value: Any) -> Json:
    """The default of a choice of images, and the whole of a cropped one."""
    body = resource(value)
    for _level in range(4):
        if inner := next((body[key] for key in ("default", "items", "item", "source", "full") if body.get(key)), None):
            body = resource(inner)
    return body


def _free_ref(candidates: list[str], taken: Counter[str]) -> str:
    """Manifests made from a template may all claim one id."""
    given = list(filter(None, candidates))
    base = next((each for each in given if each not in taken), given[-1])
    taken[base] += 1
    ref = base if taken[base] == 1 else f"{base} {taken[base]}"
    return ref if len(ref) <= LONGEST_REF else f"{ref[:200]}~{hashlib.sha256(ref.encode()).hexdigest()[:32]}"
