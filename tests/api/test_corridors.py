import pytest

from museum.models import Painting
from recommender.model.fitting import publish_model
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.museums import set_recommender
from tests.support.visitors import ApiVisitor
from tests.support.walks import outlive_the_model, restart
from visitors.models import Visitor


def ids(paintings):
    return {painting.pk for painting in paintings}


def test_every_kind_of_corridor_is_there(two_schools):
    corridors = {item["slug"]: item for item in ApiVisitor().get("/corridors", limit=100)["items"]}
    assert {item["kind"] for item in corridors.values()} == {"for-you", "artist", "style", "genre", "period", "colour"}
    assert corridors["for-you"]["size"] == 24
    assert (corridors["artist-paul-cezanne"]["size"], corridors["genre-marine"]["name"]) == (12, "Marine")
    assert corridors["period-1600-1649"]["name"] == "Early 17th century"


def test_a_rating_counts_on_the_very_next_request(two_schools):
    red, blue = two_schools
    visitor = ApiVisitor({red[0]: 5, blue[0]: 1})
    items = visitor.walk()
    assert {item["id"] for item in items[:6]} <= ids(red)
    assert items[0]["reason"] == "By Anonymous Fleming, like “Red 0”, which you rated excellent."
    assert [(item["id"], item["rating"]) for item in items[-2:]] == [(red[0].pk, 5), (blue[0].pk, 1)]
    visitor.rate(red[0], 1)
    visitor.rate(blue[0], 5)
    assert set(visitor.order()[:6]) <= ids(blue)


def test_pearson_follows_visitors_of_like_taste(two_schools):
    red, blue = two_schools
    ApiVisitor({red[0]: 5, red[1]: 1, blue[0]: 5, blue[1]: 1})
    ApiVisitor({red[0]: 1, red[1]: 5, blue[0]: 1, blue[1]: 5})
    set_recommender(predictor="pearson")
    items = ApiVisitor({red[0]: 4, red[1]: 2}).walk("style-impressionism")
    assert (items[0]["id"], items[-1]["id"]) == (blue[0].pk, blue[1].pk)
    assert items[0]["predicted"] > 4.5


@pytest.mark.parametrize("why", ["excluded", "simulated"])
def test_an_excluded_or_simulated_visitor_sways_nobody(two_schools, why):
    painting = two_schools[0][0]
    ApiVisitor({painting: 5})
    Visitor.objects.update(**{why: True})
    ApiVisitor({painting: 2})
    set_recommender(predictor="base")
    assert ApiVisitor().get(f"/paintings/{painting.pk}")["predicted"] == pytest.approx(2)


def test_the_lobby_leads_with_what_the_visitor_likes_and_has_left_to_see(two_schools):
    red, blue = two_schools
    only = add_painting("Only one", style="Fauvism")
    visitor = ApiVisitor({blue[0]: 5, blue[1]: 5, red[0]: 2, only: 5})
    doors = visitor.get("/corridors", kind="style")["items"]
    assert [door["name"] for door in doors] == ["Impressionism", "Baroque", "Fauvism"]


def test_corridors_are_listed_page_by_page(two_schools):
    visitor = ApiVisitor()
    first = visitor.get("/corridors", limit=5)
    whole = visitor.get("/corridors", limit=100)["items"]
    visitor.rate(two_schools[1][0], 5)
    rest = visitor.get("/corridors", limit=100, cursor=first["next"])["items"]
    assert [door["slug"] for door in first["items"] + rest] == [door["slug"] for door in whole]
    present = visitor.get("/corridors", limit=100)["items"]
    assert all(door in present for door in rest)


@pytest.mark.parametrize("rated_before", [0, 3])
def test_a_walk_holds_still_through_ratings_refits_and_another_process(two_schools, rated_before):
    red, blue = two_schools
    visitor = ApiVisitor(dict.fromkeys(red[:rated_before], 5))
    promised = visitor.order()
    first = visitor.get("/corridors/for-you", limit=5)
    for painting in red[:2]:
        visitor.rate(painting, 1)
    visitor.send("delete", f"/ratings/{red[2].pk}")
    visitor.rate(blue[5], 5)
    publish_model()
    restart()
    rest = visitor.walk(limit=4, cursor=first["next"])
    assert [item["id"] for item in first["items"] + rest] == promised != visitor.order()


def test_a_walk_skips_nothing_when_paintings_come_and_go(two_schools):
    visitor = ApiVisitor({two_schools[0][0]: 5})
    promised = visitor.order()
    cursor = visitor.get("/corridors/for-you", limit=5)["next"]
    for pk in (promised[0], promised[4], promised[9]):
        painting = Painting.objects.get(pk=pk)
        painting.status = Painting.Status.WITHDRAWN
        painting.save()
    new = add_painting("New")
    assert [pk for pk in visitor.order(limit=3, cursor=cursor) if pk != new.pk] == promised[5:9] + promised[10:]


def test_a_cursor_whose_model_is_gone_is_refused_rather_than_reshuffled(two_schools):
    visitor = ApiVisitor()
    cursor = visitor.get("/corridors/for-you", limit=5)["next"]
    outlive_the_model()
    assert visitor.send("get", f"/corridors/for-you?cursor={cursor}").status_code == 410


@pytest.mark.parametrize("path", ["/corridors", "/corridors/for-you"])
def test_another_visitors_cursor_is_refused(two_schools, path):
    red, blue = two_schools
    cursor = ApiVisitor({red[0]: 5}).get(path, limit=5)["next"]
    assert ApiVisitor({blue[0]: 5}).send("get", f"{path}?cursor={cursor}").status_code == 410


def test_a_cursor_holds_neither_predictions_nor_reasons(two_schools):
    red, blue = two_schools
    visitor = ApiVisitor({red[0]: 5, blue[0]: 1})
    cursor = visitor.get("/corridors/for-you", limit=5)["next"]
    visitor.rate(red[0], 1)
    visitor.send("delete", f"/ratings/{blue[0].pk}")
    present = {item["id"]: item for item in visitor.walk()}
    items = visitor.walk(cursor=cursor)
    quoting = [item["reason"] for item in items if "which you rated" in item["reason"]]
    assert quoting
    assert all(reason.endswith("“Red 0”, which you rated terrible.") for reason in quoting)
    for item in items:
        assert item["predicted"] == present[item["id"]]["predicted"]


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "cursor=nonsense", "cursor=-0.99999999999999999999"])
def test_bad_paging_is_refused(db, client, query):
    assert client.get(f"/api/v1/corridors/for-you?{query}").status_code == 422


def test_a_painting_newer_than_the_model_hangs_at_once(two_schools):
    new = add_painting("New", style="Baroque")
    item = next(item for item in ApiVisitor().walk("style-baroque") if item["id"] == new.pk)
    assert 1 <= item["predicted"] <= 5
    assert item["reason"] == "Newly hung."


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_tiny_museum_works_with_and_without_a_model(db, count):
    paintings = [add_painting(colour=(80 * n, 40, 40)) for n in range(count)]
    visitor = ApiVisitor(dict.fromkeys(paintings[:1], 4))
    assert set(visitor.order()) == ids(paintings)
    run_jobs()
    assert set(visitor.order()) == ids(paintings)
    assert sum(door["size"] for door in visitor.get("/corridors", kind="colour")["items"]) == count


def test_a_corridor_costs_few_queries(two_schools, django_assert_num_queries):
    visitor = ApiVisitor({two_schools[0][0]: 5})
    visitor.walk()
    with django_assert_num_queries(1):
        visitor.walk()
    visitor.rate(two_schools[0][1], 5)
    with django_assert_num_queries(2):
        visitor.walk()
