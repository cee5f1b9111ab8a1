"""Rating by a script or a plain form, and what the training's form shares: whose answer it is, and its order."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corridors import answers
from corridors.look import look_of
from corridors.middleware import identity_of, languages_of, plan_of, visit_of
from corridors.recommendations import recommend
from corridors.views import positions
from corridors.views.corridor import way_out
from corridors.views.errors import error_response
from corridors.views.pages import from_script, page
from corridors.views.positions import CorridorWalk
from corridors.visit import Visit
from museum.models import Painting
from museum.text import number_in
from visitors.models import Rating
from visitors.ratings import next_order

WITHDRAW = 0
ORDER_DIGITS = 15
# The front of a corridor is its first half, up to two pages. The dashboard takes it for recommended.
FRONT = 48


class NotARating(Exception):
    pass


def takes_answer(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Refuses an answer that another visitor gave, that makes no sense, or whose painting has gone."""

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        identity = identity_of(request)
        if identity.signed_out or request.POST.get("owner", "") not in ("", identity.owner):
            return error_response(request, 409, _("This browser has been signed in or out since that page was loaded."))
        try:
            return view(request)
        except NotARating:
            return error_response(request, 400, _("That is not a rating."))
        except Painting.DoesNotExist:
            return error_response(request, 404, _("This painting no longer hangs here."))

    return checked


def order_in(request: HttpRequest) -> int | None:
    text = request.POST.get("order")
    order = number_in(text, digits=ORDER_DIGITS)
    if text and not order:
        raise NotARating
    return order


def order_about(request: HttpRequest, painting: int) -> int | None:
    """A script says when an answer was given. A plain form says only when its page was made.

    Its answer counts as given now, unless there has been another since that page, whose order then keeps it out.
    """
    order, visitor = order_in(request), identity_of(request).visitor
    if order is None or from_script(request):
        return order
    overtaken = visitor and visitor.answer_orders.filter(painting=painting, last_order__gte=order).exists()
    return order if overtaken else max(order, next_order(visitor))


def rating_in(request: HttpRequest) -> tuple[int, int]:
    """A rating button's "painting:value"."""
    named, _colon, level = request.POST.get("rating", "").partition(":")
    painting, value = number_in(named), number_in(level)
    if painting is None or value is None or value not in (WITHDRAW, *Rating.Value.values):
        raise NotARating
    return painting, value


def take_rating(request: HttpRequest, painting: int, value: int, corridor: str, *, far_back: bool = False) -> None:
    visit, order = visit_of(request), order_about(request, painting)
    if value == WITHDRAW and (visit.plan.hangs(painting) or visit.rating_of(painting)):
        answers.withdraw(request, painting, order)
    elif visit.plan.hangs(painting):
        answers.rate(request, painting, value, corridor, order, far_back=far_back)
    elif visit.rating_of(painting) != value:  # Otherwise it was stored while the painting hung, and has come again.
        raise Painting.DoesNotExist
    # What kept it out is a later answer, unless the painting was deleted just after it was stored.
    if visit_of(request).rating_of(painting) != value and not Painting.objects.filter(pk=painting).exists():
        raise Painting.DoesNotExist


def rating_outcome(request: HttpRequest, painting: int, value: int) -> dict[str, object]:
    """For a script: the rating that stands, whether a later answer kept theirs out, and the museum's clock."""
    rating = visit_of(request).rating_of(painting)
    return {"rating": rating, "outdated": rating != value, "order": next_order(identity_of(request).visitor)}


def ask_again(request: HttpRequest, painting: int, value: int, back: str) -> HttpResponse | None:
    """A second press on a page without scripts looks like a request that came late.

    Nobody sees the reply to a late request. Whoever does see this one can confirm their rating.
    """
    stored = visit_of(request).rating_of(painting)
    if from_script(request) or stored == value:
        return None
    words = look_of(plan_of(request)).words_in_sentences
    fields = [field for field in request.POST.items() if field[0] not in ("csrfmiddlewaretoken", "owner", "order")]
    return page(
        request,
        "visit/rate_again.html",
        409,
        painting=Painting.objects.get(pk=painting).translated(languages_of(request)),
        stored=words.get(stored),
        wanted=words.get(value),
        fields=fields,
        back=back,
    )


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
    rated = next(iter(recommend(visit, [painting], explained=False)), None)
    return {
        "reason": rated.reason.text if rated else "",
        "rehang": bool(here and here.would_rehang(visit)),
        "wayOut": way_out(visit, here, rated.rating) if here and rated else "",
    }


def _way_back(request: HttpRequest, here: CorridorWalk | None, painting: int) -> str:
    given = request.POST.get("next", "")
    if given.startswith("/") and url_has_allowed_host_and_scheme(given, None):
        return f"{given}#p{painting}"
    return f"{here.url}&at={painting}&rated=1#p{painting}" if here else reverse("lobby")
