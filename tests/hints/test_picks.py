import pytest
from django.test import Client

from museum import bulk_edits
from museum.models import Painting
from recommender.models import TasteModel
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.museums import set_recommender
from tests.support.visitors import ApiVisitor
from tests.support.walks import restart
from visitors.models import Pick, Rating, Visitor


def grid(visitor):
    return [item["id"] for item in visitor.get("/training/picks")["items"]]


def tap(visitor, shown, picked, query=""):
    return visitor.send("post", f"/training/picks{query}", {"shown": shown, "picked": picked})


def tapped(visitor):
    return [item["id"] for item in visitor.get("/picks")["items"]]


def test_taps_order_the_museum_and_are_no_ratings(two_schools):
    blue, visitor = {painting.pk for painting in two_schools[1]}, ApiVisitor()
    shown = grid(visitor)
    assert len(shown) == 12
    assert tap(visitor, shown, list(blue & set(shown))).status_code == 200
    assert set(visitor.order()[:8]) <= blue
    assert tapped(visitor) == sorted(blue & set(shown))
    assert visitor.get("/ratings")["items"] == []
    assert all(item["rating"] is None for item in visitor.walk())
    set_recommender()
    assert TasteModel.objects.last().ratings == Rating.objects.count() == 0


def test_a_grid_holds_still_and_grids_never_repeat_a_painting(two_schools):
    rated = two_schools[0][0]
    visitor = ApiVisitor({rated: 4})
    first = grid(visitor)
    set_recommender(predictor="random")
    restart()
    assert grid(visitor) == first
    second = [item["id"] for item in tap(visitor, first, []).json()["items"]]
    assert grid(visitor) == second
    assert len({rated.pk, *first, *second}) == 1 + len(first + second) == 24
    assert tap(visitor, second, second[:1]).json()["items"] == []
    assert Client().get("/api/v1/training/picks").json() == Client().get("/api/v1/training/picks").json()


def test_paintings_that_the_model_does_not_know_fill_the_grid(db):
    assert grid(ApiVisitor()) == []
    paintings = [add_painting(f"Study {n}").pk for n in range(3)]
    assert sorted(grid(ApiVisitor())) == paintings
    run_jobs()
    paintings.append(add_painting("The newest").pk)
    assert sorted(grid(ApiVisitor())) == paintings


@pytest.mark.parametrize("opening", ["picks", "batch"])
def test_the_batch_is_whole_after_taps_and_asks_about_other_paintings(two_schools, opening):
    set_recommender(opening=opening)
    visitor = ApiVisitor()
    tap(visitor, shown := grid(visitor), shown[:3])
    training = visitor.get("/training")
    assert (training["answered"], training["total"]) == (0, 8)
    assert training["painting"]["id"] not in shown


def test_a_grid_sent_twice_or_late(two_schools):
    visitor = ApiVisitor()
    shown = sorted(grid(visitor))
    for _ in range(2):
        tap(visitor, shown, shown[:2], "?order=20")
    tap(visitor, shown, shown[5:], "?order=10")
    assert (tapped(visitor), Visitor.objects.get().revision) == (shown[:2], 1)
    assert visitor.send("delete", f"/picks/{shown[0]}?order=15").status_code == 409
    assert visitor.send("delete", f"/picks/{shown[0]}?order=30").status_code == 204
    tap(visitor, shown, shown[:2], "?order=20")
    assert tapped(visitor) == shown[1:2]
    tap(visitor, shown, shown[3:4])
    assert tapped(visitor) == shown[3:4]


def test_a_walk_holds_its_order_while_taps_change(two_schools):
    red, blue = ([painting.pk for painting in school[:3]] for school in two_schools)
    visitor = ApiVisitor()
    tap(visitor, red + blue, blue)
    whole, cursor = visitor.order(), visitor.get("/corridors/for-you", limit=3)["next"]
    tap(visitor, red + blue, red)
    restart()
    assert visitor.order() != whole
    assert visitor.order(cursor=cursor) == whole[3:]


def test_bad_lists_are_refused_whole(two_schools):
    visitor = ApiVisitor()
    shown = grid(visitor)
    assert "not in `shown`" in tap(visitor, shown[1:], shown[:1]).text
    for bad in ([1] * 101, ["1"], [1.5], [True], [0], [10**30], None):
        assert tap(visitor, bad, []).status_code == 422
    unknown = tap(visitor, [*shown, 99999], shown[:1])
    assert (unknown.status_code, "99999" in unknown.text) == (404, True)
    assert not Pick.objects.exists()
    assert Client().post("/api/v1/training/picks", {}, "application/json").status_code == 401


def test_paintings_withdrawn_or_deleted_meanwhile(two_schools):
    visitor = ApiVisitor()
    shown = sorted(grid(visitor))
    bulk_edits.update(Painting.objects.filter(pk=shown[0]), status=Painting.Status.WITHDRAWN)
    assert tap(visitor, shown, shown[:4]).status_code == 200
    bulk_edits.update(Painting.objects.filter(pk=shown[1]), status=Painting.Status.WITHDRAWN)
    bulk_edits.delete(Painting.objects.filter(pk=shown[2]))
    assert tapped(visitor) == shown[3:4]
    assert len(visitor.order()) == 21
    assert visitor.send("delete", f"/picks/{shown[1]}").status_code == 204
