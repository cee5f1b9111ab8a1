"""My gallery: a visitor's ratings, picks and wish, and the ways to keep and share them."""

import secrets

import numpy as np
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from corridors.look import look_of
from corridors.middleware import identity_of, plan_of, visit_of
from corridors.views.account.devices import earlier_galleries
from corridors.views.account.forms import is_outdated, refuse_outdated
from corridors.views.listings import Listing
from corridors.views.pages import page, paginate
from corridors.views.pictures import grid
from museum.text import number_in
from visitors.devices import can_leave, what_to_add
from visitors.models import FavouritesLink, Rating, Ticket
from visitors.tokens import secret_of

PAGE = 24


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    visit, visitor = visit_of(request), identity_of(request).visitor
    rows = visitor.ratings.order_by("-rated_at", "-pk").values_list("painting", "value") if visitor else []
    given = [(pk, value) for pk, value in rows if visit.plan.hangs(pk)]
    counts = np.bincount([value for _pk, value in given], minlength=6).tolist()
    level = number_in(request.GET.get("rated"))
    level = level if level in Rating.Value.values else None
    page_obj = paginate(request, [pk for pk, value in given if level in (None, value)], PAGE)
    taps = [pk for pk in visit.hints.picked.tolist() if visit.plan.hangs(pk)]
    taps_page = Paginator(taps, PAGE).get_page(request.GET.get("taps"))
    return page(
        request,
        "visit/gallery.html",
        hints=visit.hints,
        shows_hints=(visit.hints.wish or taps) and not level and page_obj.number == 1,
        taps_page=taps_page,
        tapped=visit.plan.paintings(list(taps_page)),
        former=earlier_galleries(request).latest,
        total=len(given),
        levels=[(value, label, counts[value]) for value, label in reversed(look_of(visit.plan).words.items())],
        level=level,
        page_obj=page_obj,
        works=grid(visit, list(page_obj), Listing.of("gallery", request.GET).query),
    )


@require_safe
@never_cache
def keep(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    visitor, former = identity.visitor, earlier_galleries(request).latest
    link = FavouritesLink.objects.filter(visitor=visitor).first() if visitor else None
    ticket = Ticket.objects.filter(visitor=visitor).first() if visitor else None
    return page(
        request,
        "visit/account/keep.html",
        mail=settings.MAIL_IS_SET_UP,
        can_leave=visitor and can_leave(visitor),
        former=former,
        can_add=visitor and former and any(what_to_add(visitor, former)),
        link=link and request.build_absolute_uri(link.get_absolute_url()),
        key=link and link.key,
        ticket=ticket,
        can_show_ticket=bool(secret_of(ticket, identity.token)),
    )


@require_POST
def share(request: HttpRequest) -> HttpResponse:
    if is_outdated(request):
        return refuse_outdated(request)
    if visitor := identity_of(request).visitor:
        if "revoke" not in request.POST:
            FavouritesLink.objects.get_or_create(visitor=visitor, defaults={"key": secrets.token_urlsafe(16)})
            return redirect("keep")
        if link := FavouritesLink.objects.filter(visitor=visitor).first():
            if is_outdated(request, link=link.key):
                return refuse_outdated(request)
            link.delete()
        messages.success(request, _("The link to your favourites no longer works."))
    return redirect("keep")


@require_safe
def favourites(request: HttpRequest, key: str) -> HttpResponse:
    """In catalogue order, which says nothing of when they were chosen."""
    plan = plan_of(request)
    link = get_object_or_404(FavouritesLink, key=key)
    chosen = Rating.objects.filter(visitor=link.visitor_id, value=Rating.Value.EXCELLENT).order_by("painting_id")
    page_obj = paginate(request, [pk for pk in chosen.values_list("painting", flat=True) if plan.hangs(pk)], PAGE)
    paintings = plan.paintings(list(page_obj))
    return page(
        request, "visit/favourites.html", page_obj=page_obj, paintings=paintings, ids=np.array(page_obj, np.int64)
    )
