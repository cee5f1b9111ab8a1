"""Requests with an order are safe to send twice or late."""

import random
import time
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps

from tests.support.museums import set_recommender
from tests.support.visitors import ApiVisitor
from visitors.models import Rating, Skip, Visitor


def put(visitor, painting, rating, order):
    path = f"/ratings/{painting.pk}?order={order}"
    if not rating:
        return visitor.send("delete", path)
    return visitor.send("put", path, {"rating": rating, "corridor": "training"})


def held(visitor):
    return {item["painting"]["id"]: item["rating"] for item in visitor.get("/ratings")["items"]}


@pytest.mark.parametrize("seed", range(3))
def test_answers_end_the_same_in_whatever_order_and_however_often_they_arrive(two_schools, seed):
    draw, visitor = random.Random(seed), ApiVisitor()
    given = [(draw.choice(two_schools[0][:4]), draw.choice([0, 0, 1, 3, 5]), order) for order in range(1, 16)]
    for answer in draw.sample(given * 2, 30):
        put(visitor, *answer)
    last = {painting.pk: rating for painting, rating, _order in given}
    assert held(visitor) == {painting: rating for painting, rating in last.items() if rating}


def test_a_repeat_succeeds_and_changes_nothing_and_an_overtaken_answer_is_told(two_schools):
    painting, visitor = two_schools[0][0], ApiVisitor()
    put(visitor, painting, 5, 20)
    before = list(Visitor.objects.values()), list(Rating.objects.values())
    replies = [put(visitor, painting, rating, order).status_code for rating, order in [(5, 20), (1, 10), (0, 10)]]
    assert replies == [200, 409, 409]
    assert (list(Visitor.objects.values()), list(Rating.objects.values())) == before


def test_an_answer_without_an_order_counts_as_given_on_arrival(two_schools):
    painting, visitor, now = two_schools[0][0], ApiVisitor(), int(time.time() * 1000)
    put(visitor, painting, 1, now + 10**10)
    visitor.rate(painting, 4)
    assert put(visitor, painting, 2, now).status_code == 409
    assert held(visitor) == {painting.pk: 4}


@pytest.mark.parametrize("order", ["0", "-1", "soon", "1.5", 10**15])
def test_what_is_no_order_is_refused(two_schools, order):
    assert put(ApiVisitor(), two_schools[0][0], 3, order).status_code == 422


def test_a_named_undo_takes_back_only_the_answer_that_it_followed(two_schools):
    (first, second, *_), visitor = two_schools[0], ApiVisitor()
    undo = ("post", f"/training/undo?painting={second.pk}&order=30")
    put(visitor, first, 4, 10)
    put(visitor, second, 4, 20)
    assert [visitor.send(*undo).json()["answered"] for _ in range(2)] == [1, 1]
    put(visitor, second, 2, 40)
    visitor.send(*undo)
    assert held(visitor) == {first.pk: 4, second.pk: 2}
    assert visitor.send("post", "/training/undo?order=50").status_code == 422


def test_a_skip_that_comes_again_after_its_undo_is_ignored(two_schools):
    painting, visitor = two_schools[0][0], ApiVisitor()
    skip = ("post", "/training/skip?order=10", {"painting": painting.pk})
    visitor.send(*skip)
    visitor.send("post", f"/training/undo?painting={painting.pk}&order=20")
    assert visitor.send(*skip).status_code == 200
    assert not Skip.objects.exists()


@pytest.fixture
def in_second_batch(two_schools):
    set_recommender(training_length=2)
    visitor = ApiVisitor()
    for order, painting in enumerate(two_schools[0][:2], 1):
        put(visitor, painting, 4, order)
    visitor.send("post", "/training/continue?order=10")
    return visitor


def test_undo_does_not_reach_into_the_batch_before(two_schools, in_second_batch):
    earlier = two_schools[0][1]
    in_second_batch.rate(earlier, 5)
    for query in ("", f"?painting={earlier.pk}"):
        assert in_second_batch.send("post", f"/training/undo{query}").json()["answered"] == 0
    assert len(held(in_second_batch)) == 2


def test_the_counter_is_not_moved_by_older_ratings_or_by_a_late_request_to_continue(two_schools, in_second_batch):
    for painting in two_schools[0][:2]:
        put(in_second_batch, painting, 0, 20)
    put(in_second_batch, two_schools[1][0], 3, 30)
    assert in_second_batch.send("post", "/training/continue?order=10").json()["answered"] == 1


@pytest.mark.parametrize(("counted", "answered"), [(0, 3), (2, 1), (3, 0), (5, 0)])
def test_a_batch_that_was_stored_as_a_count_of_ratings_carries_on(two_schools, counted, answered):
    visitor = ApiVisitor(dict.fromkeys(two_schools[0][:3], 4))
    Rating.objects.update(first_revision=0)
    Visitor.objects.update(training_from=counted)
    as_they_were = SimpleNamespace(get_model=lambda _former_app, name: apps.get_model("visitors", name))
    import_module("recommender.migrations.0003_answer_orders").count_batches_in_revisions(as_they_were, None)
    visitor.rate(two_schools[1][0], 4)
    assert visitor.get("/training")["answered"] == answered + 1
