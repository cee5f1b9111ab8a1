"""My gallery: a visitor's ratings, the public link to their favourites, and their data."""

import secrets
from typing import Any

import numpy as np
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from corridors.hangings import hang
from corridors.models import FavouritesLink, Ticket
from corridors.views import spots
from corridors.views.pages import leaf_of, number_in, page
from corridors.views.pictures import grid
from corridors.visit import visit_of
from museum.images import PublicImage
from recommender.models import Rating, Visitor
from recommender.visitors import erase as erase_visitors

PAGE = 24
KEEPING = "/gallery/keep/"


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    rows = visit.visitor.ratings.order_by("-rated_at", "-pk").values_list("painting", "value") if visit.visitor else []
    given = [(pk, value) for pk, value in rows if visit.plan.hangs(pk)]
    counts = np.bincount([value for _pk, value in given], minlength=6).tolist()
    level = number_in(request.GET.get("rated"))
    level = level if level in Rating.Value.values else None
    leaf = leaf_of(request, [pk for pk, value in given if level in (None, value)], PAGE)
    return page(
        request,
        "visit/gallery.html",
        known=visit.visitor is not None,
        total=len(given),
        levels=[(value, label, counts[value]) for value, label in reversed(Rating.Value.choices)],
        level=level,
        leaf=leaf,
        works=grid(visit.plan, hang(visit, list(leaf))),
    )


@require_safe
@never_cache
def keep(request: HttpRequest) -> HttpResponse:
    visitor = visit_of(request).visitor
    link = FavouritesLink.objects.filter(visitor=visitor).first() if visitor else None
    return page(
        request,
        "visit/keep.html",
        visitor=visitor,
        link=link and request.build_absolute_uri(link.get_absolute_url()),
        ticket=Ticket.objects.filter(visitor=visitor).first() if visitor else None,
    )


@require_POST
def share(request: HttpRequest) -> HttpResponse:
    if visitor := visit_of(request).visitor:
        if "revoke" in request.POST:
            FavouritesLink.objects.filter(visitor=visitor).delete()
            messages.success(request, _("The link to your favourites no longer works."))
        else:
            FavouritesLink.objects.get_or_create(visitor=visitor, defaults={"key": secrets.token_urlsafe(16)})
    return redirect(KEEPING)


@require_safe
def favourites(request: HttpRequest, key: str) -> HttpResponse:
    """In catalogue order, which says nothing of when they were chosen."""
    plan = visit_of(request).plan
    link = get_object_or_404(FavouritesLink, key=key)
    chosen = Rating.objects.filter(visitor=link.visitor_id, value=Rating.Value.EXCELLENT).order_by("painting_id")
    leaf = leaf_of(request, [pk for pk in chosen.values_list("painting", flat=True) if plan.hangs(pk)], PAGE)
    paintings = plan.paintings(list(leaf))
    cover = [PublicImage(painting, plan.museum) for painting in paintings[:1]]
    return page(request, "visit/favourites.html", leaf=leaf, paintings=paintings, cover=cover)


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    visitor = visit_of(request).visitor
    if visitor is None:
        return redirect(KEEPING)
    response = JsonResponse(_all_about(visitor.pk), json_dumps_params={"indent": 2, "ensure_ascii": False})
    response["Content-Disposition"] = 'attachment; filename="my-museum-data.json"'
    return response


def _all_about(pk: int) -> dict[str, Any]:
    visitor = Visitor.objects.get(pk=pk)
    account = get_user_model().objects.filter(pk=visitor.account_id or 0)
    columns = ("painting", "painting__ref", "painting__title", "value", "rated_at", "corridor", "predicted")
    names = ("painting", "ref", "title", "rating", "rated_at", "corridor", "predicted")
    return {
        "first_seen": visitor.created_at,
        "last_seen": visitor.seen_at,
        "excluded_from_the_model": visitor.excluded,
        "account": account.values("username", "email", "date_joined", "last_login").first(),
        "ratings": [
            dict(zip(names, row, strict=True)) for row in visitor.ratings.order_by("rated_at").values_list(*columns)
        ],
        "earlier_ratings": list(visitor.past_ratings.order_by("ended_at").values("painting", "value", "ended_at")),
        "skipped_paintings": list(visitor.skips.order_by("revision").values_list("painting", flat=True)),
        "devices": visitor.tokens.count(),
        "favourites_link": next((link.get_absolute_url() for link in FavouritesLink.objects.filter(visitor=pk)), None),
        "ticket_issued_at": Ticket.objects.filter(visitor=pk).values_list("issued_at", flat=True).first(),
    }


@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    visitor = visit.visitor
    if visitor is None:
        return redirect(KEEPING)
    if request.method != "POST":
        return page(request, "visit/erase.html", account=visitor.account, rated=visitor.ratings.count())
    with transaction.atomic():
        erase_visitors(Visitor.objects.filter(pk=visitor.pk))
        get_user_model().objects.filter(pk=visitor.account_id or 0, is_staff=False, is_superuser=False).delete()
    visit.become(None)
    messages.success(request, _("Your data has been erased. The museum no longer knows you."))
    response = redirect("/gallery/")
    spots.forget(response)
    return response
