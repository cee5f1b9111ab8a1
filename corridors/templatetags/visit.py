"""Tags and filters of the visitor's pages."""

import colorsys
import json
import zlib
from typing import Any

import numpy as np
from django import template
from django.utils.safestring import SafeString

from corridors.covers import presentable
from corridors.foreign_text import lang, marked
from corridors.kinds import FOR_YOU, Corridor
from corridors.plan import FloorPlan
from corridors.views import pictures
from museum import images, languages
from museum.models import Painting
from recommender.model.predictions import Ids

# The colours of walls, round the colour wheel, with the hue at which each ends. base.css defines them.
TONES = {"red": 20, "ochre": 65, "green": 150, "teal": 200, "blue": 260, "plum": 335}

register = template.Library()
register.filter("own_name", languages.own_name)
register.filter(lang)
register.filter(marked)


@register.simple_tag(takes_context=True)
def picture(context: template.Context, painting: Painting, space: str, loading: str = "lazy") -> SafeString:
    return pictures.picture(context["plan"], painting, space, loading)


@register.simple_tag(takes_context=True)
def notice_of(context: template.Context, painting: Painting | None) -> str:
    return str(context["plan"].image(painting).notice) if painting else ""


@register.simple_tag(takes_context=True)
def social_image(context: template.Context, paintings: Ids | Painting | None) -> images.PublicImage | None:
    """That of the first painting that other sites may show."""
    plan: FloorPlan = context["plan"]
    if isinstance(paintings, np.ndarray):
        paintings = presentable(plan, paintings)
    else:
        paintings = np.array([paintings.pk] if paintings else [], np.int64)
    first = plan.paintings(plan.for_other_sites(paintings)[:1].tolist())
    return plan.image(first[0]).preview if first else None


@register.filter
def byline_in(painting: Painting, plan: FloorPlan) -> str:
    return plan.byline(painting)


@register.filter
def tone(corridor: Corridor) -> str:
    """The colour of a corridor's walls: the nearest to its swatch, or one that its address fixes."""
    if corridor.swatch:
        hue, _lightness, saturation = colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(corridor.swatch[1:])))
        return next((name for name, end in TONES.items() if hue * 360 < end), "red") if saturation > 0.1 else "stone"
    if corridor.slug == FOR_YOU:
        return "stone"
    # Old varnish is ochre, and would be lost against it.
    flattering = [name for name in TONES if name != "ochre"]
    return flattering[zlib.crc32(corridor.slug.encode()) % len(flattering)]


@register.filter
def linked_data(facts: dict[str, Any]) -> SafeString:
    """JSON that no text inside it can end the script element of."""
    return SafeString(json.dumps(facts).translate({ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&"}))
