"""The pages for a wish and for tapping paintings in grids. They are plain forms, which work without scripts."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from corridors import answers
from corridors.kinds import FOR_YOU
from corridors.middleware import identity_of, visit_of
from corridors.training.grids import grid_for, grids_answered, grids_to_come
from corridors.training.opening import is_opening
from corridors.views.errors import error_response
from corridors.views.pages import page
from corridors.views.rating import order_in, takes_answer
from corridors.wishes.showing import answers_to_wish, remarks_on
from museum.text import number_in
from visitors.hints import MOST_SHOWN, clean_wish
from visitors.models import Wish
from visitors.rate_limits import TooFast


@require_http_methods(["GET", "HEAD", "POST"])
def picks(request: HttpRequest) -> HttpResponse:
    return _take_grid(request) if request.method == "POST" else grid_page(request)


@require_http_methods(["GET", "HEAD", "POST"])
def wish(request: HttpRequest) -> HttpResponse:
    return _take_wish(request) if request.method == "POST" else _wish_page(request)


@require_POST
@takes_answer
def take_back(request: HttpRequest) -> HttpResponse:
    """From My gallery."""
    if "wish" in request.POST:
        done = answers.wish(request, "", order_in(request))
        said = _("Your wish is taken back.")
    else:
        painting = number_in(request.POST.get("painting")) or 0
        if painting in visit_of(request).hints.picked:
            answers.unpick(request, painting, order_in(request))
        done = painting not in visit_of(request).hints.picked
        said = _("That pick is taken back.")
    messages.info(request, said if done else _outdated())
    return redirect("gallery")


def grid_page(request: HttpRequest) -> HttpResponse:
    identity, visit = identity_of(request), visit_of(request)
    if not (paintings := grid_for(identity.visitor, visit, identity.seed)):
        return redirect("training_ratings")
    answered = grids_answered(visit)
    total = answered + grids_to_come(visit) if is_opening(identity.visitor, visit) else 0
    return page(
        request,
        "visit/picks.html",
        paintings=paintings,
        hints=visit.hints,
        asks_wish=not visit.hints.wish and not (total and answered),
        longest=Wish.LONGEST,
        answered=answered,
        steps=range(total),
    )


@takes_answer
def _take_grid(request: HttpRequest) -> HttpResponse:
    shown = [number_in(text) or 0 for text in request.POST.get("shown", "").split()]
    if len(shown) > MOST_SHOWN or not all(shown):
        return error_response(request, 400, _("That is not a grid of this museum’s paintings."))
    # Each box has its own name, or a browser would restore the ticks of one grid on the next.
    picked = [pk for pk in shown if f"picked-{pk}" in request.POST]
    wished, then = clean_wish(request.POST.get("text", "")), request.POST.get("then")
    # Whoever only types, or leaves, has not said that they love none of these.
    if picked or not (wished or then):
        answers.pick(request, shown, picked, order_in(request), keep_taps=True)
    if wished:
        return _take_wish(request)
    if then == "enter":
        return redirect("corridor", FOR_YOU)
    if then == "rate":
        return redirect("training_ratings")
    if then and not picked:
        return redirect("wish")
    # Each step has its own address, or Back would show the later grid again.
    return redirect(reverse("training", query={"step": grids_answered(visit_of(request)) + 1}))


@takes_answer
def _take_wish(request: HttpRequest) -> HttpResponse:
    text = clean_wish(request.POST.get("text", ""))
    if len(text) > Wish.LONGEST:
        problem = _("Please say it in at most %(count)d characters.") % {"count": Wish.LONGEST}
        return _wish_page(request, 400, typed=text, problem=problem)
    try:
        done = answers.wish(request, text, order_in(request))
    except TooFast as refusal:
        response = _wish_page(request, 429, typed=text, problem=str(refusal))
        response["Retry-After"] = refusal.retry_after
        return response
    if text and not done:
        problem = _("Your wish has changed since that page was loaded. Send these words again to use them instead.")
        return _wish_page(request, 409, typed=text, problem=problem)
    if not done:
        messages.info(request, _outdated())
    return redirect("wish")


def _wish_page(request: HttpRequest, status: int = 200, *, typed: str = "", problem: str = "") -> HttpResponse:
    visit = visit_of(request)
    loved = sum(not thing.avoided for thing in visit.hints.wished)
    found = [] if problem else answers_to_wish(visit, 6 if loved == 1 else 3)
    return page(
        request,
        "visit/wish.html",
        status,
        hints=visit.hints,
        typed=typed or visit.hints.wish,
        problem=problem,
        longest=Wish.LONGEST,
        answers=found,
        remarks=remarks_on(found),
        opening=is_opening(identity_of(request).visitor, visit),
    )


def _outdated() -> str:
    return _("Nothing was changed, because that page was out of date. This is how things stand.")
