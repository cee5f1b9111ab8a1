"""Reading a site's address as a curator types or pastes it."""

import re
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import idna
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Nothing else goes into a header. A security policy has no way to name an IPv6 address.
ORIGIN = re.compile(r"https?://[a-z0-9-]+(\.[a-z0-9-]+)*(:[1-9][0-9]{0,4})?")
_USUAL_PORTS = {"http": 80, "https": 443}
# A name such as museum.org or museum.org.uk, which usually answers with www and without.
_BARE_NAME = re.compile(r"[^.]+\.([a-z][^.]+|(ac|co|com|edu|gouv|gov|gv|net|or|org)\.[a-z]{2})")


def origins_in(typed: str) -> list[str]:
    """The site's origin, and then that of its twin with or without www. Raises ValidationError."""
    if "*" in typed:
        raise ValidationError(_("List each site by its full name, without *."))
    try:
        scheme, host, port = _parts(typed.strip())
    except ValueError:
        raise ValidationError(_("That is not a site’s address. Type one such as www.example.org.")) from None
    bare = host.removeprefix("www.")
    hosts = [host, bare, f"www.{bare}"] if _BARE_NAME.fullmatch(bare) else [host]
    ending = "" if port in (None, _USUAL_PORTS[scheme]) else f":{port}"
    return [f"{scheme}://{each}{ending}" for each in dict.fromkeys(hosts)]


def _parts(text: str) -> tuple[str, str, int | None]:
    """Raises ValueError."""
    parts = urlsplit(text if re.match(r"([A-Za-z]+:)?//", text) else f"//{text}")
    if re.search(r"\s", text) or "@" in parts.netloc or parts.port == 0:
        raise ValueError
    host = idna.encode(parts.hostname or "", uts46=True).decode().removesuffix(".")
    ending = host.rpartition(".")[2]
    is_local = ending == "localhost" or (ending.isdigit() and IPv4Address(host).is_private)
    scheme = parts.scheme or ("http" if is_local else "https")
    # A single word is likelier a slip than a machine's name, unless it comes with a scheme.
    if not ORIGIN.fullmatch(f"{scheme}://{host}") or not ("." in host or is_local or parts.scheme):
        raise ValueError
    return scheme, host, parts.port
