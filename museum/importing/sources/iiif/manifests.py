"""A manifest's paintings. IIIF has no fields for artist or date, only labelled text, read here like a table's."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from django.utils.translation import gettext as _

from museum.importing.fields import TEXT_FIELDS
from museum.importing.languages import TRANSLATED, InLanguages
from museum.importing.parsing.artists import read_artist
from museum.importing.parsing.headings import WEAK_RANK, ranked_field
from museum.importing.parsing.lists import are_names, separators_of, split_names
from museum.importing.parsing.status_columns import stated_status
from museum.importing.records import MOST_IMAGES, Record, RecordImage, RecordLanguages
from museum.importing.sources.iiif.canvases import canvases_of, images_of
from museum.importing.sources.iiif.labels import (
    is_file_name,
    is_secondary,
    is_view,
    name_of,
    subject_of,
)
from museum.importing.sources.iiif.languages import by_language, each_language, texts_in
from museum.importing.sources.json_values import Json, absolute, as_list, as_object, id_of, joined, objects, plain_text
from museum.importing.tables.cells import is_blank
from museum.languages import Languages
from museum.licences import licence_address
from museum.models import Painting

LONGEST_REF = 255
# More canvases than this are the pages of a book, unless they are named as views.
MOST_PANELS = 12
# What each work in an album takes from the album's manifest.
_INHERITED = ("rights", "license", "requiredStatement", "attribution", "homepage")
_READ = {*TEXT_FIELDS, "subjects", "title?", "date?", "credit?", "subjects?"}

# Texts by the name of their field.
Metadata = dict[str, list[str]]


@dataclass(frozen=True, eq=False)
class _Canvas:
    document: Json
    images: list[RecordImage]
    metadata: Metadata
    title: str
    is_public: bool

    @classmethod
    def of(cls, document: Json, images: list[RecordImage], languages: Languages) -> "_Canvas":
        metadata, stated = _metadata(document, languages), stated_status([*_labelled_texts(document, languages)])
        is_public = not stated or stated.status == Painting.Status.PUBLISHED
        return cls(document, images, metadata, _title([document], metadata, languages), is_public)

    @property
    def identity(self) -> str:
        return getattr(self.images[0].image, "identity", "").partition("#")[0]


def records_of(manifest: Json, address: str, taken: Counter[str], languages: Languages) -> list[Record | str]:
    """One for each canvas that is a work of its own, or else one for the whole, and a message for what is left out.

    Adds their refs to `taken`.
    """
    canvases = [
        _Canvas.of(each, images, languages)
        for each in canvases_of(manifest)
        if (images := images_of(each, address, languages))
    ]
    if not canvases:
        return [_("The manifest %(address).300s has no image.") % {"address": address}]
    ref = _unique_ref([absolute(id_of(manifest), address), address, canvases[0].identity], taken)
    metadata = _metadata(manifest, languages)
    title = _title([manifest], metadata, languages)
    if chosen := _separate_works(canvases, manifest, metadata, title):
        records = [*_records_of_parts(manifest, chosen, ref, taken, languages)]
    else:
        chosen = [next((each for each in canvases if not is_secondary(each.title)), canvases[0])]
        records = [_record_of_whole(manifest, chosen[0], ref, languages)]
    further = _further_canvases(canvases, chosen, manifest)
    for record, canvas in zip(records, chosen, strict=True):
        stated = [pair for each in (manifest, canvas.document) for pair in _labelled_texts(each, languages)]
        record.visibility = stated_status(stated)
        _attach_images(record, [canvas, *further[canvas]])
    if left_out := len(canvases) - len(chosen) - sum(map(len, further.values())):
        message = _("“%(title).200s” has %(count)d images. Left out as further pages or views: %(left)d.")
        return [*records, message % {"title": title, "count": len(canvases), "left": left_out}]
    return [*records]


def _further_canvases(canvases: list[_Canvas], chosen: list[_Canvas], manifest: Json) -> dict[_Canvas, list[_Canvas]]:
    """The panels and views of each work. In an album, a back or a detail follows its work."""
    further: dict[_Canvas, list[_Canvas]] = {each: [] for each in chosen}
    is_one_object = len(chosen) == 1 and len(canvases) <= MOST_PANELS and "paged" not in _layout(manifest)
    work = chosen[0]
    for canvas in canvases:
        is_shown = is_one_object or (is_secondary if chosen[1:] else is_view)(canvas.title)
        if canvas in further:
            work = canvas
        elif is_shown and canvas.is_public and len(further[work]) < MOST_IMAGES - 1:
            further[work].append(canvas)
    return further


def _attach_images(record: Record, canvases: list[_Canvas]) -> None:
    def caption(canvas: _Canvas, image: RecordImage) -> str:
        says_more = is_view(canvas.title) or (subject_of(canvas.title) and canvas.title != record.title)
        own = image.caption if image.caption and not is_file_name(image.caption) else ""
        return own or (canvas.title if says_more and len(canvases) > 1 else "")

    first, *further = [replace(image, caption=caption(each, image)) for each in canvases for image in each.images]
    record.image, record.further_images = first.image, further[: MOST_IMAGES - 1]
    record.image_caption = first.caption if further else None


def _layout(manifest: Json) -> list[Any]:
    described = (manifest, as_object(manifest.get("sequences")))
    return [hint for each in described for hint in as_list(each.get("behavior") or each.get("viewingHint"))]


def _separate_works(canvases: list[_Canvas], manifest: Json, metadata: Metadata, title: str) -> list[_Canvas]:
    """The canvases that are works of their own: none, if all are views of one painting or the pages of a book."""
    layout = _layout(manifest)
    fronts = [each for each in canvases if not is_secondary(each.title)]
    named = [each for each in fronts if subject_of(each.title)]
    subjects = {subject_of(each.title) for each in named}
    unnamed = sum(subject_of(each.title) not in subjects for each in canvases)
    if "continuous" in layout or len(named) <= unnamed:
        return []
    is_one_work = "paged" in layout or metadata.keys() & {"dimensions", "medium"} or subject_of(title) in subjects
    if _are_catalogued_apart(named) or (len(subjects) > 1 and not is_one_work):
        # A work may be called "1814", and then only its own record tells it from a page.
        return [each for each in fronts if subject_of(each.title) or each.metadata.keys() & {"artist", "date"}]
    return []


def _are_catalogued_apart(canvases: list[_Canvas]) -> bool:
    """Whether most state a title or an artist, and not all the same. A date may be only the photograph's."""
    for field in ("title", "artist"):
        names = [name_of(joined(*each.metadata[field])) for each in canvases if field in each.metadata]
        if 2 * len(names) > len(canvases) and len(set(names)) > 1:
            return True
    return False


def _record_of_whole(manifest: Json, canvas: _Canvas, ref: str, languages: Languages) -> Record:
    # Among several, a canvas titled "Recto" or "Page 1" does not name the work.
    names_the_work = subject_of(canvas.title) or len(canvases_of(manifest)) == 1
    own = {field: texts for field, texts in canvas.metadata.items() if field != "title" or names_the_work}
    return _record(ref, [manifest, canvas.document], own | _metadata(manifest, languages), languages)


def _records_of_parts(
    manifest: Json, canvases: list[_Canvas], ref: str, taken: Counter[str], languages: Languages
) -> Iterator[Record]:
    # An album's title and description are not those of each work in it.
    metadata = _metadata(manifest, languages)
    shared = {field: texts for field, texts in metadata.items() if field not in ("title", "description")}
    inherited = {key: manifest.get(key) for key in _INHERITED}
    for canvas in canvases:
        part = id_of(canvas.document).removeprefix(ref).lstrip("#") or canvas.identity
        own_ref = _unique_ref([f"{ref}#{part}"], taken)
        yield _record(own_ref, [canvas.document, inherited], shared | canvas.metadata, languages)


def _record(ref: str, resources: list[Json], metadata: Metadata, languages: Languages) -> Record:
    """Of `resources`, the first that has a property gives it."""

    def first(*keys: str) -> Any:
        return next((each[key] for each in resources for key in keys if each.get(key)), None)

    def stated(field: str) -> str:
        return joined(*metadata.get(field, []))

    rights = stated("rights")
    licence = joined(*(plain_text(id_of(each)) for each in as_list(first("rights", "license"))))
    if licence and licence_address(rights) != (licence_address(licence) or licence):
        rights = joined(rights, licence)
    credit_lines = [line for each in resources for line in _attribution(each, languages) if line != rights]
    # The texts of each field that can be translated.
    own = {field: metadata.get(field) or metadata.get(f"{field}?", []) for field in ("date", "subjects")}
    own |= {"title": [_title(resources, metadata, languages)]}
    own |= {"description": [*texts_in(first("summary", "description"), languages)] or metadata.get("description", [])}
    own = {field: metadata.get(field, []) for field in TRANSLATED} | own
    values: dict[str, Any] = {name: stated(name) for name in TEXT_FIELDS} | {
        **{field: _value(field, texts) for field, texts in own.items()},
        "artist_dates": stated("artist_dates") or _artist(own["artist"])[1] or None,
        "rights": rights,
        "credit": joined(*credit_lines, *metadata.get("credit", [])) or stated("credit?"),
        "source_url": _web_page(first("homepage", "related"), first("rendering")),
    }
    record, found = Record(0, ref, **values), RecordLanguages(languages.catalogue)
    for field, texts in own.items():
        for code, others in each_language(texts).items():
            found.texts.setdefault(field, {})[code] = value = _value(field, others)
            # Of languages that say the same, the catalogue's is the one that was taken.
            if value == values[field] and (field not in found.written_in or code == languages.catalogue):
                found.written_in[field] = code
    record.languages = found if found.texts else None
    return record


def _value(field: str, texts: list[str]) -> str | list[str]:
    match field:
        case "title":
            return str(texts[0])
        case "artist":
            return _artist(texts)[0]
        case "subjects":
            return _subjects(texts)
    return joined(*texts, by="\n\n" if field == "description" else "; ")


def _subjects(texts: list[str]) -> list[str]:
    """With no column to judge by, commas part only a lone text with several, and not "Whistler, Anna, 1804-1881"."""
    commas = len(texts) == 1 and texts[0].count(",") > 1 and not re.search(r"\d", texts[0])
    separators = separators_of(texts, commas=commas)
    return [name for each in texts for name in split_names(each, separators)]


def _metadata(described: Json, languages: Languages) -> Metadata:
    """Each field's texts, from the metadata entries whose label names it most surely, in any language.

    Labels such as "Format" and "Attribution" mean many things in a library's record: their fields get a "?".
    """
    found: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for entry in objects(described.get("metadata")):
        labels = [label for texts in by_language(entry.get("label")).values() for label in texts]
        named = [known for label in labels if (known := ranked_field(plain_text(label)))]
        if named:
            field, rank = min(named, key=lambda each: each[1])
            given = texts_in(entry.get("value"), languages)
            texts = [each for each in given if field == "title" or not is_blank(each)]
            if texts and (field != "subjects" or are_names(labels[0], texts)):
                found[field if rank < WEAK_RANK else f"{field}?"][rank] += texts
    return {field: ranks[min(ranks)] for field, ranks in found.items()}


def unread_labels(manifest: Json, languages: Languages) -> Iterator[tuple[str, str]]:
    for entry in objects(manifest.get("metadata")):
        one = {"metadata": [entry]}
        pairs = [*_labelled_texts(one, languages)]
        if pairs and _READ.isdisjoint(_metadata(one, languages)) and not stated_status(pairs):
            yield pairs[0]


def _labelled_texts(described: Json, languages: Languages) -> Iterator[tuple[str, str]]:
    for entry in objects(described.get("metadata")):
        yield from product(texts_in(entry.get("label"), languages), texts_in(entry.get("value"), languages))


def _title(resources: list[Json], metadata: Metadata, languages: Languages) -> str:
    """A stated title, since a label often adds the artist and the date."""
    labels = [_as_one(texts) for each in resources if (texts := texts_in(each.get("label"), languages))]
    worded = [label for label in labels if not is_file_name(label)]
    return next(filter(None, (*metadata.get("title", []), *worded, *metadata.get("title?", []), *labels)), "")


def _artist(texts: list[str]) -> tuple[str, str]:
    """A second line holds nationality and years, as on a wall label."""
    people = [re.sub(r"\s*\n\s*(.*\d{3}[^\n]*)", r" (\1)", each[:1000], count=1).partition("\n")[0] for each in texts]
    return read_artist("; ".join(people))


def _as_one(parts: list[InLanguages]) -> str:
    texts = {code: [joined(*each, by=", ")] for code, each in parts[0].texts.items()}
    return InLanguages(joined(*parts, by=", "), texts)


def _attribution(described: Json, languages: Languages) -> list[InLanguages]:
    stated = as_object(described.get("requiredStatement")).get("value")
    return texts_in(stated or described.get("attribution"), languages)


def _web_page(pages: Any, renderings: Any) -> str:
    pages = [*as_list(pages), *(each for each in objects(renderings) if each.get("format") == "text/html")]
    return next((address for address in map(id_of, pages) if address.startswith(("http://", "https://"))), "")


def _unique_ref(candidates: list[str], taken: Counter[str]) -> str:
    """Manifests made from a template may all claim one id."""
    given = list(filter(None, candidates))
    base = next((each for each in given if each not in taken), given[-1])
    taken[base] += 1
    ref = base if taken[base] == 1 else f"{base} {taken[base]}"
    return ref if len(ref) <= LONGEST_REF else f"{ref[:200]}~{hashlib.sha256(ref.encode()).hexdigest()[:32]}"
