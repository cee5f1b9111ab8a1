"""Importing 20-megapixel JPEGs, beside Willow making the same renditions on one core.

Our time runs from the start of a folder's import until every picture has its colour features, on all cores.
Willow decodes each file once and makes the same three sizes, in the same formats and at the same quality.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops

from benchmarks.report import Row

SHAPE = (5472, 3648)


def print_row(count: int = 24) -> None:
    """Runs inside `enfilade shell`, in a scratch museum."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "photographs")
        folder.mkdir()
        _photograph(folder, count)
        ours, willow = _enfilade(folder, count) / count, _willow(folder, Path(scratch)) / count
    print(Row("Import a 20-megapixel JPEG, all cores", ours, willow, "s", "Willow, one core", 4))


def _photograph(folder: Path, count: int) -> None:
    """The sample's studies, enlarged and given a camera's noise, so that the files weigh what photographs do."""
    from enfilade.sample.studies import studies

    noise = np.random.default_rng(0).integers(0, 16, SHAPE[::-1], np.uint8)
    grain = Image.fromarray(noise).convert("RGB")
    for study in studies()[:count]:
        enlarged = study.paint().resize(SHAPE, Image.Resampling.BILINEAR)
        ImageChops.add(enlarged, grain, offset=-8).save(folder / f"{study.title}.jpg", quality=92)


def _enfilade(folder: Path, count: int) -> float:
    from museum.importing.pipeline import run_import
    from museum.models import Import
    from recommender.pictures import features

    before = features.hung_features().count()
    began = time.perf_counter()
    run_import(Import(from_command=True, location=str(folder), name=folder.name))
    features.measure(list(features.unmeasured()))
    seconds = time.perf_counter() - began
    if features.hung_features().count() < before + count:
        raise RuntimeError("Some images were not imported.")
    return seconds


def _willow(folder: Path, output: Path) -> float:
    from willow.image import Image as Willow

    from museum.images.renditions import ENCODINGS, MADE_ON_IMPORT
    from museum.images.sizes import LARGEST_WHOLE, fit

    began = time.perf_counter()
    for path in folder.iterdir():
        with path.open("rb") as file:
            image = Willow.open(file).auto_orient()
            with (output / f"{path.stem}.jpg").open("wb") as master:
                image.resize(fit(SHAPE, LARGEST_WHOLE)).save_as_jpeg(master, quality=ENCODINGS["jpg"]["quality"])
            for size in MADE_ON_IMPORT:
                with (output / f"{path.stem}-{size}.webp").open("wb") as smaller:
                    image.resize(fit(SHAPE, size)).save_as_webp(smaller, quality=ENCODINGS["webp"]["quality"])
    return time.perf_counter() - began
