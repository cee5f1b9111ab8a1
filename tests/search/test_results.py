"""The search page and its routes: filters, suggestions, and a search as a corridor."""

import html
import re
import threading
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corridors.search import admission
from corridors.search.address import Search
from corridors.views import wall_parts
from museum import bulk_edits, name_edits
from museum.models import Painting, Subject
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor, field_in, link_in, works_on
from tests.support.visitors import ApiVisitor

RED, BLUE = (175, 45, 40), (40, 70, 140)


@pytest.fixture
def harbours(db):
    paintings = [
        add_painting("Harbour at dawn", "Monet", "Impressionism", RED, year_from=1872, subjects=["Boats", "Sun"]),
        add_painting("Harbour in fog", "Monet", "Impressionism", BLUE, year_from=1903, subjects=["Boats"]),
        add_painting("Harbour", "Signac", "Pointillism", BLUE, year_from=1905, genre="marine"),
        add_painting("Red Boats", "Signac", "Pointillism", BLUE, year_from=1890, subjects=["Boats"]),
        add_painting("Harbour of secrets", "Monet", "Unannounced", RED, status="draft", subjects=["Boats"]),
    ]
    run_jobs()
    return [painting.pk for painting in paintings]


def options(page):
    """By filter and name: the count and the address."""
    menus = re.findall(r'id="filter-(\w+)".*?<ul>(.*?)</ul>', page.text, re.S)
    item = r'<a href="([^"]*)"[^>]*>(?:<svg.*?</svg>)?([^<]*) <span>(\d+)'
    return {
        (kind, name): (int(count), html.unescape(url))
        for kind, items in menus
        for url, name, count in re.findall(item, items)
    }


def found(**parameters):
    return [item["id"] for item in ApiVisitor().get("/search", **parameters)["items"]]


def test_every_count_is_the_number_of_results_that_its_link_gives(harbours):
    guest, waiting, seen = PageVisitor(), ["/search/?q=harbour"], set()
    while waiting:
        for count, url in options(guest.get(waiting.pop())).values():
            if url not in seen:
                seen.add(url)
                assert len(works_on(guest.get(url))) == count > 0, url
                waiting += [url] * (url.count("&") < 2)
    counts = {option: count for option, (count, _url) in options(guest.get("/search/?q=harbour&artist=monet")).items()}
    assert (counts["artist", "Signac"], counts["subject", "Boats"], counts["colour", "Red"]) == (1, 2, 1)
    assert ("style", "Unannounced") not in counts and ("style", "Pointillism") not in counts


def test_the_api_finds_and_counts_as_the_page_does(harbours):
    asked = {"q": "harbours", "subject": "boats", "period": "1900-1949"}
    assert found(**asked) == works_on(PageVisitor().get("/search/", asked)) == harbours[1:2]
    counts = {
        (each["filter"], each["name"]): each["size"] for each in ApiVisitor().get("/search/filters", **asked)["items"]
    }
    assert counts == {option: count for option, (count, _) in options(PageVisitor().get("/search/", asked)).items()}
    assert (found(artist="signac"), found(colour="#B3312A"), found()) == (harbours[2:4], harbours[:1], harbours[:4])

    first = ApiVisitor().get("/search", q="harbuor", limit=2)
    assert (first["corrected"], [item["match"] for item in first["items"]]) == ("harbour", ["words", "words"])
    assert [item["id"] for item in first["items"]] + found(q="harbuor", cursor=first["next"]) == found(q="harbour")
    assert "corrected" not in ApiVisitor().get("/search", q="harbour")
    assert ApiVisitor().get("/paintings", q="harbuor")["corrected"] == "harbour"


def test_a_filter_follows_a_merge_and_says_when_it_has_gone(harbours):
    guest, (boats, sun) = PageVisitor(), Subject.objects.all()
    name_edits.merge(boats, [sun])
    assert len(works_on(guest.get("/search/?q=harbour&subject=sun"))) == 2
    name_edits.delete([boats])
    page = guest.get("/search/?q=harbour&subject=sun")
    assert works_on(page) == [] and "Subject: No longer here" in page.text
    assert link_in(page, "Remove the filter") == "/search/?q=harbour"


def test_a_correction_is_told_and_can_be_refused(harbours):
    page = PageVisitor().get("/search/", {"q": "Dawn by Monnet"})
    assert works_on(page) == harbours[:1] and "<b>Dawn by Monet</b>" in page.text
    as_typed = PageVisitor().get(link_in(page, "%22monnet%22"))
    assert works_on(as_typed) == [] and 'id="corrected"' not in as_typed.text


def test_words_that_no_one_label_has_are_offered_one_by_one(harbours):
    page = PageVisitor().get("/search/", {"q": "signac in the fog"})
    assert (link_in(page, "q=signac"), link_in(page, "q=fog")) == ("/search/?q=signac", "/search/?q=fog")


@pytest.mark.parametrize("query", ["red", "Red paintings", "rouge"])
def test_red_finds_red_pictures(harbours, query):
    items = ApiVisitor().get("/search", q=query)["items"]
    assert (items[0]["id"], items[0]["match"]) == (harbours[0], "picture")
    assert [item["title"] for item in items[1:]] == ["Red Boats"] * (query != "rouge")
    assert PageVisitor().get("/search/", {"q": query}).text.count("A machine’s guess") == 1
    assert harbours[0] not in [item["id"] for item in ApiVisitor().get("/paintings", q=query)["items"]]


def test_a_withdrawn_painting_leaves_every_result_at_once(harbours):
    searches = [{"q": "harbour"}, {"q": "red"}, {"colour": "#b3312a"}]
    assert all(harbours[0] in found(**asked) for asked in searches)
    bulk_edits.withdraw(Painting.objects.filter(pk=harbours[0]))
    assert not any(harbours[0] in found(**asked) for asked in searches)
    assert ("colour", "Red") not in options(PageVisitor().get("/search/?q=harbour"))


def test_suggestions_are_corridors_and_titles_that_hang(harbours, client):
    def suggested(typed):
        return [item["name"] for item in client.get("/search/suggestions/", {"q": typed}).json()["items"]]

    assert suggested("bo") == ["Boats", "Red Boats"]
    assert suggested("paintings by sig") == ["Signac", "Harbour", "Red Boats"]
    assert suggested("harbour i") == ["Harbour in fog"]
    assert suggested("signak")[0] == "Signac"
    assert suggested("secr") == suggested("unann") == suggested("") == []


def test_suggestions_heed_a_small_word_and_tell_namesakes_apart(db, client):
    add_painting("Irises", "Vincent van Gogh", date="1889")
    add_painting("Irises", "Vincent van Gogh", date="1890")
    for _ in range(3):
        add_painting("Arearea", "Paul Gauguin", style="Gothic")
    items = client.get("/search/suggestions/", {"q": "van g"}).json()["items"]
    assert [item["note"] for item in items] == ["Artist", "Vincent van Gogh, 1889", "Vincent van Gogh, 1890"]


def test_the_way_back_from_a_result_keeps_the_filters(harbours):
    guest, address = PageVisitor(), "/search/?q=harbour&artist=monet&colour=%232b4a8f"
    page = guest.get(link_in(guest.get(address), "/paintings/"))
    assert link_in(page, "way-back") == f"{address}#p{harbours[1]}"


def test_a_search_is_walked_in_the_visitors_own_order(two_schools, monkeypatch):
    monkeypatch.setattr(wall_parts, "PAGE_SIZE", 5)
    red, blue = two_schools
    for loved, other in ((red, blue), (blue, red)):
        guest = PageVisitor({loved[0]: 5, loved[1]: 5, other[0]: 1})
        address, met = link_in(guest.get("/search/?q=after+1500"), "/corridors/search-"), []
        while address:
            page = guest.get(address)
            met += works_on(page)
            # Rating on the way changes nothing in this walk.
            fields = {name: field_in(page, name) for name in ("in", "walk")}
            back = guest.rate(Painting(pk=met[-1]), 1, fields, follow=True)
            assert works_on(back) == works_on(page)
            address = link_in(page, 'rel="next"')
        assert sorted(met) == [painting.pk for painting in red + blue]
        assert set(met[:5]) <= {painting.pk for painting in loved}
        assert "“after 1500”" in guest.get("/").text
        # What they searched for is not stored with them.
        assert set(guest.visitor.ratings.values_list("corridor", flat=True)) == {""}


def test_a_search_corridor_that_is_empty_or_garbled(harbours, client):
    assert "No painting matches" in client.get(f"/corridors/search-{Search('zzz').key}/").text
    assert {client.get(f"/corridors/search{end}/").status_code for end in ("", "-", "-x", "-_-_-")} == {404}


@given(st.dictionaries(st.sampled_from(["q", "artist", "period", "colour"]), st.text() | st.text("a&=%+2 ")))
def test_a_corridors_address_holds_its_search(given):
    search = Search.named_in(given)
    assert Search.from_key(search.key) == search
    assert re.fullmatch(r"[\w-]*", search.key, re.ASCII)


@contextmanager
def crowded():
    """While the only place is taken."""
    taken, done = threading.Event(), threading.Event()

    def search():
        with admission.turn_to_search():
            taken.set()
            done.wait()

    admission.set_places(1)
    (other := threading.Thread(target=search)).start()
    taken.wait()
    try:
        yield
    finally:
        done.set()
        other.join()
        admission.set_places(4)


def test_in_a_crowd_search_gives_way_and_nothing_else_does(harbours):
    guest, slug = PageVisitor(), f"search-{Search('harbour').key}"
    searches = ["/search/?q=a", "/search/suggestions/?q=a", "/api/v1/search?q=a", f"/corridors/{slug}/"]
    with crowded():
        for response in map(guest.get, [*searches, "/api/v1/paintings?q=a"]):
            assert (response.status_code, response["Retry-After"]) == (429, "1")
        assert guest.get("/corridors/for-you/").status_code == 200
        assert guest.rate(Painting(pk=harbours[0]), 5, {"in": slug}).status_code == 302
    assert list(guest.ratings.values()) == [5]
    assert {guest.get(path).status_code for path in searches} == {200}


def test_brown_is_not_red_but_a_dull_blue_is_blue(db):
    colours = {"red": (160, 40, 35), "brown": (115, 75, 50), "skin": (205, 160, 130), "blue": (70, 85, 125)}
    ids = {name: add_painting(colour=colour).pk for name, colour in colours.items()}
    run_jobs()
    assert (found(q="red"), found(q="blue"), found(q="yellow")) == ([ids["red"]], [ids["blue"]], [])
