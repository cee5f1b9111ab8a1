"""Showing, replacing and using a ticket."""

import segno
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from corridors.middleware import identity_of
from corridors.views.account.devices import switch_to
from corridors.views.account.forms import form_page, is_outdated, refuse_outdated
from corridors.views.pages import page
from visitors.models import Ticket, Visitor
from visitors.rate_limits import Limit
from visitors.tokens import digest_of, issue_ticket, secret_of, shut_out_others

REDEMPTIONS = Limit("tickets", 60, 3600, _("This ticket has been used too often. Please try again in an hour."))


@form_page
def own_ticket(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    if is_outdated(request):
        return refuse_outdated(request)
    if (visitor := identity.managed_visitor) is None:
        return redirect("keep")
    if request.method == "POST":
        return _change(request, visitor, identity.token)
    ticket = Ticket.objects.filter(visitor=visitor).first()
    if not (secret := secret_of(ticket, identity.token)):
        return redirect("keep")
    link = request.build_absolute_uri(reverse("ticket", args=[secret]))
    code = segno.make(link, error="m").svg_inline(omitsize=True, dark="#1d1b18", light="#fff")
    return page(request, "visit/account/ticket.html", ticket=ticket, link=link, code=SafeString(code))


@transaction.atomic
def _change(request: HttpRequest, visitor: Visitor, token: str) -> HttpResponse:
    """The form names the ticket that it showed, so sending it again ends no later one."""
    Visitor.objects.filter(pk=visitor.pk).lock()
    ticket = Ticket.objects.filter(visitor=visitor).first()
    replaced = ticket is not None and is_outdated(request, ticket=ticket.number)
    if request.POST.keys() & {"revoke", "disconnect"}:
        if replaced:
            return refuse_outdated(request)
        if "disconnect" in request.POST:
            shut_out_others(visitor, token)
            messages.success(request, _("Only this device can reach your gallery now."))
        else:
            Ticket.objects.filter(visitor=visitor).delete()
            messages.success(request, _("Your ticket no longer works. Devices that already used it stay connected."))
        return redirect("keep")
    if not replaced:
        ticket = issue_ticket(visitor, token)
    return redirect("own_ticket") if secret_of(ticket, token) else refuse_outdated(request)


@form_page
def redeem(request: HttpRequest, secret: str) -> HttpResponse:
    """A GET only asks, since mail and chat programs open links by themselves."""
    ticket = Ticket.objects.filter(digest=digest_of(secret)).select_related("visitor").first()
    if ticket is None or request.method != "POST":
        response = page(request, "visit/account/redeem.html", 200 if ticket else 404, ticket=ticket)
    elif ticket.visitor == identity_of(request).visitor:
        response = redirect("gallery")
    else:
        REDEMPTIONS.spend(ticket.visitor_id)
        response = switch_to(request, ticket.visitor, signed_in=False)
        messages.success(request, _("Welcome back. This device now knows your taste."))
    # With no-referrer a browser would also blank the form's Origin, which the CSRF check needs.
    response["Referrer-Policy"] = "strict-origin"
    return response
