"""Fetching one address: within limits, at a polite rate, and again where that may help.

urllib3's own retries end with the headers, so they would neither resume a body nor know a bot protection's page.
Its redirects would skip the throttle, and read each redirect's body however long it is.
"""

import io
import json
import re
import tempfile
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

from django.utils.translation import gettext as _
from urllib3 import BaseHTTPResponse, Timeout
from urllib3.exceptions import HTTPError

from museum.images.limits import IMAGE_SUFFIXES
from museum.importing.sources.http import failures, guard
from museum.importing.sources.http.deadlines import time_limit
from museum.importing.sources.http.failures import FailedAttempt, RemoteError
from museum.importing.sources.http.hosts import Throttle, host_of
from museum.importing.sources.http.user_agent import user_agent
from museum.importing.sources.json_values import absolute

MAX_IMAGE_BYTES = 500_000_000
MAX_JSON_BYTES = 50_000_000
MAX_REDIRECTS = 5
MAX_SECONDS = 600.0
MAX_PAUSE = 120
CONNECT_SECONDS = 8.0
FIRST_BACKOFF = 0.5
_CHUNK = 1 << 18
# Enough to tell a web page from a file.
_FIRST_CHUNK = 4096


@dataclass(frozen=True)
class RequestPolicy:
    """How a service wants to be asked."""

    # In place of the default one for each host.
    throttle: Throttle | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    read_timeout: float = 30
    # For a service that wants one request at a time.
    lock: AbstractContextManager[object] = field(default_factory=nullcontext)


DEFAULT_POLICY = RequestPolicy()


def fetch_file(url: str, folder: Path, policy: RequestPolicy = DEFAULT_POLICY) -> Path:
    """Save an image under a new name in `folder`, or raise RemoteError. Safe to call from several threads."""
    suffix = PurePosixPath(guard.parse(url).path or "").suffix.lower()
    suffix = suffix if suffix in IMAGE_SUFFIXES else ""
    with tempfile.NamedTemporaryFile(dir=folder, suffix=suffix, delete=False) as file:
        try:
            _Transfer(url, file, MAX_IMAGE_BYTES, policy, "image/jpeg, image/*;q=0.9, */*;q=0.5").run()
        except BaseException:
            Path(file.name).unlink()
            raise
    return Path(file.name)


def fetch_json(url: str, policy: RequestPolicy = DEFAULT_POLICY) -> Any:
    body = io.BytesIO()
    _Transfer(url, body, MAX_JSON_BYTES, policy, "application/ld+json, application/json, */*;q=0.5").run()
    try:
        return json.loads(body.getvalue(), strict=False)
    except (ValueError, RecursionError) as error:
        message = _("%(host)s answered with something that is not JSON.") % {"host": guard.parse(url).host}
        raise RemoteError(message) from error


class _Transfer:
    def __init__(self, url: str, into: IO[bytes], limit: int, policy: RequestPolicy, accept: str) -> None:
        # `url` follows the redirects.
        self.first_url = self.url = guard.parse(url)
        self.into, self.limit, self.policy = into, limit, policy
        self.headers = {"User-Agent": user_agent(), "Accept": accept, **policy.headers}
        self.deadline = time.monotonic() + MAX_SECONDS
        # The ETag or date of the file whose beginning is in `into`. Without one, a download cannot be resumed.
        self.validator: str | None = None

    @property
    def hostname(self) -> str:
        return self.url.host or ""

    @property
    def throttle(self) -> Throttle:
        return self.policy.throttle or host_of(self.url).throttle

    def run(self) -> None:
        failed = 0
        while True:
            received = self.into.tell()
            try:
                with self.policy.lock:
                    self._follow_redirects()
            except FailedAttempt as failure:
                made_progress = self.validator is not None and self.into.tell() > received
                failed = 1 if made_progress else failed + 1
                self._wait_or_give_up(failure, failed)
            else:
                host_of(self.url).record_answer()
                return

    def _wait_or_give_up(self, failure: FailedAttempt, failed: int) -> None:
        backoff = FIRST_BACKOFF * 2 ** (failed - 1)
        in_time = failure.pause <= MAX_PAUSE and time.monotonic() + max(backoff, failure.pause) < self.deadline
        if failed < failure.attempts and in_time:
            self.throttle.pause(failure.pause)
            time.sleep(backoff)
            return
        host = host_of(self.url)
        if failure.hostwide:
            host.record_failure(failure.message)
        else:
            host.record_answer()
        failure.blocked |= host.is_suspended
        raise failure

    def _follow_redirects(self) -> None:
        self.url = self.first_url
        for _redirects in range(MAX_REDIRECTS + 1):
            try:
                location = self._request()
            except (HTTPError, TimeoutError) as error:
                if time.monotonic() < self.deadline:
                    raise failures.from_exception(self.hostname, error) from error
                message = _("%(host)s took more than %(seconds)d seconds to send this file.")
                raise FailedAttempt(message % {"host": self.hostname, "seconds": MAX_SECONDS}, hostwide=True) from error
            if not location:
                return
            self.url = guard.parse(absolute(location, self.url.url))
        raise FailedAttempt(_("This address redirects more than %(count)d times.") % {"count": MAX_REDIRECTS})

    def _request(self) -> str | None:
        """One request. Returns where it redirects to, if it does."""
        if (host := host_of(self.url)).is_suspended:
            raise RemoteError(host.last_error, hostwide=True, blocked=True)
        self.throttle.wait()
        headers = dict(self.headers)
        if self.validator is not None and self.into.tell():
            headers |= {"Range": f"bytes={self.into.tell()}-", "If-Range": self.validator}
        seconds_left = max(self.deadline - time.monotonic(), 0.01)
        timeout = Timeout(connect=CONNECT_SECONDS, read=min(self.policy.read_timeout, seconds_left))
        reply = guard.pools.urlopen(
            "GET", self.url.url, headers=headers, redirect=False, preload_content=False, timeout=timeout
        )
        try:
            if location := reply.get_redirect_location():
                return location
            with time_limit(self.deadline - time.monotonic(), reply.shutdown):
                self._check_status(reply)
                self._read_body(reply)
            return None
        finally:
            reply.close()
            reply.release_conn()

    def _check_status(self, reply: BaseHTTPResponse) -> None:
        """Accept the whole file, in place of what has been received, or else the rest of it."""
        if reply.status == 200:
            self.into.seek(0)
            self.into.truncate()
            self.validator = _validator_of(reply)
        elif reply.status not in (206, 416):
            raise failures.from_response(self.hostname, reply, reply.read(_CHUNK))
        elif reply.status == 416 or not self._is_the_rest(reply):
            self.validator = None
            raise FailedAttempt(_("%(host)s sent the wrong part of the file.") % {"host": self.hostname}, attempts=3)

    def _is_the_rest(self, reply: BaseHTTPResponse) -> bool:
        part = re.fullmatch(r"bytes (\d{1,18})-(\d{1,18})/(\d{1,18})", reply.headers.get("Content-Range", ""))
        if not part or _validator_of(reply) not in (None, self.validator):
            return False
        first, last, total = map(int, part.groups())
        return first == self.into.tell() and last == total - 1

    def _read_body(self, reply: BaseHTTPResponse) -> None:
        self._check_room_for(reply.length_remaining or 0)
        while chunk := reply.read1(_CHUNK) if self.into.tell() else reply.read(_FIRST_CHUNK):
            if not self.into.tell() and failures.is_html(chunk):
                raise failures.from_response(self.hostname, reply, chunk + reply.read(_CHUNK))
            self._check_room_for(len(chunk))
            self.into.write(chunk)
        if not self.into.tell():
            raise FailedAttempt(_("%(host)s answered with an empty file.") % {"host": self.hostname}, attempts=2)

    def _check_room_for(self, size: int) -> None:
        if self.into.tell() + size > self.limit:
            message = _("The file at this address is larger than %(size)d MB.")
            raise FailedAttempt(message % {"size": self.limit // 10**6})


def _validator_of(reply: BaseHTTPResponse) -> str | None:
    """None for a compressed reply, whose byte ranges are not those of the file."""
    if reply.headers.get("Content-Encoding", "identity") != "identity":
        return None
    tag = reply.headers.get("ETag", "")
    return tag if tag.startswith('"') else reply.headers.get("Last-Modified")
