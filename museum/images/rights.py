"""What each image use allows, and the notice that goes with an image. Pages, the API, IIIF and addresses all ask here.

A picture that several published paintings have is used as the strictest of them says, whichever shows it.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from museum.licences import is_copyright
from museum.models import FurtherImage, ImageUse, Painting
from museum.text import fold


class Allowed(NamedTuple):
    shown: bool
    # The museum's largest public size, and the zoom. Otherwise its size for restricted images.
    full_size: bool
    # Social previews, IIIF, image search engines and other sites' scripts.
    other_sites: bool

    def size(self, largest: int, restricted: int) -> int:
        return largest if self.full_size else min(largest, restricted)


# From the freest to the strictest.
ALLOWED: dict[str, Allowed] = {
    ImageUse.OPEN: Allowed(shown=True, full_size=True, other_sites=True),
    ImageUse.SITE_ONLY: Allowed(shown=True, full_size=True, other_sites=False),
    ImageUse.RESTRICTED: Allowed(shown=True, full_size=False, other_sites=False),
    ImageUse.WITHHELD: Allowed(shown=False, full_size=False, other_sites=False),
}
_STRICTNESS = {use: place for place, use in enumerate(ALLOWED)}

# In folded text: that nobody holds rights, and that there is a condition all the same.
_FREE = re.compile(
    r"public ?domain|domaine public|dominio publico|pubblico dominio|publiek domein|gemeinfrei|libre de droits"
    r"|\bcc ?0\b|^pdm?\b|\bno (?:known )?(?:copyright|restrictions)|\bvocab (?:nkc|noc us)\b"
    r"|free to reuse|^open access$"
)
_CONDITION = re.compile(r"\bcc by\b|\blicenses by\b|attribution|\b(?:photo|foto)|commercial|contractual")


class Terms(NamedTuple):
    """A painting's `image_use` and `rights`."""

    use: str
    rights: str = ""

    @property
    def allowed(self) -> Allowed:
        return ALLOWED[self.use]

    @property
    def notice(self) -> str:
        """What must be said beside the image. Empty for one that is open and free of rights."""
        if self.use != ImageUse.OPEN:
            return self.rights or _("In copyright")
        return "" if _is_free(self.rights) else self.rights


def terms_for(picture: int, own: Terms, limited: Mapping[int, Terms]) -> Terms:
    """A painting's `own` terms, unless the picture's in `limited` are stricter."""
    others = limited.get(picture, own)
    return others if _STRICTNESS[others.use] > _STRICTNESS[own.use] else own


def has_image(painting: Painting) -> bool:
    """Whether it has one that visitors may see."""
    return painting.picture_id is not None and ALLOWED[painting.image_use].shown


@lru_cache(1)
def limited_pictures(revision: str) -> Mapping[int, Terms]:
    """By the id of each picture that is not open in some published painting: its strictest terms.

    `revision` is the museum's.
    """
    paintings = Painting.objects.published().exclude(image_use=ImageUse.OPEN)
    leading = paintings.exclude(picture=None).order_by("pk").values_list("picture", "image_use", "rights")
    further = FurtherImage.objects.filter(painting__in=paintings).order_by("pk")
    limited: dict[int, Terms] = {}
    for picture, use, rights in chain(
        leading, further.values_list("picture", "painting__image_use", "painting__rights")
    ):
        limited[picture] = terms_for(picture, Terms(use, rights), limited)
    return limited


@lru_cache(1000)
def _is_free(rights: str) -> bool:
    """Words that are not known to waive all rights are shown."""
    folded = fold(rights)
    return bool(_FREE.search(folded)) and not _CONDITION.search(folded) and not is_copyright(rights)
