"""Changing whose gallery a browser shows. The one that it had is put aside, and comes back at signing out."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from corridors.views import positions
from corridors.views.pages import number_in, page
from corridors.visit import visit_of
from visitors.cookies import EARLIER_COOKIE, EARLIER_OWNERS_COOKIE, owner_name, set_cookie
from visitors.merging import add_answers, ratings_to_add
from visitors.models import FavouritesLink, Ticket, Visitor
from visitors.tokens import digest_of, hold, issue_token, revoke_token

KEEPING = "/gallery/keep/"
MOST_PUT_ASIDE = 20


def put_aside(request: HttpRequest) -> dict[Visitor, str]:
    """The galleries that this browser had before its present one, each with its token."""
    tokens = request.COOKIES.get(EARLIER_COOKIE, "").split(".")[:MOST_PUT_ASIDE]
    found = ((Visitor.objects.filter(tokens=digest_of(token)).first(), token) for token in tokens if token)
    return {visitor: token for visitor, token in found if visitor and visitor != visit_of(request).visitor}


def switch_to(request: HttpRequest, visitor: Visitor, *, signed_in: bool) -> HttpResponse:
    """Give this browser its own token for `visitor`. If it has ratings to bring along, ask about them."""
    visit, aside = visit_of(request), put_aside(request)
    # An account is not left open behind the next person.
    former = None if visit.signed_in or visit.visitor == visitor else visit.visitor
    if former:
        aside = {former: visit.token} | aside
    with transaction.atomic():
        if not former:
            revoke_token(visit.token)
        token = aside.pop(visitor, "")
        if signed_in or not token:
            revoke_token(token)
            # Django masks this field anew for each form, so only a double tap repeats it.
            occasion = f"{visit.token} {request.POST.get('csrfmiddlewaretoken')}"
            token = issue_token(visitor, occasion, signed_in=signed_in)
        visit.become(visitor, token)
    return _onward("/gallery/earlier/" if former and ratings_to_add(visitor, former).exists() else "/gallery/", aside)


def switch_back(request: HttpRequest) -> HttpResponse:
    """Give up this browser's token, for the one that it had before or none."""
    visit, aside = visit_of(request), put_aside(request)
    revoke_token(visit.token)
    if former := next(iter(aside), None):
        visit.become(former, aside.pop(former))
        messages.info(request, _("This browser is back at the gallery that it had before."))
    else:
        visit.become(None)
    return _onward("/gallery/", aside)


def _onward(address: str, aside: dict[Visitor, str]) -> HttpResponse:
    response = redirect(address)
    positions.forget(response)
    days = settings.VISITOR_IDLE_DAYS if aside else 0
    set_cookie(response, EARLIER_COOKIE, ".".join(aside.values()), days)
    set_cookie(response, EARLIER_OWNERS_COOKIE, ".".join(map(owner_name, aside.values())), days)
    return response


def is_outdated(request: HttpRequest, **present: object) -> bool:
    """Whether the form was made for another visitor, or names a ticket or link that has been replaced."""
    visitor = visit_of(request).visitor
    present["visitor"] = visitor.pk if visitor else ""
    return any(request.POST[name] != str(value) for name, value in present.items() if name in request.POST)


def refuse_outdated(request: HttpRequest) -> HttpResponse:
    messages.warning(request, _("Nothing was changed, because that page was out of date. This is how things stand."))
    return redirect(KEEPING)


def can_leave(visitor: Visitor) -> bool:
    """Whether this browser can give up its token without the ratings being lost."""
    return visitor.account_id is not None or visitor.tokens.count() > 1


@require_POST
@transaction.atomic
def sign_out(request: HttpRequest) -> HttpResponse:
    """Also disconnects a device that used a ticket."""
    visit = visit_of(request)
    if visitor := visit.visitor:
        if is_outdated(request):
            return refuse_outdated(request)
        hold(Visitor.objects.filter(pk=visitor.pk))
        if not can_leave(visitor):  # Only this browser has the gallery, so it can only be put aside in turn.
            former = next(iter(put_aside(request)), None)
            return switch_to(request, former, signed_in=False) if former else redirect(KEEPING)
    if visit.signed_in:
        messages.success(request, _("You are signed out. Your ratings are kept in your account."))
    else:
        messages.success(request, _("You are signed out on this device."))
    return switch_back(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def earlier(request: HttpRequest) -> HttpResponse:
    """Asks whether the ratings that were put aside are this visitor's."""
    visit, aside = visit_of(request), put_aside(request)
    visitor, former = visit.visitor, next(iter(aside), None)
    if request.method != "POST":
        if not (visitor and former and (count := ratings_to_add(visitor, former).count())):
            return redirect("/gallery/")
        owner = owner_name(aside[former])
        return page(request, "visit/account/earlier.html", visit=visit, former=former, former_owner=owner, count=count)
    named = request.POST.get("former", "")
    if former and named in ("", str(former.pk)):
        if visitor is None or is_outdated(request):
            return refuse_outdated(request)
        _bring_along(visitor, former)
    elif Visitor.objects.filter(pk=number_in(named) or 0).exists():
        return refuse_outdated(request)
    messages.success(request, _("This browser’s earlier ratings are added to yours."))
    return _onward("/gallery/", put_aside(request))


@transaction.atomic
def _bring_along(visitor: Visitor, former: Visitor) -> None:
    """`former` stays as it is for as long as another device, a ticket or a link leads to it."""
    hold(Visitor.objects.filter(pk__in=[visitor.pk, former.pk]))
    add_answers(visitor, former)
    shared = any(model.objects.filter(visitor=former).exists() for model in (Ticket, FavouritesLink))
    if not shared and not can_leave(former):
        Visitor.objects.filter(pk=former.pk).delete()
