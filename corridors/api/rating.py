"""Routes for visitors, their ratings and their training."""

import numpy as np
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import Query, Router
from ninja.errors import HttpError

from corridors.api import schemas
from corridors.api.base import AS_VISITOR, VISITOR_OPTIONAL, hung_painting, reader
from corridors.api.schemas import painting_out, replies, reply
from corridors.training.batches import Training, continue_training, last_answered, undo
from corridors.visit import Visit, visit_of
from visitors.tokens import new_token

router = Router(tags=["Rating"])
REFUSALS = (400, 401, 403, 404, 422, 429)


@router.post("/visitors", response=replies({201: schemas.TokenOut}, 429))
def create_visitor(request: HttpRequest) -> JsonResponse:
    """A new visitor. Send the token as `Authorization: Bearer`; it cannot be shown again."""
    token = new_token()
    visit_of(request).admit(token)
    return reply(schemas.TokenOut(token=token), 201)


@router.get("/ratings", response=replies({200: schemas.RatingPage}, 401, 422), openapi_extra=VISITOR_OPTIONAL)
def list_ratings(request: HttpRequest, query: Query[schemas.Paging]) -> JsonResponse:
    """This visitor's ratings of the paintings that hang, by painting id."""
    visit = reader(request)
    own = visit.walk.predictions.ratings
    rest = np.flatnonzero((own.paintings >= int(query.cursor or 0)) & np.isin(own.paintings, visit.plan.hung))
    given = dict(zip(own.paintings[rest[: query.limit]].tolist(), own.values[rest].tolist(), strict=False))
    items = [
        schemas.RatingOut(painting=painting_out(painting, visit.plan), rating=given[painting.pk])
        for painting in visit.plan.paintings(list(given))
    ]
    following = str(own.paintings[rest[query.limit]]) if len(rest) > query.limit else None
    return reply(schemas.RatingPage(items=items, next=following))


@router.put("/ratings/{id}", response=replies({200: schemas.RatingOut}, *REFUSALS, 409), auth=AS_VISITOR)
def rate(request: HttpRequest, id: int, body: schemas.RatingIn, query: Query[schemas.Ordered]) -> JsonResponse:
    """Give or change a rating. It counts from the very next request."""
    visit = visit_of(request)
    painting = hung_painting(visit, id)
    visit.rate(painting.pk, body.rating, body.corridor, order=query.order)
    if query.order:
        _check_stands(visit, id, body.rating)
    return reply(schemas.RatingOut(painting=painting_out(painting, visit.plan), rating=body.rating))


@router.delete("/ratings/{id}", response=replies({204: None}, *REFUSALS, 409), auth=AS_VISITOR)
def withdraw_rating(request: HttpRequest, id: int, query: Query[schemas.Ordered]) -> HttpResponse:
    """Withdraw a rating, if there is one."""
    visit = visit_of(request)
    if id not in visit.walk.predictions.ratings.paintings.tolist():
        hung_painting(visit, id)
    visit.withdraw(id, order=query.order)
    if query.order:
        _check_stands(visit, id, 0)
    return HttpResponse(status=204)


@router.get("/training", response=replies({200: schemas.TrainingOut}, 401), openapi_extra=VISITOR_OPTIONAL)
def get_training(request: HttpRequest) -> JsonResponse:
    """The painting to ask about next; null at the end of the batch. Rating it answers it."""
    return _training(reader(request))


@router.post("/training/skip", response=replies({200: schemas.TrainingOut}, *REFUSALS), auth=AS_VISITOR)
def skip(request: HttpRequest, body: schemas.SkipIn, query: Query[schemas.Ordered]) -> JsonResponse:
    """Pass over a training painting. It does not count towards the batch and is not asked again."""
    visit = visit_of(request)
    visit.skip(hung_painting(visit, body.painting).pk, order=query.order)
    return _training(visit)


@router.post("/training/undo", response=replies({200: schemas.TrainingOut}, 401, 403, 404, 422, 429), auth=AS_VISITOR)
def undo_answer(request: HttpRequest, query: Query[schemas.UndoQuery]) -> JsonResponse:
    """Take back a skip of this batch, or a rating whose `corridor` was `training`: the one named, or else the last."""
    visit = visit_of(request)
    if painting := query.painting or last_answered(visit):
        undo(visit, painting, query.order)
    return _training(visit)


@router.post("/training/continue", response=replies({200: schemas.TrainingOut}, 401, 403, 422), auth=AS_VISITOR)
def train_more(request: HttpRequest, query: Query[schemas.Ordered]) -> JsonResponse:
    """Begin another batch."""
    continue_training(visit_of(request), query.order)
    return _training(visit_of(request))


def _check_stands(visit: Visit, painting: int, rating: int) -> None:
    if visit.rating_of(painting) != rating:
        raise HttpError(409, _("A later answer about this painting stands."))


def _training(visit: Visit) -> JsonResponse:
    training = Training(visit)
    painting = painting_out(training.painting, visit.plan) if training.painting else None
    return reply(schemas.TrainingOut(painting=painting, answered=training.answered, total=training.total))
