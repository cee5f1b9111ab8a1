"""Downloading and erasing all that the museum holds about a visitor."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from corridors.middleware import identity_of
from corridors.views.account.devices import earlier_galleries, switch_back
from corridors.views.account.forms import form_page, is_outdated, refuse_outdated
from corridors.views.pages import page
from museum.text import number_in
from visitors.models import FavouritesLink, Ticket, Visitor
from visitors.networks import network_number


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    if identity.visitor is None:
        return redirect("keep")
    data = all_about(identity.visitor.pk, with_account=identity.signed_in)
    response = JsonResponse(data, json_dumps_params={"indent": 2, "ensure_ascii": False})
    response["Content-Disposition"] = 'attachment; filename="my-museum-data.json"'
    return response


@form_page
def erase(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    visitor, named = identity.managed_visitor, number_in(request.POST.get("visitor"))
    # The first of a double tap has done it.
    done = named and identity.visitor is None and not Visitor.objects.filter(pk=named).exists()
    if not done:
        if is_outdated(request):
            return refuse_outdated(request)
        if visitor is None:
            return redirect("keep")
        if request.method != "POST":
            return page(request, "visit/account/erase.html", visitor=visitor, former=earlier_galleries(request).latest)
        with transaction.atomic():
            Visitor.objects.filter(pk=visitor.pk).erase()
            User.objects.filter(pk=visitor.account_id or 0, is_staff=False, is_superuser=False).delete()
    messages.success(request, _("Your data has been erased."))
    return switch_back(request)


def all_about(pk: int, *, with_account: bool) -> dict[str, Any]:
    visitor = Visitor.objects.get(pk=pk)
    account = User.objects.filter(visitor=visitor) if with_account else User.objects.none()
    columns = ("painting", "painting__ref", "painting__title", "value", "rated_at", "corridor", "predicted", "far_back")
    names = ("painting", "ref", "title", "rating", "rated_at", "corridor", "predicted", "far_back")
    named = {"ref": F("painting__ref"), "title": F("painting__title")}
    return {
        "first_seen": visitor.created_at,
        "last_seen": visitor.seen_at,
        "latest_visits_began": list(filter(None, [visitor.last_visit_began, visitor.visit_began])),
        "excluded_from_the_model": Visitor.objects.excluded().contains(visitor),
        "network_number": network_number(visitor),
        "account": account.values("username", "email", "date_joined", "last_login").first(),
        "ratings": [
            dict(zip(names, row, strict=True)) for row in visitor.ratings.order_by("rated_at").values_list(*columns)
        ],
        "earlier_ratings": list(visitor.past_ratings.order_by("ended_at").values("painting", "value", "ended_at")),
        "skipped_paintings": list(visitor.skips.order_by("revision").values_list("painting", flat=True)),
        "wishes": list(visitor.wishes.order_by("pk").values("text", "given_at", "order", "ended_at")),
        "picks": list(
            visitor.picks.order_by("pk").values("painting", "picked", "given_at", "order", "ended_at", **named)
        ),
        "order_of_answers": list(visitor.answer_orders.order_by("last_order").values("painting", "last_order")),
        "devices": visitor.tokens.count(),
        "favourites_link": next((link.get_absolute_url() for link in FavouritesLink.objects.filter(visitor=pk)), None),
        "ticket_issued_at": Ticket.objects.filter(visitor=pk).values_list("issued_at", flat=True).first(),
    }
