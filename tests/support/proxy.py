"""A bad connection: a proxy on this machine that stalls requests, resets connections and drops replies."""

import http.client
import socket
import struct
import threading
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

TIMEOUT_SECONDS = 120


@dataclass
class Stalled:
    """A request that is held up on its way, whether or not its sender still waits."""

    body: str
    status: int | None = None
    released: threading.Event = field(default_factory=threading.Event)
    done: threading.Event = field(default_factory=threading.Event)
    delivered: bool = False

    def deliver(self):
        """Let it reach the museum at last, and wait for the reply."""
        self.delivered = True
        self.reset()

    def reset(self):
        self.released.set()
        assert self.done.wait(TIMEOUT_SECONDS)


class Proxy:
    """Passes everything on to `upstream`, until one of its faults is switched on for POST requests."""

    def __init__(self, upstream):
        self.upstream = urlsplit(upstream).netloc
        self.stalled = []
        self.removed_headers = set()
        self._fault, self._paths, self._left = None, (), 0
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.proxy = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.stop()
        for request in self.stalled:
            request.reset()
        self._server.shutdown()
        self._server.server_close()

    def stall(self, *paths, times=float("inf")):
        """Requests wait in `stalled`."""
        self._fault, self._paths, self._left = "stall", paths, times

    def reset(self, *paths, times=float("inf")):
        """Requests never arrive."""
        self._fault, self._paths, self._left = "reset", paths, times

    def drop_replies(self, *paths, times=float("inf")):
        """Requests arrive, and their replies do not."""
        self._fault, self._paths, self._left = "drop", paths, times

    def stop(self):
        """End the fault. Requests that are stalled stay so."""
        self._left = 0

    def fault_for(self, method, path):
        with self._lock:
            if method != "POST" or path not in self._paths or self._left < 1:
                return None
            self._left -= 1
            return self._fault


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        proxy = self.server.proxy
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        match proxy.fault_for(self.command, self.path):
            case "stall":
                self._stall(body)
            case "reset":
                self._reset()
            case "drop":
                self._ask(body)
                self._reset()
            case _:
                self._reply(*self._ask(body))

    do_HEAD = do_POST = do_PUT = do_DELETE = do_GET

    def _stall(self, body):
        request = Stalled(body.decode())
        self.server.proxy.stalled.append(request)
        try:
            request.released.wait()
            if request.delivered:
                reply, content = self._ask(body)
                request.status = reply.status
                self._reply(reply, content)
            else:
                self._reset()
        finally:
            request.done.set()

    def _ask(self, body):
        with closing(http.client.HTTPConnection(self.server.proxy.upstream, timeout=TIMEOUT_SECONDS)) as museum:
            museum.request(self.command, self.path, body, dict(self.headers))
            reply = museum.getresponse()
            return reply, reply.read()

    def _reply(self, reply, content):
        removed = {"connection", "content-length", "transfer-encoding", *self.server.proxy.removed_headers}
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in removed:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _reset(self):
        """Closing without lingering sends RST. On a connection that it has used before, Chromium then resends."""
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close_connection = True
        self.connection.close()
