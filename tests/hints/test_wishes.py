from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from corridors.search import admission, counting
from tests.support.collection import add_painting
from tests.support.image_model import hang_showing, hang_unrelated
from tests.support.jobs import run_jobs
from tests.support.museums import set_recommender
from tests.support.visitors import ApiVisitor
from tests.support.walks import restart
from visitors.models import Visitor, Wish
from visitors.tasks import tidy_visitors


def wish(visitor, text, query=""):
    response = visitor.send("put", f"/wish{query}", {"text": text})
    assert response.status_code == 200, response.content
    return response.json()


def ids(paintings):
    return {painting.pk for painting in paintings}


@pytest.mark.parametrize(
    ("text", "school"),
    [
        ("I love Cézanne", 1),
        ("baroque", 0),
        ("the 17th century", 0),
        ("no portraits please", 1),
        ("anything but Impressionism", 0),
        ("great big marines", 1),
        ("rouge", 0),
    ],
)
def test_a_wish_counts_on_the_next_request_by_words_alone(two_schools, text, school):
    visitor = ApiVisitor()
    wish(visitor, text)
    assert set(visitor.order()[:10]) <= ids(two_schools[school])


def test_the_reply_says_what_was_understood(two_schools):
    reply = wish(ApiVisitor(), "Cezane and unicorns\nno portraits\0")
    assert reply["text"] == "Cezane and unicorns, no portraits"
    assert [tuple(thing.values()) for thing in reply["things"]] == [
        ("cezanne", False, True, 12),
        ("unicorns", False, False, 0),
        ("portraits", True, True, 12),
    ]
    assert {item["artist"] for item in reply["items"]} == {"Paul Cézanne"}


def test_a_title_is_not_parted(two_schools):
    add_painting("Adam and Eve")
    assert [thing["size"] for thing in wish(ApiVisitor(), "Adam and Eve and Cézanne")["things"]] == [1, 12]
    add_painting("No Man’s Land")
    assert [item["title"] for item in wish(ApiVisitor(), "no man's land")["items"]] == ["No Man’s Land"]


def test_a_wish_gains_from_the_image_model_when_it_arrives(db, tiny_model, monkeypatch):
    monkeypatch.setattr("corridors.search.meaning.is_nonsense", lambda *query: False)  # To the tiny model, any text is.
    hang_unrelated()
    skull, visitor = hang_showing("skull", "Vanitas"), ApiVisitor()
    assert wish(visitor, "I love skull")["items"] == []
    run_jobs()
    assert visitor.get("/wish")["things"] == [{"text": "skull", "avoided": False, "sure": True, "size": 1}]
    assert visitor.order()[0] == skull.pk


def test_it_can_be_replaced_and_taken_back(two_schools):
    visitor = ApiVisitor()
    plain = {item["id"]: item["predicted"] for item in visitor.walk()}
    wish(visitor, "Cézanne")
    wish(visitor, "baroque")
    assert visitor.order()[0] in ids(two_schools[0])
    for _ in range(2):
        assert visitor.send("delete", "/wish").status_code == 204
    assert visitor.get("/wish") == {"text": "", "things": [], "items": []}
    assert {item["id"]: item["predicted"] for item in visitor.walk()} == plain


def test_a_walk_holds_its_order_in_any_process_until_the_old_wish_is_forgotten(two_schools):
    visitor = ApiVisitor()
    wish(visitor, "Cézanne")
    whole, cursor = visitor.order(), visitor.get("/corridors/for-you", limit=3)["next"]
    wish(visitor, "baroque")
    restart()
    assert visitor.order(cursor=cursor) == whole[3:]
    tidy_visitors(timedelta(0))
    restart()
    assert visitor.send("get", f"/corridors/for-you?cursor={cursor}").status_code == 410
    assert Wish.objects.get().text == "baroque"


def test_a_late_wish_or_a_repeated_one_changes_nothing(two_schools):
    visitor = ApiVisitor()
    wish(visitor, "Cézanne", "?order=20")
    wish(visitor, "Cézanne", "?order=20")
    assert visitor.send("put", "/wish?order=10", {"text": "baroque"}).status_code == 409
    assert visitor.send("delete", "/wish?order=10").status_code == 409
    assert Visitor.objects.get().revision == 1
    assert visitor.send("delete", "/wish?order=30").status_code == 204
    assert visitor.send("put", "/wish?order=20", {"text": "Cézanne"}).status_code == 409


@pytest.mark.parametrize("body", [{}, {"text": ""}, {"text": " \n"}, {"text": 5}, {"text": None}, {"text": "a" * 301}])
def test_a_bad_wish_is_refused_and_the_old_one_stays(two_schools, body):
    visitor = ApiVisitor()
    wish(visitor, "baroque")
    assert visitor.send("put", "/wish", body).status_code == 422
    assert visitor.get("/wish")["text"] == "baroque"


def test_wishes_are_limited_and_not_counted_as_searches(two_schools, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr("visitors.rate_limits.time.time", lambda: 1e9)
    counting.take_counts()
    visitor = ApiVisitor()
    assert [visitor.send("put", "/wish", {"text": "baroque"}).status_code for _ in range(21)] == [200] * 20 + [429]
    assert not counting.take_counts()


def test_a_corridor_needs_no_search_and_reads_the_wish_once(two_schools):
    red, blue = two_schools
    visitor = ApiVisitor()
    wish(visitor, "Cézanne")
    restart()
    admission.set_places(0)
    try:
        assert visitor.send("put", "/wish", {"text": "baroque"}).status_code == 429
        assert visitor.order()[0] in ids(blue)
    finally:
        admission.set_places(4)
    visitor.rate(red[0], 2)
    with CaptureQueriesContext(connection) as queries:
        visitor.order()
    assert len(queries) == 2


def test_a_wish_follows_the_collection_once_its_visitor_is_back(two_schools):
    visitor = ApiVisitor()
    assert wish(visitor, "unicorns")["items"] == []
    Visitor.objects.update(seen_at=timezone.localdate() - timedelta(days=20))
    unicorn = add_painting("The Unicorn")
    run_jobs()
    assert visitor.get("/wish")["items"] == []
    run_jobs()
    assert visitor.order()[0] == unicorn.pk
    revision = Visitor.objects.get().revision
    set_recommender(training_length=6)
    assert Visitor.objects.get().revision == revision


def test_an_empty_museum_takes_a_wish(db):
    visitor = ApiVisitor()
    assert wish(visitor, "the sea and blue skies")["items"] == visitor.order() == []
