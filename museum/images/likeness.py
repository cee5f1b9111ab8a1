"""Finds the same picture in different files."""

from PIL import Image

GRID = 16


def fingerprint_of(image: Image.Image) -> bytes:
    return image.resize((GRID, GRID), Image.Resampling.BILINEAR).tobytes()
