"""Names the cause when a request fails, and says whether asking again may help."""

import json
import re
import socket
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _
from urllib3 import BaseHTTPResponse, Retry, exceptions

from museum.importing.records import ImageUnavailable
from museum.importing.sources.http.user_agent import contact

_HTML = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|script|!--)", re.IGNORECASE)
# What gives each away, in a header's name or in the body.
_BOT_PROTECTIONS = {
    "Cloudflare": (b"cf-mitigated", b"/cdn-cgi/", b"cloudflare ray id"),
    "Imperva": (b"incapsula", b"imperva incident"),
}
_HOST_IS_BUSY = {408, 429, 502, 503, 504, 520, 521, 522, 523, 524}
# The Met's Imperva is reported to block for 30 seconds or more after a burst of requests.
IMPERVA_PAUSE = 40.0


@dataclass(eq=False)
class RemoteError(ImageUnavailable):
    """An address that could not be read. The message is for the curator."""

    message: str
    status: int | None = None
    # The trouble lies with the host, and not with this address.
    hostwide: bool = False
    # The host refuses programs like this one, or has failed so often that it is suspended.
    blocked: bool = False
    # The beginning of the web page that came in place of a file.
    page: bytes = b""

    def __str__(self) -> str:
        return self.message


@dataclass(eq=False)
class FailedAttempt(RemoteError):
    """A request that was made and failed, with how often to try in all and how many seconds the host wants between."""

    attempts: int = 1
    pause: float = 0


def is_html(body: bytes) -> bool:
    """By its bytes, because servers label images and JSON as text/html often enough."""
    return bool(_HTML.match(body))


def from_response(host: str, reply: BaseHTTPResponse, body: bytes) -> FailedAttempt:
    """For an error status, or a web page in place of a file. The beginning of the `body` is enough."""
    status, html = reply.status, is_html(body)
    values = {"host": host, "status": status}
    if html and (name := _bot_protection(reply, body)):
        message = _("%(host)s refused: its bot protection (%(name)s) answered with a web page (HTTP %(status)d).")
        message = f"{message % {**values, 'name': name}} {_('Try again later.')}"
        attempts, pause = (3, IMPERVA_PAUSE) if name == "Imperva" else (1, 0)
        return FailedAttempt(message, status, hostwide=True, blocked=True, attempts=attempts, pause=pause)
    if status < 300:
        message = _("%(host)s answered with a web page, where an image or JSON was expected.")
        return FailedAttempt(message % values, status, blocked=True, page=body)
    message = f"{_cause(status, html) % values} {_explanation(body)}".strip()
    if status in (403, 429) and not contact():
        message += " " + _("Some hosts want a contact: the operator can give one in ENFILADE_MAIL_FROM.")
    if status in _HOST_IS_BUSY:
        return FailedAttempt(message, status, hostwide=True, attempts=4, pause=_retry_after(reply))
    if status == 500:
        return FailedAttempt(message, status, attempts=2, pause=_retry_after(reply))
    return FailedAttempt(message, status, blocked=html and status in (401, 403))


def from_exception(host: str, error: Exception) -> FailedAttempt:
    attempts = 2
    if isinstance(error, exceptions.SSLError):
        message = _("No secure connection to %(host)s could be made: %(why)s")
    elif isinstance(error.__cause__, socket.gaierror | UnicodeError):
        message = _("The name %(host)s could not be found. Check the address, and this server's internet connection.")
    elif isinstance(error, exceptions.NewConnectionError):
        message, attempts = _("%(host)s does not accept connections."), 3
    elif isinstance(error, exceptions.TimeoutError | TimeoutError):
        message = _("%(host)s did not answer in time.")
    else:
        message, attempts = _("%(host)s broke off the connection."), 4
    return FailedAttempt(message % {"host": host, "why": error}, hostwide=True, attempts=attempts)


def _bot_protection(reply: BaseHTTPResponse, body: bytes) -> str:
    evidence = (" ".join(reply.headers).encode("latin-1", "replace") + body).lower()
    name = next((name for name, marks in _BOT_PROTECTIONS.items() if any(mark in evidence for mark in marks)), "")
    # Cloudflare leaves its marks on ordinary pages too.
    return name if name == "Imperva" or reply.status in (403, 429) or "cf-mitigated" in reply.headers else ""


def _cause(status: int, html: bool) -> str:
    if status in (404, 410):
        return _("%(host)s has nothing at this address (HTTP %(status)d).")
    if status in (401, 403) and html:
        return _("%(host)s refused with a web page (HTTP %(status)d): it blocks programs, or wants a sign-in.")
    if status == 429:
        return _("%(host)s refused because it had too many requests (HTTP %(status)d). Try again later.")
    if status >= 500:
        return _("%(host)s is out of order (HTTP %(status)d). Try again later.")
    return _("%(host)s refused (HTTP %(status)d).")


def _explanation(body: bytes) -> str:
    """What a JSON error says of itself, as one printable line."""
    with suppress(ValueError, RecursionError):
        if isinstance(error := json.loads(body), dict):
            words = [str(error[key]) for key in ("error", "message", "detail", "replacement") if error.get(key)]
            line = "".join(letter if letter.isprintable() else " " for letter in ": ".join(words))
            return _("It says: “%(words).300s”") % {"words": line} if line else ""
    return ""


def _retry_after(reply: BaseHTTPResponse) -> float:
    try:
        return Retry().get_retry_after(reply) or 0
    except (exceptions.InvalidHeader, ValueError, OverflowError):
        return 0
