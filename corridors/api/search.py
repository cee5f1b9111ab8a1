"""Routes that search the collection."""

from django.http import HttpRequest
from ninja import Query, Router

from corridors.api import schemas
from corridors.api.base import readers_visit
from corridors.api.paintings import painting_out
from corridors.api.schemas import replies
from corridors.search.address import FILTERS, Search
from corridors.search.admission import turn_to_search
from corridors.search.colours import colour_name
from corridors.search.counting import count_search
from corridors.search.results import Results

router = Router(tags=["Browsing"])


@router.get("/search", response=replies({200: schemas.MatchPage}, 401, 422, 429))
def search(request: HttpRequest, query: Query[schemas.SearchPaging]) -> schemas.MatchPage:
    """The paintings that match by their labels' words or by their pictures, best first."""
    start = int(query.cursor or 0)
    end = start + query.limit
    with turn_to_search():
        results = Results(readers_visit(request), Search.named_in(query.model_dump()))
        plan, found = results.visit.plan, results.found
        by_picture = dict(zip(results.paintings[start:end].tolist(), results.by_picture[start:end], strict=True))
        items: list[schemas.MatchOut] = [
            {**painting_out(painting, plan), "match": "picture" if by_picture[painting.pk] else "words"}
            for painting in plan.records(list(by_picture))
        ]
    if not query.cursor:
        count_search(results.search.query, matched=not found.by_picture.all())
    page = schemas.MatchPage(items=items, next=str(end) if len(results.paintings) > end else None)
    if found.corrected:
        page["corrected"] = found.corrected
    return page


@router.get("/search/filters", response=replies({200: schemas.FilterPage}, 401, 422, 429))
def search_filters(request: HttpRequest, query: Query[schemas.FilterQuery]) -> schemas.FilterPage:
    """The filters that would leave something of that search, and how much. Of each kind, the largest come first."""
    with turn_to_search():
        results = Results(readers_visit(request), Search.named_in(query.model_dump()))
        items = [
            schemas.FilterOut(filter=kind, value=corridor.key, name=corridor.name, size=size)
            for kind in FILTERS
            for corridor, size in results.options(kind, query.limit)
        ]
        colours = sorted(results.colours().items(), key=lambda each: -each[1])[: query.limit]
    items += [
        schemas.FilterOut(filter="colour", value=code, name=colour_name(code), size=size)
        for code, size in colours
        if size
    ]
    return schemas.FilterPage(items=items, next=None)
