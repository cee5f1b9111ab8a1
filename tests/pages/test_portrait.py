"""The portrait says only what the visitor's answers bear."""

import html
import re

import numpy as np
import pytest

from museum.models import Painting
from tests.support.pages import PageVisitor
from visitors.giving_hints import store_picks, store_wish
from visitors.hints import Thing

PORTRAIT = "/gallery/taste/"


def claims_on(response):
    return [html.unescape(claim) for claim in re.findall(r'class="statement">\s*<div>\s*<h2>([^<]*)', response.text)]


def test_one_sentence_rests_on_the_same_paintings(two_schools):
    red, blue = two_schools
    page = PageVisitor(dict.fromkeys(blue[:5], 5) | dict.fromkeys(red[:5], 1)).get(PORTRAIT)
    assert claims_on(page) == ["You love the work of Paul Cézanne."]
    assert "You rated 5 of 5 like these good or excellent, and 0 of 5 others." in page.text
    assert 'href="/corridors/style-impressionism/"' in page.text
    assert {int(pk) for pk in re.findall(r'src="/images/(\d+)/', page.text)} < {each.pk for each in blue[:5]}


def test_what_they_avoid_is_named(two_schools):
    red, blue = two_schools
    page = PageVisitor(dict.fromkeys(blue[:6], 3) | dict.fromkeys(red[:6], 1)).get(PORTRAIT)
    assert claims_on(page) == ["The work of Anonymous Fleming leaves you cold."]
    assert "You rated 6 of 6 like these bad or terrible, and 0 of 6 others." in page.text


def test_a_generous_rater_is_read_by_the_top_of_the_scale(two_schools):
    red, blue = two_schools
    page = PageVisitor(dict.fromkeys(blue[:5], 5) | dict.fromkeys(red[:5], 4)).get(PORTRAIT)
    assert "You rated 5 of 5 like these excellent, and 0 of 5 others." in page.text


@pytest.mark.parametrize(
    ("blues", "reds", "words"),
    [
        ([], [], "The canvas is blank"),
        ([5], [], "too soon to say"),
        ([5] * 6, [5] * 2, "liked everything so far"),
        ([3] * 4, [3] * 4, "Nothing has won you over"),
        ([5, 5, 1, 4], [5, 2, 1, 4], "No one subject, painter or style"),
    ],
)
def test_thin_evidence_gets_no_claim(two_schools, blues, reds, words):
    red, blue = two_schools
    page = PageVisitor(dict(zip(blue, blues, strict=False)) | dict(zip(red, reds, strict=False))).get(PORTRAIT)
    assert words in page.text
    assert claims_on(page) == ["The museum has a hunch about these."] * (5 in blues)


def test_ratings_picks_and_the_wish_are_counted_apart(two_schools):
    red, blue = two_schools
    guest = PageVisitor({red[0]: 3})
    store_picks(guest.visitor, {each.pk: each in blue for each in blue[:5] + red[1:9]}, None)
    ids, strengths = np.array([each.pk for each in blue]), np.full(12, 3)
    things = [Thing.found_in("<sea>", False, ids, strengths), Thing.found_in("cars", False, ids[:0], strengths[:0])]
    store_wish(guest.visitor, "<sea>, cars", things, "", None)
    page = guest.get(PORTRAIT)
    assert claims_on(page)[:2] == ["You love the work of Paul Cézanne.", "You wished for “<sea>”."]
    for words in ("5 picks", "1 rating", "Your wish", "You picked 5 of 5 like these", "found nothing like that"):
        assert words in page.text
    assert "You rated" not in page.text


def test_withdrawn_paintings_bear_no_claim(two_schools):
    red, blue = two_schools
    guest = PageVisitor(dict.fromkeys(blue[:4], 5) | dict.fromkeys(red[:6], 3))
    assert "Cézanne" in claims_on(guest.get(PORTRAIT))[0]
    for painting in blue[:2]:
        painting.status = Painting.Status.WITHDRAWN
        painting.save()
    assert claims_on(guest.get(PORTRAIT)) == ["The museum has a hunch about these."]
