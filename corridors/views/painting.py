"""One painting's page."""

import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from corridors.doors import WORTH_A_DOOR, distinct_doors
from corridors.kinds import FOR_YOU, KINDS, Corridor
from corridors.middleware import plan_of, visit_of
from corridors.recommendations import recommend
from corridors.views.listings import Listing
from corridors.views.pages import page
from corridors.views.pictures import alt_text
from corridors.views.positions import CorridorWalk
from corridors.visit import Visit
from museum.images import PublicImage
from museum.models import Painting

SIMILAR = 8
# To corridors of the kinds that are `numerous`.
MOST_DOORS = 3
# In centimetres.
PERSON_HEIGHT, PERSON_WIDTH, EYE_LEVEL, GAP = 170, 46, 150, 30


@require_safe
def painting(request: HttpRequest, pk: str, slug: str = "") -> HttpResponse:
    visit = visit_of(request)
    here = CorridorWalk.named_in(visit, request.GET)
    found = recommend(visit, [int(pk)])
    if not found:
        return _absent(request, int(pk))
    shown = found[0].painting
    listing = Listing.named_in(request.GET)
    query = here.query if here else listing.query if listing else ""
    if request.path != shown.get_absolute_url():
        # Not to be cached: a title that is changed back would send browsers round in a circle.
        response = redirect(shown.get_absolute_url() + query, permanent=True)
        response["Cache-Control"] = "private, no-cache"
        return response
    image = PublicImage(shown, visit.plan.museum)
    corridors = [corridor for corridor in visit.plan.corridors_of(shown.pk) if corridor.slug != FOR_YOU]
    subjects = [corridor for corridor in corridors if corridor.kind.name == "subject"]
    return page(
        request,
        "visit/painting.html",
        recommendation=found[0],
        painting=shown,
        image=image,
        alt=alt_text(shown),
        zoom=json.dumps(image.zoom),
        artwork=_artwork(request, shown, image, subjects),
        scale=_beside_a_person(shown, image),
        source_url=shown.source_url if shown.source_url.lower().startswith(("https://", "http://")) else "",
        doors=distinct_doors(visit, _with_doors(corridors), [shown]),
        subjects=subjects,
        by_kind={corridor.kind.name: corridor for corridor in corridors},
        similar=visit.plan.paintings(visit.model.similar(shown.pk, SIMILAR * 2))[:SIMILAR],
        query=query,
        here=here,
        listing=listing,
        **(_along(visit, here, shown.pk) if here else {}),
    )


def _with_doors(corridors: list[Corridor]) -> list[Corridor]:
    """Of its subjects, only the most particular few that have more to see. The label links to them all."""
    worthy = [corridor for corridor in corridors if corridor.kind.numerous and corridor.size >= WORTH_A_DOOR]
    few = sorted(worthy, key=lambda corridor: corridor.size)[:MOST_DOORS]
    return [corridor for corridor in corridors if not corridor.kind.numerous or corridor in few]


def _along(visit: Visit, here: CorridorWalk, pk: int) -> dict[str, Any]:
    """The way back to the wall, and the paintings on either side."""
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
    artist = withdrawn.artist and plan_of(request).corridors.get(KINDS["artist"].slug(withdrawn.artist.slug))
    return page(request, "410.html", 410, painting=withdrawn, artist=artist)


def _artwork(request: HttpRequest, painting: Painting, image: PublicImage, subjects: list[Corridor]) -> dict[str, Any]:
    """The painting in schema.org's terms."""

    def length(centimetres: float | None) -> dict[str, Any] | None:
        return {"@type": "QuantitativeValue", "value": centimetres, "unitCode": "CMT"} if centimetres else None

    exact = painting.year_from if painting.year_from == painting.year_to else None
    facts = {
        "@context": "https://schema.org",
        "@type": "VisualArtwork",
        "name": painting.title,
        "url": request.build_absolute_uri(painting.get_absolute_url()),
        "image": request.build_absolute_uri(image.jpeg_url),
        "artform": "Painting",
        "creator": painting.artist and {"@type": "Person", "name": painting.artist.name},
        "dateCreated": f"{exact:04}" if exact and exact > 0 else painting.date,
        "artMedium": painting.medium,
        "genre": painting.genre,
        "about": [
            {"@type": "Thing", "name": each.name, "url": request.build_absolute_uri(each.url)} for each in subjects
        ],
        "keywords": [each.name for each in subjects],
        "description": painting.description,
        "width": length(painting.width_cm),
        "height": length(painting.height_cm),
        "copyrightNotice": painting.rights,
        "creditText": painting.credit,
        "sameAs": painting.source_url,
    }
    return {name: value for name, value in facts.items() if value}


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
