"""Rating in place, by a script or by a plain form."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from corridors.hangings import hang
from corridors.views import positions
from corridors.views.answers import ask_again, rating_in, rating_outcome, take_rating, takes_answer
from corridors.views.corridor import way_out
from corridors.views.pages import from_script
from corridors.views.positions import Route
from corridors.visit import Visit

# The front of a corridor is its first half, up to two pages. The dashboard takes it for recommended.
FRONT = 48


@require_POST
@takes_answer
def rate(request: HttpRequest, visit: Visit) -> HttpResponse:
    painting, value = rating_in(request)
    route = Route.named_in(visit, request.POST)
    far_back = route is not None and painting not in _front(route)
    take_rating(request, painting, value, route.corridor.slug if route else "", far_back=far_back)
    if "late" in request.POST:  # It was given on another page, which the visitor has left.
        route = None
    if from_script(request):
        response: HttpResponse = JsonResponse(rating_outcome(visit, painting, value) | _words(visit, route, painting))
    else:
        back = _way_back(request, route, painting)
        response = ask_again(request, visit, painting, value, back) or redirect(back)
    if route and visit.visitor:
        positions.remember(response, route, painting)
    return response


def _front(route: Route) -> list[int]:
    return route.walk.stretch(route.corridor, min(FRONT, (route.corridor.size + 1) // 2)).paintings


def _words(visit: Visit, route: Route | None, painting: int) -> dict[str, object]:
    hanging = next(iter(hang(visit, [painting])), None)
    return {
        "reason": hanging.reason if hanging else "",
        "rehang": bool(route and route.would_rehang(visit)),
        "wayOut": way_out(visit, route, hanging.rating) if route and hanging else "",
    }


def _way_back(request: HttpRequest, route: Route | None, painting: int) -> str:
    given = request.POST.get("next", "")
    if given.startswith("/") and url_has_allowed_host_and_scheme(given, None):
        return f"{given}#p{painting}"
    return f"{route.url}&at={painting}&rated=1#p{painting}" if route else "/"
