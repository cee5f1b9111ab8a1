"""Reasons for a page that is open while its visitor rates."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from corridors.middleware import visit_of
from corridors.reasons.choosing import Cause
from corridors.recommendations import recommend
from museum.text import number_in

# static/js/reasons.js asks for no more at once.
MOST_PAINTINGS = 120


@require_safe
def reasons(request: HttpRequest) -> HttpResponse:
    """Each one's present reason as markup, by id. `paintings` holds ids, each with ":" and the key that it shows."""
    named = (each.partition(":") for each in request.GET.get("paintings", "").split(",")[:MOST_PAINTINGS])
    shown = {pk: Cause.from_key(key) for text, _colon, key in named if (pk := number_in(text))}
    present = recommend(visit_of(request), list(shown), shown=shown)
    return JsonResponse({each.painting.pk: each.reason.markup for each in present})
