"""What the middleware adds to responses and takes from requests."""

import gzip
from ipaddress import ip_network

import brotli
import pytest
from django.test import Client

from enfilade.web.proxy import client_address


@pytest.mark.parametrize("path", ["/", "/corridors/for-you/", "/admin/login/", "/api/v1/paintings", "/nowhere/"])
def test_every_page_has_a_strict_policy(client, two_schools, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/", "/corridors/for-you/", "/training/", "/gallery/", "/api/v1/ratings"])
def test_no_shared_cache_may_keep_a_personal_page(client, two_schools, path):
    assert "private" in client.get(path)["Cache-Control"]


@pytest.mark.parametrize(("accepted", "expand"), [("gzip", gzip.decompress), ("gzip, br", brotli.decompress)])
def test_text_is_compressed_for_those_who_ask(client, two_schools, accepted, expand):
    plain = client.get("/api/v1/paintings")
    packed = client.get("/api/v1/paintings", headers={"Accept-Encoding": accepted})
    assert expand(packed.content) == plain.content
    assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 2
    assert {"Accept-Encoding", "Cookie"} <= set(packed["Vary"].split(", "))


@pytest.mark.parametrize(
    ("accepted", "sent"),
    [
        ("gzip, br;q=0", "gzip"),
        ("BR ; Q=0.000, GZip", "gzip"),
        ("br;q=0.1, gzip;q=0.9", "gzip"),
        ("gzip;q=0, br;q=0", None),
        ("*", "br"),
        ("br;q=0, *", "gzip"),
        ("br;q=much, zebra", None),
        ("", None),
    ],
)
def test_only_a_coding_that_is_accepted_is_sent(client, two_schools, accepted, sent):
    assert client.get("/api/v1/paintings", headers={"Accept-Encoding": accepted}).get("Content-Encoding") == sent


def test_a_page_that_may_hold_a_secret_is_not_compressed(admin_client):
    assert "Content-Encoding" not in admin_client.get("/admin/", headers={"Accept-Encoding": "br"})


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("10.0.0.2", "203.0.113.9", "203.0.113.9"),
        ("10.0.0.2", "198.51.100.1, 203.0.113.9, 10.0.0.3", "203.0.113.9"),
        ("::ffff:10.0.0.2", "2001:db8::1", "2001:db8::1"),
        ("192.0.2.7", "203.0.113.9", "192.0.2.7"),
        ("10.0.0.2", "203.0.113.9, unknown", "10.0.0.2"),
    ],
)
def test_only_trusted_proxies_name_the_client(settings, peer, forwarded_for, client):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert client_address(peer, forwarded_for) == client


def test_by_default_no_proxy_is_believed(client, db):
    request = client.get("/healthz", headers={"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"})
    assert request.wsgi_request.META["REMOTE_ADDR"] == "127.0.0.1"
    assert not request.wsgi_request.is_secure()


def test_behind_https_links_use_the_public_name(settings, db):
    settings.HTTPS = settings.SECURE_SSL_REDIRECT = True
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "https://museum.example", ["museum.example"]
    client = Client(headers={"Host": "localhost:8000"})
    assert client.get("/healthz").wsgi_request.build_absolute_uri("/") == "https://museum.example/"
    assert client.get("/", headers={"X-Forwarded-Proto": "http"})["Location"] == "https://museum.example/"
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400


def test_the_api_s_documentation_works_under_the_policy(browser, live_server):
    page, complaints = browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("request", lambda r: r.url.startswith((live_server.url, "data:", "blob:")) or complaints.append(r.url))
    page.goto(f"{live_server.url}/api/v1/docs")
    page.get_by_text("Create Visitor").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text('"token"').wait_for()
    page.close()
    assert complaints == []
