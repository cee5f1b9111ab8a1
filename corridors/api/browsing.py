"""Routes that read the collection."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Query, Router
from ninja.errors import HttpError

from corridors.api import schemas
from corridors.api.base import VISITOR_OPTIONAL, published_painting, readers_visit
from corridors.api.paintings import foreign_languages, painting_out
from corridors.api.schemas import replies
from corridors.doors import Ranking
from corridors.kinds import Corridor
from corridors.plan import FloorPlan, redirect_if_moved
from corridors.recommendations import recommend
from corridors.room_headings import theme_of
from corridors.rooms import Rooms
from corridors.search.admission import turn_to_search
from corridors.search.ranking import found_by
from corridors.visit import Visit
from museum.search.query import clean_query

router = Router(tags=["Browsing"])
SIMILAR_SHOWN = 12


@router.get("/paintings", response=replies({200: schemas.PaintingPage}, 401, 422, 429))
def list_paintings(request: HttpRequest, query: Query[schemas.PaintingQuery]) -> schemas.PaintingPage:
    """Every published painting, or those whose labels match `q`, best match first."""
    mark = int(query.cursor or 0)
    if not query.q.strip():  # The cursor is an id, so that paintings coming and going do not shift it.
        plan = readers_visit(request).plan
        rest = plan.published[plan.published >= mark][: query.limit + 1].tolist()
        return _paintings(plan, rest[: query.limit], rest[-1] if len(rest) > query.limit else None)
    with turn_to_search():
        visit, end = readers_visit(request), mark + query.limit
        found = found_by(visit, clean_query(query.q), pictures=False)
        page = _paintings(visit.plan, found.paintings[mark:end].tolist(), end if len(found.paintings) > end else None)
    if found.corrected:
        page["corrected"] = found.corrected
    return page


@router.get(
    "/paintings/{id}",
    response=replies({200: schemas.HangingOut}, 401, 404, 422),
    openapi_extra=VISITOR_OPTIONAL,
)
def get_painting(request: HttpRequest, id: int) -> schemas.HangingOut:
    """One painting, with what is predicted for this visitor."""
    visit = readers_visit(request)
    painting = published_painting(request, id)
    if visit.plan.hangs(id):
        return _hangings(visit, [id])[0]
    rating = visit.rating_of(id) or None
    return {**painting_out(painting, visit.plan), "predicted": None, "rating": rating, "reason": "", "hung_in": None}


@router.get("/paintings/{id}/similar", response=replies({200: schemas.PaintingPage}, 401, 404, 422))
def similar_paintings(request: HttpRequest, id: int) -> schemas.PaintingPage:
    """The paintings most like this one."""
    visit = readers_visit(request)
    similar = visit.model.similar(id, SIMILAR_SHOWN) if visit.plan.hangs(published_painting(request, id).pk) else []
    return _paintings(visit.plan, list(filter(visit.plan.hangs, similar)), None)


@router.get("/corridors", response=replies({200: schemas.CorridorPage}, 401, 410, 422), openapi_extra=VISITOR_OPTIONAL)
def list_corridors(request: HttpRequest, query: Query[schemas.CorridorQuery]) -> schemas.CorridorPage:
    """The corridors, best for this visitor first."""
    visit = readers_visit(request)
    token, mark = _read_cursor(visit, query.cursor)
    start = mark or 0
    end = start + query.limit
    ranked = Ranking(visit if token == visit.token else visit.replay(token)).best(end + 1, query.kind)
    corridors = [each.corridor for each in ranked]
    items = [_corridor_out(visit, corridor) for corridor in corridors[start:end]]
    return schemas.CorridorPage(items=items, next=f"{token}.{end}" if len(corridors) > end else None)


@router.get(
    "/corridors/{slug}",
    response=replies({200: schemas.HangingPage, 301: None}, 401, 404, 410, 422),
    openapi_extra=VISITOR_OPTIONAL,
)
def walk_corridor(
    request: HttpRequest, slug: str, query: Query[schemas.WalkPaging]
) -> schemas.HangingPage | HttpResponse:
    """A corridor's paintings as hung for this visitor, the unrated first."""
    visit = readers_visit(request)
    if moved := redirect_if_moved(request, visit.plan, slug):
        return moved
    corridor = _corridor(visit, slug)
    token, after = _read_cursor(visit, query.cursor)
    walk = visit.resume(token)
    page = walk.page(corridor, query.limit, after)
    items = _hangings(visit, page.paintings)
    if corridor.kind.in_rooms:
        _add_rooms(visit, walk.rooms, items)
    following = f"{token}.{page.paintings[-1]}" if page.beyond else None
    return schemas.HangingPage(items=items, next=following)


@router.get(
    "/corridors/{slug}/about",
    response=replies({200: schemas.CorridorOut, 301: None}, 401, 404),
    openapi_extra=VISITOR_OPTIONAL,
)
def describe_corridor(request: HttpRequest, slug: str) -> schemas.CorridorOut | HttpResponse:
    """One corridor, with its wall text, its artist's biography or its style's introduction."""
    visit = readers_visit(request)
    return redirect_if_moved(request, visit.plan, slug) or _corridor_out(visit, _corridor(visit, slug))


def _corridor(visit: Visit, slug: str) -> Corridor:
    if slug not in visit.plan.corridors:
        raise HttpError(404, _("There is no such corridor."))
    return visit.plan.corridors[slug]


def _corridor_out(visit: Visit, corridor: Corridor) -> schemas.CorridorOut:
    name, description = corridor.name, corridor.plain_text
    return schemas.CorridorOut(
        slug=corridor.slug,
        kind=corridor.kind.name,
        name=name,
        size=corridor.size,
        unseen=int((visit.ratings.of(corridor.paintings) == 0).sum()),
        swatch=corridor.swatch or None,
        description=description,
        description_html=corridor.html_text,
        link=corridor.link,
        lang=foreign_languages(name=name, description=description),
    )


def _paintings(plan: FloorPlan, ids: list[int], following: int | None) -> schemas.PaintingPage:
    items = [painting_out(painting, plan) for painting in plan.records(ids)]
    return schemas.PaintingPage(items=items, next=str(following) if following else None)


def _add_rooms(visit: Visit, rooms: Rooms, items: list[schemas.HangingOut]) -> None:
    for room, hung in groupby(items, lambda item: rooms.holding(item["id"])):
        if room:
            heading = theme_of(
                visit, list(filter(visit.plan.hangs, room.paintings)), room.surprise, room.number
            ).heading
            for item in hung:
                item["hung_in"] = {"number": room.number, "heading": heading, "surprise": item["id"] == room.surprise}


def _read_cursor(visit: Visit, cursor: str) -> tuple[str, int | None]:
    token, _, mark = cursor.partition(".")
    return (token, int(mark)) if cursor else (visit.token, None)


def _hangings(visit: Visit, ids: list[int]) -> list[schemas.HangingOut]:
    return [
        {
            **painting_out(painting, visit.plan),
            "predicted": predicted,
            "rating": rating,
            "reason": reason.text,
            "hung_in": None,
        }
        for painting, predicted, rating, reason in recommend(visit, ids)
    ]
