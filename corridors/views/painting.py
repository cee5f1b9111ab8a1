"""One painting's page."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from corridors.doors import WORTH_A_DOOR, distinct_doors
from corridors.kinds import FOR_YOU, KINDS, Corridor
from corridors.labels import alt_text, named_rows, public_room, web_address
from corridors.middleware import plan_of, visit_of
from corridors.plan import FloorPlan
from corridors.recommendations import recommend
from corridors.views.linked_data import artwork
from corridors.views.listings import Listing
from corridors.views.pages import page
from corridors.views.pictures import image_markup
from corridors.views.positions import CorridorWalk
from corridors.visit import Visit
from museum.images import PublicImage
from museum.models import Painting
from museum.models.makers import Maker, byline
from museum.models.translations import Text
from museum.rich_text import as_html, as_plain

SIMILAR = 8
# To corridors of the kinds that are `numerous`.
MOST_DOORS = 3
# In centimetres.
PERSON_HEIGHT, PERSON_WIDTH, EYE_LEVEL, GAP = 170, 46, 150, 30


class View(NamedTuple):
    """One of a painting's images, on its page."""

    image: PublicImage
    markup: SafeString
    # Its tile source as JSON, or empty.
    zoom: str
    caption: str


@require_safe
def painting(request: HttpRequest, pk: str, slug: str = "") -> HttpResponse:
    visit = visit_of(request)
    here = CorridorWalk.named_in(visit, request.GET)
    plan = visit.plan
    shown = next(iter(plan.records([int(pk)])), None)
    if shown is None:
        return _absent(request, int(pk))
    listing = Listing.named_in(request.GET)
    query = here.query if here else listing.query if listing else ""
    if request.path != shown.get_absolute_url():
        # Not to be cached: a title that is changed back would send browsers round in a circle.
        response = redirect(shown.get_absolute_url() + query, permanent=True)
        response["Cache-Control"] = "private, no-cache"
        return response
    corridors = [corridor for corridor in plan.corridors_of(shown.pk) if corridor.slug != FOR_YOU]
    alt, description = alt_text(shown, plan.makers(shown)), as_plain(shown.description)
    return page(
        request,
        "visit/painting.html",
        painting=shown,
        alt=alt,
        summary=description or alt,
        description=as_html(shown.description),
        artwork=artwork(request, plan, shown, description),
        makers=[(maker, _corridor_of(plan, maker)) for maker in plan.makers(shown)],
        room=public_room(shown),
        rows=_rows(plan, shown),
        source_url=web_address(shown.source_url),
        doors=distinct_doors(visit, _with_doors(corridors), [shown]),
        subjects=[corridor for corridor in corridors if corridor.kind.name == "subject"],
        by_kind={corridor.kind.name: corridor for corridor in corridors if corridor.size},
        query=query,
        here=here,
        listing=listing,
        **(_as_hung(visit, shown, alt) if plan.hangs(shown.pk) else {}),
        **(_along(visit, here, shown.pk) if here else {}),
    )


def _rows(plan: FloorPlan, painting: Painting) -> list[tuple[str, Text]]:
    """What cannot be translated is in the catalogue's language."""
    rows = painting.label_rows() + named_rows(painting, plan.label_fields)
    return [(name, text if isinstance(text, Text) else Text(text, plan.languages.catalogue)) for name, text in rows]


def _as_hung(visit: Visit, painting: Painting, alt: str) -> dict[str, Any]:
    """What only a painting with an image has."""
    views = list(_views(painting, visit.plan.images(painting), alt))
    return {
        "recommendation": next(iter(recommend(visit, [painting.pk])), None),
        "leading": views[0],
        "further": views[1:],
        "zoomed": sum(bool(view.zoom) for view in views),
        "scale": _beside_a_person(painting, views[0].image),
        "similar": visit.plan.paintings(visit.model.similar(painting.pk, SIMILAR * 2))[:SIMILAR],
    }


def _views(painting: Painting, images: list[PublicImage], alt: str) -> Iterator[View]:
    """A scroll leads with its detail, and is then shown whole: it may have no zoom."""
    first, *others = images
    yield View(first, image_markup(painting, first.preview, "stage", "first", alt), _zoom(first), first.caption)
    if first.preview.is_detail:
        yield View(first, image_markup(painting, first, "further", "lazy", alt), "", _("The whole work"))
    for number, image in enumerate(others, 2):
        name = _("“%(title)s”, image %(number)d") % {"title": painting.title, "number": number}
        yield View(image, image_markup(painting, image, "further", "lazy", name), _zoom(image), image.caption)


def _zoom(image: PublicImage) -> str:
    return json.dumps(source) if (source := image.zoom) else ""


def _corridor_of(plan: FloorPlan, maker: Maker) -> Corridor | None:
    return plan.corridors.get(KINDS["artist"].slug(maker.artist.slug))


def _with_doors(corridors: list[Corridor]) -> list[Corridor]:
    """Of its subjects, only the most particular few that have more to see. The label links to them all."""
    worthy = [corridor for corridor in corridors if corridor.kind.numerous and corridor.size >= WORTH_A_DOOR]
    few = sorted(worthy, key=lambda corridor: corridor.size)[:MOST_DOORS]
    return [corridor for corridor in corridors if corridor in few or (corridor.size and not corridor.kind.numerous)]


def _along(visit: Visit, here: CorridorWalk, pk: int) -> dict[str, Any]:
    """The way back to the wall, and the paintings on either side."""
    if not visit.plan.hangs(pk):
        return {"way_back": here.url}
    if here.lapsed:
        return {"way_back": here.url_at(pk)}
    before = here.walk.page_before(here.corridor, 1, pk).paintings
    after = here.walk.page(here.corridor, 1, pk).paintings
    found = {painting.pk: painting for painting in visit.plan.paintings(before + after)}
    return {
        "way_back": here.url_at(pk),
        "previous": found.get(before[0]) if before else None,
        "following": found.get(after[0]) if after else None,
    }


def _absent(request: HttpRequest, pk: int) -> HttpResponse:
    withdrawn = Painting.objects.filter(pk=pk, status=Painting.Status.WITHDRAWN).select_related("artist").first()
    if withdrawn is None:
        raise Http404
    plan = plan_of(request)
    withdrawn = plan.in_language(withdrawn)
    makers = withdrawn.makers
    artist = next(filter(None, (_corridor_of(plan, maker) for maker in makers)), None)
    return page(request, "410.html", 410, painting=withdrawn, byline=byline(makers), artist=artist)


def _beside_a_person(painting: Painting, image: PublicImage) -> dict[str, str] | None:
    """A drawing's measurements in centimetres, with the floor at 0 and heights negative."""
    width, height = painting.width_cm or 0, painting.height_cm or 0
    if width <= 0 or height <= 0:
        return None
    top = max(EYE_LEVEL + height / 2, height + GAP)
    ceiling, span = max(top, PERSON_HEIGHT) + GAP, width + PERSON_WIDTH + 3 * GAP
    lengths = {"x": PERSON_WIDTH + 2 * GAP, "y": -top, "width": width, "height": height, "person": GAP}
    drawing = {"box": f"0 {-ceiling:g} {span:g} {ceiling:g}", "image": image.url(400)}
    return drawing | {name: f"{length:g}" for name, length in lengths.items()}
