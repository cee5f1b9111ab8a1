"""Fetching one address: within limits, at a polite rate, and again where that may help."""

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
from museum.importing.sources.http import failures as refusals
from museum.importing.sources.http import guard
from museum.importing.sources.http.deadlines import time_limit
from museum.importing.sources.http.errors import RemoteError
from museum.importing.sources.http.failures import FailedAttempt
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
_FIRST_CHUNK = 4096


@dataclass(frozen=True)
class RequestPolicy:
    """How a service wants to be asked."""

    # In place of the usual pace for each host.
    throttle: Throttle | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    read_timeout: float = 30
    # A lock, for a service that wants one request at a time.
    lock: AbstractContextManager[object] = field(default_factory=nullcontext)


DEFAULT_POLICY = RequestPolicy()


def fetch_file(url: str, folder: Path, policy: RequestPolicy = DEFAULT_POLICY) -> Path:
    """Save an image under a new name in `folder`, or raise RemoteError. Safe to call from several threads."""
    suffix = PurePosixPath(guard.parse(url).path or "").suffix.lower()
    with tempfile.NamedTemporaryFile(dir=folder, suffix=suffix * (suffix in IMAGE_SUFFIXES), delete=False) as file:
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
        self.start = self.url = guard.parse(url)
        self.into, self.limit, self.policy = into, limit, policy
        self.headers = {"User-Agent": user_agent(), "Accept": accept, **policy.headers}
        self.deadline = time.monotonic() + MAX_SECONDS
        # Names the version of the file that `into` holds the beginning of, where the host can go on from there.
        self.validator: str | None = None

    def run(self) -> None:
        failures = 0
        while True:
            held = self.into.tell()
            try:
                with self.policy.lock:
                    self._attempt()
            except FailedAttempt as failure:
                gained = self.validator is not None and self.into.tell() > held
                failures = 1 if gained else failures + 1
                self._recover(failure, failures)
            else:
                host_of(self.url).record_success()
                return

    def _recover(self, failure: FailedAttempt, failures: int) -> None:
        host = host_of(self.url)
        backoff = FIRST_BACKOFF * 2 ** (failures - 1)
        in_time = failure.pause <= MAX_PAUSE and time.monotonic() + max(backoff, failure.pause) < self.deadline
        if failures < failure.attempts and in_time:
            self.throttle.pause(failure.pause)
            time.sleep(backoff)
            return
        if failure.hostwide:
            host.record_failure(failure.message)
        else:
            host.record_success()
        blocked = failure.blocked or host.is_suspended
        raise RemoteError(failure.message, failure.status, hostwide=failure.hostwide, blocked=blocked)

    def _attempt(self) -> None:
        self.url = self.start
        for _redirects in range(MAX_REDIRECTS + 1):
            try:
                location = self._request()
            except (HTTPError, TimeoutError) as error:
                if time.monotonic() < self.deadline:
                    raise refusals.from_exception(self.host, error) from error
                message = _("%(host)s took more than %(seconds)d seconds to send this file.")
                raise FailedAttempt(message % {"host": self.host, "seconds": MAX_SECONDS}, hostwide=True) from error
            if not location:
                return
            self.url = guard.parse(absolute(location, self.url.url))
        raise FailedAttempt(_("This address redirects more than %(count)d times.") % {"count": MAX_REDIRECTS})

    @property
    def host(self) -> str:
        return self.url.host or ""

    @property
    def throttle(self) -> Throttle:
        return self.policy.throttle or host_of(self.url).throttle

    def _request(self) -> str | None:
        """One request. Returns where it redirects to, if it does."""
        host_of(self.url).check_not_suspended()
        self.throttle.wait()
        headers = dict(self.headers)
        if self.validator is not None and self.into.tell():
            headers |= {"Range": f"bytes={self.into.tell()}-", "If-Range": self.validator}
        left = max(self.deadline - time.monotonic(), 0.01)
        timeout = Timeout(connect=CONNECT_SECONDS, read=min(self.policy.read_timeout, left))
        reply = guard.pools.urlopen(
            "GET", self.url.url, headers=headers, redirect=False, preload_content=False, timeout=timeout
        )
        try:
            if location := reply.get_redirect_location():
                return location
            with time_limit(self.deadline - time.monotonic(), reply.shutdown):
                self._receive(reply)
            return None
        finally:
            reply.close()
            reply.release_conn()

    def _receive(self, reply: BaseHTTPResponse) -> None:
        resumed = reply.status == 206 and self._continues(reply)
        if not resumed and reply.status in (206, 416):
            self.validator = None
            raise FailedAttempt(_("%(host)s sent the wrong part of the file.") % {"host": self.host}, attempts=3)
        if not resumed and reply.status != 200:
            raise refusals.from_response(self.host, reply, reply.read(_CHUNK))
        if not resumed:
            self.into.seek(0)
            self.into.truncate()
            self.validator = _validator_of(reply)
        self._check_size(self.into.tell() + (reply.length_remaining or 0))
        while chunk := reply.read1(_CHUNK) if self.into.tell() else reply.read(_FIRST_CHUNK):
            if not self.into.tell() and refusals.is_html(chunk):
                raise refusals.from_response(self.host, reply, chunk)
            self._check_size(self.into.tell() + len(chunk))
            self.into.write(chunk)
        if not self.into.tell():
            raise FailedAttempt(_("%(host)s answered with an empty file.") % {"host": self.host}, attempts=2)

    def _continues(self, reply: BaseHTTPResponse) -> bool:
        """Whether the reply holds everything from where the last one broke off."""
        part = re.fullmatch(r"bytes (\d{1,18})-(\d{1,18})/(\d{1,18})", reply.headers.get("Content-Range", ""))
        if not part or _validator_of(reply) not in (None, self.validator):
            return False
        first, last, total = map(int, part.groups())
        return first == self.into.tell() and last == total - 1

    def _check_size(self, size: int) -> None:
        if size > self.limit:
            raise FailedAttempt(
                _("The file at this address is larger than %(size)d MB.") % {"size": self.limit // 10**6}
            )


def _validator_of(reply: BaseHTTPResponse) -> str | None:
    """Without one, two halves might come from different files, and the download starts afresh."""
    if reply.headers.get("Content-Encoding", "identity") != "identity":
        return None
    tag = reply.headers.get("ETag", "")
    return tag if tag.startswith('"') else reply.headers.get("Last-Modified")
