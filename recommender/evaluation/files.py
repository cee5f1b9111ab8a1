"""Files of ratings and a catalogue as the engine's arrays, without a museum."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from threadpoolctl import threadpool_limits

from museum.dates import read_years
from museum.images import ImageError, open_upright
from museum.images.sizes import THUMBNAIL
from museum.importing.parsing.lists import usable_names
from museum.importing.records import ImageUnavailable, ImportRefused, LazyImage, Record
from museum.importing.sources.catalogue import read_catalogue
from museum.importing.tables.cells import one_line, whole_number
from museum.keywords import StyleFinder
from museum.text import fold, text_key
from recommender.engine.arrays import Floats
from recommender.engine.content import Content
from recommender.engine.pictures.features import COLOUR_BINS, TEXTURE_SIZE, colour_histogram, texture_statistics
from recommender.engine.ratings import Ratings
from recommender.evaluation.results import Progress
from recommender.pictures.appeal import with_guess
from recommender.pictures.kept_embeddings import KeepingEncoder
from recommender.pictures.model_files import ModelUnavailable, download_notice
from visitors.rating_files.reading import RatingsFile

Warn = Callable[[str], None]


def arrays_of(
    file: RatingsFile, catalogue: Path | None, warn: Warn, progress: Progress, also: Sequence[str] = ()
) -> tuple[dict[str, int], Ratings, Content]:
    """Each item's position, the ratings and the content. Items are the file's, `also` and the catalogue's."""
    items = list(dict.fromkeys([*file.items, *also]))
    items, content = content_of(catalogue, items, warn, progress) if catalogue else (items, Content.blank(len(items)))
    ratings = Ratings(file.user, file.item, file.value, len(file.users), len(items))
    return {item: position for position, item in enumerate(items)}, ratings, content


def content_of(catalogue: Path, items: list[str], warn: Warn, progress: Progress) -> tuple[list[str], Content]:
    """`items` followed by the rest of the catalogue's, and their content."""
    records = _records(catalogue, items, warn)
    items = list(dict.fromkeys([*items, *records]))
    rows = [records.get(item) or Record() for item in items]
    finder = StyleFinder([])
    content = Content.build(
        *_pictures(rows, warn, progress),
        artists=(fold(row.artist or "") for row in rows),
        styles=(fold(row.style or finder.style_of(row.description or "") or "") for row in rows),
        genres=(text_key(row.genre or "") for row in rows),
        years=(read_years(row.date or "") if row.year_from is None else (row.year_from, row.year_to) for row in rows),
        subjects=([fold(name) for name in usable_names(row.subjects or [])] for row in rows),
    )
    return items, with_guess(content)


def _records(catalogue: Path, items: list[str], warn: Warn) -> dict[str, Record]:
    """The catalogue's rows by id. The ratings' item "3.0" finds the row "3", unless "3" is an item too."""
    records: dict[str, Record] = {}
    for row in read_catalogue(catalogue, need_title=False):
        if not isinstance(row, Record):
            warn(f"{catalogue.name}, row {row.row}: {row.message}")
        elif (ref := one_line(row.ref)) and records.setdefault(ref, row) is not row:
            warn(f"{catalogue.name}, row {row.row}: Its id is also on row {records[ref].row}, so it was left out.")
    asked = set(items)
    for item in items:
        if item not in records and (ref := whole_number(item)) in records and ref not in asked:
            records[item] = records.pop(ref)
    absent = [item for item in items if item not in records]
    if absent and len(absent) == len(items):
        raise ImportRefused(f"No id in {catalogue.name} is an item of the ratings, such as {absent[0]!r}.")
    if absent:
        warn(f"Items that {catalogue.name} does not describe: {len(absent):,}, such as {absent[0]!r}.")
    return records


def _pictures(rows: list[Record], warn: Warn, progress: Progress) -> tuple[Floats, Floats, Floats]:
    """Colour, texture and embedding. A picture that cannot be read keeps its zeros."""
    pictured = [place for place, row in enumerate(rows) if row.image or row.image_problem]
    encoder = _encoder(warn, progress) if any(row.image for row in rows) else None
    widths = COLOUR_BINS, TEXTURE_SIZE, encoder.size if encoder else 0
    colour, texture, embedding = (np.zeros((len(rows), width), np.float32) for width in widths)

    def measure(place: int) -> None:
        try:
            image = _open(rows[place])
        except (ImageError, ImageUnavailable) as error:
            warn(f"Item {rows[place].ref!r} goes without its picture. {error}")
            return
        colour[place], texture[place] = colour_histogram(image), texture_statistics(image)
        if encoder:
            embedding[place] = encoder.encode(image)

    # A picture to each core is faster than all cores on one picture.
    with threadpool_limits(1), ThreadPoolExecutor(os.cpu_count()) as pool:
        for done, _ in enumerate(pool.map(measure, pictured)):
            progress(done, len(pictured))
    return colour, texture, embedding


def _encoder(warn: Warn, progress: Progress) -> KeepingEncoder | None:
    if notice := download_notice():
        warn(notice)
    try:
        return KeepingEncoder(progress)
    except ModelUnavailable as error:
        warn(str(error))
        return None


def _open(row: Record) -> Image.Image:
    if row.image is None:
        raise ImageUnavailable(row.image_problem)
    if not isinstance(row.image, LazyImage):
        return open_upright(row.image, THUMBNAIL)
    with TemporaryDirectory() as folder:
        return open_upright(row.image.fetch(Path(folder)), THUMBNAIL)
