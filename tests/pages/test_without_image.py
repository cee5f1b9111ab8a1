"""A work that is published without an image, or whose image is withheld."""

import pytest

from corridors.views import corridor
from museum.models import Painting
from tests.pages.test_every_page import PAGES
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor, link_in, works_on
from tests.support.records import add_image, add_maker, change
from tests.support.visitors import ApiVisitor


@pytest.fixture(params=[{"picture": None}, {"image_use": "withheld"}], ids=["no image", "withheld"])
def lost(request, two_schools):
    painting = add_painting(
        "Lost Harbour", "Paul Cézanne", "Fauvism", subjects=["boats"], year_from=1880, **request.param
    )
    add_maker(painting, "Ida Nemo")
    if painting.picture:
        add_image(painting)
    return painting


def test_it_has_a_page_and_a_record_but_no_image(lost, client):
    page = client.get(lost.get_absolute_url(), {"in": "for-you"}).text
    assert all(words in page for words in ("Lost Harbour", "Fauvism", "Boats", "/corridors/artist-ida-nemo/"))
    assert not any(
        mark in page for mark in (f"/images/{lost.pk}/", "og:image", 'name="rating"', "/iiif/", "style-fauvism")
    )
    item = ApiVisitor().get(f"/paintings/{lost.pk}")
    assert [item[name] for name in ("image", "images", "predicted", "subjects")] == [None, [], None, ["boats"]]
    assert ApiVisitor().get(f"/paintings/{lost.pk}/similar")["items"] == []
    assert lost.get_absolute_url() in client.get("/sitemap.xml").text
    assert client.get(f"/iiif/paintings/{lost.pk}/manifest.json").status_code == 404


def test_search_finds_it_and_its_filters_count_it(lost, client):
    for path in (
        "/search/?q=harbour",
        "/search/suggestions/?q=lost",
        "/search/?artist=ida-nemo",
        "/search/?q=boat&style=fauvism",
    ):
        assert lost.get_absolute_url() in client.get(path).text, path
    for route in ("/search", "/paintings"):
        ids = [item["id"] for item in ApiVisitor().get(route, q="cezanne")["items"]]
        assert (len(ids), ids[-1]) == (13, lost.pk)
        assert len(ApiVisitor().get(route, limit=100)["items"]) == 25
    sizes = {each["value"]: each["size"] for each in ApiVisitor().get("/search/filters", q="cezanne")["items"]}
    assert (sizes["paul-cezanne"], sizes["ida-nemo"], sizes["fauvism"]) == (13, 1, 1)
    walk = client.get(link_in(client.get("/search/?q=cezanne"), "/corridors/search-"))
    assert "12 paintings" in walk.text and "Lost Harbour" not in walk.text


def test_it_is_listed_under_each_maker_even_one_with_nothing_hung(lost, client):
    for path in ("artist-ida-nemo/", "artist-paul-cezanne/", "artist-paul-cezanne/?view=list"):
        page = client.get(f"/corridors/{path}")
        assert lost.get_absolute_url() in page.text and lost.pk not in works_on(page)
    for path in ("/artists/", "/sitemap.xml", "/search/suggestions/?q=nemo"):
        assert "/corridors/artist-ida-nemo/" in client.get(path).text, path
    assert ApiVisitor().walk("artist-ida-nemo") == []
    # A page that was opened while something hung there.
    hung, there = Painting.objects.hung().first(), {"in": "artist-ida-nemo"}
    assert client.get(hung.get_absolute_url(), there).status_code == 200
    assert PageVisitor().rate(hung, 1, there, follow=True).status_code == 200
    assert client.get("/corridors/style-fauvism/").status_code == 404


def test_it_hangs_nowhere_and_takes_no_answer(lost):
    run_jobs()
    guest, visitor = PageVisitor(), ApiVisitor()
    assert lost.pk not in visitor.order() + visitor.order("artist-paul-cezanne")
    assert guest.rate(lost, 5).status_code == 404
    assert visitor.send("put", f"/ratings/{lost.pk}", {"rating": 5}).status_code == 404
    assert visitor.send("post", "/training/picks", {"shown": [lost.pk], "picked": []}).status_code == 404
    [thing] = visitor.send("put", "/wish", {"text": "harbour"}).json()["things"]
    assert (thing["size"], thing["sure"]) == (0, False)


def test_ratings_given_before_an_image_was_withheld_are_kept(two_schools):
    red, blue = two_schools
    ratings = {red[0]: 5, red[1]: 5, blue[0]: 1}
    guest, visitor = PageVisitor(ratings), ApiVisitor(ratings)
    change(red[0], image_use="withheld")
    for _before_and_after_a_refit in range(2):
        for path in [*PAGES, red[0].get_absolute_url(), red[2].get_absolute_url(), "/search/?q=red"]:
            page = guest.get(path)
            assert page.status_code == 200 and f"/images/{red[0].pk}/" not in page.text, path
        assert "Red 0" not in guest.get("/search/?colour=%23b3312a").text
        assert red[0].pk not in [item["id"] for item in visitor.get(f"/paintings/{red[1].pk}/similar")["items"]]
        run_jobs()
    assert visitor.get(f"/paintings/{red[0].pk}")["rating"] == 5
    assert visitor.send("post", "/training/picks", {"shown": [red[0].pk], "picked": []}).status_code == 200
    change(red[0], image_use="open")
    assert red[0].pk in works_on(guest.get("/gallery/"))


def test_a_museum_of_records_alone_works(db, monkeypatch):
    monkeypatch.setattr(corridor, "LISTED", 2)
    paintings = [add_painting(f"Blue {n}", "Paul Cézanne", "Baroque", picture=None) for n in range(3)]
    add_painting("Blue draft", "Paul Cézanne", picture=None, status=Painting.Status.DRAFT)
    run_jobs()
    guest = PageVisitor()
    for path in [
        *PAGES,
        "/sitemap.xml",
        "/api/v1/corridors",
        "/api/v1/search/filters",
        paintings[0].get_absolute_url(),
    ]:
        assert guest.get(path, follow=True).status_code == 200, path
    last = guest.get("/corridors/artist-paul-cezanne/?page=2").text
    assert [title in last for title in ("Blue 1", "Blue 2", "Blue draft")] == [False, True, False]
