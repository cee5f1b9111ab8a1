"""The guided training, and the portrait that ends it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from corridors import answers
from corridors.middleware import identity_of, plan_of, visit_of
from corridors.training.batches import Training, continue_training, last_answered
from corridors.training.opening import is_opening, ratings_to_ask
from corridors.training.portrait import portrait_of
from corridors.views import rating
from corridors.views.hints import grid_page
from corridors.views.pages import from_script, page
from museum.text import number_in
from visitors.models import Rating
from visitors.ratings import next_order


@require_http_methods(["GET", "HEAD", "POST"])
def training(request: HttpRequest) -> HttpResponse:
    """Whichever step they have reached."""
    if request.method == "POST":
        return _answer(request)
    return grid_page(request) if _is_opening(request) else _question(request)


@require_safe
def ratings(request: HttpRequest) -> HttpResponse:
    """Past any grids that are left."""
    return _question(request)


@require_safe
def taste(request: HttpRequest) -> HttpResponse:
    return page(request, "visit/portrait.html", portrait=portrait_of(visit_of(request)), batch=_batch(request))


def _batch(request: HttpRequest) -> Training:
    identity, visit = identity_of(request), visit_of(request)
    return Training(identity, visit, ratings_to_ask(identity.visitor, visit))


def _is_opening(request: HttpRequest) -> bool:
    return is_opening(identity_of(request).visitor, visit_of(request))


def _question(request: HttpRequest) -> HttpResponse:
    batch, last = _batch(request), last_answered(identity_of(request).visitor)
    if batch.painting is None:
        portrait = portrait_of(visit_of(request))
        return page(request, "visit/portrait.html", portrait=portrait, batch=batch, last_answered=last)
    steps = range(batch.total)
    return page(request, "visit/training.html", batch=batch, painting=batch.painting, steps=steps, last_answered=last)


@rating.takes_answer
def _answer(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    outcome: dict[str, object] = {}
    if "skip" in request.POST:
        painting = number_in(request.POST.get("skip"))
        if painting and plan_of(request).hangs(painting):
            answers.skip(request, painting, rating.order_about(request, painting))
    elif "undo" in request.POST:
        if painting := number_in(request.POST.get("undo")):
            answers.undo(request, painting, rating.order_about(request, painting))
    elif "more" in request.POST:
        if _batch(request).painting is None:
            continue_training(identity.visitor, rating.order_in(request))
    else:
        painting, value = rating.rating_in(request)
        rating.take_rating(request, painting, value, Rating.TRAINING)
        if asking := rating.ask_again(request, painting, value, reverse("training")):
            return asking
        outcome = rating.rating_outcome(request, painting, value)
    if not from_script(request):
        return redirect("training_ratings" if _is_opening(request) else "training")
    return JsonResponse(outcome | {"order": next_order(identity.visitor), "page": _question(request).text})
