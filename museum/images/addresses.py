"""The addresses of images, which museum/urls.py answers."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Greatest, Least
from django.urls import reverse

from museum.images import sizes
from museum.images.rights import Terms, has_image, terms_for
from museum.models import FurtherImage, Museum, Painting, Picture
from museum.models.paintings import is_hung

# How long a browser may go on showing its own copy of a withdrawn painting.
BROWSER_CACHE_SECONDS = 24 * 60 * 60


def version_of(digest: str) -> str:
    """The part of a picture's digest that stands in its addresses, so that a new picture has new ones."""
    return digest[:12]


def museum_setting(name: str) -> Coalesce:
    return Coalesce(Subquery(Museum.objects.values(name)[:1]), Value(getattr(Museum(), name)))


def hung_images() -> list[QuerySet[Any]]:
    """The leading and the further images of the paintings that hang, as rows with a `picture`.

    Each has its painting's id as `work`, its `use`, and `public_size`: the long side if that use allows full size.
    """
    return [
        rows.filter(is_hung(through)).annotate(
            work=F(f"{through}id"),
            use=F(f"{through}image_use"),
            public_size=Least(
                Coalesce(f"{through}largest_public_size", museum_setting("largest_public_size")),
                Greatest("picture__width", "picture__height"),
            ),
        )
        for rows, through in ((Painting.objects.all(), ""), (FurtherImage.objects.order_by(), "painting__"))
    ]


class PublicImage:
    """What visitors may see of a painting's leading image, or of a `further` one. See `terms_for` for `limited`.

    Makes no query if the rows came with their pictures.
    """

    def __init__(
        self,
        painting: Painting,
        museum: Museum,
        limited: Mapping[int, Terms] | None = None,
        further: FurtherImage | None = None,
    ) -> None:
        picture = (further or painting).picture
        if picture is None or not has_image(painting):
            raise ValueError(f"Painting {painting.pk} has no image for visitors.")
        terms = terms_for(picture.pk, Terms(painting.image_use, painting.rights), limited or {})
        self.allowed, self.notice = terms.allowed, terms.notice
        self.caption = further.caption if further else painting.image_caption
        self.colour, self.is_detail = picture.colour, False
        self._id_and_version = painting.pk, version_of(picture.digest)
        size = painting.largest_public_size or museum.largest_public_size
        self._fit((picture.width, picture.height), self.allowed.size(size, museum.restricted_size))

    def _fit(self, shape: sizes.Shape, limit: int) -> None:
        self._shape, self._size = shape, min(limit, max(shape))
        self.width, self.height = sizes.fit(shape, self._size)

    @property
    def preview(self) -> "PublicImage":
        """What stands for it on a page: itself or, for a scroll, a detail."""
        if not sizes.is_scroll(self._shape):
            return self
        detail = copy(self)
        detail.is_detail = True
        detail._fit(sizes.detail_shape(self._shape), self._size)
        return detail

    def url(self, long_side: int) -> str:
        """The smallest whole image that is at least so large, or else the largest."""
        return self._whole(sizes.size_for(long_side, self._size))

    @property
    def srcset(self) -> str:
        by_width = {sizes.fit(self._shape, size)[0]: size for size in sizes.whole_sizes(self._size)}
        return ", ".join(f"{self._whole(size)} {width}w" for width, size in by_width.items())

    @property
    def jpeg_url(self) -> str:
        return self._whole(max(self.jpeg_shape), "jpg")

    @property
    def jpeg_shape(self) -> sizes.Shape:
        """The width and height of the image at `jpeg_url`."""
        return sizes.fit(self._shape, min(self._size, sizes.LARGEST_WHOLE))

    @property
    def zoom(self) -> dict[str, Any] | None:
        """A tile source for OpenSeadragon, where a zoom is allowed."""
        if not self.allowed.full_size:
            return None
        if self._size <= sizes.LARGEST_WHOLE:
            return {"type": "image", "url": self.jpeg_url}
        return {
            "Image": {
                "xmlns": "http://schemas.microsoft.com/deepzoom/2008",
                "Url": self._address("tile", self._size, 0, 0, 0).removesuffix("0/0_0.jpg"),
                "Format": "jpg",
                "TileSize": sizes.TILE,
                "Overlap": sizes.TILE_OVERLAP,
                "Size": {"Width": self.width, "Height": self.height},
            }
        }

    def _whole(self, size: int, kind: str = "webp") -> str:
        return f"{self._folder}/{'detail-' * self.is_detail}{size}.{kind}"

    @cached_property
    def _folder(self) -> str:
        """Reversing the address of each size would double the time that a new card takes."""
        return self._address("image", 0).removesuffix("/0.webp")

    def _address(self, route: str, *numbers: int) -> str:
        return reverse(route, args=[*self._id_and_version, *numbers])


def logo_url(museum: Museum) -> str:
    """Empty if the museum has no logo."""
    return reverse("logo", args=[version_of(museum.logo.digest)]) if museum.logo else ""


def curator_url(picture: Picture, long_side: int) -> str:
    """For staff only, whatever the painting's status and public size. A scroll's thumbnail is a detail."""
    route, shape = "curator_image", (picture.width, picture.height)
    if long_side <= sizes.THUMBNAIL and sizes.is_scroll(shape):
        route, shape = "curator_detail", sizes.detail_shape(shape)
    return reverse(route, args=[picture.digest, sizes.size_for(long_side, max(shape))])
