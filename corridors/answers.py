"""Storing the answers of whoever is asking, for the pages and the API alike. `order` is as in `visitors.ratings`."""

import numpy as np
from django.http import HttpRequest

from corridors.middleware import identity_of, plan_of, visit_of
from visitors import ratings
from visitors.models import Rating, Visitor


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


def _answering(request: HttpRequest) -> Visitor:
    version = visit_of(request).model.version
    visitor = identity_of(request).ensure_visitor()
    visitor.model_version = version  # Stored with the answer.
    return visitor
