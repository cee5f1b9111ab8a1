"""A walk holds its order. What is said of each painting follows the present ratings."""

import html
import re
from collections import Counter

import numpy as np

from corridors.middleware import visit_of
from museum.models import Painting
from tests.support.collection import add_painting
from tests.support.image_model import shows
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor, field_in, link_in, works_on
from tests.support.visitors import ApiVisitor
from tests.support.walks import WALL
from visitors.giving_hints import store_picks, store_wish
from visitors.hints import Thing

BY_THE_FLEMING = "By Anonymous Fleming, like “Red 0”, which you rated excellent."


def words_in(markup):
    return [html.unescape(words) for words in re.findall(r'class="reason"[^>]*>(?:<img[^>]*>)?<span>([^<]*)', markup)]


def reasons_on(response):
    return words_in(response.text)


def refreshed(guest, keys):
    """The key of each painting's reason, on a page that shows these."""
    named = ",".join(f"{pk}:{key}" for pk, key in keys.items())
    reply = guest.get("/reasons/", {"paintings": named}).json()
    return {int(pk): re.search('data-key="([^"]*)"', markup)[1] for pk, markup in reply.items()}


def after_the_doors(response):
    """The paintings that follow the panel which says that the best has been seen."""
    return [int(pk) for pk in re.findall(r'id="p(\d+)"', response.text.partition('id="best-seen"')[2])]


def test_a_reload_keeps_the_order_and_quotes_no_changed_or_withdrawn_rating(two_schools):
    red = two_schools[0][0]
    guest = PageVisitor({red: 5, two_schools[1][0]: 3})
    first = guest.get(WALL)
    address, painting = f"{WALL}?walk={field_in(first, 'walk')}", link_in(first, "/paintings/")
    assert reasons_on(first)[0] == BY_THE_FLEMING
    guest.rate(red, 1)
    assert works_on(guest.get(address)) == works_on(first)
    for page in (address, painting):
        assert (
            reasons_on(guest.get(page))[0] == f"Perhaps not for you. {BY_THE_FLEMING.replace('excellent', 'terrible')}"
        )
    guest.rate(red, 0)
    for page in (address, painting):
        assert not any("Red 0" in reason for reason in reasons_on(guest.get(page)))


def test_an_open_page_can_ask_for_its_reasons_again(two_schools):
    red, blue = two_schools
    response = PageVisitor({red[0]: 5, blue[0]: 1}).get("/reasons/", {"paintings": f"{red[1].pk},99999,x,"})
    [(pk, markup)] = response.json().items()
    assert (int(pk), words_in(markup)) == (red[1].pk, [BY_THE_FLEMING])
    assert f'src="/images/{red[0].pk}/' in markup
    assert "private" in response["Cache-Control"]


def test_an_open_page_keeps_the_reasons_that_are_still_true(two_schools):
    red, blue = two_schools
    guest = PageVisitor({red[0]: 4, red[1]: 4, blue[0]: 1})
    before = refreshed(guest, {painting.pk: "" for painting in red[3:]})
    guest.rate(red[2], 5)
    guest.rate(red[1], 0)
    after = refreshed(guest, before)
    kept = {pk: key for pk, key in before.items() if key.endswith(f".{red[0].pk}")}
    assert kept
    assert kept.items() <= after.items()
    assert {int(key.rpartition(".")[2]) for key in after.values() if key} == {red[0].pk, red[2].pk}


def test_a_key_that_is_not_true_is_not_believed(two_schools):
    red, blue = two_schools
    guest = PageVisitor({red[0]: 5, blue[0]: 1})
    true = refreshed(guest, {red[1].pk: ""})
    trait = true[red[1].pk].split(".")[1]
    untrue = [f"like.{trait}.{red[2].pk}", f"like.{trait}.{blue[0].pk}", f"like.-1.{red[0].pk}", "wish.7.0", "new.0.0"]
    for key in [*untrue, "popular.0.0", f"like.1.{10**30}", "<b>", "a.b.c"]:
        assert refreshed(guest, {red[1].pk: key}) == true


def test_down_a_page_reasons_are_true_and_varied(db):
    rng = np.random.default_rng(0)
    paintings = {}
    for title in (f"Work {number}" for number in range(60)):
        artist, style, genre = rng.integers(5, size=3)
        paintings[title] = add_painting(title, f"Painter {artist}", f"Manner {style}", genre=f"Sort {genre}")
    run_jobs()
    given = {painting: 5 if painting.style.name < "Manner 2" else 2 for painting in list(paintings.values())[:16]}
    items = ApiVisitor(given).get("/corridors/for-you", limit=44)["items"]
    said = [item["reason"] for item in items if item["reason"]]
    assert len(said) == len(set(said)) > 20
    for item in filter(lambda item: "like “" in item["reason"], items):
        name, title, word = re.search(r"(\w+ \d), like “(.*)”, which you rated (\w+)", item["reason"]).groups()
        for painting in (paintings[title], paintings[item["title"]]):
            assert name in (painting.artist.name, painting.style.name, painting.genre)
        assert word == {5: "excellent", 2: "bad"}[given[paintings[title]]]
        assert item["reason"].startswith("Perhaps not") == (word == "bad")
    dozen = " ".join(item["reason"] for item in items[:12])
    assert max(Counter(re.findall(r"Work \d+", dozen)).values()) <= 3
    assert max(Counter(re.findall(r"(?:Painter|Manner|Sort) \d", dozen)).values()) <= 2


def test_a_newcomer_is_told_nothing_sooner_than_a_filler(two_schools):
    assert set(reasons_on(PageVisitor().get(WALL))) == {""}


def test_a_cited_painting_that_is_renamed_or_withdrawn_does_not_linger(two_schools):
    red, blue = two_schools
    guest = PageVisitor({red[0]: 5, blue[0]: 1})
    assert BY_THE_FLEMING in reasons_on(guest.get(WALL))
    red[0].title = "<b>%(name)s</b> at the window of a very long title"
    red[0].save()
    assert "like “<b>%(name)s</b> at the window…”" in reasons_on(guest.get(WALL))[0]
    red[0].status = Painting.Status.WITHDRAWN
    red[0].save()
    wall = guest.get(WALL).text
    assert "at the window" not in wall
    assert f"/images/{red[0].pk}/" not in wall


def test_a_pick_and_a_wish_go_by_their_own_names(two_schools):
    red, blue = two_schools
    guest = PageVisitor({red[0]: 3})
    store_picks(guest.visitor, {blue[0].pk: True, red[1].pk: False}, None)
    sea = Thing.found_in("the <sea>", False, np.array([each.pk for each in blue]), np.full(12, 3))
    store_wish(guest.visitor, "the <sea>", [sea], "", None)
    wall = guest.get(WALL)
    said = list(filter(None, reasons_on(wall)))
    assert said.count("It answers your wish for “the <sea>”.") == 1
    assert "By Paul Cézanne, like “Blue 0”, which you picked." in said
    assert not any("which you rated" in reason for reason in said)


def test_what_both_pictures_clearly_show_is_named(two_schools, tiny_model, rf):
    red, blue = two_schools
    run_jobs()
    for painting in blue[:2]:
        shows(painting, "Boats")
    red[0].save()
    run_jobs()
    assert visit_of(rf.get("/")).model.sights.any()
    guest = PageVisitor({blue[0]: 5, red[0]: 1})
    assert "Boats, much as in “Blue 0”, which you rated excellent." in reasons_on(guest.get(blue[1].get_absolute_url()))
    assert "Boats" not in reasons_on(guest.get(blue[2].get_absolute_url()))[0]


def test_no_doors_stand_where_only_rated_paintings_are_left(two_schools):
    red, blue = two_schools
    guest = PageVisitor(dict.fromkeys(blue[:3], 5) | dict.fromkeys(red, 1))
    assert after_the_doors(guest.get(WALL)) == []


def test_the_doors_move_past_a_painting_that_pleased_after_all(two_schools, one_wall):
    red, blue = two_schools
    guest = PageVisitor(dict.fromkeys(blue[:3], 5) | dict.fromkeys(red[:3], 1))
    first = guest.get(WALL)
    surprise = after_the_doors(first)[0]
    guest.send("/rate/", {"rating": f"{surprise}:5"})
    assert surprise not in after_the_doors(guest.get(WALL, {"walk": field_in(first, "walk")}))


def test_no_doors_stand_before_a_later_stretch_that_would_please(two_schools, short_pages):
    red, blue = two_schools
    guest = PageVisitor({red[0]: 5, blue[0]: 1})
    walk = field_in(guest.get(WALL), "walk")
    guest.rate(red[0], 1)
    guest.rate(blue[0], 5)
    assert after_the_doors(guest.get(WALL, {"walk": walk})) == []
