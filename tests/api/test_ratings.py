import pytest
from django.test import Client

from museum.models import Painting
from tests.support.visitors import ApiVisitor
from visitors import rate_limits
from visitors.models import Rating, Visitor, VisitorToken


def test_reading_leaves_no_visitor(two_schools, client):
    for path in ("paintings", "corridors", "corridors/for-you", "training", "ratings"):
        response = client.get(f"/api/v1/{path}")
        assert response.status_code == 200
        assert "private" in response["Cache-Control"]
    assert not Visitor.objects.exists()


def test_only_the_hash_of_a_token_is_stored(db):
    assert ApiVisitor().token not in VisitorToken.objects.get().digest


def test_a_rating_is_stored_with_its_corridor_and_prediction(two_schools):
    visitor = ApiVisitor()
    first = visitor.walk("style-baroque")[0]
    visitor.rate(first["id"], 5, corridor="style-baroque")
    rating = Rating.objects.get()
    assert (rating.value, rating.corridor, rating.predicted) == (5, "style-baroque", first["predicted"])


def test_a_changed_rating_keeps_the_prediction_made_before_any_answer(two_schools):
    painting = two_schools[0][0]
    visitor = ApiVisitor({painting: 5})
    predicted = Rating.objects.get().predicted
    visitor.rate(painting, 2)
    assert Rating.objects.values_list("value", "predicted").get() == (2, predicted)


def test_a_made_up_corridor_is_not_recorded(two_schools):
    ApiVisitor().rate(two_schools[0][0], 4, corridor="<b>")
    assert Rating.objects.get().corridor == ""


def test_a_rating_can_be_withdrawn_twice(two_schools):
    painting = two_schools[0][0]
    visitor = ApiVisitor({painting: 5})
    assert [visitor.send("delete", f"/ratings/{painting.pk}").status_code for _ in range(2)] == [204, 204]
    assert visitor.get("/ratings")["items"] == []


def test_ratings_are_listed_page_by_page(two_schools):
    given = {painting.pk: 1 + n % 5 for n, painting in enumerate(two_schools[0][:5])}
    visitor = ApiVisitor(given)
    first = visitor.get("/ratings", limit=3)
    second = visitor.get("/ratings", limit=3, cursor=first["next"])
    assert {item["painting"]["id"]: item["rating"] for item in first["items"] + second["items"]} == given
    assert second["next"] is None


def test_visitors_cannot_see_or_change_each_others_ratings(two_schools):
    painting = two_schools[0][0]
    one, other = ApiVisitor({painting: 5}), ApiVisitor()
    other.send("delete", f"/ratings/{painting.pk}")
    assert other.get("/ratings")["items"] == []
    assert one.get("/ratings")["items"][0]["rating"] == 5


@pytest.mark.parametrize("rating", [0, 6, 2.5, "good", None, True])
def test_a_rating_off_the_scale_is_refused(two_schools, rating):
    assert ApiVisitor().send("put", f"/ratings/{two_schools[0][0].pk}", {"rating": rating}).status_code == 422


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer " + "x" * 43}, {"Authorization": "Bearer é"}])
def test_rating_needs_a_visitor(two_schools, client, headers):
    url = f"/api/v1/ratings/{two_schools[0][0].pk}"
    assert client.put(url, {"rating": 3}, "application/json", headers=headers).status_code == 401


def test_a_cookie_needs_the_csrf_token_too(two_schools):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies["visitor"], browser.cookies["csrftoken"] = ApiVisitor().token, "c" * 32
    put = (f"/api/v1/ratings/{two_schools[0][0].pk}", {"rating": 3}, "application/json")
    assert browser.put(*put).status_code == 403
    assert browser.put(*put, headers={"X-CSRFToken": "c" * 32}).status_code == 200


def test_two_tabs_of_a_newcomer_become_one_visitor(two_schools):
    tabs = [Client(), Client()]
    for tab in tabs:
        tab.cookies["arrival"] = "a" * 43
        tab.put(f"/api/v1/ratings/{two_schools[0][0].pk}", {"rating": 3}, "application/json")
    assert (Visitor.objects.count(), Rating.objects.count()) == (1, 1)
    assert tabs[0].cookies["visitor"]["httponly"]


def test_a_withdrawn_painting_leaves_every_reply_and_keeps_its_ratings(two_schools):
    painting = two_schools[0][0]
    visitor = ApiVisitor({painting: 5})
    painting.status = Painting.Status.WITHDRAWN
    painting.save()
    for path in ("/paintings", "/ratings", "/corridors/for-you", f"/paintings/{two_schools[0][1].pk}/similar"):
        assert "Red 0" not in str(visitor.get(path, limit=100))
    assert visitor.send("put", f"/ratings/{painting.pk}", {"rating": 1}).status_code == 404
    assert Rating.objects.get().value == 5


@pytest.fixture
def frozen_clock(monkeypatch):
    monkeypatch.setattr(rate_limits, "time", type("Clock", (), {"time": lambda: 1_000_000_030}))


def test_a_flood_of_ratings_is_refused_but_others_carry_on(two_schools, frozen_clock, settings):
    painting, flooder = two_schools[0][0], ApiVisitor()
    for _ in range(rate_limits.ANSWERS.most):
        flooder.rate(painting, 5)
    refusal = flooder.send("put", f"/ratings/{painting.pk}", {"rating": 1})
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "50")
    assert Rating.objects.get().value == 5
    ApiVisitor({painting: 3})
    settings.RATE_LIMITS = False
    flooder.rate(painting, 1)


@pytest.mark.slow
def test_a_school_can_come_in_but_not_an_army(db, client, frozen_clock):
    statuses = [client.post("/api/v1/visitors").status_code for _ in range(rate_limits.NEW_VISITORS.most + 1)]
    assert statuses == [201] * rate_limits.NEW_VISITORS.most + [429]
    assert client.post("/api/v1/visitors", REMOTE_ADDR="127.0.0.2").status_code == 201


def test_an_unknown_route_is_refused_in_json(db, client):
    refusal = client.get("/api/v1/rating")
    assert (refusal.status_code, refusal.json()) == (404, {"detail": "The API has no such route."})


def test_one_ipv6_customer_is_one_network():
    assert (
        rate_limits.network_of("2001:db8::1")
        == rate_limits.network_of("2001:db8::2")
        != rate_limits.network_of("2001:db8:1::1")
    )
