"""A web server on this machine, whose replies a test writes."""

import io
import json
import random
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from PIL import Image


@dataclass
class Request:
    path: str
    query: dict
    headers: object
    at: float
    method: str


@dataclass
class Reply:
    """`body` is bytes, JSON, or an iterator of chunks. With `cut`, the line drops after so many bytes."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: int | None = None
    # The body is the whole reply, headers and all.
    raw: bool = False


def picture(name):
    """A PNG that looks like no other name's."""
    encoded = io.BytesIO()
    Image.frombytes("RGB", (8, 6), random.Random(name).randbytes(144)).resize((64, 48)).save(encoded, "PNG")
    return encoded.getvalue()


def page(text, status=200, headers=None):
    body = f"<!DOCTYPE html><html><body>{text}</body></html>".encode()
    return Reply(body, status, {"Content-Type": "text/html", **(headers or {})})


def redirect(url):
    return Reply(status=302, headers={"Location": url})


def in_turn(*replies):
    """Each reply once, and the last from then on."""
    waiting = list(replies)
    return lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]


CLOUDFLARE = page("Just a moment...", 403, {"cf-mitigated": "challenge"})
IMPERVA = page('<iframe src="/_Incapsula_Resource">Request unsuccessful. Incapsula incident ID: 0</iframe>', 403)


class MockSite:
    def __init__(self, clock=time, tls=None):
        self.routes, self.requests, self.clock = {}, [], clock
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def serve(self, path, reply):
        """`reply` is a Reply, a body, or a function of the request. A path ending in * is a prefix."""
        self.routes[path] = reply
        return self.url + path.rstrip("*")

    def asked(self, prefix=""):
        return [request for request in self.requests if request.path.startswith(prefix)]

    def answer(self, request):
        self.requests.append(request)
        prefixes = (
            reply for path, reply in self.routes.items() if path[-1] == "*" and request.path.startswith(path[:-1])
        )
        reply = self.routes.get(request.path, next(prefixes, Reply(status=404)))
        while callable(reply):
            reply = reply(request)
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, url = self.server.site, urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        reply = site.answer(Request(url.path, query, self.headers, site.clock.monotonic(), self.command))
        body = json.dumps(reply.body).encode() if isinstance(reply.body, dict | list) else reply.body
        sized = isinstance(body, bytes)
        with suppress(ConnectionError):
            if not reply.raw:
                self.send_response(reply.status)
                for name, value in (({"Content-Length": len(body)} if sized else {}) | reply.headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
            if self.command == "HEAD":
                return
            for chunk in [body[: reply.cut]] if sized else body:
                self.wfile.write(chunk)

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass
