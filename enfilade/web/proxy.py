"""Finding the real client behind an HTTPS proxy."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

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


class ProxyMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        meta = request.META
        if settings.TRUSTED_PROXIES and (forwarded_for := meta.get("HTTP_X_FORWARDED_FOR")):
            meta["REMOTE_ADDR"] = client_address(meta["REMOTE_ADDR"], forwarded_for)
        if settings.HTTPS:
            # Links in pages and mail use the public name, though a proxy or a stranger asks for localhost.
            if split_domain_port(meta.get("HTTP_HOST", ""))[0] in settings.LOOPBACK_HOSTS:
                meta["HTTP_HOST"] = settings.PUBLIC_URL.partition("://")[2]
            # HTTPS unless the proxy says otherwise, so that one that says nothing causes no redirect loop.
            meta["wsgi.url_scheme"] = "http" if meta.get("HTTP_X_FORWARDED_PROTO") == "http" else "https"
