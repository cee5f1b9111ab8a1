"""Keeps addresses found in imported files away from private networks.

A host's name is resolved once, and the connection goes to the very address that was checked. Every
redirect opens its connection the same way, so neither it nor a changing DNS answer gets round the check.
"""

import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import truststore
import urllib3
from django.conf import settings
from django.utils.translation import gettext as _
from urllib3.connection import HTTPSConnection
from urllib3.exceptions import ConnectTimeoutError, LocationParseError, NewConnectionError
from urllib3.util import Url, parse_url

from museum.importing.sources.http.deadlines import TimedConnection
from museum.importing.sources.http.failures import RemoteError

PORTS = {"http": 80, "https": 443}
MAX_URL_LENGTH = 8000
MAX_ADDRESSES_TRIED = 4
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Older Pythons take most of this block for global.
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")

# For the whole process rather than one thread, because an import downloads from a pool of them.
_trusted: list[tuple[str, int]] = []


def parse(url: str) -> Url:
    """A web address, with its port filled in."""
    with suppress(LocationParseError):
        parts = parse_url(url.strip()[:MAX_URL_LENGTH])
        if parts.scheme in PORTS and parts.host and len(url) <= MAX_URL_LENGTH:
            return parts._replace(port=parts.port or PORTS[parts.scheme])
    raise RemoteError(_("“%(url).200s” is not a web address that begins with http:// or https://.") % {"url": url})


@contextmanager
def trusting(url: str) -> Iterator[None]:
    """Allow the host and port of an address that the operator typed on the command line."""
    parts = parse(url)
    origin = _normalised(parts.host or ""), parts.port or 0
    _trusted.append(origin)
    try:
        yield
    finally:
        _trusted.remove(origin)
        pools.clear()  # An open connection would not be checked again.


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        embedded = address.ipv4_mapped or address.sixtofour
        if address in _NAT64:
            embedded = IPv4Address(int(address) & 0xFFFFFFFF)
        return is_public(embedded) if embedded else address in _GLOBAL_UNICAST and address.is_global
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS


def is_allowed(host: str, port: int, address: IPv4Address | IPv6Address) -> bool:
    """Whether an import may connect to `address`, which `host` resolved to."""
    return is_public(address) or (_normalised(host), port) in _trusted or _is_listed(host, port, address)


def is_local(url: Url) -> bool:
    """Whether an address is plainly on the museum's own network, as far as can be told without DNS."""
    host = _normalised(url.host or "")
    with suppress(ValueError):
        return not is_public(ip_address(host))
    return host == "localhost" or _is_listed(host, url.port or 0, None)


def _is_listed(host: str, port: int, address: IPv4Address | IPv6Address | None) -> bool:
    for entry in map(_normalised, settings.IMPORT_ALLOWED_HOSTS):
        if entry in (_normalised(host), f"{_normalised(host)}:{port}"):
            return True
        with suppress(ValueError):
            if address and address in ip_network(entry, strict=False):
                return True
    return False


def _normalised(host: str) -> str:
    return host.strip().strip("[]").rstrip(".").lower()


def _permitted_addresses(host: str, port: int) -> list[str]:
    found = [str(info[4][0]) for info in socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)]
    if permitted := [address for address in found if is_allowed(host, port, ip_address(address))]:
        return permitted
    message = _("%(host)s is on a private network, which imports may not reach. The operator can allow it in %(name)s.")
    raise RemoteError(message % {"host": host, "name": "ENFILADE_IMPORT_ALLOWED_HOSTS"})


class _GuardedConnection(TimedConnection):
    def connect(self) -> None:
        """Have urllib3 connect to the first permitted address that answers, in place of the name."""
        name = self.host
        try:
            *others, last = _permitted_addresses(name, self.port)[:MAX_ADDRESSES_TRIED]
        except (OSError, UnicodeError) as error:
            raise NewConnectionError(self, str(error)) from error
        try:
            for address in others:
                self.host = address
                with suppress(NewConnectionError, ConnectTimeoutError):
                    return super().connect()
            self.host = last
            return super().connect()
        finally:
            self.host = name


class _SecureConnection(_GuardedConnection, HTTPSConnection):
    def connect(self) -> None:
        self.server_hostname = self.host  # What the certificate must be for.
        # The system's certificates, since python.org's macOS build has none. Sharing a context would queue handshakes.
        self.ssl_context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        super().connect()


class _PlainPool(urllib3.HTTPConnectionPool):
    ConnectionCls = _GuardedConnection


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _SecureConnection


pools = urllib3.PoolManager(maxsize=8, retries=False)
pools.pool_classes_by_scheme = {"http": _PlainPool, "https": _SecurePool}
