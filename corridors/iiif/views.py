"""The addresses at which IIIF viewers, on any site, read the museum."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from corridors.former_addresses import corridor_at
from corridors.iiif.documents import CONTEXT, Json, Publisher, parts_in
from corridors.plan import floor_plan
from museum.models import Museum, Painting

HEADERS = {
    "Access-Control-Allow-Origin": "*",
    # Viewers name the profile in Accept, which makes a browser ask leave first.
    "Access-Control-Allow-Headers": "Accept",
    # A withdrawn painting must leave at once.
    "Cache-Control": "no-cache",
}


def _open_to_all(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @csrf_exempt
    @require_http_methods(["GET", "HEAD", "OPTIONS"])
    @wraps(view)
    def opened(request: HttpRequest, **parts: Any) -> HttpResponse:
        site = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
        preflight = request.method == "OPTIONS"
        response = HttpResponse(status=204) if preflight else view(Publisher(Museum.load(), site), **parts)
        for name, value in HEADERS.items():
            response[name] = value
        return response

    return opened


@_open_to_all
def manifest(publisher: Publisher, painting: str) -> HttpResponse:
    found = Painting.objects.labelled().exclude(status=Painting.Status.DRAFT).filter(pk=int(painting)).first()
    if found is None:
        return JsonResponse({"detail": "There is no such painting."}, status=404)
    if found.status == Painting.Status.WITHDRAWN:
        return JsonResponse({"detail": "This painting has been withdrawn."}, status=410)
    return _document(publisher.manifest(found))


@_open_to_all
def collection(publisher: Publisher, slug: str, part: str | None = None) -> HttpResponse:
    corridor = corridor_at(floor_plan(publisher.museum.revision), slug)
    if corridor is None or (part and int(part) > parts_in(corridor)):
        return JsonResponse({"detail": "There is no such corridor."}, status=404)
    return _document(publisher.collection(corridor, int(part) if part else None))


def _document(document: Json) -> HttpResponse:
    content_type = f'application/ld+json;profile="{CONTEXT}"'
    return JsonResponse(document, content_type=content_type, json_dumps_params={"separators": (",", ":")})


urlpatterns = [
    re_path(r"^paintings/(?P<painting>[0-9]{1,18})/manifest\.json$", manifest, name="iiif-manifest"),
    re_path(
        r"^corridors/(?P<slug>[^/]+)/(?:part-(?P<part>[1-9][0-9]{0,5})/)?collection\.json$",
        collection,
        name="iiif-collection",
    ),
]
