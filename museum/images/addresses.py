"""The addresses of images, which museum/urls.py answers."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest, Least
from django.urls import reverse

from museum.images import sizes
from museum.models import Museum, Painting, Picture

# How long a browser may go on showing its own copy of a withdrawn painting.
BROWSER_CACHE_SECONDS = 24 * 60 * 60


def version_of(digest: str) -> str:
    """The part of a picture's digest that stands in its addresses, so that a new picture has new ones."""
    return digest[:12]


def public_paintings() -> QuerySet[Painting]:
    """Those that hang, each with its `public_size`: the long side of the largest image that visitors may see."""
    museum_limit = Subquery(Museum.objects.values("largest_public_size")[:1])
    limit = Coalesce("largest_public_size", museum_limit, Museum().largest_public_size)
    return Painting.objects.hung().annotate(public_size=Least(limit, Greatest("picture__width", "picture__height")))


class PublicImage:
    """What visitors may see of a painting. Makes no query if the painting came with its picture."""

    def __init__(self, painting: Painting, museum: Museum) -> None:
        picture = painting.picture
        if picture is None:
            raise ValueError(f"Painting {painting.pk} has no picture.")
        self._shape = picture.width, picture.height
        self._size = min(painting.largest_public_size or museum.largest_public_size, max(self._shape))
        self._id_and_version = painting.pk, version_of(picture.digest)
        self.width, self.height = sizes.fit(self._shape, self._size)
        self.colour = picture.colour

    def url(self, long_side: int) -> str:
        """The smallest whole image that is at least so large, or else the largest."""
        return self._whole(sizes.size_for(long_side, self._size))

    @property
    def srcset(self) -> str:
        by_width = {sizes.fit(self._shape, size)[0]: size for size in sizes.whole_sizes(self._size)}
        return ", ".join(f"{self._whole(size)} {width}w" for width, size in by_width.items())

    @property
    def jpeg_url(self) -> str:
        return self._address("jpeg_image", max(self.jpeg_shape))

    @property
    def jpeg_shape(self) -> sizes.Shape:
        """The width and height of the image at `jpeg_url`."""
        return sizes.fit(self._shape, min(self._size, sizes.LARGEST_WHOLE))

    @property
    def zoom(self) -> dict[str, Any]:
        """A tile source for OpenSeadragon."""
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

    def _whole(self, size: int) -> str:
        return f"{self._folder}/{size}.webp"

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
    """For staff only, whatever the painting's status and public size."""
    size = sizes.size_for(long_side, max(picture.width, picture.height))
    return reverse("curator_image", args=[picture.digest, size])
