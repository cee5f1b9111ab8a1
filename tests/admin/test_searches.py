"""What curators learn of visitors' searches, and their own search."""

import re
from datetime import timedelta

from django.db.models import F

from corridors.models import SearchCount
from corridors.search import counting
from museum.models import Painting
from tests.support.collection import add_painting
from tests.support.curating import listed
from tests.support.pages import PageVisitor
from tests.support.visitors import ApiVisitor

SCREEN = "/admin/corridors/searchcount/"


def table(page, name):
    section = re.search(rf'id="{name}".*?</section>', page.text, re.S)[0]
    return {text: int(count) for text, count in re.findall(r'<a [^>]*>([^<]*)</a>.*?"number">(\d+)', section, re.S)}


def test_curators_see_what_is_searched_for_and_what_no_label_has(curator):
    add_painting("Harbour")
    for query in ("Harbour", " harbour ", "<b>skull</b>", "me@example.org", "%"):
        PageVisitor().get("/search/", {"q": query})
    ApiVisitor().get("/search", q="HARBOUR")
    page = curator.get(SCREEN)
    assert table(page, "commonest") == {"harbour": 3, "&lt;b&gt;skull&lt;/b&gt;": 1}
    assert table(page, "unmatched") == {"&lt;b&gt;skull&lt;/b&gt;": 1}

    add_painting("Skull B")
    assert table(curator.get(SCREEN), "unmatched") == {}


def test_one_search_counts_once(db, client):
    add_painting("Harbour")
    client.get("/search/?q=harbour", headers={"Referer": "http://testserver/search/?q=ship"})
    client.get("/search/?q=harbour&page=2")
    client.get("/search/suggestions/?q=harbour")
    client.get("/api/v1/search?q=harbour&cursor=24")
    for before in ("search/?q=harbour", "paintings/1-harbour/?from=search&q=harbour", "corridors/search-cT1h/"):
        client.get("/search/?q=harbour&artist=ito", headers={"Referer": f"http://testserver/{before}"})
    counting.save_counts()
    assert list(SearchCount.objects.values_list("text", "times", "missed")) == [("harbour", 1, 0)]


def test_counts_are_bounded_in_number_and_in_age(curator, client, monkeypatch):
    monkeypatch.setattr(counting, "MOST_TEXTS_A_DAY", 2)
    for query in ("one", "two", "three", "two"):
        client.get("/search/", {"q": query})
        counting.save_counts()
    assert table(curator.get(SCREEN), "commonest") == {"two": 2, "one": 1}

    SearchCount.objects.update(day=F("day") - timedelta(days=40))
    assert "Nobody has searched" in curator.get(SCREEN).text
    assert len(table(curator.get(SCREEN, {"days": 365}), "commonest")) == 2
    SearchCount.objects.update(day=F("day") - timedelta(days=330))
    client.get("/search/?q=four")
    assert table(curator.get(SCREEN, {"days": 365}), "commonest") == {"four": 1}
    assert SearchCount.objects.count() == 1


def test_a_curators_search_reads_drafts_and_tells_of_a_correction(curator):
    draft = add_painting("Harbours", "Rembrandt", status="draft", medium="Tempera")
    add_painting("Field")
    assert listed(curator, Painting, q="harbour in tempera") == listed(curator, Painting, q="rembrant") == [draft]
    assert "These match “rembrandt”" in curator.get("/admin/museum/painting/?q=rembrant").text
