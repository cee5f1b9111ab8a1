"""The ticket that carries a visitor's taste to another device."""

import segno
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from corridors.models import Ticket
from corridors.views import spots
from corridors.views.gallery import KEEPING
from corridors.views.pages import page
from corridors.visit import Visit, visit_of
from recommender.limits import Limit
from recommender.merging import absorb
from recommender.models import Visitor
from recommender.visitors import digest_of, hold, issue_token, new_token, revoke_token

REDEMPTIONS = Limit("tickets", 60, 3600, _("This ticket has been used too often. Please try again in an hour."))


@transaction.atomic
def switch_to(visit: Visit, visitor: Visitor) -> None:
    """Give this device its own token for `visitor`. Anonymous ratings come along; an account's stay behind."""
    former = visit.visitor
    if former and former != visitor and former.account_id is None:
        hold(Visitor.objects.filter(pk__in=[visitor.pk, former.pk]))
        absorb(visitor, former)
    revoke_token(visit.token)
    visit.become(visitor, issue_token(visitor))


def shut_out_others(visitor: Visitor, keeping: str = "") -> None:
    """End the ticket, and every token but the one given."""
    Ticket.objects.filter(visitor=visitor).delete()
    visitor.tokens.exclude(digest=digest_of(keeping)).delete()


@require_POST
@never_cache
def issue(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    if visit.visitor is None:
        return redirect(KEEPING)
    if "revoke" in request.POST:
        Ticket.objects.filter(visitor=visit.visitor).delete()
        messages.success(request, _("Your ticket no longer works. Devices that already used it stay connected."))
        return redirect(KEEPING)
    if "disconnect" in request.POST:
        shut_out_others(visit.visitor, visit.token)
        messages.success(request, _("Only this device can reach your gallery now."))
        return redirect(KEEPING)
    secret = new_token()
    Ticket.objects.update_or_create(
        visitor=visit.visitor, defaults={"digest": digest_of(secret), "issued_at": timezone.now()}
    )
    link = request.build_absolute_uri(f"/ticket/{secret}/")
    code = segno.make(link, error="m").svg_inline(omitsize=True, dark="#1d1b18", light="#fff")
    return page(request, "visit/ticket.html", link=link, code=SafeString(code))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def redeem(request: HttpRequest, secret: str) -> HttpResponse:
    """A GET only asks, since mail and chat programs open links by themselves."""
    visit = visit_of(request)
    ticket = Ticket.objects.filter(digest=digest_of(secret)).select_related("visitor").first()
    if ticket and request.method == "POST":
        REDEMPTIONS.spend(ticket.visitor_id)
        switch_to(visit, ticket.visitor)
        messages.success(request, _("Welcome back. This device now knows your taste."))
        response: HttpResponse = redirect("/gallery/")
        spots.forget(response)
    else:
        response = page(request, "visit/redeem.html", 200 if ticket else 404, ticket=ticket, visitor=visit.visitor)
    # With no-referrer a browser would also blank the form's Origin, which the CSRF check needs.
    response["Referrer-Policy"] = "strict-origin"
    return response
