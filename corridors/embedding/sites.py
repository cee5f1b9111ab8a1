"""The sites that the curator lists."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest

from corridors import cache
from corridors.embedding.origins import ORIGIN
from corridors.middleware import revision_of
from corridors.models import ListedSite


def listed_origins(request: HttpRequest) -> tuple[str, ...]:
    """While the database is away, those that were last read: the page that says so must be framed too."""
    try:
        return _origins(revision_of(request))
    except Error:
        return next(iter(cache.sites.values()), ())


@cache.cached(cache.sites)
def _origins(revision: str) -> tuple[str, ...]:
    return tuple(filter(ORIGIN.fullmatch, ListedSite.objects.values_list("origin", flat=True)))


def other_origin(request: HttpRequest) -> str:
    """That of the page that sent the request, unless it is one of the museum's."""
    origin = request.headers.get("Origin", "")
    return origin if origin and origin not in (settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}") else ""
