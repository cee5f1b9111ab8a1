"""What the sites that a curator lists may do and no other may: frame the pages under /embed/, and call the API.

Cookies count in neither. A listed site on the museum's own domain sends them, and must not act as their visitor.
"""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from corridors.embedding.frames import FRAME_PATH
from corridors.embedding.sites import listed_origins, other_origin
from corridors.middleware import forget_cookies

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "600",
}
# Text is escaped, so only a tag can match.
_LINK = re.compile(rb"<a (?![^>]*\btarget=\")")


class ListedSitesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/"):
            return self._api(request)
        if frame := FRAME_PATH.match(request.path):
            return self._frame(request, frame["language"] or "")
        return self._get_response(request)

    def _frame(self, request: HttpRequest, language: str) -> HttpResponse:
        # The snippet's address says which language, whatever the browser prefers.
        request.META["HTTP_ACCEPT_LANGUAGE"] = language
        request.META.pop("HTTP_AUTHORIZATION", None)
        forget_cookies(request)
        response = self._get_response(request)
        response.cookies.clear()
        response["X-Robots-Tag"] = "noindex"
        if origins := listed_origins(request):
            del response["X-Frame-Options"]
            ancestors = " ".join(["frame-ancestors 'self'", *origins])
            policy = settings.CONTENT_SECURITY_POLICY.replace("frame-ancestors 'none'", ancestors)
            response["Content-Security-Policy"] = policy
        if response.get("Content-Type", "").startswith("text/html"):
            # No other page can be framed. Steps within the frame are buttons.
            response.content = _LINK.sub(b'<a target="_blank" ', response.content)
            response["Content-Length"] = len(response.content)
        return response

    def _api(self, request: HttpRequest) -> HttpResponse:
        origin = other_origin(request)
        if not origin or origin not in listed_origins(request):
            response = self._get_response(request)
        else:
            forget_cookies(request)
            is_preflight = request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers
            response = HttpResponse(status=204, headers=_PREFLIGHT) if is_preflight else self._get_response(request)
            response.cookies.clear()
            response["Access-Control-Allow-Origin"] = origin
            response["Access-Control-Expose-Headers"] = "Retry-After"
        patch_vary_headers(response, ["Origin"])
        return response
