"""The addresses of images, which museum/urls.py answers. Written out, since `reverse` would slow each page."""

from typing import Any

from museum.images import sizes
from museum.models import Museum, Painting, Picture

# How long a browser may go on showing its own copy of a withdrawn painting.
BROWSER_CACHE_SECONDS = 24 * 60 * 60
# So much of the digest is in each address, which therefore changes with the picture.
VERSION_LENGTH = 12


class PublicImage:
    """What visitors may see of a painting. Makes no query if the painting came with its picture."""

    def __init__(self, painting: Painting, museum: Museum) -> None:
        picture = painting.picture
        if picture is None:
            raise ValueError(f"Painting {painting.pk} has no picture.")
        self._shape = picture.width, picture.height
        self._size = min(painting.largest_public_size or museum.largest_public_size, max(self._shape))
        self._folder = f"/images/{painting.pk}/{picture.digest[:VERSION_LENGTH]}"
        self.width, self.height = sizes.fit(self._shape, self._size)
        self.colour = picture.colour

    def url(self, long_side: int) -> str:
        """The smallest whole image that is at least so large, or else the largest."""
        return f"{self._folder}/{sizes.size_for(long_side, self._size)}.webp"

    @property
    def srcset(self) -> str:
        by_width = {sizes.fit(self._shape, size)[0]: size for size in sizes.whole_sizes(self._size)}
        return ", ".join(f"{self._folder}/{size}.webp {width}w" for width, size in by_width.items())

    @property
    def jpeg_url(self) -> str:
        return f"{self._folder}/{max(self.jpeg_shape)}.jpg"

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
                "Url": f"{self._folder}/tiles-{self._size}/",
                "Format": "jpg",
                "TileSize": sizes.TILE,
                "Overlap": sizes.TILE_OVERLAP,
                "Size": {"Width": self.width, "Height": self.height},
            }
        }


def logo_url(museum: Museum) -> str:
    """Empty if the museum has no logo."""
    return f"/images/logo/{museum.logo.digest[:VERSION_LENGTH]}.png" if museum.logo else ""


def curator_url(picture: Picture, long_side: int) -> str:
    """For staff only, whatever the painting's status and public size."""
    size = sizes.size_for(long_side, max(picture.width, picture.height))
    return f"/admin/pictures/{picture.digest}/{size}.webp"
