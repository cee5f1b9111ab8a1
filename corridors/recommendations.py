"""Paintings as one visitor meets them: with their prediction, their own rating, and why."""

from collections.abc import Sequence
from functools import partial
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
    language, distinct = get_language(), list(set(reasons))
    keys = [(visit.plan, language, reason, reason.painting and visit.rating_of(reason.painting)) for reason in distinct]
    # Wording them afresh adds 0.07 ms to the page just after a rating, which is at the edge of its target.
    sentences = dict(zip(distinct, cache.get_many(cache.markup, keys, partial(_sentences, visit.plan)), strict=True))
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


def _sentences(plan: FloorPlan, keys: list[Any]) -> dict[Any, str]:
    """A key ends with a reason, and the visitor's rating of the painting that it cites, which may no longer hang."""
    titles = {each.pk: each.title for each in plan.paintings([reason.painting for *_rest, reason, _rating in keys])}
    return {key: _sentence(plan, key[-2], key[-1], titles) for key in keys}


def _sentence(plan: FloorPlan, reason: Reason, rating: int, titles: dict[int, str]) -> str:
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
