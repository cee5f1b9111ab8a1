"""The collection as CSV, in the form that an import reads."""

import csv
import io
from collections.abc import Iterator

from django.db.models import QuerySet

from museum.importing.cells import protect
from museum.importing.likeness import NO_SOURCE
from museum.importing.stamps import STAMP_COLUMN, STAMPED, write_stamp
from museum.models import Painting

_LOOKUPS = {
    "artist": "artist__name",
    "artist_dates": "artist__dates",
    "style": "style__name",
    "image": "picture__original",
}


def export_csv(paintings: QuerySet[Painting] | None = None) -> Iterator[str]:
    """Pieces of the file. It opens with a byte-order mark, without which Excel garbles accents."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    buffer.write("\ufeff")
    writer.writerow(["ref", *STAMPED, STAMP_COLUMN])
    columns = ["source__key", "ref", "style_inferred", *(_LOOKUPS.get(name, name) for name in STAMPED)]
    chosen = Painting.objects.all() if paintings is None else paintings
    for key, ref, inferred, *values in chosen.order_by("pk").values_list(*columns).iterator():
        cells = {name: "" if value is None else str(value) for name, value in zip(STAMPED, values, strict=True)}
        cells["style"] = "" if inferred else cells["style"]
        cells["status"] = "published" if cells["status"] == Painting.Status.HUNG else cells["status"]
        writer.writerow(map(protect, [ref, *cells.values(), write_stamp(key or NO_SOURCE, ref, cells)]))
        if buffer.tell() > 100_000:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()
