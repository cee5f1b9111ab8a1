"""What every response gets on its way out: the security policy, and compression."""

import gzip

import brotli
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from corridors.visit import View
from enfilade.web.compression import preferred_coding

_TEXT = ("text/", "application/json", "application/ld+json", "application/xml", "image/svg")
# Anything smaller already fits in one packet.
_WORTH_COMPRESSING = 1000


def response_middleware(get_response: View) -> View:
    policy = settings.CONTENT_SECURITY_POLICY

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", policy)
        if isinstance(response, HttpResponse):
            _compress(response, request.META.get("HTTP_ACCEPT_ENCODING", ""))
        return response

    return middleware


def _compress(response: HttpResponse, accepted: str) -> None:
    """At the fastest levels, which save most of the bytes for a small part of the time."""
    headers, content = response.headers, response.content
    if (
        len(content) < _WORTH_COMPRESSING
        or not headers.get("Content-Type", "").startswith(_TEXT)
        or "Content-Encoding" in headers
        # Such a page may show a secret, which its compressed length could give away.
        or "no-store" in headers.get("Cache-Control", "")
    ):
        return
    vary = headers.get("Vary")
    headers["Vary"] = f"{vary}, Accept-Encoding" if vary else "Accept-Encoding"
    coding = preferred_coding(accepted)
    if coding == "br":
        headers["Content-Encoding"], content = "br", brotli.compress(content, quality=1)
    elif coding == "gzip":
        headers["Content-Encoding"], content = "gzip", gzip.compress(content, 1, mtime=0)
    else:
        return
    response.content = content
    headers["Content-Length"] = str(len(content))
    if headers.get("ETag", "").startswith('"'):
        headers["ETag"] = f"W/{headers['ETag']}"
