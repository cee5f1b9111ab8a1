"""Compressing pages and JSON. Django's GZipMiddleware takes 0.17 ms more, which misses the corridor page's target."""

import gzip
import re
from functools import partial

import brotli
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

# The fastest levels, which save most of the bytes in a small part of the time.
COMPRESSORS = {"br": partial(brotli.compress, quality=0), "gzip": partial(gzip.compress, compresslevel=1, mtime=0)}
TEXT_TYPES = ("text/", "application/json", "application/ld+json", "application/xml", "image/svg")
# Anything smaller already fits in one packet.
LEAST_BYTES = 1000
_OFFER = re.compile(r"(?:^|,)(br|gzip|\*)(?:;q=([01](?:\.\d*)?))?(?=,|$)")


class CompressionMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not (isinstance(response, HttpResponse) and _should_compress(response)):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if encoding := preferred_encoding(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            response.content = COMPRESSORS[encoding](response.content)
            response["Content-Encoding"] = encoding
            response["Content-Length"] = len(response.content)
            if response.get("ETag", "").startswith('"'):
                response["ETag"] = f"W/{response['ETag']}"
        return response


def _should_compress(response: HttpResponse) -> bool:
    return (
        len(response.content) >= LEAST_BYTES
        and response.get("Content-Type", "").startswith(TEXT_TYPES)
        and "Content-Encoding" not in response
        # Such a page may show a secret, which its compressed length could give away.
        and "no-store" not in response.get("Cache-Control", "")
    )


def preferred_encoding(accept_encoding: str) -> str:
    """Gives "br", "gzip" or nothing, by the header's weights, where 0 refuses. Brotli wins a tie."""
    offers = _OFFER.findall("".join(accept_encoding.lower().split()))
    weights = {name: float(weight or 1) for name, weight in offers}
    for_brotli, for_gzip = (weights.get(name, weights.get("*", 0)) for name in ("br", "gzip"))
    if for_gzip > for_brotli:
        return "gzip"
    return "br" if for_brotli else ""
