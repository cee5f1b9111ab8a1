"""Rating in place, by a script or by a plain form."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from corridors.recommendations import recommend
from corridors.views import positions
from corridors.views.answers import ask_again, rating_in, rating_outcome, take_rating, takes_answer
from corridors.views.corridor import way_out
from corridors.views.pages import from_script
from corridors.views.positions import CorridorWalk
from corridors.visit import Visit

# The front of a corridor is its first half, up to two pages. The dashboard takes it for recommended.
FRONT = 48


@require_POST
@takes_answer
def rate(request: HttpRequest, visit: Visit) -> HttpResponse:
    painting, value = rating_in(request)
    here = CorridorWalk.named_in(visit, request.POST)
    far_back = here is not None and painting not in _front(here)
    take_rating(request, painting, value, here.corridor.slug if here else "", far_back=far_back)
    if "late" in request.POST:  # It was given on another page, which the visitor has left.
        here = None
    if from_script(request):
        response: HttpResponse = JsonResponse(rating_outcome(visit, painting, value) | _words(visit, here, painting))
    else:
        back = _way_back(request, here, painting)
        response = ask_again(request, visit, painting, value, back) or redirect(back)
    if here and visit.visitor:
        positions.remember(response, here, painting)
    return response


def _front(here: CorridorWalk) -> list[int]:
    return here.walk.page(here.corridor, min(FRONT, (here.corridor.size + 1) // 2)).paintings


def _words(visit: Visit, here: CorridorWalk | None, painting: int) -> dict[str, object]:
    hanging = next(iter(recommend(visit, [painting])), None)
    return {
        "reason": hanging.reason if hanging else "",
        "rehang": bool(here and here.would_rehang(visit)),
        "wayOut": way_out(visit, here, hanging.rating) if here and hanging else "",
    }


def _way_back(request: HttpRequest, here: CorridorWalk | None, painting: int) -> str:
    given = request.POST.get("next", "")
    if given.startswith("/") and url_has_allowed_host_and_scheme(given, None):
        return f"{given}#p{painting}"
    return f"{here.url}&at={painting}&rated=1#p{painting}" if here else "/"
