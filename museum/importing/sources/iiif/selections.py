"""The part of an image that a canvas shows, turned as it shows it. Done here, since few servers can do both."""

import re
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _
from PIL import ImageOps

from museum.images import open_upright
from museum.importing.records import ImageUnavailable, LazyImage
from museum.importing.sources.http.downloads import fetch_info
from museum.importing.sources.json_values import Json, integer, text

LONGEST_SIDE = 8000
_NUMBER = r"(\d{1,9}(?:\.\d+)?)"
_REGION = re.compile(rf"(?:xywh=)?(?:pixel:)?(pct:|percent:)?{_NUMBER},{_NUMBER},{_NUMBER},{_NUMBER}")
_ROTATION = re.compile(rf"(!)?{_NUMBER}")


def selected(image: LazyImage, selectors: list[Json], whole: Json, service: Json) -> LazyImage:
    regions = (_REGION.fullmatch(text(each.get("region") or each.get("value"))) for each in selectors)
    turns = (_ROTATION.fullmatch(text(each.get("rotation"))) for each in selectors if text(each.get("rotation")) != "0")
    region, turn = next(filter(None, regions), None), next(filter(None, turns), None)
    if not (region or turn):
        return image
    identity = f"{image.identity}#{region[0] if region else 'full'}/{turn[0] if turn else 0}"
    return LazyImage(identity, partial(_fetch, image, region, turn, whole, service))


def _fetch(
    image: LazyImage, region: re.Match[str] | None, turn: re.Match[str] | None, whole: Json, service: Json, folder: Path
) -> Path:
    picture = open_upright(image.fetch(folder), LONGEST_SIDE)
    if region:
        # Pixels are those of the full image, and a service may have given a smaller one.
        described = fetch_info(service["id"]) if service and not region[1] else whole
        scale = picture.width / (integer(described.get("width")) or picture.width)
        scales = [side / 100 for side in picture.size] if region[1] else [scale, scale]
        x, y, width, height = (float(number) * by for number, by in zip(region.groups()[1:], scales * 2, strict=True))
        box = round(x), round(y), min(round(x + width), picture.width), min(round(y + height), picture.height)
        if box[0] >= box[2] or box[1] >= box[3]:
            raise ImageUnavailable(_("The manifest asks for a part that lies outside the image."))
        picture = picture.crop(box)
    if turn:
        picture = (ImageOps.mirror(picture) if turn[1] else picture).rotate(
            -float(turn[2]), expand=True, fillcolor="white"
        )
    picture.save(folder / "selected.jpg", quality=95)
    return folder / "selected.jpg"
