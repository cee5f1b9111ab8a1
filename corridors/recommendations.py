"""Paintings as one visitor meets them: with their prediction, their own rating, and why."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from corridors import cache
from corridors.plan import FloorPlan
from corridors.visit import Visit
from museum.models import Painting
from recommender.engine.taste import Reason
from visitors.models import Rating


class Recommendation(NamedTuple):
    painting: Painting
    predicted: float
    rating: int | None
    reason: str


def recommend(visit: Visit, ids: Sequence[int]) -> list[Recommendation]:
    """By the visitor's present ratings, whichever walk put the paintings in this order."""
    paintings = visit.plan.paintings(ids)
    predicted, ratings, reasons = _expected(visit, tuple(painting.pk for painting in paintings))
    sentences = _sentences(visit, set(reasons))
    return [
        Recommendation(painting, expected, rating or None, _own(rating) if rating else sentences[reason])
        for painting, expected, rating, reason in zip(paintings, predicted, ratings, reasons, strict=True)
    ]


@cache.cached_on_visit
def _expected(visit: Visit, paintings: tuple[int, ...]) -> tuple[list[float], list[int], list[Reason]]:
    """Kept because it takes 0.6 ms for a visitor with 2,000 ratings, which leaves their page's target no room."""
    ids = np.array(paintings, np.int64)
    return visit.predictions.predicted(ids).tolist(), visit.ratings.of(ids).tolist(), visit.predictions.reasons(ids)


def _word(rating: int) -> str:
    return Rating.Value(rating).label.lower()


def _own(rating: int) -> str:
    return _("You rated it %(rating)s.") % {"rating": _word(rating)}


def _sentences(visit: Visit, reasons: set[Reason]) -> dict[Reason, str]:
    """Kept because wording them adds 0.07 ms to the page just after a rating, which is at the edge of its target."""
    plan, language = visit.plan, get_language()
    ratings = {reason: visit.rating_of(reason.painting) if reason.painting else 0 for reason in reasons}
    wanted = {(plan, language, reason, rating): reason for reason, rating in ratings.items()}

    def make(keys: list[Any]) -> dict[Any, str]:
        titles = {each.pk: each.title for each in plan.paintings([wanted[key].painting or 0 for key in keys])}
        return {key: _sentence(plan, wanted[key], ratings[wanted[key]], titles) for key in keys}

    return dict(zip(wanted.values(), cache.get_many(cache.markup, list(wanted), make), strict=True))


def _sentence(plan: FloorPlan, reason: Reason, rating: int, titles: dict[int, str]) -> str:
    """`titles` lacks a cited painting that no longer hangs."""
    cited = {"title": titles[reason.painting], "rating": _word(rating)} if reason.painting in titles else None
    match reason.kind:
        case "liked" if cited:
            return _("Because you rated “%(title)s” %(rating)s.") % cited
        case "liked":
            return _("Because of a painting that you liked.")
        case "disliked" if cited:
            return _("Perhaps not for you, because you rated “%(title)s” %(rating)s.") % cited
        case "disliked":
            return _("Perhaps not for you, because of a painting that you did not like.")
        case "neighbours" if plan.has_sample:
            return _("Simulated visitors with your taste liked it.")
        case "neighbours":
            return _("Visitors with your taste liked it.")
        case "popular" if plan.has_sample:
            return _("Simulated visitors rate it highly.")
        case "popular":
            return _("Other visitors rate it highly.")
        case "unrated":
            return _("Few visitors have rated it yet.")
        case "new":
            return _("Newly hung.")
    return _("Nothing yet speaks for or against it.")
