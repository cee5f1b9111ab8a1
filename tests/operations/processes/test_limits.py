"""Input past a limit, and whatever Schemathesis thinks of, sent to a server that is short of memory and time."""

import json
import socket

import psutil
import pytest

HEADROOM_BYTES = 400 * 2**20
CPU_SECONDS = 60
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture
def capped(museum):
    """A site whose web worker would be stopped by the kernel if a limit did not hold."""
    if not hasattr(psutil.Process, "rlimit"):
        pytest.skip("needs Linux, to cap another process")
    site = museum.serve()
    (worker,) = [p for p in site.with_children() if any(c.status == "LISTEN" for c in p.net_connections())]
    worker.rlimit(psutil.RLIMIT_DATA, (worker.memory_info().data + HEADROOM_BYTES,) * 2)
    worker.rlimit(psutil.RLIMIT_CPU, (CPU_SECONDS,) * 2)
    yield site
    assert site.client().get("/").ok
    assert worker.is_running()
    assert "Traceback" not in site.log


def status_of(site, head):
    """Sends the head of a request and none of its body."""
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as connection:
        connection.sendall(f"{head}\r\nHost: localhost\r\n\r\n".encode())
        return int(connection.recv(100).split()[1])


def test_oversized_requests_are_refused_before_they_are_read(capped):
    visitor, curator = capped.visitor(), capped.first_curator()
    rating = f"/api/v1/ratings/{visitor.paintings()[0]}"
    upload = "POST /admin/museum/import/add/ HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=b"
    session = f"Cookie: sessionid={curator.cookies['sessionid']}"
    assert status_of(capped, f"PUT {rating} HTTP/1.1\r\nContent-Length: {2**20 + 1}") == 413
    assert status_of(capped, f"{upload}\r\nContent-Length: {2**21}") == 413
    assert status_of(capped, f"{upload}\r\n{session}\r\nContent-Length: {4096 * 2**20 + 1}") == 413
    assert status_of(capped, f"GET /search/?q={'a' * 70_000} HTTP/1.1") == 414

    assert visitor.put(rating, data="[" * 500_000).status_code == 400
    assert visitor.put(rating, data=f'{{"rating": {"9" * 500_000}}}').status_code == 400
    assert visitor.get("/api/v1/paintings?limit=101").status_code == 422
    assert visitor.get(f"/search/?q={'a+' * 20_000}").status_code < 500
    assert curator.post("/admin/login/", data="a=1&" * 20_000, headers=FORM).status_code == 400
    files = [("files", (f"{number}.png", b"x")) for number in range(1001)]
    assert curator.post("/admin/museum/import/add/", files=files).status_code == 400


def test_floods_are_slowed_and_say_for_how_long(capped):
    visitor, newcomers = capped.visitor(), capped.client()
    painting = visitor.paintings()[0]
    floods = {300: lambda: visitor.rate(painting, 3), 2000: lambda: newcomers.post("/api/v1/visitors")}
    for limit, flood in floods.items():
        # The count starts again on the clock, which can happen in mid-flood.
        replies = (flood() for _ in range(3 * limit))
        accepted, refusal = next((n, reply) for n, reply in enumerate(replies) if not reply.ok)
        assert accepted >= limit - 1
        assert refusal.status_code == 429
        assert int(refusal.headers["Retry-After"]) > 0


def test_schemathesis_finds_no_server_error(any_museum):
    any_museum.environment["ENFILADE_RATE_LIMITS"] = "off"
    site = any_museum.serve()
    visitor = site.visitor()
    (any_museum.folder / "openapi.json").write_text(json.dumps(visitor.read("/api/v1/openapi.json")))
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    run = any_museum.start(
        *("schemathesis", "run", "openapi.json", "--url", site.address, "--checks", checks),
        *("--header", f"Authorization: Bearer {visitor.token}", "--phases", "examples,coverage,fuzzing"),
        *("--max-examples", 25, "--seed", 1, "--generation-database", "none", "--suppress-health-check", "all"),
    )
    assert run.popen.wait(600) == 0, run.log
    assert "Traceback" not in site.log
