"""The list of studies, and the painting of each."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from enfilade.sample.brushes import add_grain, brush_over
from enfilade.sample.canvas import Canvas
from enfilade.sample.palettes import Palette
from enfilade.sample.series.catalogue import SERIES, Series

COUNT = 200
PIXELS = 600_000


@dataclass(frozen=True)
class Study:
    number: int
    series: Series
    subject: int
    palette: Palette
    proportion: float
    title: str

    @property
    def ref(self) -> str:
        return f"study-{self.number + 1:03}"

    @property
    def size(self) -> tuple[int, int]:
        height = math.sqrt(PIXELS / self.proportion)
        return round(height * self.proportion), round(height)

    @property
    def centimetres(self) -> tuple[int, int]:
        """Height and width. Abstracts run large, as they do in galleries."""
        scale = np.random.default_rng(self.number).uniform(0.05, 0.13) * (1.7 if self.series.genre == "Abstract" else 1)
        return round(self.size[1] * scale), round(self.size[0] * scale)

    @property
    def alt_text(self) -> str:
        return f"{list(self.series.subjects.values())[self.subject]}. Its colours include {self.palette.words}."

    def paint(self) -> Image.Image:
        series, rng = self.series, np.random.default_rng(self.number)
        width, height = (round(side * series.enlargement) for side in self.size)
        canvas = Canvas((width, height), rng)
        series.paint(canvas, self.palette.colours, self.subject)
        if series.enlargement == 2:
            image = canvas.image.reduce(2)
        else:
            image = canvas.image.resize(self.size, Image.Resampling.BILINEAR)
        if series.brush:
            image = brush_over(image, series.brush, rng)
        return add_grain(image, series.brush is not None, rng)


def studies() -> list[Study]:
    """The series take turns, so that any first few studies are varied."""
    return [_study(number) for number in range(COUNT)]


def _study(number: int) -> Study:
    turn, place = divmod(number, len(SERIES))
    series = SERIES[place]
    subjects, palettes = len(series.subjects), len(series.palettes)
    # The subject slips by one whenever its pairing with the palettes would start to repeat.
    subject = (turn + turn // math.lcm(subjects, palettes)) % subjects
    palette = series.palettes[(turn + place) % palettes]
    title = f"{list(series.subjects)[subject]}, {palette.name}" + (" II" if turn >= subjects * palettes else "")
    return Study(number, series, subject, palette, series.proportions[turn % len(series.proportions)], title)
