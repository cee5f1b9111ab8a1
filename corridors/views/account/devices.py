"""Signing out, and what becomes of the gallery that a browser had before."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from corridors.middleware import identity_of
from corridors.views import positions
from corridors.views.account.forms import form_page, is_outdated, refuse_outdated
from corridors.views.pages import page
from museum.text import number_in
from visitors.devices import EarlierGalleries, can_leave, what_to_add
from visitors.identity import owner_name
from visitors.models import Visitor


def earlier_galleries(request: HttpRequest) -> EarlierGalleries:
    return EarlierGalleries(request, identity_of(request))


def switch_to(request: HttpRequest, visitor: Visitor, *, signed_in: bool) -> HttpResponse:
    """If the browser has ratings or hints to bring along, ask about them."""
    galleries = earlier_galleries(request)
    # Django masks this field anew for each form, so only a double tap repeats it.
    former = galleries.switch_to(visitor, request.POST.get("csrfmiddlewaretoken", ""), signed_in=signed_in)
    return _onward("earlier_gallery" if former and any(what_to_add(visitor, former)) else "gallery", galleries)


def switch_back(request: HttpRequest) -> HttpResponse:
    galleries = earlier_galleries(request)
    if galleries.switch_back():
        messages.info(request, _("This browser is back at the gallery that it had before."))
    return _onward("gallery", galleries)


def _onward(route: str, galleries: EarlierGalleries) -> HttpResponse:
    response = redirect(route)
    positions.forget(response)
    galleries.save(response)
    return response


@require_POST
@transaction.atomic
def sign_out(request: HttpRequest) -> HttpResponse:
    """Also disconnects a device that used a ticket."""
    identity = identity_of(request)
    if visitor := identity.visitor:
        if is_outdated(request):
            return refuse_outdated(request)
        Visitor.objects.filter(pk=visitor.pk).lock()
        if not can_leave(visitor):  # Only this browser has the gallery, so it can only be put aside in turn.
            former = earlier_galleries(request).latest
            return switch_to(request, former, signed_in=False) if former else redirect("keep")
    if identity.signed_in:
        messages.success(request, _("You are signed out. Your ratings are kept in your account."))
    else:
        messages.success(request, _("You are signed out on this device."))
    return switch_back(request)


@form_page
def earlier(request: HttpRequest) -> HttpResponse:
    """Asks whether the ratings that were put aside are this visitor's."""
    galleries = earlier_galleries(request)
    visitor, former = identity_of(request).visitor, galleries.latest
    if request.method != "POST":
        if not (visitor and former and any(added := what_to_add(visitor, former))):
            return redirect("gallery")
        owner = owner_name(galleries.tokens[former])
        return page(request, "visit/account/earlier.html", former=former, former_owner=owner, added=added)
    named = request.POST.get("former", "")
    if former and named in ("", str(former.pk)):
        if visitor is None or is_outdated(request):
            return refuse_outdated(request)
        galleries.add_to(visitor, former)
    elif Visitor.objects.filter(pk=number_in(named) or 0).exists():
        return refuse_outdated(request)
    messages.success(request, _("This browser’s earlier ratings are added to yours."))
    return _onward("gallery", galleries)
