"""The Cleveland Museum of Art: https://openaccess-api.clevelandart.org/"""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

from django.conf import settings

from museum.importing.records import Record
from museum.importing.sources.http.hosts import Throttle
from museum.importing.sources.http.transfer import RequestPolicy
from museum.importing.sources.json_values import Json, as_object, integer, joined, objects, plain_text, text
from museum.importing.sources.museums import NAMES
from museum.importing.sources.museums.common import PUBLIC_DOMAIN, centimetres, fetch_listing, lazy_image

POLICY = RequestPolicy(Throttle(1.0), read_timeout=60)
IMAGE_POLICY = RequestPolicy(Throttle(1.0))
PAGE_SIZE = 100
# The text has gone by all three names.
DESCRIPTIONS = ("description", "wall_description", "digital_description")
# Measured parts that are the painting itself, best first.
PARTS = ("unframed", "painting only", "painting", "image", "sheet", "overall")
_CREATOR = re.compile(r"(?P<name>[^(]*)(?:\((?P<about>.*)\))?")


def paintings(search: str) -> Iterator[Record]:
    # Whole records, since asking by name for a field that has been renamed might be refused.
    query = {"cc0": 1, "has_image": 1, "type": "Painting", "limit": PAGE_SIZE} | ({"q": search} if search else {})
    seen: set[str] = set()
    skip = 0
    while True:
        reply = fetch_listing(f"{settings.CLEVELAND_API}/artworks/?{urlencode(query | {'skip': skip})}", POLICY, "data")
        works = objects(reply["data"])
        new = {ref: work for work in works if (ref := text(work.get("id"))) and ref not in seen}
        seen.update(new)
        for work in new.values():
            if work.get("share_license_status") == "CC0" and any(_images(work)):
                yield record_of(work)
        skip += len(works)
        if not new or skip >= (integer(as_object(reply.get("info")).get("total")) or skip + 1):
            return


def record_of(work: Json) -> Record:
    artist, artist_dates = _creator(as_object(work.get("creators")))
    parts = {name.lower(): as_object(size) for name, size in as_object(work.get("dimensions")).items()}
    metres = next((parts[name] for name in PARTS if name in parts), {})
    medium = text(work.get("technique"))
    return Record(
        ref=text(work.get("id")),
        title=text(work.get("title")),
        artist=artist,
        artist_dates=artist_dates or None,
        date=text(work.get("creation_date")),
        year_from=integer(work.get("creation_date_earliest")),
        year_to=integer(work.get("creation_date_latest")),
        medium=medium[:1].upper() + medium[1:],
        dimensions=text(work.get("measurements")),
        height_cm=centimetres(metres.get("height"), 100),
        width_cm=centimetres(metres.get("width"), 100),
        description=next(filter(None, (plain_text(work.get(key)) for key in DESCRIPTIONS)), ""),
        rights=PUBLIC_DOMAIN,
        credit=joined(NAMES["cleveland"], text(work.get("creditline")), by=", "),
        source_url=text(work.get("url")),
        image=lazy_image(_images(work), IMAGE_POLICY),
    )


def _images(work: Json) -> list[str]:
    # Never "full", a TIFF of up to 500 MB.
    return [text(as_object(as_object(work.get("images")).get(size)).get("url")) for size in ("print", "web")]


def _creator(creator: Json) -> tuple[str, str]:
    """Name and years from "Frans Hals (Dutch, c. 1581-1666)". A follower is not the artist, and has other years."""
    described = _CREATOR.match(text(creator.get("description")))
    assert described
    name, years = described["name"].strip(), (described["about"] or "").rpartition(", ")[2]
    qualifier = text(creator.get("qualifier")) or text(as_object(creator.get("qualifier")).get("Value"))
    if name and qualifier.lower() not in ("", "and", "by"):
        return f"{qualifier.capitalize()} {name}", ""
    return name, years if re.search(r"\d", years) else ""
