"""The Art Institute of Chicago: https://api.artic.edu/docs/"""

import json
import re
import threading
from collections.abc import Iterable, Iterator
from urllib.parse import quote, urlencode

from django.conf import settings

from museum.importing.parsing.artists import read_makers
from museum.importing.records import Record, RecordMaker
from museum.importing.sources.http.hosts import Throttle
from museum.importing.sources.http.transfer import RequestPolicy
from museum.importing.sources.http.user_agent import user_agent
from museum.importing.sources.json_values import Json, as_list, as_object, integer, joined, objects, plain_text, text
from museum.importing.sources.museums import NAMES
from museum.importing.sources.museums.common import PUBLIC_DOMAIN, completed, fetch_listing, lazy_image

# One request at a time and one a second, for records and images together. Images need the header too.
POLICY = RequestPolicy(Throttle(1.0), {"AIC-User-Agent": user_agent()}, lock=threading.Lock())
PAGE_SIZE = 100
# An anonymous search gives no more than this, however it is paged.
MAX_RESULTS = 1000
WIDTHS = (1686, 843)
FIELDS = """
    id title artist_title artist_display date_display date_start date_end style_title style_titles medium_display
    dimensions description short_description credit_line is_public_domain image_id thumbnail artwork_type_title
    subject_titles artist_titles alt_image_ids main_reference_number provenance_text inscriptions gallery_title
    is_on_view copyright_notice
"""
# Not the description, which names other painters.
SEARCHED = "title alt_titles artist_display artist_titles style_titles term_titles medium_display place_of_origin"
PAINTINGS: list[Json] = [
    {"term": {"is_public_domain": True}},
    {"term": {"artwork_type_title.keyword": "Painting"}},
    {"exists": {"field": "image_id"}},
]
DESCRIPTION_RIGHTS = f"Image: CC0. Description: {NAMES['chicago']}, CC BY 4.0."
_PERIOD = re.compile(r"centur|\d{4}", re.IGNORECASE)
_LIFESPAN = re.compile(r"(?:c\. ?)?\d{3,4}[\d/?]*\s*[-–]\s*(?:c\. ?)?\d{2,4}[\d/?]*")


def paintings(search: str) -> Iterator[Record]:
    seen = set()
    for page in _all_pages(search):
        image_server = text(as_object(page.get("config")).get("iiif_url")) or "https://www.artic.edu/iiif/2"
        for work in objects(page["data"]):
            ref = text(work.get("id"))
            is_open_painting = work.get("is_public_domain") is True and work.get("artwork_type_title") == "Painting"
            if ref and ref not in seen and is_open_painting and text(work.get("image_id")):
                seen.add(ref)
                yield record_of(work, image_server)


def record_of(work: Json, image_server: str) -> Record:
    ref, thumbnail = text(work.get("id")), as_object(work.get("thumbnail"))
    description = plain_text(work.get("description"))
    alt_text = text(thumbnail.get("alt_text"))
    # The list mixes movements with centuries.
    styles = [text(style) for style in (work.get("style_title"), *as_list(work.get("style_titles")))]
    style = next((style for style in styles if style and not _PERIOD.search(style)), "")
    # A width above the original's is refused.
    widths = [min(width, integer(thumbnail.get("width")) or width) for width in WIDTHS]

    def addresses(image: object, widths: Iterable[int]) -> list[str]:
        return [f"{image_server}/{quote(text(image), safe='')}/full/{width},/0/default.jpg" for width in widths]

    record = Record(
        ref=ref,
        title=text(work.get("title")),
        date=text(work.get("date_display")),
        year_from=integer(work.get("date_start")),
        year_to=integer(work.get("date_end")),
        style=style[:1].upper() + style[1:],
        subjects=[text(subject) for subject in as_list(work.get("subject_titles"))],
        medium=text(work.get("medium_display")),
        dimensions=text(work.get("dimensions")),
        description=description or plain_text(work.get("short_description")),
        alt_text="" if alt_text.startswith("A work made of") else alt_text,
        rights=text(work.get("copyright_notice")) or (DESCRIPTION_RIGHTS if description else PUBLIC_DOMAIN),
        object_type=text(work.get("artwork_type_title")),
        inventory_number=text(work.get("main_reference_number")),
        provenance=plain_text(work.get("provenance_text")),
        inscriptions=plain_text(work.get("inscriptions")),
        room=text(work.get("gallery_title")),
        on_view=work["is_on_view"] if isinstance(work.get("is_on_view"), bool) else None,
        credit=joined(NAMES["chicago"], text(work.get("credit_line")), by=", "),
        source_url=f"https://www.artic.edu/artworks/{ref}",
        image=lazy_image(addresses(work.get("image_id"), widths), POLICY),
    )
    further = ((addresses(image, WIDTHS), "") for image in as_list(work.get("alt_image_ids")) if text(image))
    return completed(record, _makers(work), further, POLICY)


def _makers(work: Json) -> list[RecordMaker]:
    """The names come bare. Only the label's text has "Workshop of", and the years."""
    names = dict.fromkeys(filter(None, map(text, (work.get("artist_title"), *as_list(work.get("artist_titles"))))))
    label = text(work.get("artist_display"))
    qualifiers = {maker.name: maker.qualifier for maker in read_makers(label)}
    lifespans = _LIFESPAN.findall(label)
    makers = []
    for name in names:
        # The years that follow a name, up to the next name.
        after = label.partition(name)[2]
        own = _LIFESPAN.findall(min((after.partition(other)[0] for other in names), key=len))
        years = lifespans if len(names) == 1 else own
        makers.append(RecordMaker(name, qualifiers.get(name, ""), dates=years[0] if len(years) == 1 else ""))
    return makers


def _all_pages(search: str) -> Iterator[Json]:
    """The best matches, then those beyond MAX_RESULTS, found by date. Some works come twice."""
    for page in _pages(search):
        yield page
    if _total(page) > MAX_RESULTS:
        yield from _pages_by_year(search, -10_000, 3000)
        yield from _pages(search, {"bool": {"must_not": [{"exists": {"field": "date_start"}}]}})


def _pages_by_year(search: str, first: int, last: int) -> Iterator[Json]:
    """Halves the range of years until each part fits in one search."""
    for page in _pages(search, {"range": {"date_start": {"gte": first, "lte": last}}}):
        if _total(page) > MAX_RESULTS and first < last:
            middle = (first + last) // 2
            yield from _pages_by_year(search, first, middle)
            yield from _pages_by_year(search, middle + 1, last)
            return
        yield page


def _pages(search: str, *filters: Json) -> Iterator[Json]:
    """The replies to one search: at least one."""
    # The service's own `q` only ranks. A word that it does not index, such as "the", matches everything.
    match = {"fields": SEARCHED.split(), "zero_terms_query": "all"}
    words = [{"multi_match": {"query": word, **match}} for word in search.split()]
    query = {"query": {"bool": {"filter": [*PAINTINGS, *filters], "must": words}}, "fields": FIELDS.split()}
    for number in range(1, MAX_RESULTS // PAGE_SIZE + 1):
        params = json.dumps(query | {"limit": PAGE_SIZE, "page": number}, separators=(",", ":"))
        page = fetch_listing(f"{settings.CHICAGO_API}/artworks/search?{urlencode({'params': params})}", POLICY, "data")
        yield page
        if not objects(page["data"]) or number * PAGE_SIZE >= _total(page):
            return


def _total(page: Json) -> int:
    return integer(as_object(page.get("pagination")).get("total")) or 0
