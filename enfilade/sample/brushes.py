"""Brushwork and grain.

Laying thousands of strokes for each study would be slow. So each brush covers one large sheet with blank strokes,
once, and a study fills a random part of that sheet with the colours of its underpainting.
"""

import threading
from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from enfilade.sample.canvas import Array, smooth_noise

SHEET = 1120
_cache_lock = threading.Lock()


@dataclass(frozen=True)
class Brush:
    # In pixels.
    length: float
    width: float
    # In radians: the strokes' usual slant, how far it drifts over the sheet, and how far one stroke strays.
    slant: float
    drift: float
    stray: float
    # How far a stroke's colour strays, and how much its bristles show, out of 255.
    variation: float
    relief: float
    # A stroke stops where the underpainting differs from it by about this much, which keeps the drawing.
    tolerance: float
    # How far, in pixels, it drags the edges that it keeps.
    smear: float


DOTS = Brush(9, 7, 0, 0.3, 0.8, variation=19, relief=3, tolerance=170, smear=2)
LEVEL = Brush(64, 9, 0, 0.05, 0.05, variation=4.5, relief=4, tolerance=52, smear=1.2)
LOOSE = Brush(28, 7, -0.3, 0.5, 0.3, variation=10, relief=6, tolerance=66, smear=1.9)
FLAT = Brush(60, 20, -1.2, 0.5, 0.4, variation=3.2, relief=3.2, tolerance=20, smear=0.75)


@dataclass(frozen=True)
class Sheet:
    # For each pixel: the stroke that covers it, how far away it picked up its paint, and the light on it.
    strokes: Array
    shift_x: Array
    shift_y: Array
    relief: Image.Image
    # For each stroke, as a complex number.
    centres: Array


def brush_over(under: Image.Image, brush: Brush, rng: np.random.Generator) -> Image.Image:
    with _cache_lock:
        sheet = _sheet(brush)
    left, top, right, bottom = box = _random_box(under, rng)
    part = np.s_[top:bottom, left:right]
    pixels = np.frombuffer(under.tobytes("raw", "RGBX"), np.uint32)

    def paint_at(x: Array, y: Array) -> Array:
        return np.asarray(pixels.take(y.clip(0, under.height - 1) * under.width + x.clip(0, under.width - 1)))

    def image_of(packed: Array) -> Image.Image:
        return Image.frombytes("RGB", under.size, packed.tobytes(), "raw", "RGBX")

    loads = paint_at(sheet.centres.real.astype(int) - left, sheet.centres.imag.astype(int) - top)
    stray = rng.standard_normal((len(loads), 5), np.float32) * brush.variation
    loads = loads.view(np.uint8).reshape(-1, 4) + stray[:, :1] * 0.7 + stray[:, 1:] * 0.55
    laid = image_of(loads.clip(0, 255).astype(np.uint8).view(np.uint32).take(sheet.strokes[part]))
    x, y = np.arange(under.width, dtype=np.int32), np.arange(under.height, dtype=np.int32)[:, None]
    smeared = image_of(paint_at(x + sheet.shift_x[part], y + sheet.shift_y[part]))
    straying = ImageChops.difference(laid, smeared).convert("L")
    laid.paste(smeared, mask=straying.point(lambda gap: min(255, 40 + 215 * (gap / brush.tolerance) ** 2)))
    return ImageChops.add(Image.blend(laid, under, 0.3), sheet.relief.crop(box), offset=-128)


def add_grain(image: Image.Image, woven: bool, rng: np.random.Generator) -> Image.Image:
    with _cache_lock:
        grain = _grain(woven)
    return ImageChops.add(image, grain.crop(_random_box(image, rng)), offset=-128)


def _random_box(image: Image.Image, rng: np.random.Generator) -> tuple[int, int, int, int]:
    left, top = (int(rng.integers(SHEET - side + 1)) for side in image.size)
    return left, top, left + image.width, top + image.height


@cache
def _sheet(brush: Brush) -> Sheet:
    rng = np.random.default_rng(int(brush.length))
    numbers, centres, headings = _lay_strokes(brush, rng)
    y, x = np.ogrid[:SHEET, :SHEET]
    cos, sin = headings.real.astype(np.float32), headings.imag.astype(np.float32)
    across = y.astype(np.float32) * cos.take(numbers) - x.astype(np.float32) * sin.take(numbers)
    hairs = np.convolve(rng.standard_normal(4096), np.hanning(9), "same").astype(np.float32) / 1.7
    bristles = hairs.take(((across * 2).astype(np.int32) + numbers * 37) & 4095)
    # Each bristle drags its neighbour's paint a little way, which frays the ends of the strokes.
    drag_x, drag_y = bristles * cos.take(numbers), bristles * sin.take(numbers)
    x = (x + (drag_x * (brush.length / 14)).astype(np.int32)).clip(0, SHEET - 1)
    y = (y + (drag_y * (brush.length / 14)).astype(np.int32)).clip(0, SHEET - 1)
    strokes = numbers.take(y * SHEET + x)
    shift_x, shift_y = (
        ((drag + rng.standard_normal(len(centres), np.float32).take(strokes) * 0.7) * brush.smear).astype(np.int8)
        for drag in (drag_x, drag_y)
    )
    height = rng.standard_normal(len(centres), np.float32).take(strokes)
    light = bristles * 0.6 + (height - np.roll(height, (1, 1), (0, 1))) * 0.7
    relief = _grey(light * brush.relief).filter(ImageFilter.BoxBlur(0.4)).convert("RGB")
    return Sheet(strokes, shift_x, shift_y, relief, centres)


def _lay_strokes(brush: Brush, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    step = np.sqrt(brush.length * brush.width) * 0.62
    rows = np.arange(0, SHEET, step)
    centres = rng.permutation((rows + 1j * rows[:, None]).ravel())
    count = len(centres)
    centres += (rng.random(count) + 1j * rng.random(count) - 0.5 - 0.5j) * step
    row, column = ((side / SHEET * 62).astype(int) for side in (centres.imag, centres.real))
    drift = smooth_noise(rng, (64, 64), 4, 4, 1)[row, column]
    headings = np.exp(1j * (brush.slant + brush.drift * drift + rng.normal(0, brush.stray, count)))
    turn = np.linspace(0, 2 * np.pi, 8, endpoint=False) + np.pi / 8
    along = np.cos(turn) * rng.uniform(0.4, 0.75, (count, 1))
    bend = along**2 * rng.normal(0, 1.2, (count, 1))
    form = along * brush.length + 1j * brush.width * (np.sin(turn) * rng.uniform(0.45, 0.7, (count, 1)) + bend)
    sheet = Image.new("I", (SHEET, SHEET))
    draw = ImageDraw.Draw(sheet)
    for number, outline in enumerate((centres[:, None] + form * headings[:, None]).view(float).tolist()):
        draw.polygon(outline, number)
    numbers = np.array(sheet)
    # A gap takes the stroke beside it.
    for shift in ((2, 0), (0, 3), (-4, -1), (6, 6)):
        np.copyto(numbers, np.roll(numbers, shift, (0, 1)), where=numbers == 0)
    return numbers, centres, headings


@cache
def _grain(woven: bool) -> Image.Image:
    rng, size = np.random.default_rng(1), (SHEET, SHEET)
    if not woven:
        return _grey(smooth_noise(rng, size, 420, 420, 1) * 2 + smooth_noise(rng, size, 9, 9, 5) * 1.7).convert("RGB")
    threads = smooth_noise(rng, size, 60, 520, 1) + smooth_noise(rng, size, 520, 60, 1)
    return _grey(threads * 1.5 + smooth_noise(rng, size, 7, 7, 4) * 1.2).convert("RGB")


def _grey(light: Array) -> Image.Image:
    return Image.fromarray((light + 128.5).clip(0, 255).astype(np.uint8))
