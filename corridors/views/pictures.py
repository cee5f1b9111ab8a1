"""A painting's image over its own colour, and the card that adds its label and rating."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from corridors.plan import FloorPlan
from corridors.recommendations import Recommendation
from corridors.views.fragments import Fragment, per_plan
from museum.images import PublicImage
from museum.models import Painting


class Space(NamedTuple):
    """About how much room the style sheets give a picture, so that browsers fetch the right size."""

    width: int
    width_unit: str
    height: int
    height_unit: str
    # False where a link's own words say all there is to say.
    described: bool = True

    def sizes(self, shape: float) -> str:
        """The lesser of the width and `shape` times the height. Safari ignores `min()` in this attribute."""
        fitted = math.ceil(shape * self.height)
        if self.width_unit == self.height_unit:
            return f"{min(self.width, fitted)}{self.width_unit}"
        if self.height_unit == "vh":
            narrow = f"max-aspect-ratio: {fitted}/{self.width}"
        else:
            narrow = f"max-width: {fitted * 100 // self.width}px"
        return f"({narrow}) {self.width}{self.width_unit}, {fitted}{self.height_unit}"


SPACES = {
    "wall": Space(84, "vw", 58, "vh"),
    "stage": Space(90, "vw", 76, "vh"),
    "easel": Space(90, "vw", 60, "vh"),
    "grid": Space(44, "vw", 300, "px"),
    "vista": Space(60, "vw", 44, "vh"),
    "poster": Space(76, "vw", 28, "vh", described=False),
    "door": Space(190, "px", 170, "px", described=False),
    "thumb": Space(100, "px", 90, "px", described=False),
    "sign": Space(80, "px", 80, "px", described=False),
}
_FILE_NAME = re.compile(r".*\.(jpe?g|png|tiff?|webp|hei[cf]|avif)|(img|dsc[nf]?|pxl|scan|image)[\d _-]*\d", re.I)
# The style attribute is forbidden, so an SVG carries the shape and colour. Its em is the height that CSS allows.
_PICTURE = (
    '<span class="picture"><svg width="{em}em" viewBox="0 0 {width} {height}" aria-hidden="true">'
    '<rect width="100%" height="100%" fill="{colour}"/></svg>'
    '<img {loading} src="{src}" srcset="{srcset}" sizes="{sizes}" width="{width}" height="{height}" alt="{alt}"></span>'
)
_LOADING = {"lazy": 'loading="lazy"', "first": 'fetchpriority="high"', "ahead": 'fetchpriority="low"'}


def alt_text(painting: Painting) -> str:
    """The curator's words, or else what the catalogue knows. It claims nothing about what is shown."""
    if painting.alt_text:
        return painting.alt_text
    names = {"title": painting.title, "artist": painting.artist}
    if _FILE_NAME.fullmatch(painting.title):
        what = _("A painting by %(artist)s") if painting.artist else _("An untitled painting")
    else:
        what = _("“%(title)s”, a painting by %(artist)s") if painting.artist else _("“%(title)s”, a painting")
    facts = ", ".join(filter(None, (painting.genre, painting.medium, painting.date)))
    return f"{what % names}. {capfirst(facts)}." if facts else f"{what % names}."


def _presence(painting: Painting, image: PublicImage) -> float:
    """Its share of the wall's height. A miniature hangs smaller than an altarpiece, though far from to scale."""
    height = painting.height_cm or 90 * min(image.height / image.width, 1.2)
    return float(min(max((max(height, 1) / 150) ** 0.22, 0.62), 1))


@per_plan
def picture(plan: FloorPlan, painting: Painting, space: str, loading: str = "lazy") -> SafeString:
    image, room = PublicImage(painting, plan.museum), SPACES[space]
    em = image.width / image.height * (_presence(painting, image) if space == "wall" else 1)
    return format_html(
        _PICTURE,
        em=f"{em:.4f}",
        width=image.width,
        height=image.height,
        colour=image.colour,
        loading=SafeString(_LOADING[loading]),
        src=image.url(600),
        srcset=image.srcset,
        sizes=room.sizes(em),
        alt=alt_text(painting) if room.described else "",
    )


@per_plan
def _card(plan: FloorPlan, painting: Painting, rating: int | None, space: str, loading: str) -> Fragment:
    return Fragment(
        "visit/parts/card.html", painting=painting, rating=rating, picture=picture(plan, painting, space, loading)
    )


def cards(
    plan: FloorPlan, hangings: Iterable[Recommendation], space: str = "grid", query: str = "", first: int | None = None
) -> list[SafeString]:
    """`query` is added to each painting's address; the painting `first` is fetched ahead of the rest."""
    query = format_html("{}", query)
    return [
        _card(plan, h.painting, h.rating, space, "first" if h.painting.pk == first else "lazy").fill(
            query=query, reason=h.reason
        )
        for h in hangings
    ]


def grid(plan: FloorPlan, hangings: list[Recommendation], query: str = "") -> SafeString:
    return SafeString("".join(cards(plan, hangings, query=query, first=hangings[0].painting.pk if hangings else None)))
