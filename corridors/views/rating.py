"""Rating in place, by a script or by a plain form."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from corridors.middleware import identity_of, visit_of
from corridors.recommendations import recommend
from corridors.views import positions
from corridors.views.answer_forms import ask_again, rating_in, rating_outcome, take_rating, takes_answer
from corridors.views.corridor import way_out
from corridors.views.pages import from_script
from corridors.views.positions import CorridorWalk
from corridors.visit import Visit

# The front of a corridor is its first half, up to two pages. The dashboard takes it for recommended.
FRONT = 48


@require_POST
@takes_answer
def rate(request: HttpRequest) -> HttpResponse:
    painting, value = rating_in(request)
    here = CorridorWalk.named_in(visit_of(request), request.POST)
    far_back = here is not None and painting not in _front(here)
    take_rating(request, painting, value, here.corridor.slug if here else "", far_back=far_back)
    if "late" in request.POST:  # It was given on another page, which the visitor has left.
        here = None
    if from_script(request):
        outcome = rating_outcome(request, painting, value) | _page_changes(visit_of(request), here, painting)
        response: HttpResponse = JsonResponse(outcome)
    else:
        back = _way_back(request, here, painting)
        response = ask_again(request, painting, value, back) or redirect(back)
    if here and identity_of(request).visitor:
        positions.remember(response, here, painting)
    return response


def _front(here: CorridorWalk) -> list[int]:
    return here.walk.page(here.corridor, min(FRONT, (here.corridor.size + 1) // 2)).paintings


def _page_changes(visit: Visit, here: CorridorWalk | None, painting: int) -> dict[str, object]:
    rated = next(iter(recommend(visit, [painting])), None)
    return {
        "reason": rated.reason if rated else "",
        "rehang": bool(here and here.would_rehang(visit)),
        "wayOut": way_out(visit, here, rated.rating) if here and rated else "",
    }


def _way_back(request: HttpRequest, here: CorridorWalk | None, painting: int) -> str:
    given = request.POST.get("next", "")
    if given.startswith("/") and url_has_allowed_host_and_scheme(given, None):
        return f"{given}#p{painting}"
    return f"{here.url}&at={painting}&rated=1#p{painting}" if here else reverse("lobby")
