"""The guided training, and the portrait that ends it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from corridors.training.batches import Training, continue_training, last_answered, undo
from corridors.training.portrait import portrait_of
from corridors.views.answers import (
    ask_again,
    order_about,
    order_in,
    rating_in,
    rating_outcome,
    take_rating,
    takes_answer,
)
from corridors.views.pages import from_script, number_in, page
from corridors.visit import Visit, visit_of
from visitors.models import Rating
from visitors.ratings import next_order

TRAINING = "/training/"


@require_http_methods(["GET", "HEAD", "POST"])
def training(request: HttpRequest) -> HttpResponse:
    return _answer(request) if request.method == "POST" else _question(request, visit_of(request))


@require_safe
def taste(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    return page(request, "visit/portrait.html", portrait=portrait_of(visit), batch=Training(visit))


def _question(request: HttpRequest, visit: Visit) -> HttpResponse:
    batch, last = Training(visit), last_answered(visit)
    if batch.painting is None:
        return page(request, "visit/portrait.html", portrait=portrait_of(visit), batch=batch, last_answered=last)
    return page(
        request,
        "visit/training.html",
        batch=batch,
        painting=batch.painting,
        number=batch.answered + 1,
        steps=range(batch.total),
        last_answered=last,
    )


@takes_answer
def _answer(request: HttpRequest, visit: Visit) -> HttpResponse:
    outcome: dict[str, object] = {}
    if "skip" in request.POST:
        painting = number_in(request.POST.get("skip"))
        if painting and visit.plan.hangs(painting):
            visit.skip(painting, order=order_about(request, painting))
    elif "undo" in request.POST:
        if painting := number_in(request.POST.get("undo")):
            undo(visit, painting, order_about(request, painting))
    elif "more" in request.POST:
        if Training(visit).painting is None:
            continue_training(visit, order_in(request))
    else:
        painting, value = rating_in(request)
        take_rating(request, painting, value, Rating.TRAINING)
        if asking := ask_again(request, visit, painting, value, TRAINING):
            return asking
        outcome = rating_outcome(visit, painting, value)
    if not from_script(request):
        return redirect(TRAINING)
    return JsonResponse(outcome | {"order": next_order(visit.visitor), "page": _question(request, visit).text})
