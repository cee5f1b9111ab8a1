"""Storing the answers of whoever is asking, for the pages and the API alike. `order` is as in `visitors.ratings`."""

from collections.abc import Collection

import numpy as np
from django.http import HttpRequest

from corridors.middleware import identity_of, plan_of, visit_of
from corridors.wishes.finding import state_of_search, things_in
from visitors import giving_hints, ratings
from visitors.models import Rating, Visitor
from visitors.rate_limits import WISHES


def rate(
    request: HttpRequest, painting: int, value: int, corridor: str, order: int | None, *, far_back: bool = False
) -> None:
    """`corridor` is where they met it: a slug, or `training`."""
    visit = visit_of(request)
    if corridor != Rating.TRAINING and corridor not in visit.plan.corridors:
        corridor = ""
    predicted = float(visit.predictions.predicted(np.array([painting]))[0]) if visit.model.predictor else None
    visitor = _answering(request)
    ratings.rate(visitor, painting, value, order=order, corridor=corridor, predicted=predicted, far_back=far_back)


def withdraw(request: HttpRequest, painting: int, order: int | None) -> None:
    # With an order it may have overtaken the rating that it withdraws, even a newcomer's first.
    if order or visit_of(request).rating_of(painting):
        ratings.withdraw(_answering(request), painting, order=order)


def skip(request: HttpRequest, painting: int, order: int | None) -> None:
    ratings.skip(_answering(request), painting, order=order)


def undo(request: HttpRequest, painting: int, order: int | None) -> None:
    """Take back the training's answer about the painting. With an order, that answer may still be on its way."""
    if identity_of(request).visitor or (order and plan_of(request).hangs(painting)):
        ratings.undo(_answering(request), painting, order=order)


def pick(
    request: HttpRequest, shown: Collection[int], picked: Collection[int], order: int | None, *, keep_taps: bool = False
) -> None:
    """Their answer to a grid, but for the paintings that no longer hang."""
    if given := {pk: pk in picked for pk in shown if plan_of(request).hangs(pk)}:
        giving_hints.store_picks(_answering(request), given, order, keep_taps=keep_taps)


def unpick(request: HttpRequest, painting: int, order: int | None) -> None:
    # With an order it may have overtaken the tap that it takes back.
    if order or painting in visit_of(request).hints.picked:
        giving_hints.store_picks(_answering(request), {painting: None}, order)


def wish(request: HttpRequest, text: str, order: int | None) -> bool:
    """An empty text takes their wish back. Returns False if a later one stands. Raises TooFast."""
    visit = visit_of(request)
    if text:
        WISHES.spend(_answering(request).pk)
        searched = state_of_search(visit.plan.revision, len(visit.model.painting_ids))
        giving_hints.store_wish(_answering(request), text, things_in(visit, text), searched, order)
    elif visit.hints.wish or (order and identity_of(request).visitor):
        giving_hints.store_wish(_answering(request), "", [], "", order)
    return visit_of(request).hints.wish == text


def _answering(request: HttpRequest) -> Visitor:
    version = visit_of(request).model.version
    visitor = identity_of(request).ensure_visitor()
    visitor.model_version = version  # Stored with the answer.
    return visitor
