"""Routes that read the collection."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import Query, Router
from ninja.errors import HttpError

from corridors.api import schemas
from corridors.api.base import VISITOR_OPTIONAL, hung_painting, reader
from corridors.api.schemas import painting_out, replies, reply
from corridors.former_addresses import redirect_if_moved
from corridors.lobby import best_doors
from corridors.recommendations import recommend
from corridors.search import search_paintings
from corridors.visit import Visit
from corridors.walks import replay

router = Router(tags=["Browsing"])
SIMILAR_SHOWN = 12


@router.get("/paintings", response=replies({200: schemas.PaintingPage}, 401, 422))
def list_paintings(request: HttpRequest, query: Query[schemas.PaintingQuery]) -> JsonResponse:
    """Every hung painting, or those that match `q`, best match first."""
    plan = reader(request).plan
    mark = int(query.cursor or 0)
    if query.q.strip():
        rest = search_paintings(plan, query.q)[mark:][: query.limit + 1]
        following = mark + query.limit
    else:  # The cursor is an id, so that paintings coming and going do not shift it.
        rest = plan.hung[plan.hung >= mark][: query.limit + 1].tolist()
        following = rest[-1] if rest else 0
    items = [painting_out(painting, plan) for painting in plan.paintings(rest[: query.limit])]
    return reply(schemas.PaintingPage(items=items, next=str(following) if len(rest) > query.limit else None))


@router.get(
    "/paintings/{id}",
    response=replies({200: schemas.HangingOut}, 401, 404, 422),
    openapi_extra=VISITOR_OPTIONAL,
)
def get_painting(request: HttpRequest, id: int) -> JsonResponse:
    """One painting, with what is predicted for this visitor."""
    visit = reader(request)
    return reply(_hangings(visit, [hung_painting(visit, id).pk])[0])


@router.get("/paintings/{id}/similar", response=replies({200: schemas.PaintingPage}, 401, 404, 422))
def similar_paintings(request: HttpRequest, id: int) -> JsonResponse:
    """The paintings most like this one."""
    visit = reader(request)
    similar = visit.walk.predictions.model.similar(hung_painting(visit, id).pk, SIMILAR_SHOWN)
    items = [painting_out(painting, visit.plan) for painting in visit.plan.paintings(similar)]
    return reply(schemas.PaintingPage(items=items, next=None))


@router.get("/corridors", response=replies({200: schemas.CorridorPage}, 401, 410, 422), openapi_extra=VISITOR_OPTIONAL)
def list_corridors(request: HttpRequest, query: Query[schemas.CorridorQuery]) -> JsonResponse:
    """The corridors, best for this visitor first."""
    visit = reader(request)
    present = visit.walk.predictions
    token, mark = _read_cursor(visit, query.cursor)
    start = mark or 0
    end = start + query.limit
    ordering = present if token == visit.walk.token else replay(visit.visitor, token)
    doors = best_doors(visit.plan, ordering, query.kind, end + 1)
    items = [
        schemas.CorridorOut(
            slug=door.corridor.slug,
            kind=door.corridor.kind,
            name=door.corridor.name,
            size=door.corridor.size,
            unseen=int((present.ratings.of(door.corridor.paintings) == 0).sum()),
            swatch=door.corridor.swatch or None,
        )
        for door in doors[start:end]
    ]
    return reply(schemas.CorridorPage(items=items, next=f"{token}.{end}" if len(doors) > end else None))


@router.get(
    "/corridors/{slug}",
    response=replies({200: schemas.HangingPage, 301: None}, 401, 404, 410, 422),
    openapi_extra=VISITOR_OPTIONAL,
)
def walk_corridor(request: HttpRequest, slug: str, query: Query[schemas.WalkPaging]) -> HttpResponse:
    """A corridor's paintings as hung for this visitor, the unrated first."""
    visit = reader(request)
    if moved := redirect_if_moved(request, visit.plan, slug):
        return moved
    corridor = visit.plan.corridors.get(slug)
    if corridor is None:
        raise HttpError(404, _("There is no such corridor."))
    token, after = _read_cursor(visit, query.cursor)
    stretch = visit.resume(token).page(corridor, query.limit, after=after)
    following = f"{token}.{stretch.paintings[-1]}" if stretch.beyond else None
    return reply(schemas.HangingPage(items=_hangings(visit, stretch.paintings), next=following))


def _read_cursor(visit: Visit, cursor: str) -> tuple[str, int | None]:
    token, _, mark = cursor.partition(".")
    return (token, int(mark)) if cursor else (visit.walk.token, None)


def _hangings(visit: Visit, ids: list[int]) -> list[schemas.HangingOut]:
    return [
        {
            **painting_out(h.painting, visit.plan),
            "predicted": h.predicted,
            "rating": h.rating,
            "reason": h.reason,
        }
        for h in recommend(visit, ids)
    ]
