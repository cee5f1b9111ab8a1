import gzip
import ssl
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from itertools import pairwise, repeat

import pytest

from museum.importing.sources.http import RemoteError, download, guard, hosts, transfer
from tests.support.certificates import self_signed
from tests.support.mock_site import CLOUDFLARE, IMPERVA, MockSite, Reply, in_turn, page, redirect

PICTURE = bytes(range(256)) * 4000


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "downloads").mkdir()
    return tmp_path / "downloads"


def failure(url, folder):
    with pytest.raises(RemoteError) as raised:
        download(url, folder)
    assert list(folder.iterdir()) == []
    return str(raised.value)


def test_a_picture_arrives_whatever_its_name_and_stated_type(site, folder):
    site.serve("/Caf%C3%A9%20terrace.JPG", Reply(PICTURE, headers={"Content-Type": "text/html"}))
    file = download(site.serve("/old", redirect("Café terrace.JPG".replace("é", "%C3%A9"))), folder)
    assert (file.parent, file.read_bytes()) == (folder, PICTURE)
    assert download(f" {site.url}/Café terrace.JPG", folder).suffix == ".jpg"


def test_redirects_come_to_an_end(site, folder):
    assert "redirects more than 5 times" in failure(site.serve("/a", redirect("/a")), folder)
    assert len(site.requests) == 6


def test_passing_trouble_is_retried_after_growing_pauses(site, folder):
    url = site.serve("/a", in_turn(Reply(status=503), Reply(status=502), Reply(b"", raw=True), PICTURE))
    assert download(url, folder).read_bytes() == PICTURE
    assert [later.at - earlier.at for earlier, later in pairwise(site.requests)] == [0.5, 1, 2]


def test_retry_after_is_obeyed(site, folder):
    download(site.serve("/a", in_turn(Reply(status=429, headers={"Retry-After": 45}), PICTURE)), folder)
    assert site.requests[1].at - site.requests[0].at >= 45


def test_a_very_long_retry_after_is_not_waited_for(site, folder):
    assert "too many requests" in failure(site.serve("/a", Reply(status=429, headers={"Retry-After": 9000})), folder)
    assert len(site.requests) == 1


def test_a_broken_download_goes_on_from_where_it_stopped(site, folder):
    def a_little_at_a_time(request):
        start = int(request.headers.get("Range", "bytes=0-")[6:-1])
        assert not start or request.headers["If-Range"] == '"v1"'
        headers = {"ETag": '"v1"', "Content-Range": f"bytes {start}-{len(PICTURE) - 1}/{len(PICTURE)}"}
        return Reply(PICTURE[start:], 206 if start else 200, headers, cut=150_000)

    assert download(site.serve("/a", a_little_at_a_time), folder).read_bytes() == PICTURE
    assert len(site.requests) == 7


@pytest.mark.parametrize(
    "second",
    [
        Reply(PICTURE[::-1], headers={"ETag": '"v2"'}),
        Reply(PICTURE[5:], 206, {"Content-Range": f"bytes 5-{len(PICTURE) - 1}/{len(PICTURE)}"}),
        Reply(status=416),
    ],
)
def test_halves_that_do_not_belong_together_are_never_joined(site, folder, second):
    first = Reply(PICTURE, headers={"ETag": '"v1"'}, cut=600_000)
    assert download(site.serve("/a", in_turn(first, second, PICTURE[::-1])), folder).read_bytes() == PICTURE[::-1]


@pytest.mark.parametrize("headers", [{}, {"ETag": '"v1"'}])
def test_a_download_that_always_breaks_is_given_up(site, folder, headers):
    assert "broke off" in failure(site.serve("/a", Reply(PICTURE, headers=headers, cut=600_000)), folder)
    assert len(site.requests) == 4


@pytest.mark.parametrize(
    "reply",
    [
        lambda request: Reply(b"", headers={"Content-Length": 10**12}),
        lambda request: Reply(repeat(PICTURE)),
        lambda request: Reply(gzip.compress(bytes(5_000_000)), headers={"Content-Encoding": "gzip"}),
    ],
    ids=["declared", "endless", "compressed"],
)
def test_too_large_a_file_is_refused(site, folder, monkeypatch, reply):
    monkeypatch.setattr(transfer, "MAX_IMAGE_BYTES", 2_000_000)
    assert "larger than 2 MB" in failure(site.serve("/a", reply), folder)
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    "first_bytes", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"], ids=["head", "body"]
)
def test_a_server_that_drips_is_cut_off(site, folder, monkeypatch, first_bytes):
    def drip():
        yield first_bytes
        while True:
            time.sleep(0.01)
            yield b"x"

    monkeypatch.setattr(transfer, "time", time)
    monkeypatch.setattr(transfer, "MAX_SECONDS", 0.2)
    assert "took more than" in failure(site.serve("/a", lambda request: Reply(drip(), raw=True)), folder)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (CLOUDFLARE, "bot protection (Cloudflare)"),
        (IMPERVA, "bot protection (Imperva)"),
        (page("Our collection"), "answered with a web page"),
        (page("Sign in", 403), "blocks programs, or wants a sign-in"),
        (page('Not found <script src="/cdn-cgi/x.js"></script>', 404), "nothing at this address (HTTP 404)"),
        (Reply(status=500), "out of order (HTTP 500)"),
        (Reply({"error": "Invalid\x1b[2J limit"}, 403), "It says: “Invalid [2J limit”"),
        (Reply(b""), "empty file"),
    ],
)
def test_a_refusal_names_its_cause(site, folder, reply, cause):
    assert cause in failure(site.serve("/a.jpg", reply), folder)


def test_a_dead_host_is_soon_left_alone_and_later_tried_again(site, folder, clock):
    url = site.serve("/*", Reply(status=503))
    assert all("out of order" in failure(f"{url}{number}", folder) for number in range(500))
    assert len(site.requests) == 12
    site.serve("/*", PICTURE)
    clock.sleep(hosts.SUSPENSION_SECONDS)
    assert download(url, folder).read_bytes() == PICTURE


def test_a_closed_port_is_named(site, folder):
    site.close()
    assert "does not accept connections" in failure(site.url, folder)


def test_missing_pictures_do_not_count_against_their_host(site, folder):
    for number in range(10):
        failure(f"{site.url}/{number}.jpg", folder)
    assert download(site.serve("/a", PICTURE), folder).exists()


def test_threads_share_one_throttle(site, folder, clock, monkeypatch):
    monkeypatch.setattr(guard, "is_local", lambda url: False)
    url, began = site.serve("/a", b"picture"), clock.now
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(download, [url] * 21, repeat(folder)))) == 21
    assert clock.now - began == pytest.approx(20 * hosts.DEFAULT_INTERVAL)


V2 = {"@context": "http://iiif.io/api/image/2/context.json", "profile": ["http://iiif.io/api/image/2/level1.json"]}
V3 = {"@context": "http://iiif.io/api/image/3/context.json", "type": "ImageService3", "profile": "level1"}
LARGE = {"width": 8000, "height": 6000}
LISTED = [{"width": 500, "height": 375}, {"width": 2000, "height": 1500}]


@pytest.mark.parametrize(
    ("info", "size"),
    [
        (V2 | {"width": 900, "height": 600}, "full"),
        (V3 | {"width": 900, "height": 600}, "max"),
        (V3 | LARGE, "4000,"),
        (V3 | {"width": 6000, "height": 8000}, "3000,"),
        (V3 | LARGE | {"maxArea": 3_000_000}, "2000,"),
        (V2 | LARGE | {"profile": [*V2["profile"], {"maxWidth": 1000}]}, "1000,"),
        (V3 | LARGE | {"profile": "level0", "sizes": LISTED}, "2000,1500"),
        (V2 | LARGE | {"profile": ["http://iiif.io/api/image/2/level0.json"], "sizes": LISTED}, "2000,"),
    ],
)
@pytest.mark.parametrize("ending", ["", "/info.json"])
def test_an_image_service_is_asked_for_a_size_that_it_has(site, folder, info, size, ending):
    site.serve("/iiif/one/info.json", info)
    site.serve(f"/iiif/one/full/{size}/0/default.jpg", PICTURE)
    file = download(f"{site.url}/iiif/one{ending}", folder)
    assert (list(folder.iterdir()), file.read_bytes()) == ([file], PICTURE)


@pytest.fixture
def secure_site(tmp_path, settings):
    certificate, key = self_signed(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    settings.IMPORT_ALLOWED_HOSTS = ["127.0.0.1"]
    with MockSite(tls=tls) as site:
        site.certificate = str(certificate)
        site.serve("/a", PICTURE)
        yield site


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps its trusted certificates in files")
def test_https_needs_a_trusted_certificate_for_the_name_asked(folder, secure_site, monkeypatch):
    assert "No secure connection" in failure(f"https://localhost:{secure_site.port}/a", folder)
    monkeypatch.setenv("SSL_CERT_FILE", secure_site.certificate)
    assert "No secure connection" in failure(f"https://127.0.0.1:{secure_site.port}/a", folder)
    assert download(f"https://localhost:{secure_site.port}/a", folder).read_bytes() == PICTURE


def test_a_python_with_no_certificates_uses_the_system_s(folder, secure_site, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(folder / "absent"))
    system = ssl.create_default_context(cafile=secure_site.certificate)
    monkeypatch.setattr("truststore.SSLContext", lambda protocol: system)
    assert download(f"https://localhost:{secure_site.port}/a", folder).read_bytes() == PICTURE


@pytest.mark.parametrize(
    ("url", "sender", "contact"),
    [
        ("https://museum.example", "museum@museum.example", "(https://museum.example; museum@museum.example)"),
        ("", "Музей <post@museum.example>", "(post@museum.example)"),
        ("http://127.0.0.1:8000", "museum@127.0.0.1", "(virtual museum)"),
    ],
)
def test_a_host_is_told_whom_to_contact(site, folder, settings, url, sender, contact):
    settings.PUBLIC_URL, settings.DEFAULT_FROM_EMAIL = url, sender
    download(site.serve("/a", PICTURE), folder)
    assert site.requests[0].headers["User-Agent"] == f"Enfilade/{version('enfilade')} {contact}"


def test_a_refusal_says_how_to_give_a_contact_if_there_is_none(site, folder, settings):
    url = site.serve("/a", Reply(b"Please set a user-agent and respect our robot policy.", 403))
    assert "ENFILADE_MAIL_FROM" in failure(url, folder)
    settings.DEFAULT_FROM_EMAIL = "post@museum.example"
    assert "ENFILADE_MAIL_FROM" not in failure(url, folder)
