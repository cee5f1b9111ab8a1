"""The portrait says only what the visitor's answers bear."""

import html
import re

import numpy as np
import pytest

from corridors.training.portrait_wording import evidence
from museum.models import Painting, Subject
from recommender.engine.likings import Answers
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
    assert "You rated 5 of 5 like these good or excellent, and none of the other 5." in page.text
    assert 'href="/corridors/style-impressionism/"' in page.text
    assert {int(pk) for pk in re.findall(r'src="/images/(\d+)/', page.text)} < {each.pk for each in blue[:5]}


def test_what_they_avoid_is_named(two_schools):
    red, blue = two_schools
    page = PageVisitor(dict.fromkeys(blue[:6], 3) | dict.fromkeys(red[:6], 1)).get(PORTRAIT)
    assert claims_on(page) == ["The work of Anonymous Fleming leaves you cold."]
    assert "You rated 6 of 6 like these bad or terrible, and none of the other 6." in page.text


def test_a_generous_rater_is_read_by_the_top_of_the_scale(two_schools):
    red, blue = two_schools
    page = PageVisitor(dict.fromkeys(blue[:5], 5) | dict.fromkeys(red[:5], 4)).get(PORTRAIT)
    assert "You rated 5 of 5 like these excellent, and none of the other 5." in page.text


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
    assert claims_on(page) == ["You love the work of Paul Cézanne.", "You wished for “<sea>” and “cars”."]
    for words in ("5 picks", "1 rating", "Your wish", "You picked 5 of 5 like these", "Nothing here answers “cars”"):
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
    assert "8 ratings" in guest.get(PORTRAIT).text


def test_a_wish_for_several_things_is_one_statement_that_shows_each(two_schools):
    guest = PageVisitor()
    guest.send("/training/wish/", {"text": "Cézanne and Fleming, no unicorns or dragons"})
    page = guest.get(PORTRAIT)
    assert claims_on(page) == [
        "You wished for “Cézanne” and “Fleming”.",
        "You asked to avoid “unicorns” and “dragons”.",
    ]
    assert (page.text.count('alt="“Blue'), page.text.count('alt="“Red')) == (2, 2)
    assert "Nothing here answers “unicorns” or “dragons”" in page.text
    assert "further back" not in page.text
    assert "only your word" in page.text
    assert "Change your wish" in page.text
    guest.rate(two_schools[0][0], 1)
    assert "only your word" not in guest.get(PORTRAIT).text


def test_a_subject_that_is_renamed_or_deleted_does_not_linger(two_schools):
    red, blue = two_schools
    subject = Subject.objects.create(name="Harbours")
    subject.paintings.set(red[:4] + blue[:4])
    subject.save()
    guest = PageVisitor(dict.fromkeys(red[:3] + blue[:3], 5) | dict.fromkeys(red[4:9] + blue[4:9], 3))
    pages = PORTRAIT, blue[3].get_absolute_url()
    assert "“Harbours” is a subject" in guest.get(PORTRAIT).text
    subject.name = "Havens"
    subject.save()
    assert "“Havens” is a subject" in guest.get(PORTRAIT).text
    subject.delete()
    for page in pages:
        assert not re.search("Harbours|Havens", guest.get(page).text)


@pytest.mark.parametrize(
    ("others", "words"), [([1], "not the other one"), ([1, 1], "none of the other 2"), ([1, 5], "1 of the other 2")]
)
def test_the_evidence_counts_the_others_in_plain_words(others, words):
    ratings = np.array([5, 5, 5, *others], float)
    scale = {4: "good", 5: "excellent"}
    said = evidence(Answers(ratings, ratings == 0), np.arange(len(ratings)) < 3, scale, loved=True)
    assert said == [f"You rated 3 of 3 like these good or excellent, and {words}."]


@pytest.mark.parametrize(
    "name", ["Attributed to Rubens", "Workshop of Rubens", "Unknown artist (Flemish)", "Anonymous"]
)
def test_a_doubtful_maker_is_not_worded_as_a_painter(two_schools, name):
    red, blue = two_schools
    blue[0].artist.name = name
    blue[0].artist.save()
    guest = PageVisitor(dict.fromkeys(blue[:5], 5) | dict.fromkeys(red[:5], 1))
    assert claims_on(guest.get(PORTRAIT)) == [f"This is your kind of painting: {name}."]
    assert f"<span>{name}, like “Blue" in guest.get(blue[6].get_absolute_url()).text
