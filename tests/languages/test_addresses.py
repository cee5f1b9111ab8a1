"""Which language a request gets, and where each language's pages are."""

import re
from xml.etree import ElementTree

import pytest

from corridors.sitemaps import MuseumSitemap
from tests.support.languages import speak
from tests.support.pages import VISITOR_PAGES, PageVisitor, link_in

SITE = "http://testserver"


def language_of(response):
    assert response.status_code == 200
    declared = re.search(r'<html lang="([\w-]+)"', response.text)[1]
    assert response["Content-Language"] == declared
    return declared


def test_a_museum_with_one_language_is_as_it_was(client, two_schools):
    lobby = client.get("/", headers={"Accept-Language": "fr"})
    assert language_of(lobby) == "en-gb"
    assert "hreflang" not in lobby.text
    assert "Accept-Language" not in lobby["Vary"]


@pytest.mark.parametrize(
    ("accepted", "arrives_at"),
    [("fr-BE,nl;q=0.8", "/fr/artists/?letter=T"), ("ja,nl;q=0.5,en;q=0.4", "/nl/artists/?letter=T")],
)
def test_someone_who_arrives_is_sent_to_their_browsers_language(client, night, accepted, arrives_at):
    response = client.get("/artists/?letter=T", headers={"Accept-Language": accepted})
    assert (response.status_code, response["Location"]) == (302, arrives_at)
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("accepted", ["en-US,fr;q=0.9", "de", "fr;q=0", "*", "", "\0;;q=x"])
def test_anyone_else_gets_the_main_language(client, night, accepted):
    response = client.get("/", headers={"Accept-Language": accepted})
    assert language_of(response) == "en-gb"
    assert "Accept-Language" in response["Vary"]


def test_an_address_in_a_language_gives_that_language_to_everyone(client, night):
    client.get("/?lang=nl")
    assert language_of(client.get("/fr/", headers={"Accept-Language": "nl"})) == "fr"


def test_the_switcher_keeps_the_place_and_is_remembered(client, night):
    french = {"Accept-Language": "fr"}
    page = client.get("/fr/search/?q=night&genre=group-portrait", headers=french)
    assert client.get(link_in(page, 'hreflang="nl"'))["Location"] == "/nl/search/?q=night&genre=group-portrait"
    assert client.get("/", headers=french)["Location"] == "/nl/"
    assert client.get(link_in(page, 'hreflang="en"'))["Location"] == "/search/?q=night&genre=group-portrait"
    assert language_of(client.get("/", headers=french)) == "en-gb"


def test_a_tab_stays_in_its_language_when_another_has_switched(client, night):
    client.get("/?lang=nl")
    assert language_of(client.get("/about/", headers={"Sec-Fetch-Site": "same-origin"})) == "en-gb"


@pytest.mark.parametrize("path", ["/fr//example.org/?lang=en", "/de//example.org/", "/de/%5Cexample.org/", "/de/%09/x"])
def test_no_redirect_leaves_the_museum(client, night, path):
    assert re.match(r"/[\w%]", client.get(path)["Location"])


def test_an_open_page_can_rate_after_its_language_is_given_up(night):
    guest = PageVisitor()
    speak("en", "nl")
    guest.send("/fr/rate/", {"rating": f"{night.pk}:5", "next": "/fr/gallery/"}, follow=True)
    assert guest.ratings == {night: 5}


def test_english_can_be_a_further_language(client, night):
    speak("fr", "en")
    assert (language_of(client.get("/")), language_of(client.get("/en/"))) == ("fr", "en-gb")
    assert client.get("/fr/about/")["Location"] == "/about/"


def test_a_link_from_before_its_language_was_the_main_one_keeps_that_language(client, night):
    speak("fr", "en")
    assert language_of(client.get("/fr/about/", headers={"Accept-Language": "en"}, follow=True)) == "fr"


@pytest.mark.parametrize("code", ["pt", "ast"])
def test_a_ticked_language_whose_wording_is_gone_still_has_its_pages(client, night, code):
    speak("en", code)
    page = client.get("/", headers={"Accept-Language": code}, follow=True)
    assert (page.redirect_chain, language_of(page)) == ([(f"/{code}/", 302)], code)


def test_each_page_names_itself_in_the_other_languages(client, night):
    path = night.get_absolute_url()
    wanted = {"en": SITE + path, "fr": f"{SITE}/fr{path}", "nl": f"{SITE}/nl{path}", "x-default": SITE + path}
    for address in wanted.values():
        page = client.get(f"{address}?in=for-you").text
        assert dict(re.findall(r'<link rel="alternate" hreflang="(.*?)" href="(.*?)"', page)) == wanted
        assert f'<link rel="canonical" href="{address}">' in page


def listed(client, address="/sitemap.xml"):
    root = ElementTree.fromstring(client.get(address).content)
    if root.tag.endswith("sitemapindex"):
        return {url: others for file in root for url, others in listed(client, file.findtext("{*}loc")).items()}
    return {url.findtext("{*}loc"): {link.get("href") for link in url.findall("{*}link")} for url in root}


@pytest.mark.parametrize("limit", [500, 5])
def test_the_sitemap_has_each_page_in_each_language(client, night, monkeypatch, limit):
    monkeypatch.setattr(MuseumSitemap, "limit", limit)
    urls = listed(client)
    addresses = {SITE + prefix + night.get_absolute_url() for prefix in ("", "/fr", "/nl")}
    assert all(urls[address] == addresses for address in addresses)
    assert {client.get(url).status_code for url in urls} == {200}


def test_robots_keep_out_of_private_pages_in_each_language(client, night):
    lines = client.get("/robots.txt").text.splitlines()
    assert {"Disallow: /ticket/", "Disallow: /fr/ticket/", "Disallow: /nl/search/?"} < set(lines)


def test_no_link_or_form_leads_out_of_the_language(night):
    guest = PageVisitor({night: 5})
    for path in [*VISITOR_PAGES, night.get_absolute_url()]:
        guest.get(path)  # So that the main language is in every cache first.
        page = guest.get(f"/fr{path}", follow=True)
        addresses = re.findall(r'(?:href|action|-url|data-suggestions|name="next" value)="(/[^"]*)"', page.text)
        assert [each for each in addresses if not re.match("/(fr|static|images|iiif|admin)/", each)] == [], path


def test_a_visitor_can_leave_a_language_with_a_code_of_three_letters(client, night):
    speak("en", "ast")
    assert client.get("/ast/about/?lang=en")["Location"] == "/about/"
