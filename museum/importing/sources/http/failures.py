"""Names the cause when a host does not give what was asked for, and says whether asking again may help."""

import json
import re
import socket
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader, NewConnectionError, SSLError
from urllib3.exceptions import TimeoutError as LibraryTimeoutError

from museum.importing.sources.http.user_agent import contact

_HTML = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|script|!--)", re.IGNORECASE)
_BOT_PROTECTIONS = {
    "Cloudflare": (b"cf-mitigated", b"/cdn-cgi/", b"cloudflare ray id"),
    "Imperva": (b"incapsula", b"imperva incident"),
}
_TEMPORARY = {408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}
# The Met's wall is reported to stand for 30 seconds or more after a burst of requests.
IMPERVA_PAUSE = 40.0


@dataclass
class FailedAttempt(Exception):
    """One attempt that failed."""

    message: str
    status: int | None = None
    # How many attempts in all this kind of failure deserves.
    attempts: int = 1
    # Whether it speaks of the whole host, and not only of this address.
    hostwide: bool = False
    blocked: bool = False
    pause: float = 0


def is_html(first_bytes: bytes) -> bool:
    """By its bytes, because servers label images and JSON as text/html often enough."""
    return bool(_HTML.match(first_bytes))


def from_response(host: str, reply: BaseHTTPResponse, first_bytes: bytes) -> FailedAttempt:
    status = reply.status
    values = {"host": host, "status": status}
    evidence = (" ".join(reply.headers).encode("latin-1", "replace") + first_bytes).lower()
    protection = next(
        (name for name, marks in _BOT_PROTECTIONS.items() if any(mark in evidence for mark in marks)), None
    )
    if (
        protection
        and is_html(first_bytes)
        and (status in (403, 429) or "cf-mitigated" in reply.headers or protection == "Imperva")
    ):
        message = _("%(host)s refused: its bot protection (%(wall)s) answered with a web page (HTTP %(status)d).")
        message = f"{message % {**values, 'wall': protection}} {_('Try again later.')}"
        attempts, pause = (3, IMPERVA_PAUSE) if protection == "Imperva" else (1, 0)
        return FailedAttempt(message, status, attempts, hostwide=True, blocked=True, pause=pause)
    if status < 300:
        message = _("%(host)s answered with a web page, where an image or JSON was expected.")
        return FailedAttempt(message % values, status, blocked=True)
    message = f"{_cause(status, is_html(first_bytes)) % values} {_explanation(first_bytes)}".strip()
    if status in (403, 429) and not contact():
        message += " " + _("Some hosts want a contact: the operator can give one in ENFILADE_MAIL_FROM.")
    if status in _TEMPORARY:
        return FailedAttempt(
            message, status, attempts=4 if status != 500 else 2, hostwide=status != 500, pause=_pause(reply)
        )
    return FailedAttempt(message, status, blocked=status in (401, 403) and is_html(first_bytes))


def from_exception(host: str, error: Exception) -> FailedAttempt:
    values = {"host": host}
    if isinstance(error, SSLError):
        message = _("No secure connection to %(host)s could be made: %(why)s") % {**values, "why": error}
        return FailedAttempt(message, attempts=2, hostwide=True)
    if isinstance(error.__cause__, socket.gaierror | UnicodeError):
        message = _("The name %(host)s could not be found. Check the address, and this server's internet connection.")
        return FailedAttempt(message % values, attempts=2, hostwide=True)
    if isinstance(error, NewConnectionError):
        return FailedAttempt(_("%(host)s does not accept connections.") % values, attempts=3, hostwide=True)
    if isinstance(error, LibraryTimeoutError | TimeoutError):
        return FailedAttempt(_("%(host)s did not answer in time.") % values, attempts=2, hostwide=True)
    return FailedAttempt(_("%(host)s broke off the connection.") % values, attempts=4, hostwide=True)


def _cause(status: int, page: bool) -> str:
    if status in (404, 410):
        return _("%(host)s has nothing at this address (HTTP %(status)d).")
    if status in (401, 403) and page:
        return _("%(host)s refused with a web page (HTTP %(status)d): it blocks programs, or wants a sign-in.")
    if status == 429:
        return _("%(host)s refused because it had too many requests (HTTP %(status)d). Try again later.")
    if status >= 500:
        return _("%(host)s is out of order (HTTP %(status)d). Try again later.")
    return _("%(host)s refused (HTTP %(status)d).")


def _explanation(first_bytes: bytes) -> str:
    """What a JSON error says of itself, as one printable line."""
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(first_bytes), dict):
            words = [str(body[key]) for key in ("error", "message", "detail", "replacement") if body.get(key)]
            line = "".join(letter if letter.isprintable() else " " for letter in ": ".join(words))
            return _("It says: “%(words).300s”") % {"words": line} if line else ""
    return ""


def _pause(reply: BaseHTTPResponse) -> float:
    try:
        return Retry().get_retry_after(reply) or 0
    except (InvalidHeader, ValueError, OverflowError):
        return 0
