import pytest

from tests.support.collection import add_painting
from tests.support.visitors import ApiVisitor


def titles(**query):
    return [item["title"] for item in ApiVisitor().get("/paintings", **query)["items"]]


@pytest.fixture
def catalogue(db):
    add_painting("Apples", "Unknown Norman", description="After Cézanne, with a green jug.", medium="Ink")
    add_painting("L'Estaque", "Paul Cézanne", "Post-Impressionism", medium="Ink")
    add_painting("Interior", "Vilhelm Hammershøi", medium="Ink")
    add_painting("100% Blue_", status="withdrawn")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("CEZANNE", ["L'Estaque", "Apples"]),
        ("cézanne jug", ["Apples"]),
        ("l’estaque", ["L'Estaque"]),
        ("hammershoi", ["Interior"]),
        ("impression", ["L'Estaque"]),
        ("blue", []),
        ("%", []),
        ("\x00", []),
    ],
)
def test_search_is_blind_to_case_and_accents_and_puts_the_label_first(catalogue, query, found):
    assert titles(q=query) == found


@pytest.mark.parametrize("query", ["", "ink"])
def test_paintings_are_listed_page_by_page(catalogue, query):
    first = ApiVisitor().get("/paintings", q=query, limit=2)
    assert [item["title"] for item in first["items"]] + titles(q=query, cursor=first["next"]) == titles(q=query)
    assert len(titles(q=query)) == 3


def test_a_label_is_text_even_where_it_is_missing(db, client):
    add_painting("1984", ref="007")
    item = ApiVisitor().get("/paintings")["items"][0]
    assert [item[field] for field in ("ref", "title", "artist", "style")] == ["007", "1984", "", ""]
    assert client.get(item["image"]["url"]).status_code == 200


def test_similar_paintings_look_alike(two_schools):
    red = two_schools[0]
    similar = ApiVisitor().get(f"/paintings/{red[0].pk}/similar")["items"]
    assert {item["id"] for item in similar[:8]} <= {painting.pk for painting in red[1:]}
