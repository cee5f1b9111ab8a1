"""Which sizes of a picture exist. A size is a number of pixels on the long side."""

import math

Shape = tuple[int, int]

THUMBNAIL = 400
# An import warns of a picture below this size.
SMALL_IMAGE = 200
# Beyond this, a picture is served in tiles only.
LARGEST_WHOLE = 1600
STEPS = (200, THUMBNAIL, 600, 800, 1200, LARGEST_WHOLE)
TILE = 510
TILE_OVERLAP = 1
# A picture that is more times as long as it is wide is a scroll. A detail of the second proportion stands for it.
SCROLL, DETAIL = 5, 2


def fit(shape: Shape, size: int) -> Shape:
    """The shape shrunk to a size, and never enlarged."""
    scale = min(size / max(shape), 1)
    return max(round(shape[0] * scale), 1), max(round(shape[1] * scale), 1)


def is_scroll(shape: Shape) -> bool:
    return max(shape) > SCROLL * min(shape)


def detail_shape(scroll: Shape) -> Shape:
    longest = DETAIL * min(scroll)
    return min(scroll[0], longest), min(scroll[1], longest)


def whole_sizes(largest: int) -> list[int]:
    """The sizes, smallest first, at which a picture that may be shown up to `largest` is served whole."""
    top = min(largest, LARGEST_WHOLE)
    return [step for step in STEPS if step < top] + [top]


def size_for(wanted: int, largest: int) -> int:
    sizes = whole_sizes(largest)
    return next((size for size in sizes if size >= wanted), sizes[-1])


def levels(shape: Shape) -> list[Shape]:
    """A Deep Zoom pyramid: one pixel at level 0, doubling up to the shape itself."""
    halvings = range((max(shape) - 1).bit_length(), -1, -1)
    return [(math.ceil(shape[0] / 2**n), math.ceil(shape[1] / 2**n)) for n in halvings]


def tile_grid(level: Shape) -> Shape:
    return math.ceil(level[0] / TILE), math.ceil(level[1] / TILE)


def tile_box(level: Shape, column: int, row: int) -> tuple[int, int, int, int]:
    return (
        max(column * TILE - TILE_OVERLAP, 0),
        max(row * TILE - TILE_OVERLAP, 0),
        min((column + 1) * TILE + TILE_OVERLAP, level[0]),
        min((row + 1) * TILE + TILE_OVERLAP, level[1]),
    )
