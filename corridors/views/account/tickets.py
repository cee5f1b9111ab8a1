"""The ticket that carries a visitor's ratings, and never their account, to another device."""

import segno
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from corridors.views.account.devices import KEEPING, is_outdated, refuse_outdated, switch_to
from corridors.views.pages import page
from corridors.visit import Visit, visit_of
from visitors.models import Ticket, Visitor
from visitors.rate_limits import Limit
from visitors.tokens import derived_token, digest_of, hold

REDEMPTIONS = Limit("tickets", 60, 3600, _("This ticket has been used too often. Please try again in an hour."))


def shut_out_others(visitor: Visitor, keeping: str = "") -> None:
    """End the ticket, and every token but the one given."""
    Ticket.objects.filter(visitor=visitor).delete()
    visitor.tokens.exclude(digest=digest_of(keeping)).delete()


def owner_of(visit: Visit) -> Visitor | None:
    """The visitor, unless they have an account that this device is not signed in to."""
    return visit.visitor if visit.visitor and (visit.signed_in or visit.visitor.account_id is None) else None


def link_of(ticket: Ticket | None, visit: Visit) -> str:
    """Only the device that made a ticket can work out its link again."""
    return f"/ticket/{secret}/" if ticket and digest_of(secret := _secret(ticket, visit)) == ticket.digest else ""


def _secret(ticket: Ticket, visit: Visit) -> str:
    return derived_token("ticket", f"{visit.token} {ticket.number}")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def own_ticket(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    visitor = owner_of(visit)
    if request.method == "POST" and is_outdated(request):
        return refuse_outdated(request)
    if visitor is None:
        return redirect(KEEPING)
    if request.method == "POST":
        return _change(request, visit, visitor)
    ticket = Ticket.objects.filter(visitor=visitor).first()
    if not (path := link_of(ticket, visit)):
        return redirect(KEEPING)
    link = request.build_absolute_uri(path)
    code = segno.make(link, error="m").svg_inline(omitsize=True, dark="#1d1b18", light="#fff")
    return page(request, "visit/account/ticket.html", ticket=ticket, link=link, code=SafeString(code))


@transaction.atomic
def _change(request: HttpRequest, visit: Visit, visitor: Visitor) -> HttpResponse:
    """The form names the ticket that it showed, so sending it again ends no later one."""
    hold(Visitor.objects.filter(pk=visitor.pk))
    ticket = Ticket.objects.filter(visitor=visitor).first()
    replaced = ticket is not None and is_outdated(request, ticket=ticket.number)
    if request.POST.keys() & {"revoke", "disconnect"}:
        if replaced:
            return refuse_outdated(request)
        if "disconnect" in request.POST:
            shut_out_others(visitor, visit.token)
            messages.success(request, _("Only this device can reach your gallery now."))
        else:
            Ticket.objects.filter(visitor=visitor).delete()
            messages.success(request, _("Your ticket no longer works. Devices that already used it stay connected."))
        return redirect(KEEPING)
    if not replaced:
        Ticket.objects.filter(visitor=visitor).delete()
        ticket = Ticket(visitor=visitor)
        ticket.digest = digest_of(_secret(ticket, visit))
        ticket.save()
    return redirect("/gallery/ticket/") if link_of(ticket, visit) else refuse_outdated(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def redeem(request: HttpRequest, secret: str) -> HttpResponse:
    """A GET only asks, since mail and chat programs open links by themselves."""
    visit = visit_of(request)
    ticket = Ticket.objects.filter(digest=digest_of(secret)).select_related("visitor").first()
    if ticket is None or request.method != "POST":
        response = page(request, "visit/account/redeem.html", 200 if ticket else 404, ticket=ticket, visit=visit)
    elif ticket.visitor == visit.visitor:
        response = redirect("/gallery/")
    else:
        REDEMPTIONS.spend(ticket.visitor_id)
        response = switch_to(request, ticket.visitor, signed_in=False)
        messages.success(request, _("Welcome back. This device now knows your taste."))
    # With no-referrer a browser would also blank the form's Origin, which the CSRF check needs.
    response["Referrer-Policy"] = "strict-origin"
    return response
