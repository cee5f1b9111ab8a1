"""The Cleveland Museum of Art: https://openaccess-api.clevelandart.org/"""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

from django.conf import settings

from museum.importing.parsing.names import with_qualifier
from museum.importing.records import Record, RecordMaker
from museum.importing.sources.http.hosts import Throttle
from museum.importing.sources.http.transfer import RequestPolicy
from museum.importing.sources.json_values import Json, as_object, integer, joined, objects, plain_text, text
from museum.importing.sources.museums import NAMES
from museum.importing.sources.museums.common import (
    PUBLIC_DOMAIN,
    centimetres,
    completed,
    fetch_listing,
    lazy_image,
    maker_of,
)
from museum.qualifiers import qualifier_in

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
            if work.get("share_license_status") == "CC0" and any(_addresses(work.get("images"))):
                yield record_of(work)
        skip += len(works)
        if not new or skip >= (integer(as_object(reply.get("info")).get("total")) or skip + 1):
            return


def record_of(work: Json) -> Record:
    parts = {name.lower(): as_object(size) for name, size in as_object(work.get("dimensions")).items()}
    metres = next((parts[name] for name in PARTS if name in parts), {})
    medium = text(work.get("technique"))
    owners = (
        joined(text(each.get("date")), plain_text(each.get("description")), by=": ")
        for each in objects(work.get("provenance"))
    )
    room = text(work.get("current_location"))
    record = Record(
        ref=text(work.get("id")),
        title=text(work.get("title")),
        date=text(work.get("creation_date")),
        year_from=integer(work.get("creation_date_earliest")),
        year_to=integer(work.get("creation_date_latest")),
        medium=medium[:1].upper() + medium[1:],
        dimensions=text(work.get("measurements")),
        height_cm=centimetres(metres.get("height"), 100),
        width_cm=centimetres(metres.get("width"), 100),
        description=next(filter(None, (plain_text(work.get(key)) for key in DESCRIPTIONS)), ""),
        rights=text(work.get("copyright")) or PUBLIC_DOMAIN,
        object_type=text(work.get("type")),
        inventory_number=text(work.get("accession_number")),
        provenance=joined(*owners, by="\n"),
        inscriptions=joined(
            *(plain_text(each.get("inscription")) for each in objects(work.get("inscriptions"))), by="\n"
        ),
        room=room,
        on_view=bool(room) if "current_location" in work else None,
        credit=joined(NAMES["cleveland"], text(work.get("creditline")), by=", "),
        source_url=text(work.get("url")),
        image=lazy_image(_addresses(work.get("images")), IMAGE_POLICY),
    )
    further = ((_addresses(each), text(each.get("annotation"))) for each in objects(work.get("alternate_images")))
    return completed(record, _makers(objects(work.get("creators"))), further, IMAGE_POLICY)


def _addresses(image: object) -> list[str]:
    # Never "full", a TIFF of up to 500 MB.
    return [text(as_object(as_object(image).get(size)).get("url")) for size in ("print", "web")]


def _makers(creators: list[Json]) -> list[RecordMaker]:
    """Each is described as "Frans Hals (Dutch, c. 1581-1666)"."""
    makers: list[RecordMaker] = []
    for creator in creators:
        described = _CREATOR.match(text(creator.get("description")))
        assert described
        name, years = described["name"].strip(), (described["about"] or "").rpartition(", ")[2]
        prefix = text(creator.get("qualifier")) or text(as_object(creator.get("qualifier")).get("Value"))
        # "and Studio" is given as a second creator.
        if makers and (helpers := qualifier_in(f"{prefix} {name}")):
            makers[-1] = with_qualifier(makers[-1], helpers)
        else:
            dates = years if re.search(r"\d", years) else ""
            maker = RecordMaker(name, dates=dates, biography=plain_text(creator.get("biography")))
            makers += maker_of(maker, prefix, text(creator.get("role")))
    return makers
