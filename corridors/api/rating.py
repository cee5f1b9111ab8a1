"""Routes for visitors, their ratings and their training."""

import numpy as np
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router, Status
from ninja.errors import HttpError

from corridors import answers
from corridors.api import schemas
from corridors.api.base import AS_VISITOR, VISITOR_OPTIONAL, hung_painting, readers_visit
from corridors.api.paintings import painting_out
from corridors.api.schemas import replies
from corridors.middleware import identity_of, plan_of, visit_of
from corridors.training.batches import Training, continue_training, last_answered
from visitors.tokens import new_token

router = Router(tags=["Rating"])
REFUSALS = (400, 401, 403, 404, 422, 429)


@router.post("/visitors", response=replies({201: schemas.TokenOut}, 429))
def create_visitor(request: HttpRequest) -> Status[schemas.TokenOut]:
    """A new visitor. Send the token as `Authorization: Bearer`; it cannot be shown again."""
    token = new_token()
    identity_of(request).admit(token, visit_of(request).model.version)
    return Status(201, schemas.TokenOut(token=token))


@router.get("/ratings", response=replies({200: schemas.RatingPage}, 401, 422), openapi_extra=VISITOR_OPTIONAL)
def list_ratings(request: HttpRequest, query: Query[schemas.Paging]) -> schemas.RatingPage:
    """This visitor's ratings of the paintings that hang, by painting id."""
    visit = readers_visit(request)
    own = visit.ratings
    rest = np.flatnonzero((own.paintings >= int(query.cursor or 0)) & np.isin(own.paintings, visit.plan.hung))
    given = dict(zip(own.paintings[rest[: query.limit]].tolist(), own.values[rest].tolist(), strict=False))
    items = [
        schemas.RatingOut(painting=painting_out(painting, visit.plan), rating=given[painting.pk])
        for painting in visit.plan.paintings(list(given))
    ]
    following = str(own.paintings[rest[query.limit]]) if len(rest) > query.limit else None
    return schemas.RatingPage(items=items, next=following)


@router.put("/ratings/{id}", response=replies({200: schemas.RatingOut}, *REFUSALS, 409), auth=AS_VISITOR)
def rate(request: HttpRequest, id: int, body: schemas.RatingIn, query: Query[schemas.Ordered]) -> schemas.RatingOut:
    """Give or change a rating. It counts from the very next request."""
    painting = hung_painting(request, id)
    answers.rate(request, id, body.rating, body.corridor, query.order)
    if query.order:
        _check_stored(request, id, body.rating)
    return schemas.RatingOut(painting=painting_out(painting, plan_of(request)), rating=body.rating)


@router.delete("/ratings/{id}", response=replies({204: None}, *REFUSALS, 409), auth=AS_VISITOR)
def withdraw_rating(request: HttpRequest, id: int, query: Query[schemas.Ordered]) -> Status[None]:
    """Withdraw a rating, if there is one."""
    if id not in visit_of(request).ratings.paintings.tolist():
        hung_painting(request, id)
    answers.withdraw(request, id, query.order)
    if query.order:
        _check_stored(request, id, 0)
    return Status(204, None)


@router.get("/training", response=replies({200: schemas.TrainingOut}, 401), openapi_extra=VISITOR_OPTIONAL)
def get_training(request: HttpRequest) -> schemas.TrainingOut:
    """The painting to ask about next; null at the end of the batch. Rating it answers it."""
    return _training(request)


@router.post("/training/skip", response=replies({200: schemas.TrainingOut}, *REFUSALS), auth=AS_VISITOR)
def skip(request: HttpRequest, body: schemas.SkipIn, query: Query[schemas.Ordered]) -> schemas.TrainingOut:
    """Pass over a training painting. It does not count towards the batch and is not asked again."""
    answers.skip(request, hung_painting(request, body.painting).pk, query.order)
    return _training(request)


@router.post("/training/undo", response=replies({200: schemas.TrainingOut}, 401, 403, 404, 422, 429), auth=AS_VISITOR)
def undo_answer(request: HttpRequest, query: Query[schemas.UndoQuery]) -> schemas.TrainingOut:
    """Take back a skip of this batch, or a rating whose `corridor` was `training`: the one named, or else the last."""
    if painting := query.painting or last_answered(identity_of(request).visitor):
        answers.undo(request, painting, query.order)
    return _training(request)


@router.post("/training/continue", response=replies({200: schemas.TrainingOut}, 401, 403, 422), auth=AS_VISITOR)
def train_more(request: HttpRequest, query: Query[schemas.Ordered]) -> schemas.TrainingOut:
    """Begin another batch."""
    continue_training(identity_of(request).visitor, query.order)
    return _training(request)


def _check_stored(request: HttpRequest, painting: int, rating: int) -> None:
    if visit_of(request).rating_of(painting) != rating:
        raise HttpError(409, _("A later answer about this painting stands."))


def _training(request: HttpRequest) -> schemas.TrainingOut:
    visit = readers_visit(request)
    training = Training(identity_of(request), visit, visit.plan.settings.training_length)
    painting = painting_out(training.painting, visit.plan) if training.painting else None
    return schemas.TrainingOut(painting=painting, answered=training.answered, total=training.total)
