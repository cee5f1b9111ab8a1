"""Paintings as one visitor meets them: with their prediction, their own rating, and why."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from corridors.plan import FloorPlan
from corridors.visit import Visit
from museum.models import Painting
from recommender.engine.predictors import Reason
from recommender.model.predictions import Ids, Predictions
from visitors.models import Rating


class Recommendation(NamedTuple):
    painting: Painting
    predicted: float
    rating: int | None
    reason: str


def recommend(visit: Visit, ids: Sequence[int]) -> list[Recommendation]:
    """By the visitor's present ratings, whichever walk put the paintings in this order."""
    plan, walk = visit.plan, visit.walk
    paintings = plan.paintings(ids)
    shown = np.array([painting.pk for painting in paintings], np.int64)
    expected = walk.remember(shown.tobytes(), lambda: _expectations(shown, plan, walk.predictions))
    ratings = walk.predictions.ratings.of(shown).tolist()
    return [
        Recommendation(painting, predicted, rating or None, _own_reason(rating) if rating else reason)
        for painting, rating, (predicted, reason) in zip(paintings, ratings, expected, strict=True)
    ]


def _expectations(paintings: Ids, plan: FloorPlan, predictions: Predictions) -> list[tuple[float, str]]:
    reasons = predictions.reasons(paintings)
    cited = plan.paintings([reason.painting for reason in reasons if reason.painting])
    titles = {painting.pk: painting.title for painting in cited}
    worded = {reason: _word(reason, plan, predictions, titles) for reason in set(reasons)}
    return list(zip(predictions.predicted(paintings).tolist(), map(worded.__getitem__, reasons), strict=True))


@cache
def _rating_word(rating: int) -> str:
    return Rating.Value(rating).label.lower()


@cache
def _own_reason(rating: int) -> str:
    return _("You rated it %(rating)s.") % {"rating": _rating_word(rating)}


def _word(reason: Reason, plan: FloorPlan, predictions: Predictions, titles: dict[int, str]) -> str:
    if reason.painting not in titles:
        return _sentence(reason.kind, plan.has_sample)
    own = predictions.ratings
    rating = int(own.values[own.paintings.searchsorted(reason.painting)])
    return _citing(reason.kind) % {"title": titles[reason.painting], "rating": _rating_word(rating)}


@cache
def _citing(kind: str) -> str:
    if kind == "liked":
        return _("Because you rated “%(title)s” %(rating)s.")
    return _("Perhaps not for you, because you rated “%(title)s” %(rating)s.")


@cache
def _sentence(kind: str, simulated: bool) -> str:
    """For a reason that cites no painting, or one that no longer hangs."""
    match kind:
        case "liked":
            return _("Because of a painting that you liked.")
        case "disliked":
            return _("Perhaps not for you, because of a painting that you did not like.")
        case "neighbours" if simulated:
            return _("Simulated visitors with your taste liked it.")
        case "neighbours":
            return _("Visitors with your taste liked it.")
        case "popular" if simulated:
            return _("Simulated visitors rate it highly.")
        case "popular":
            return _("Other visitors rate it highly.")
        case "unrated":
            return _("Few visitors have rated it yet.")
        case "new":
            return _("Newly hung.")
    return _("Nothing yet speaks for or against it.")
