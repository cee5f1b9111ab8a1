"""Routes for what a visitor says without rating: their wish, and the paintings that they tap in grids."""

from django.db.models import Q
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
from corridors.training.grids import grid_for
from corridors.wishes.showing import answers_to_wish
from museum.models import Painting

router = Router(tags=["Wishes and picks"])
REFUSALS = (401, 403, 422, 429)
SHOWN_FOR_EACH = 4


@router.get("/wish", response=replies({200: schemas.WishOut}, 401), openapi_extra=VISITOR_OPTIONAL)
def get_wish(request: HttpRequest) -> schemas.WishOut:
    """What this visitor says they love, the things that it names, and a few paintings that answer it."""
    visit = readers_visit(request)
    found = answers_to_wish(visit, SHOWN_FOR_EACH)
    return schemas.WishOut(
        text=visit.hints.wish,
        things=[
            schemas.ThingOut(text=thing.text, avoided=thing.avoided, sure=thing.is_clear, size=size)
            for thing, size, _paintings in found
        ],
        items=[painting_out(painting, visit.plan) for each in found for painting in each.paintings],
    )


@router.put("/wish", response=replies({200: schemas.WishOut}, *REFUSALS, 400, 409), auth=AS_VISITOR)
def put_wish(request: HttpRequest, body: schemas.WishIn, query: Query[schemas.Ordered]) -> schemas.WishOut:
    """Say what this visitor loves, in place of any earlier wish. It counts from the very next request."""
    _wish(request, body.text, query.order)
    return get_wish(request)


@router.delete("/wish", response=replies({204: None}, *REFUSALS, 409), auth=AS_VISITOR)
def delete_wish(request: HttpRequest, query: Query[schemas.Ordered]) -> Status[None]:
    """Take the wish back, if there is one."""
    _wish(request, "", query.order)
    return Status(204, None)


@router.get("/training/picks", response=replies({200: schemas.PaintingPage}, 401), openapi_extra=VISITOR_OPTIONAL)
def get_grid(request: HttpRequest) -> schemas.PaintingPage:
    """The next grid, of up to 12 paintings that this visitor has not rated or been shown in one."""
    visit, identity = readers_visit(request), identity_of(request)
    grid = grid_for(identity.visitor, visit, identity.seed if identity.token else 0)
    return schemas.PaintingPage(items=[painting_out(painting, visit.plan) for painting in grid], next=None)


@router.post("/training/picks", response=replies({200: schemas.PaintingPage}, *REFUSALS, 400, 404), auth=AS_VISITOR)
def answer_grid(request: HttpRequest, body: schemas.PicksIn, query: Query[schemas.Ordered]) -> schemas.PaintingPage:
    """Say which paintings of a grid the visitor tapped, and get the next. Any that no longer hang are left out."""
    gone = {pk for pk in body.shown if not plan_of(request).hangs(pk)}
    taken_down = Q(status=Painting.Status.WITHDRAWN) | Q(status=Painting.Status.PUBLISHED, first_hung_at__isnull=False)
    if unknown := gone - set(Painting.objects.filter(taken_down, pk__in=gone).values_list("pk", flat=True)):
        raise HttpError(404, _("No painting with the id %(id)d hangs here.") % {"id": min(unknown)})
    answers.pick(request, body.shown, body.picked, query.order)
    return get_grid(request)


@router.get("/picks", response=replies({200: schemas.PaintingPage}, 401, 422), openapi_extra=VISITOR_OPTIONAL)
def list_picks(request: HttpRequest, query: Query[schemas.Paging]) -> schemas.PaintingPage:
    """The hung paintings that this visitor has tapped, by id."""
    visit = readers_visit(request)
    rest = [pk for pk in visit.hints.picked.tolist() if pk >= int(query.cursor or 0) and visit.plan.hangs(pk)]
    items = [painting_out(painting, visit.plan) for painting in visit.plan.paintings(rest[: query.limit])]
    return schemas.PaintingPage(items=items, next=str(rest[query.limit]) if len(rest) > query.limit else None)


@router.delete("/picks/{id}", response=replies({204: None}, *REFUSALS, 404, 409), auth=AS_VISITOR)
def take_back_pick(request: HttpRequest, id: int, query: Query[schemas.Ordered]) -> Status[None]:
    """Take back a tap, if there is one."""
    if id not in visit_of(request).hints.picked.tolist():
        hung_painting(request, id)
    answers.unpick(request, id, query.order)
    if id in visit_of(request).hints.picked:
        raise HttpError(409, _("A later answer about this painting stands."))
    return Status(204, None)


def _wish(request: HttpRequest, text: str, order: int | None) -> None:
    if not answers.wish(request, text, order):
        raise HttpError(409, _("A later wish stands."))
