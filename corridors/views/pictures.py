"""A painting's image over its own colour, and the card that adds its label and rating."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from corridors import cache
from corridors.foreign_text import lang, marked
from corridors.labels import alt_text
from corridors.plan import FloorPlan
from corridors.recommendations import Recommendation, recommend
from corridors.views.fragments import Fragment, blanks, render_shared
from corridors.visit import Visit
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
    # In vw, where the height shrinks with a narrow screen too.
    narrow_height: int = 1000
    # False where there is no room beneath it. The template then gives its notice, or leaves it out.
    captioned: bool = True

    def sizes(self, shape: float) -> str:
        """The lesser of the width and `shape` times the height. Safari ignores `min()` in this attribute."""
        fitted = math.ceil(shape * self.height)
        if self.width_unit == self.height_unit:
            return f"{min(self.width, fitted)}{self.width_unit}"
        width = min(self.width, math.ceil(shape * self.narrow_height))
        if self.height_unit == "vh":
            narrow = f"max-aspect-ratio: {fitted}/{width}"
        else:
            narrow = f"max-width: {fitted * 100 // width}px"
        return f"({narrow}) {width}{self.width_unit}, {fitted}{self.height_unit}"


SPACES = {
    "wall": Space(84, "vw", 58, "vh"),
    "stage": Space(90, "vw", 76, "vh"),
    "training": Space(90, "vw", 60, "vh"),
    "further": Space(90, "vw", 380, "px"),
    "grid": Space(44, "vw", 300, "px"),
    "choice": Space(44, "vw", 300, "px"),
    "tapped": Space(200, "px", 140, "px"),
    "cover": Space(60, "vw", 44, "vh"),
    "poster": Space(76, "vw", 28, "vh", described=False),
    "door": Space(38, "vw", 330, "px", described=False, narrow_height=36),
    "glimpse": Space(190, "px", 170, "px", described=False),
    "sign": Space(80, "px", 80, "px", described=False, captioned=False),
}
# In the name of a card's rating scale.
SHORT_TITLE = 80


def _height_on_wall(painting: Painting, image: PublicImage) -> float:
    """Its share of the wall's height. A miniature hangs smaller than an altarpiece, though far from to scale."""
    height = painting.height_cm or 90 * min(image.height / image.width, 1.2)
    return float(min(max((max(height, 1) / 150) ** 0.22, 0.62), 1))


@cache.cached(cache.markup, worded=True)
def picture(plan: FloorPlan, painting: Painting, space: str, loading: str) -> SafeString:
    """`loading` is `lazy`, `first` for the picture that a page opens on, or `ahead` for one that it may soon show."""
    alt = alt_text(painting, plan.makers(painting)) if SPACES[space].described else ""
    return image_markup(painting, plan.image(painting).preview, space, loading, alt)


def image_markup(painting: Painting, image: PublicImage, space: str, loading: str, alt: str) -> SafeString:
    room = SPACES[space]
    em = image.width / image.height * (_height_on_wall(painting, image) if space == "wall" else 1)
    notice = " · ".join(filter(None, [_("Detail") if image.is_detail else "", image.notice])) if room.captioned else ""
    return render_shared(
        "visit/parts/picture.html",
        {"loading": loading, "has_notice": bool(notice)},
        notice=notice,
        em=f"{em:.4f}",
        width=str(image.width),
        height=str(image.height),
        colour=image.colour,
        src=image.url(600),
        srcset=image.srcset,
        sizes=room.sizes(em),
        alt=alt,
        lang=lang(alt),
    )


def cards(
    plan: FloorPlan,
    shown: Iterable[Recommendation],
    space: str,
    query: str,
    first: int | None,
    marks: Mapping[int, str],
) -> list[SafeString]:
    """`query` is added to each painting's address; the painting `first` is fetched ahead of the rest.

    `marks` says which are a `guess` from the picture, or a room's `surprise`.
    """
    language, query = cache.wording(), escape(query)
    wanted = {
        (plan, language, (pk := each.painting.pk), each.rating, space, pk == first, marks.get(pk)): each
        for each in shown
    }

    def make(keys: list[Any]) -> dict[Any, Fragment]:
        return {key: _card(plan, wanted[key], space, first, marks) for key in keys}

    # Made afresh, 24 cards take as long as the rest of a corridor's page.
    fragments = cache.get_many(cache.markup, list(wanted), make)
    return [
        card.fill(query=query, reason=each.reason.markup) for card, each in zip(fragments, wanted.values(), strict=True)
    ]


def _card(plan: FloorPlan, shown: Recommendation, space: str, first: int | None, marks: Mapping[int, str]) -> Fragment:
    painting = shown.painting
    filled = _any_card(plan, shown.rating, marks.get(painting.pk), bool(painting.date)).fill(
        pk=str(painting.pk),
        get_absolute_url=painting.get_absolute_url(),
        title=marked(painting.title),
        short_title=Truncator(painting.title).chars(SHORT_TITLE) if painting.title[SHORT_TITLE:] else painting.title,
        byline=plan.byline(painting) or _("Unknown artist"),
        date=marked(painting.date),
        picture=picture(plan, painting, space, "first" if painting.pk == first else "lazy"),
        **blanks("query", "reason"),
    )
    return Fragment(filled)


@cache.cached(cache.markup, worded=True)
def _any_card(plan: FloorPlan, rating: int | None, mark: str | None, dated: bool) -> Fragment:
    """Rendering it for each painting would make a page of new cards several times slower."""
    painting = blanks("pk", "get_absolute_url", "title", *["date"] * dated)
    context: dict[str, object] = {"plan": plan, "painting": painting, "rating": rating, "mark": mark}
    context |= blanks("short_title", "byline", "picture", "query", "reason")
    return Fragment(render_to_string("visit/parts/card.html", context))


def grid(visit: Visit, ids: list[int], query: str, guesses: Iterable[int] = ()) -> SafeString:
    """Cards of published paintings. One that has no image has no rating either."""
    plan, paintings = visit.plan, visit.plan.records(ids)
    shown = recommend(visit, ids, explained=False)
    hung = [each.painting.pk for each in shown]
    made = cards(plan, shown, "grid", query, next(iter(hung), None), dict.fromkeys(guesses, "guess"))
    by_id = dict(zip(hung, made, strict=True))
    return SafeString("".join(by_id.get(each.pk) or _unhung_card(plan, each).fill(query=query) for each in paintings))


@cache.cached(cache.markup, worded=True)
def _unhung_card(plan: FloorPlan, painting: Painting) -> Fragment:
    return Fragment(
        render_to_string("visit/parts/unhung_card.html", {"plan": plan, "painting": painting} | blanks("query"))
    )
