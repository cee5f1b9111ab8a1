"""Recognising a folder or zip that has a JSON or XML file for each object."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from museum.importing.parsing.headings import field_named
from museum.importing.records import ImportRefused
from museum.importing.sources.files import READ_ERRORS, FileSource, name_key
from museum.importing.sources.iiif import is_iiif
from museum.importing.sources.iiif.canvases import canvases_of
from museum.importing.sources.image_names import best_versions, in_viewing_order
from museum.importing.sources.json_values import Json, as_object
from museum.importing.tables import JSON_SUFFIXES, XML_SUFFIXES, ObjectFiles, load_json
from museum.importing.tables.object_files import records_in

MAX_OBJECT_BYTES = 10_000_000
FILES_SAMPLED = 9


def object_files(files: FileSource, documents: list[str], pictures: list[str], name: str) -> ObjectFiles | None:
    """None unless there are several of one format, and most of them hold a single record."""
    formats = (
        [each for each in documents if each.lower().endswith(tuple(kind))] for kind in (JSON_SUFFIXES, XML_SUFFIXES)
    )
    names = max(formats, key=len)
    sample = names[:: len(names) // FILES_SAMPLED + 1]
    if len(names) < 2 or 2 * sum(_holds_one_record(files, each) for each in sample) <= len(sample):
        return None
    return ObjectFiles(name, names, partial(_read, files), _images_of(names, pictures))


def iiif_collection(objects: ObjectFiles) -> Json | None:
    """Its files as one collection, if the first is IIIF."""

    def document(name: str) -> Json:
        with suppress(ImportRefused):
            return as_object(load_json(objects.read(name), name)[0])
        return {}

    if not is_iiif(document(objects.names[0])):
        return None
    manifests = {name: each for name in objects.names if canvases_of(each := document(name))}
    objects.passed_over |= {name: _("It is not a IIIF manifest.") for name in objects.names if name not in manifests}
    return {"type": "Collection", "label": objects.name, "items": list(manifests.values())}


def _read(files: FileSource, name: str) -> bytes:
    try:
        with files.open(name) as file:
            data = file.read(MAX_OBJECT_BYTES + 1)
    except READ_ERRORS as error:
        raise ImportRefused(_("It is damaged, or cannot be opened.")) from error
    if len(data) > MAX_OBJECT_BYTES:
        raise ImportRefused(_("It has over %d MB, which is too much for one object.") % (MAX_OBJECT_BYTES // 10**6))
    return data


def _holds_one_record(files: FileSource, name: str) -> bool:
    try:
        return len(records_in(_read(files, name), name, lambda heading: bool(field_named(heading)), "")[0]) == 1
    except ImportRefused:
        return False


def _images_of(names: list[str], pictures: list[str]) -> dict[str, list[str]]:
    """Those in a folder that a file has to itself, or else the one with its name."""
    in_folder, by_stem, documents = defaultdict(list), defaultdict(list), defaultdict(list)
    for picture in best_versions(pictures):
        path = PurePosixPath(picture)
        in_folder[path.parent].append(picture)
        for stem in (path.stem, path.name):
            by_stem[name_key(stem)].append(picture)
    for name in names:
        documents[PurePosixPath(name).parent].append(name)
    found = {}
    for folder, own in documents.items():
        for name in own:
            named = by_stem[name_key(PurePosixPath(name).stem)]
            beside = [each for each in named if PurePosixPath(each).parent == folder]
            found[name] = (len(own) == 1 and in_viewing_order(in_folder[folder])) or beside or named * (len(named) == 1)
    return {name: images for name, images in found.items() if images}
