"""The Metropolitan Museum of Art: https://metmuseum.github.io/"""

from collections.abc import Iterator
from urllib.parse import urlencode

from django.conf import settings

from museum.importing.records import ImportRefused, Record, RecordMaker
from museum.importing.sources.http.failures import RemoteError
from museum.importing.sources.http.hosts import Throttle
from museum.importing.sources.http.transfer import RequestPolicy, fetch_json
from museum.importing.sources.json_values import Json, as_list, as_object, integer, joined, objects, plain_text, text
from museum.importing.sources.museums import NAMES
from museum.importing.sources.museums.common import (
    PUBLIC_DOMAIN,
    centimetres,
    completed,
    fetch_listing,
    lazy_image,
    maker_of,
)
from museum.models import Painting
from museum.qualifiers import qualifier_in, split_qualifier

# Far below the documented 80 a second: its bot protection is reported to step in after 30 quick requests.
POLICY = RequestPolicy(Throttle(1.0))
IMAGE_POLICY = RequestPolicy(Throttle(1.0))
PAGE_SIZE = 500
MAX_RESULTS = 10_000
EUROPEAN_PAINTINGS = 11


def paintings(search: str) -> Iterator[Record]:
    """A search gives only numbers, and each work costs a request, so those imported in full are not asked for."""
    read_in_full = Painting.objects.filter(source__key="met", imported__has_keys=["subjects", "inventory_number"])
    complete = read_in_full.exclude(picture=None)
    imported = set(complete.values_list("ref", flat=True))
    seen = set()
    for filters in [{"q": search}] if search else [{"departmentId": str(EUROPEAN_PAINTINGS)}, {}]:
        for ref in _search(filters):
            if ref in seen:
                continue
            seen.add(ref)
            if ref in imported:
                yield Record(ref=ref)
            elif (work := _work(ref)).get("isPublicDomain") is True and text(work.get("primaryImage")):
                yield record_of(work)


def record_of(work: Json) -> Record:
    # The first measurement may be that of the frame or the glazing.
    parts = {text(part.get("elementName")): part for part in reversed(objects(work.get("measurements")))}
    size = as_object((parts.get("Image") or parts.get("Overall", {})).get("elementMeasurements"))
    record = Record(
        ref=text(work.get("objectID")),
        title=plain_text(work.get("title")) or text(work.get("objectName")),
        date=text(work.get("objectDate")),
        year_from=integer(work.get("objectBeginDate")),
        year_to=integer(work.get("objectEndDate")),
        subjects=[text(tag.get("term")) for tag in objects(work.get("tags"))],
        medium=text(work.get("medium")),
        dimensions=text(work.get("dimensions")),
        height_cm=centimetres(size.get("Height")),
        width_cm=centimetres(size.get("Width")),
        rights=text(work.get("rightsAndReproduction")) or PUBLIC_DOMAIN,
        object_type=text(work.get("objectName")),
        inventory_number=text(work.get("accessionNumber")),
        room=f"Gallery {room}" if (room := text(work.get("GalleryNumber"))).isdigit() else room,
        on_view=bool(room) if "GalleryNumber" in work else None,
        credit=joined(NAMES["met"], text(work.get("creditLine")), by=", "),
        source_url=text(work.get("objectURL")),
        image=lazy_image([text(work.get(size)) for size in ("primaryImage", "primaryImageSmall")], IMAGE_POLICY),
    )
    return completed(
        record, _makers(work), (([text(url)], "") for url in as_list(work.get("additionalImages"))), IMAGE_POLICY
    )


def _makers(work: Json) -> list[RecordMaker]:
    """The first is described in full. The other constituents have a name, a role and a link."""
    name = plain_text(work.get("artistDisplayName"))
    born, died = integer(work.get("artistBeginDate")), integer(work.get("artistEndDate"))
    first = RecordMaker(
        name,
        dates=f"{born}–{died}" if born and died and died < 9999 else "",
        sort_name=text(work.get("artistAlphaSort")),
        link=text(work.get("artistWikidata_URL")) or text(work.get("artistULAN_URL")),
    )
    prefix = next(filter(qualifier_in, (text(work.get("artistPrefix")), text(work.get("artistSuffix")))), "")
    makers = maker_of(first, prefix, text(work.get("artistRole")))
    for other in objects(work.get("constituents")):
        own_name, own_prefix = split_qualifier(plain_text(other.get("name")))
        if not (name and name in own_name):
            link = text(other.get("constituentWikidata_URL")) or text(other.get("constituentULAN_URL"))
            makers += maker_of(RecordMaker(own_name, link=link), own_prefix, text(other.get("role")))
    return makers


def _search(filters: dict[str, str]) -> Iterator[str]:
    for offset in range(0, MAX_RESULTS, PAGE_SIZE):
        query = {"hasImages": "true", "medium": "Paintings", **filters, "offset": offset, "limit": PAGE_SIZE}
        reply = fetch_listing(f"{settings.MET_API}/v1.1/search?{urlencode(query)}", POLICY, "objectIDs")
        numbers = [str(number) for number in map(integer, as_list(reply["objectIDs"])) if number]
        yield from numbers
        if not numbers or offset + PAGE_SIZE >= (integer(reply.get("total")) or 0):
            return


def _work(ref: str) -> Json:
    try:
        return as_object(fetch_json(f"{settings.MET_API}/v1/objects/{ref}", POLICY))
    except RemoteError as error:
        if error.status == 404:  # The search lists works that have since been removed.
            return {}
        raise ImportRefused(str(error)) from error
