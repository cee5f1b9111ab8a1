"""A lean HTTP client, so that the cores go to the server. It speaks to loopback only."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def page(self, path: str, token: str) -> None:
        """As a browser asks for it."""
        await self._send(f"GET {path}", f"Cookie: visitor={token}; csrftoken={'c' * 32}\r\nAccept-Encoding: gzip, br")

    async def api(self, method: str, path: str, token: str, body: object = None) -> Any:
        content = json.dumps(body) if body else ""
        headers = f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\nContent-Length: {len(content)}"
        return json.loads(await self._send(f"{method} /api/v1{path}", headers, content))

    async def _send(self, request: str, headers: str, content: str = "") -> bytes:
        self._writer.write(f"{request} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n\r\n{content}".encode())
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        if not length or not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{request}: {head.decode()}")
        return await self._reader.readexactly(int(length[1]))


# One unit of work, given its serial number.
Step = Callable[[Connection, int], Awaitable[None]]


@dataclass(frozen=True)
class Load:
    per_second: float
    # Seconds that each step took, in rising order.
    waits: list[float]

    def milliseconds(self, quantile: float = 0.5) -> float:
        return 1000 * self.waits[int(quantile * (len(self.waits) - 1))]


def run(port: int, step: Step, seconds: float, connections: int = 8) -> Load:
    numbers, waits = count(), []

    async def keep_asking(deadline: float) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        connection = Connection(reader, writer)
        while (began := time.perf_counter()) < deadline:
            await step(connection, next(numbers))
            waits.append(time.perf_counter() - began)
        writer.close()

    async def together() -> float:
        began = time.perf_counter()
        await asyncio.gather(*(keep_asking(began + seconds) for _ in range(connections)))
        return time.perf_counter() - began

    elapsed = asyncio.run(together())
    return Load(len(waits) / elapsed, sorted(waits))
