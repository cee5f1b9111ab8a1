"""Finding the real client behind an HTTPS proxy."""

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port

from corridors.middleware import View
from visitors.rate_limits import parse_address


def client_address(peer: str, forwarded_for: str) -> str:
    """The nearest address that is not a trusted proxy. Anything beyond it is the client's own claim."""
    client = peer
    for hop in [peer, *reversed(forwarded_for.split(","))]:
        if not (address := parse_address(hop)):
            break
        client = str(address)
        if not any(address in network for network in settings.TRUSTED_PROXIES):
            break
    return client


def proxy_middleware(get_response: View) -> View:
    if not (settings.HTTPS or settings.TRUSTED_PROXIES):
        raise MiddlewareNotUsed
    public_host = settings.PUBLIC_URL.partition("://")[2]

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        if forwarded_for := meta.get("HTTP_X_FORWARDED_FOR"):
            meta["REMOTE_ADDR"] = client_address(meta["REMOTE_ADDR"], forwarded_for)
        if settings.HTTPS:
            # Links in pages and mail use the public name, though a proxy or a stranger asks for localhost.
            if split_domain_port(meta.get("HTTP_HOST", ""))[0] in settings.LOOPBACK_HOSTS:
                meta["HTTP_HOST"] = public_host
            # HTTPS unless the proxy says otherwise, so that one that says nothing causes no redirect loop.
            meta["wsgi.url_scheme"] = "http" if meta.get("HTTP_X_FORWARDED_PROTO") == "http" else "https"
        return get_response(request)

    return middleware
