import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from museum.importing.sources.http import RemoteError, download, guard, trusting
from museum.importing.sources.http.transfer import fetch_json
from tests.support.mock_site import redirect

NOT_PUBLIC = """
    0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.8.8.8 169.254.1.1 172.16.0.1 192.0.0.8 192.168.1.1 198.18.0.1 224.0.0.1
    240.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fec0::1 ff0e::1 2001:db8::1 2001::1 ::10.0.0.1 64:ff9b:1::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_only_global_addresses_are_public(address):
    assert not guard.is_public(ip_address(address))


@pytest.mark.parametrize("address", ["8.8.8.8", "172.32.0.1", "2606:4700::1"])
def test_ordinary_addresses_are_public(address):
    assert guard.is_public(ip_address(address))


@given(st.ip_addresses(v=4))
def test_an_address_carried_inside_ipv6_is_judged_as_itself(address):
    number = int(address)
    for wrapped in (0xFFFF << 32 | number, 0x64FF9B << 96 | number, 0x2002 << 112 | number << 80):
        assert guard.is_public(IPv6Address(wrapped)) == guard.is_public(IPv4Address(number))


@pytest.mark.parametrize(
    ("entry", "allowed"),
    [
        *[(entry, True) for entry in ("10.0.0.0/8", "10.1.2.3", "NAS.local.", "nas.local:80")],
        *[(entry, False) for entry in ("10.2.0.0/16", "local", "other.nas.local", "nas.local:81", "fc00::/7", "*")],
    ],
)
def test_the_operator_allows_names_and_networks(settings, entry, allowed):
    settings.IMPORT_ALLOWED_HOSTS = [entry]
    assert guard.is_allowed("nas.local", 80, ip_address("10.1.2.3")) == allowed


@pytest.mark.parametrize("origin", ["http://127.0.0.1", "http://localhost", "https://127.0.0.1"])
def test_a_private_server_sees_no_request(private_site, tmp_path, origin):
    private_site.serve("/a.jpg", b"picture")
    with pytest.raises(RemoteError, match=r"private network.*ENFILADE_IMPORT_ALLOWED_HOSTS"):
        download(f"{origin}:{private_site.port}/a.jpg", tmp_path)
    assert private_site.requests == []


def test_a_redirect_does_not_lead_to_a_private_server(site, private_site, tmp_path):
    with pytest.raises(RemoteError, match="private network"):
        download(site.serve("/a.jpg", redirect(private_site.serve("/b.jpg", b"picture"))), tmp_path)
    assert private_site.requests == []


def test_the_connection_goes_to_the_address_that_was_checked(private_site, settings, monkeypatch, tmp_path):
    """Were the name resolved a second time, its answer could have changed."""
    settings.IMPORT_ALLOWED_HOSTS = ["127.0.0.1/32"]
    private_site.serve("/a.jpg", b"picture")
    looked_up, resolve = [], socket.getaddrinfo

    def recording(host, *arguments, **options):
        looked_up.append(host)
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", recording)
    download(f"http://localhost:{private_site.port}/a.jpg", tmp_path)
    assert looked_up == ["localhost", "127.0.0.1"]
    assert private_site.requests[0].headers["Host"] == f"localhost:{private_site.port}"


def test_a_name_with_several_addresses_is_reached_at_the_first_permitted_one_that_answers(
    private_site, settings, monkeypatch, tmp_path
):
    settings.IMPORT_ALLOWED_HOSTS = ["::1/128", "127.0.0.1/32"]
    private_site.serve("/a.jpg", b"picture")
    looked_up, resolve = [], socket.getaddrinfo

    def several(host, port, *arguments, **options):
        looked_up.append(host)
        if host != "localhost":
            return resolve(host, port, *arguments, **options)
        return [(None, None, None, "", (address, port)) for address in ("127.0.0.2", "::1", "127.0.0.1")]

    monkeypatch.setattr(socket, "getaddrinfo", several)
    assert download(f"http://localhost:{private_site.port}/a.jpg", tmp_path).read_bytes() == b"picture"
    assert looked_up == ["localhost", "::1", "127.0.0.1"]


def test_a_typed_address_vouches_for_its_own_host_and_port_for_one_import(site, private_site, settings, tmp_path):
    settings.IMPORT_ALLOWED_HOSTS = []
    url = site.serve("/a.jpg", b"picture")
    with trusting(f"{site.url}/manifest.json"):
        assert download(url, tmp_path).read_bytes() == b"picture"
        with pytest.raises(RemoteError, match="private network"):
            download(private_site.serve("/a.jpg", b"picture"), tmp_path)
    with pytest.raises(RemoteError, match="private network"):
        download(url, tmp_path)
    assert (len(site.requests), len(private_site.requests)) == (1, 0)


@given(st.text(), st.text())
def test_a_malformed_address_is_refused_in_words(host, path):
    with patch("socket.getaddrinfo", side_effect=socket.gaierror), pytest.raises(RemoteError):
        fetch_json(f"http://{host}/{path}")


def test_local_files_are_out_of_reach(site, tmp_path):
    (tmp_path / "own.jpg").write_bytes(b"picture")
    local = (tmp_path / "own.jpg").as_uri()
    for url in (local, site.serve("/a.jpg", redirect(local)), "http://", "http://[", "127.0.0.1/a.jpg"):
        with pytest.raises(RemoteError, match="not a web address"):
            download(url, tmp_path)
