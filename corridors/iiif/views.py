"""Manifests and collections, which IIIF viewers on any site may read."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from corridors.iiif.documents import CONTEXT, Json, Publisher
from corridors.middleware import shared_plan_of
from corridors.plan import corridor_at
from museum.models import Painting

HEADERS = {
    "Access-Control-Allow-Origin": "*",
    # Viewers name the profile in Accept, which makes a browser send an OPTIONS request first.
    "Access-Control-Allow-Headers": "Accept",
    # A withdrawn painting must leave at once.
    "Cache-Control": "no-cache",
}


def _open_to_all_sites(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @csrf_exempt
    @require_http_methods(["GET", "HEAD", "OPTIONS"])
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = HttpResponse(status=204) if request.method == "OPTIONS" else view(request, **arguments)
        for name, value in HEADERS.items():
            response[name] = value
        return response

    return wrapper


@_open_to_all_sites
def manifest(request: HttpRequest, pk: int) -> HttpResponse:
    publisher = _publisher(request)
    for painting in publisher.plan.paintings([pk]):
        if publisher.plan.image(painting).allowed.other_sites:
            return _document(publisher.manifest(painting))
    if Painting.objects.filter(pk=pk, status=Painting.Status.WITHDRAWN).exists():
        return JsonResponse({"detail": "This painting has been withdrawn."}, status=410)
    return JsonResponse({"detail": "There is no such painting, or no image of it for other sites."}, status=404)


@_open_to_all_sites
def collection(request: HttpRequest, slug: str, part: int | None = None) -> HttpResponse:
    publisher = _publisher(request)
    corridor = corridor_at(publisher.plan, slug)
    if corridor and (document := publisher.collection(corridor, part)):
        return _document(document)
    return JsonResponse({"detail": "There is no such corridor."}, status=404)


def _publisher(request: HttpRequest) -> Publisher:
    site = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    return Publisher(shared_plan_of(request), site)


def _document(document: Json) -> HttpResponse:
    content_type = f'application/ld+json;profile="{CONTEXT}"'
    return JsonResponse(document, content_type=content_type, json_dumps_params={"separators": (",", ":")})
