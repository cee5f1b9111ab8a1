"""Promises that hold on all of the visitor's pages."""

import re

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext

from corridors.models import Exhibit, Exhibition, Page
from corridors.sitemaps import MuseumSitemap
from museum.models import Artist, Museum, Painting, Source
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor

# With the queries that each makes, once warm, for a visitor with ratings.
PAGES = {
    "/": 1,
    "/corridors/for-you/": 1,
    "/corridors/for-you/?view=grid": 1,
    "/corridors/": 1,
    "/corridors/?kind=style": 1,
    "/artists/": 1,
    "/training/": 5,
    "/training/ratings/": 4,
    "/training/wish/": 3,
    "/search/": 1,
    "/search/?q=blue+cezanne": 1,
    "/search/?colour=%23b3312a": 1,
    "/gallery/": 2,
    "/gallery/taste/": 2,
    "/gallery/keep/": 5,
    "/account/sign-in/": 1,
    "/about/": 1,
    "/privacy/": 1,
}
FORMS = ["/rate/", "/gallery/share/", "/gallery/take-back/", "/account/sign-out/"]
FORM_PAGES = [
    "/training/",
    "/training/picks/",
    "/training/wish/",
    "/gallery/ticket/",
    "/gallery/earlier/",
    "/account/email/",
    "/gallery/erase/",
    "/account/sign-in/",
    "/account/sign-up/",
    "/account/password/",
]
MARKUP = '"><img src=x onerror=alert(1)></script><blank csrf_token>{walk}'


def queries_of(guest, path):
    with CaptureQueriesContext(connection) as queries:
        assert guest.get(path).status_code == 200
    return len(queries)


def test_warm_pages_make_a_fixed_few_queries(two_schools):
    red, blue = two_schools
    guest = PageVisitor({red[0]: 1, blue[0]: 5})
    expected = PAGES | {blue[1].get_absolute_url(): 1}
    for path in expected:
        guest.get(path)
    assert {path: queries_of(guest, path) for path in expected} == expected


def test_cold_pages_make_no_query_for_each_painting_or_corridor(db):
    paintings = [add_painting(f"Scene {n}", f"Painter {n // 3}", f"Style {n % 9}") for n in range(60)]
    run_jobs()
    guest = PageVisitor({painting: 1 + n % 5 for n, painting in enumerate(paintings[:6])})
    for path, warm in (PAGES | {paintings[9].get_absolute_url(): 1}).items():
        Museum.load().save()
        guest.get("/search/suggestions/")  # Makes the floor plan and the index, which are not the page's own cost.
        assert queries_of(guest, path) <= warm + 5, path


@pytest.mark.parametrize("size", [0, 1, 3])
def test_a_museum_with_next_to_nothing_works(db, size):
    paintings = [add_painting(f"Scene {n}") for n in range(size)]
    for guest in (PageVisitor(), PageVisitor(dict.fromkeys(paintings, 5))):
        for path in [*PAGES, "/sitemap.xml", *(painting.get_absolute_url() for painting in paintings)]:
            assert guest.get(path).status_code == 200, path
        run_jobs()


def test_markup_in_any_text_stays_text_and_nothing_is_inline(db):
    texts = dict.fromkeys(("date", "genre", "medium", "dimensions", "description", "rights", "credit"), MARKUP)
    paintings = [add_painting(MARKUP, MARKUP, MARKUP, source_url="javascript:alert(1)", **texts) for _ in range(4)]
    paintings.append(add_painting(alt_text=MARKUP))
    gone = add_painting(MARKUP, MARKUP, status="withdrawn")
    Artist.objects.update(dates=MARKUP)
    show = Exhibition.objects.create(title=MARKUP, slug="show", wall_text=MARKUP, published=True)
    Exhibit.objects.create(exhibition=show, painting=paintings[0])
    Page.objects.bulk_create(Page(kind=kind, text=f"{MARKUP}\n\n{MARKUP}.") for kind in Page.Kind.values)
    Museum(pk=1, name=MARKUP, welcome=MARKUP).save()
    run_jobs()
    guest = PageVisitor({paintings[0]: 5})
    own = [show.get_absolute_url(), *(painting.get_absolute_url() for painting in [*paintings, gone])]
    asked = [f"{path}{MARKUP}" for path in ("/search/?q=", "/artists/?q=", "/corridors/for-you/?walk=", "/no/")]
    for path in [*PAGES, "/legal/", *own, *asked]:
        text = guest.get(path).text
        assert "&lt;img src=x" in text, path
        assert not re.search(r'<img src=x|<hole|href="javascript|<style| style=|<script>', text), path


def test_each_address_takes_only_its_own_methods(db):
    painting = add_painting()
    guest = PageVisitor({painting: 4})
    for path in [*PAGES, painting.get_absolute_url(), "/gallery/download/", "/sitemap.xml", "/robots.txt"]:
        if path not in FORM_PAGES:
            assert guest.send(path).status_code == 405, path
    for path in FORMS:
        assert guest.get(path).status_code == 405, path


def test_no_form_is_taken_without_its_csrf_token(db):
    painting = add_painting()
    guest = PageVisitor({painting: 4})
    for path in [*FORMS, *FORM_PAGES, "/ticket/anything/"]:
        response = guest.post(path, {"rating": f"{painting.pk}:1"})
        assert response.status_code == 403, path
        assert "That was not saved" in response.text
    assert guest.ratings == {painting: 4}


def test_the_busy_pages_read_no_session(two_schools, admin_client):
    for path in ("/", "/corridors/for-you/", "/training/", two_schools[0][0].get_absolute_url()):
        assert not admin_client.get(path).wsgi_request.session.accessed, path


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "429", "500", "503"])
def test_error_pages_need_no_database(name):
    assert "Back to the lobby" in render_to_string(f"{name}.html")


@pytest.mark.parametrize(
    "path", ["/nowhere/", "/corridors/nowhere/", "/corridors/?kind=x", "/paintings/99/", "/legal/"]
)
def test_an_address_that_leads_nowhere_gets_the_museums_own_page(db, client, path):
    Museum(pk=1, name="Harbour Gallery").save()
    response = client.get(path)
    assert response.status_code == 404
    assert "There is no such room · Harbour Gallery" in response.text


def test_the_sample_is_labelled_on_every_page(db):
    assert "Generated studies" not in PageVisitor().get("/").text
    add_painting(source=Source.objects.create(key=Source.SAMPLE))
    for path in PAGES:
        assert "Generated studies, simulated visitors" in PageVisitor().get(path).text, path
    assert "import_paintings" in PageVisitor().get("/about/").text


def test_privacy_names_the_idle_time_and_every_cookie_until_the_curator_rewrites_it(db, settings):
    settings.VISITOR_IDLE_DAYS = 42
    guest = PageVisitor()
    guest.rate(add_painting(), 4, {"in": "for-you"})
    text = guest.get("/privacy/").text
    assert "after 42 days" in text
    assert all(f"<p>{cookie}: " in text for cookie in guest.cookies)
    Page.objects.create(kind="privacy", text="Who we are\r\n\r\nThe town council.")
    text = guest.get("/privacy/").text
    assert "<h2>Who we are</h2>" in text
    assert "42 days" not in text


def test_the_sitemap_lists_what_hangs_and_splits_when_large(two_schools, monkeypatch):
    client, draft = Client(), add_painting(status="draft")

    def addresses(path):
        return re.findall(r"<loc>http://testserver(.*?)</loc>", client.get(path).text)

    whole = addresses("/sitemap.xml")
    assert {painting.get_absolute_url() for painting in Painting.objects.hung()} < set(whole)
    assert "/corridors/style-baroque/" in whole
    assert draft.get_absolute_url() not in whole
    monkeypatch.setattr(MuseumSitemap, "limit", 10)
    assert [address for part in addresses("/sitemap.xml") for address in addresses(part)] == whole
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
