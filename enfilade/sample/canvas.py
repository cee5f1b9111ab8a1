"""A surface to paint on. Positions run from 0 to 1 across and down; lengths are shares of the height."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

Array = NDArray[Any]
Colour = NDArray[Any]

WHITE = np.array([255.0, 252.0, 243.0])
BLACK = np.array([14.0, 13.0, 20.0])
# Washes are soft, so they are worked out at this height and enlarged.
WASH_ROWS = 220


def mix(one: Colour, other: Colour, share: float | Array) -> Colour:
    return np.asarray(one + (other - one) * share)


def ramp(values: Array, start: float | Array, end: float | Array) -> Array:
    """Rises smoothly from 0 at `start` to 1 at `end`."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def smooth_noise(rng: np.random.Generator, size: tuple[int, int], across: float, down: float, octaves: int) -> Array:
    """Smooth noise with a spread of about 1, and so many waves across and down."""
    total = np.zeros((1, 1), np.float32)
    for octave in range(octaves):
        cells = int(across * 2**octave) + 2, int(down * 2**octave) + 2
        total = _resized(total, cells) + rng.standard_normal(cells[::-1], np.float32) * 0.55**octave
    return _resized(total, size)


def _resized(field: Array, size: tuple[int, int]) -> Array:
    return np.asarray(Image.fromarray(field).resize(size, Image.Resampling.BICUBIC))


def _rgb(colour: Colour) -> tuple[int, ...]:
    return tuple(min(max(int(channel), 0), 255) for channel in colour.tolist())


class Canvas:
    def __init__(self, size: tuple[int, int], rng: np.random.Generator) -> None:
        self.rng = rng
        self.aspect = size[0] / size[1]
        self.y = np.linspace(0, 1, WASH_ROWS, dtype=np.float32)[:, None]
        self.x = np.linspace(0, 1, round(WASH_ROWS * self.aspect), dtype=np.float32)[None, :]
        self._set_image(Image.new("RGB", size))

    def _set_image(self, image: Image.Image) -> None:
        self.image = image
        self._draw = ImageDraw.Draw(image, "RGBA")

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def pick(self, colours: Sequence[Colour], stray: float = 0) -> Colour:
        return self.vary(colours[int(self.rng.integers(len(colours)))], stray)

    def vary(self, colour: Colour, stray: float) -> Colour:
        return colour + self.rng.normal(0, stray) + self.rng.normal(0, stray / 2, 3)

    def noise(self, across: float, down: float, octaves: int = 4, size: tuple[int, int] | None = None) -> Array:
        return smooth_noise(self.rng, size or (self.x.size, self.y.size), across, down, octaves)

    def line_noise(self, waves: float, octaves: int = 4, points: int = 0) -> Array:
        """Smooth noise along a line."""
        return np.asarray(smooth_noise(self.rng, (points or self.x.size, 1), waves, 0, octaves)[0])

    def distance(self, x: float, y: float, squash: float = 1) -> Array:
        return np.asarray(np.hypot((self.x - x) * self.aspect, (self.y - y) * squash))

    def fill(self, colour: Colour) -> None:
        self.image.paste(_rgb(colour), (0, 0, *self.image.size))

    def glaze(self, *layers: tuple[Colour, Array | float]) -> None:
        """Cover the canvas with soft layers: each a colour, and how thickly it lies in each place."""
        planes = np.zeros((3, self.y.size, self.x.size), np.float32)
        for colour, cover in layers:
            planes += (colour.astype(np.float32)[:, None, None] - planes) * np.clip(cover, 0, 1, dtype=np.float32)
        soft = Image.merge("RGB", [Image.fromarray(plane) for plane in planes.clip(0, 255).astype(np.uint8)])
        self._set_image(soft.resize(self.image.size, Image.Resampling.BILINEAR))

    def wash(self, colour: Colour, cover: Array) -> None:
        """One soft layer over what is there."""
        mask = Image.fromarray((np.clip(cover, 0, 1) * 255).astype(np.uint8))
        self.image.paste(_rgb(colour), mask=mask.resize(self.image.size, Image.Resampling.BILINEAR))

    def shape(self, x: ArrayLike, y: ArrayLike, colour: Colour, cover: float = 1) -> None:
        self._draw.polygon(self._points(x, y), (*_rgb(colour), int(cover * 255)))

    def line(self, x: ArrayLike, y: ArrayLike, width: float, colour: Colour, cover: float = 1) -> None:
        thickness = max(round(width * self.image.height), 1)
        self._draw.line(self._points(x, y), (*_rgb(colour), int(cover * 255)), thickness)

    def block(self, left: float, top: float, right: float, bottom: float, colour: Colour, cover: float = 1) -> None:
        self.shape([left, right, right, left], [top, top, bottom, bottom], colour, cover)

    def ellipse(self, x: float, y: float, radius: float, colour: Colour, cover: float = 1, squash: float = 1) -> None:
        width, height = self.image.size
        x, y, across, down = x * width, y * height, radius * height, radius * height / squash
        self._draw.ellipse((x - across, y - down, x + across, y + down), (*_rgb(colour), int(cover * 255)))

    def outline(self, x: float, y: float, points: Array, colour: Colour, cover: float = 1) -> None:
        """A shape given as complex offsets from a position, so that multiplying turns and scales it."""
        self.shape(x + points.real / self.aspect, y + points.imag, colour, cover)

    def ribbon(self, x: float, y: float, spine: Array, widths: Array | float, colour: Colour, cover: float = 1) -> None:
        """A stroke of changing width along a spine of complex offsets."""
        heading = np.gradient(spine)
        side = 1j * heading / np.abs(heading) * widths / 2
        self.outline(x, y, np.concatenate([spine + side, (spine - side)[::-1]]), colour, cover)

    def below(self, edge: Array, colour: Colour, floor: float = 1, cover: float = 1) -> None:
        """Fill from a skyline down to `floor`."""
        self.shape([*np.linspace(0, 1, len(edge)), 1, 0], [*edge, floor, floor], colour, cover)

    def reflect(self, horizon: float, water: Colour, cover: float) -> None:
        """Mirror what is above the horizon into the water below it."""
        width, height = self.image.size
        row = int(horizon * height)
        above = self.image.crop((0, max(2 * row - height, 0), width, row))
        mirrored = above.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        self.image.paste(mirrored.resize((width, height - row), Image.Resampling.NEAREST), (0, row))
        self.block(0, horizon, 1, 1, water, cover)

    def _points(self, x: ArrayLike, y: ArrayLike) -> list[float]:
        points: list[float] = (np.array([x, y]).T * self.image.size).ravel().tolist()
        return points
