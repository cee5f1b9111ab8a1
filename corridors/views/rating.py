"""Rating in place, by a script or by a plain form."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corridors.hangings import hang
from corridors.views import spots
from corridors.views.corridor import way_out
from corridors.views.pages import from_script, number_in, refuse
from corridors.views.spots import Route
from corridors.visit import Visit, visit_of
from recommender.models import Rating

WITHDRAW = 0


def take_rating(request: HttpRequest, visit: Visit, corridor: str) -> int | HttpResponse:
    """Store a rating button's "painting:value". Gives the painting's id, or a refusal."""
    named, _colon, level = request.POST.get("rating", "").partition(":")
    painting, value = number_in(named), number_in(level)
    if painting is None or value is None or value not in (WITHDRAW, *Rating.Value.values):
        return refuse(request, 400, _("That is not a rating."))
    if not visit.plan.hangs(painting):
        return refuse(request, 404, _("This painting no longer hangs here."))
    if value == WITHDRAW:
        visit.withdraw(painting)
    else:
        visit.rate(painting, value, corridor)
    return painting


@require_POST
def rate(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    route = Route.named_in(visit, request.POST)
    painting = take_rating(request, visit, route.corridor.slug if route else "")
    if isinstance(painting, HttpResponse):
        return painting
    response = _outcome(visit, route, painting) if from_script(request) else _back(request, route, painting)
    if route and visit.visitor:
        spots.remember(response, route, painting)
    return response


def _outcome(visit: Visit, route: Route | None, painting: int) -> HttpResponse:
    (hanging,) = hang(visit, [painting])
    return JsonResponse(
        {
            "reason": hanging.reason,
            "rehang": bool(route and route.would_rehang(visit)),
            "wayOut": way_out(visit, route, hanging.rating) if route else "",
        }
    )


def _back(request: HttpRequest, route: Route | None, painting: int) -> HttpResponse:
    given = request.POST.get("next", "")
    if given.startswith("/") and url_has_allowed_host_and_scheme(given, None):
        return redirect(f"{given}#p{painting}")
    return redirect(f"{route.url}&at={painting}&rated=1#p{painting}" if route else "/")
