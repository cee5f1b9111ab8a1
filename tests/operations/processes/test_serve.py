"""`serve`: its doors, its first collection and its children."""

import re
import signal
import socket
from contextlib import ExitStack

import pytest

from tests.support.processes import is_running
from tests.support.servers import wait_for


def test_it_serves_compressed_pages_and_hashed_static_files_on_loopback_only(museum):
    site = museum.serve()
    client = site.client()
    lobby = client.get("/", headers={"Accept-Encoding": "gzip"})
    assert lobby.headers["Content-Encoding"] == "gzip"
    assets = set(re.findall(r'"(/static/[^"]+\.(?:css|js))"', lobby.text))
    assert assets
    for asset in assets:
        assert "immutable" in client.get(asset).headers["Cache-Control"], asset
    style = next(asset for asset in assets if asset.endswith(".css"))
    assert client.get(style, headers={"Accept-Encoding": "br"}).headers["Content-Encoding"] == "br"
    assert client.get("/static/../secret-key").status_code == 404
    assert "DEBUG" not in client.get("/nowhere/").text
    assert client.read("/healthz")["status"] == "ok"
    listening = {
        c.laddr.ip for process in site.with_children() for c in process.net_connections() if c.status == "LISTEN"
    }
    assert listening == {"127.0.0.1"}
    assert f"Port {site.port} is in use" in museum.run("serve", "--port", site.port, succeeds=False)


def test_the_first_run_link_works_once_and_is_logged_by_no_request(museum):
    site = museum.serve()
    link = re.search(r"/admin/welcome/\S+", site.log)[0]
    site.first_curator()
    assert site.client().get(link).status_code == 410
    site.wait_for_output("/admin/welcome/[hidden]/")
    assert site.log.count(link) == 1
    site.kill()
    assert "/admin/welcome/" not in museum.serve().log


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP])
def test_no_child_outlives_a_kill_or_a_closed_terminal(museum, hold, ending):
    lingering = hold(museum, "linger")
    museum.enqueue("linger")
    site = museum.serve("--workers", 2)
    lingering.reached()
    children = site.popen.children(recursive=True)
    assert len(children) >= 4
    assert max(child.nice() for child in children) > site.popen.nice()
    if signal.getsignal(ending) == signal.SIG_IGN:
        pytest.skip("runs under nohup, which serve rightly inherits")
    site.popen.send_signal(ending)
    wait_for(lambda: not any(map(is_running, children)), "the children to end")


def test_stopping_hands_a_running_job_back(museum, hold):
    lingering = hold(museum, "linger")
    museum.enqueue("linger")
    site = museum.serve()
    lingering.reached()
    children = site.popen.children(recursive=True)
    site.popen.terminate()
    assert site.popen.wait(60) == 0
    wait_for(lambda: not any(map(is_running, children)), "the children to end")
    assert museum.sql("SELECT state, attempts FROM museum_job WHERE kind = 'linger'") == [("queued", 0)]
    assert "Traceback" not in site.log


def test_slow_senders_and_readers_hold_no_visitor_up(museum):
    site = museum.serve()
    token, curator = site.visitor().token, site.first_curator()
    cookies = "; ".join(f"{name}={value}" for name, value in curator.cookies.items())
    script = re.search(r'/static/[^"]+bundle[^"]+', curator.get("/api/v1/docs").text)[0]
    upload = f"Cookie: {cookies}\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 50000000"
    rating = f"Authorization: Bearer {token}\r\nContent-Length: 9"
    unfinished = [
        f"POST /admin/museum/import/add/ HTTP/1.1\r\nHost: localhost\r\n{upload}\r\n\r\n--b",
        f"PUT /api/v1/ratings/1 HTTP/1.1\r\nHost: localhost\r\n{rating}\r\n\r\n",
        *["GET / HTTP/1.1\r\nHost: local"] * 20,
        *[f"GET {script} HTTP/1.1\r\nHost: localhost\r\n\r\n"] * 20,
    ]
    with ExitStack() as held_open:
        for request in unfinished:
            held_open.enter_context(socket.create_connection(("127.0.0.1", site.port))).sendall(request.encode())
        visitor = site.visitor()
        for painting in visitor.paintings()[:5]:
            assert visitor.rate(painting, 4).status_code == 200
            assert visitor.get("/corridors/for-you/").status_code == 200


def test_a_real_collection_replaces_the_sample_which_never_comes_back(install, catalogue):
    fresh, source = install(), catalogue(6)
    site = fresh.serve("--collection", "sample")
    assert len(site.client().paintings()) == 100
    assert site.client().read("/api/v1/corridors?kind=colour")["items"]
    site.kill()

    site = fresh.serve("--collection", source)
    assert len(site.client().paintings()) == 6
    site.kill()

    site = fresh.serve("--collection", "sample")
    assert len(site.client().paintings()) == 6
    assert "sample" not in site.log
    site.kill()

    site = fresh.serve("--collection", catalogue(3, "Loan"))
    assert "Not importing" in site.log
    assert "import_paintings" in site.log
    assert len(site.client().paintings()) == 6


def test_a_collection_that_cannot_be_read_keeps_the_doors_shut(install):
    site = install().start_site("--collection", "nowhere.csv")
    assert site.popen.wait(120) != 0
    assert "nowhere.csv" in site.log
    assert "Traceback" not in site.log
