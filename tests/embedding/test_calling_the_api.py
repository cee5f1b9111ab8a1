"""The API, from the scripts of another site."""

import pytest
from django.test import Client

from tests.support.frames import SITE, list_site
from tests.support.pages import PageVisitor
from tests.support.visitors import ApiVisitor

PREFLIGHT = {"Access-Control-Request-Method": "PUT", "Access-Control-Request-Headers": "authorization"}


@pytest.fixture(autouse=True)
def listed(two_schools):
    list_site()


def allowances(response):
    assert "Origin" in response["Vary"]
    return {name.removeprefix("Access-Control-"): value for name, value in response.items() if "Access-" in name}


def test_a_listed_site_may_ask_and_read_errors_too():
    client = Client(headers={"Origin": SITE})
    allowed = allowances(client.options("/api/v1/ratings/1", headers=PREFLIGHT))
    assert "PUT, DELETE" in allowed["Allow-Methods"] and "Authorization" in allowed["Allow-Headers"]
    for path, status in (("corridors", 200), ("ratings?limit=x", 422), ("nothing", 404)):
        response = client.get(f"/api/v1/{path}")
        assert response.status_code == status
        assert allowances(response) == {"Allow-Origin": SITE, "Expose-Headers": "Retry-After"}
    assert "Access-Control-Allow-Origin" not in client.get("/gallery/")


@pytest.mark.parametrize(
    "origin", ["https://example.org", "http://www.example.org", f"{SITE}.evil.example", "null", ""]
)
def test_no_other_may(origin):
    client = Client(headers={"Origin": origin})
    assert allowances(client.get("/api/v1/corridors")) == {}
    assert allowances(client.options("/api/v1/ratings/1", headers=PREFLIGHT)) == {}


def test_its_cookies_count_for_nothing(two_schools):
    browser = PageVisitor({two_schools[0][0]: 5})
    assert browser.get("/api/v1/ratings", headers={"Origin": SITE}).json()["items"] == []
    list_site("http://testserver")
    assert browser.get("/api/v1/ratings", headers={"Origin": "http://testserver"}).json()["items"]


def test_it_costs_no_query(django_assert_num_queries):
    client = Client(headers={"Origin": SITE, "Authorization": f"Bearer {ApiVisitor().token}"})
    client.get("/api/v1/corridors/style-baroque")
    with django_assert_num_queries(1):
        assert client.get("/api/v1/corridors/style-baroque").status_code == 200
