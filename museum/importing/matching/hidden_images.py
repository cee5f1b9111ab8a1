"""An image that no table vouches for must not show, under another name, a painting that is kept from view."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from museum.importing.matching.readings import READ_IN_FULL
from museum.importing.matching.rows import ImportRow, digest_of
from museum.importing.matching.stored import StoredPainting, label_in_words
from museum.importing.records import RecordImage, Visibility
from museum.importing.sources.files import image_key
from museum.models import Painting


def hold_back_hidden_images(rows: list[ImportRow], paintings: Iterable[StoredPainting]) -> None:
    hidden = {digest: stored for stored in paintings if stored.is_kept_from_view for digest in stored.digests}
    names = {stored.image_key for stored in hidden.values()}
    for row in rows if hidden else ():
        if row.record.image_only and not row.stored and (other := hidden.get(row.image_digest)):
            reason = _("Its image is that of %(label)s, which is not public.")
            row.record.visibility = Visibility(Painting.Status.DRAFT, reason % _named(other))
            row.values["status"] = Painting.Status.DRAFT
        elif row.record.image_only or (row.stored and READ_IN_FULL not in row.stored.imported):
            # An earlier release made a painting of each verso, and a curator may have hidden it.
            for at, image in enumerate(row.images[1:], 1):
                if not row.stored or image_key(image.name) in names:
                    row.images[at] = _unless_hidden(image, row.stored, hidden)


def _unless_hidden(image: RecordImage, own: StoredPainting | None, hidden: dict[str, StoredPainting]) -> RecordImage:
    digest = digest_of(image.image)
    if digest not in hidden or (own and digest in own.digests):
        return image
    problem = _("Image “%(name)s” is that of %(label)s, which is not public, so it was left out.")
    return RecordImage(None, image.name, problem % (_named(hidden[digest]) | {"name": image.name[:200]}))


def _named(stored: StoredPainting) -> dict[str, str]:
    return {"label": label_in_words(stored.label, stored.ref)}
