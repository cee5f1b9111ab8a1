"""The framed pages. The museum's own views take the answers, and give the training's steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import resolve, reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from corridors.covers import poster
from corridors.embedding.frames import key_of, token_for
from corridors.embedding.plan import framed_plan
from corridors.embedding.sites import listed_origins, other_origin
from corridors.middleware import begin_again, identity_of, shared_plan_of, visit_of
from corridors.plan import corridor_at
from corridors.recommendations import recommend
from corridors.views import hints, rating, training
from corridors.views.errors import error_response
from corridors.views.pages import page
from corridors.views.pictures import cards
from corridors.views.positions import CorridorWalk
from corridors.views.wall_parts import PAGE_SIZE
from museum.text import number_in

View = Callable[..., HttpResponse]
# By the name of the museum's route. The frame's has `frame_` before it.
STEPS: dict[str, View] = {
    "training": training.training,
    "picks": hints.picks,
    "wish": hints.wish,
    "training_ratings": training.ratings,
    "taste": training.taste,
}


def framed(view: View) -> View:
    """Runs it as the visitor whom the frame's key names. A form with the field `show` only asks for the page."""

    @csrf_exempt
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def as_frames_visitor(request: HttpRequest, **arguments: str) -> HttpResponse:
        if not listed_origins(request):
            raise Http404
        if request.method == "POST" and other_origin(request):
            return error_response(request, 403, _("That form was sent by another site."))
        begin_again(request, token_for(key_of(request)), framed_plan(shared_plan_of(request)))
        if "show" in request.POST:
            request.method = "GET"
        return view(request, **arguments)

    return as_frames_visitor


@framed
def training_step(request: HttpRequest, step: str) -> HttpResponse:
    if not shared_plan_of(request).hung.size:
        raise Http404
    while isinstance(response := _view_of(request, step)(request), HttpResponseRedirect):
        route = resolve(urlsplit(response.url).path).view_name
        step = route if route in STEPS else "taste"  # It leads into the museum, which ends the frame's training.
        request.method, request.path = "GET", reverse(f"frame_{step}")
    for name in STEPS:
        response.content = response.text.replace(f'action="{reverse(name)}"', f'action="{reverse(f"frame_{name}")}"')
    return response


def _view_of(request: HttpRequest, step: str) -> View:
    """There is no portrait before the first answer, or once the answers have gone to the museum."""
    return STEPS["training" if step == "taste" and identity_of(request).visitor is None else step]


@framed
def corridor(request: HttpRequest, slug: str) -> HttpResponse:
    """The stretch of wall that begins at the painting `at`, or at the one just rated. A former slug serves too."""
    given, at = request.GET, number_in(request.GET.get("at"))
    if request.method == "POST":
        if not isinstance(response := rating.rate(request), HttpResponseRedirect):
            return response
        given, at = request.POST, rating.rating_in(request)[0]
    visit = visit_of(request)
    found = corridor_at(visit.plan, slug)
    here = CorridorWalk.named_in(visit, given, found.slug) if found and found.size else None
    if here is None:
        raise Http404
    if here.lapsed and request.method != "POST":
        at = None
    return _wall(request, replace(here, lapsed=False), at if at in here.corridor.paintings else None)


def _wall(request: HttpRequest, here: CorridorWalk, at: int | None) -> HttpResponse:
    visit = visit_of(request)
    earlier = here.walk.page_before(here.corridor, PAGE_SIZE, at).paintings if at else []
    stretch = here.walk.page(here.corridor, PAGE_SIZE + 1, earlier[-1] if earlier else None)
    shown, later = stretch.paintings[:PAGE_SIZE], stretch.paintings[PAGE_SIZE:]
    works = cards(visit.plan, recommend(visit, shown), "wall", "", shown[0], {})
    return page(
        request,
        "embed/corridor.html",
        here=here,
        corridor=here.corridor,
        works=SafeString("".join(works)),
        at=shown[0],
        poster=visit.plan.paintings(poster(visit.plan, here.corridor)),
        earlier=earlier[:1],
        later=later,
        museum_url=here.url_at(at) if at else here.url,
    )
