"""Finds the same picture in different files: copied, saved again or resized. A fingerprint is a tiny copy."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

import numpy as np
from django.db.models import F, FloatField, QuerySet
from django.db.models.functions import Cast
from numpy.typing import NDArray
from PIL import Image

from museum.models import Painting

GRID = 16
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
MOST_NAMED = 5
# How far two copies may differ: in proportion; in colour, out of 255; in light and shade, as a share of contrast.
PROPORTION = 1.03
COLOUR = 8
SHADING = 0.2
# What rounding alone changes, which matters in a painting of one flat colour.
ROUNDING = 0.5

# A picture's fingerprint, and its width divided by its height.
Signature = tuple[bytes, float]


def fingerprint_of(image: Image.Image) -> bytes:
    return image.resize((GRID, GRID), Image.Resampling.BILINEAR).tobytes()


def lookalikes(paintings: QuerySet[Painting] | Iterable[int]) -> dict[int, list[int]]:
    """For each of these paintings that has any, the ids of a few others that show the same picture."""
    wanted = set(paintings.values_list("pk", flat=True) if isinstance(paintings, QuerySet) else paintings)
    by_signature = _paintings_by_signature(wanted)
    signatures = list(by_signature)
    asked = [number for number, signature in enumerate(signatures) if not wanted.isdisjoint(by_signature[signature])]
    found = {}
    for number, alike in zip(asked, _matches(signatures, asked), strict=True):
        for painting in wanted.intersection(by_signature[signatures[number]]):
            others = (other for match in alike for other in by_signature[signatures[match]] if other != painting)
            if named := list(islice(others, MOST_NAMED)):
                found[painting] = named
    return found


def _paintings_by_signature(wanted: set[int]) -> dict[Signature, list[int]]:
    """For a single painting, only those of its proportions need reading."""
    proportion = Cast("picture__width", FloatField()) / F("picture__height")
    rows = Painting.objects.exclude(picture=None).annotate(proportion=proportion).order_by("pk")
    if len(wanted) <= 1:
        own = rows.filter(pk__in=wanted).values_list("proportion", flat=True).first() or 0
        rows = rows.filter(proportion__range=(own / PROPORTION, own * PROPORTION))
    by_signature = defaultdict(list)
    for pk, fingerprint, shape in rows.values_list("pk", "picture__fingerprint", "proportion").iterator():
        if fingerprint:
            by_signature[bytes(fingerprint), shape].append(pk)
    return by_signature


def _matches(signatures: list[Signature], asked: list[int]) -> list[list[int]]:
    """For each index in `asked`, the indexes of the signatures that match it, its own first.

    A tree over coarse brightness and proportion proposes a few candidates; the fingerprints decide.
    """
    if not asked:
        return []
    from scipy.spatial import KDTree

    pixels = np.frombuffer(b"".join(signature[0] for signature in signatures), np.uint8).reshape(len(signatures), -1, 3)
    blocks = pixels.reshape(-1, 4, GRID // 4, 4, GRID // 4, 3).mean(axis=(2, 4), dtype=np.float32) @ LUMA
    proportions = np.log([signature[1] for signature in signatures]) / np.log(PROPORTION) * COLOUR
    keys = np.column_stack([blocks.reshape(len(signatures), -1), proportions])
    _, nearest = KDTree(keys).query(keys[asked], MOST_NAMED + 1, p=np.inf, distance_upper_bound=COLOUR)
    return [
        [one] + [other for other in near if other not in (one, len(signatures)) and _same(pixels[one], pixels[other])]
        for one, near in zip(asked, nearest.tolist(), strict=True)
    ]


def _same(one: NDArray[np.uint8], other: NDArray[np.uint8]) -> bool:
    difference = one.astype(np.float32) - other
    if np.mean(difference**2) > COLOUR**2:
        return False
    contrast = min((one @ LUMA).std(), (other @ LUMA).std())
    return bool((difference @ LUMA).std() < SHADING * contrast + ROUNDING)
