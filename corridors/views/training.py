"""The guided training, and the portrait that ends it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from corridors.training import Training, continue_training, last_answer, undo
from corridors.views.pages import number_in, page
from corridors.views.rating import take_rating
from corridors.views.taste import portrait_of
from corridors.visit import Visit, visit_of
from recommender.models import Rating


@require_http_methods(["GET", "HEAD", "POST"])
def training(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    if request.method == "POST":
        return _answer(request, visit) or redirect("/training/")
    batch = Training(visit)
    can_undo = last_answer(visit) is not None
    if batch.painting is None:
        return page(request, "visit/portrait.html", portrait=portrait_of(visit), batch=batch, can_undo=can_undo)
    return page(
        request,
        "visit/training.html",
        batch=batch,
        painting=batch.painting,
        number=batch.answered + 1,
        steps=range(batch.total),
        can_undo=can_undo,
    )


@require_safe
def taste(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    return page(request, "visit/portrait.html", portrait=portrait_of(visit), batch=Training(visit))


def _answer(request: HttpRequest, visit: Visit) -> HttpResponse | None:
    """Gives a refusal, if there is one."""
    if "skip" in request.POST:
        painting = number_in(request.POST.get("skip"))
        if painting and visit.plan.hangs(painting):
            visit.skip(painting)
    elif "undo" in request.POST:
        undo(visit)
    elif "more" in request.POST:
        if Training(visit).painting is None:
            continue_training(visit)
    elif isinstance(outcome := take_rating(request, visit, Rating.TRAINING), HttpResponse):
        return outcome
    return None
