"""For you in rooms, and what a returning visitor finds."""

import html
import re
from collections import Counter
from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from corridors import rooms
from museum import bulk_edits, name_edits
from museum.models import Painting, Style
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor, field_in, link_in, works_on
from tests.support.records import change
from tests.support.snapshots import Snapshot
from tests.support.visitors import ApiVisitor
from tests.support.walks import WALL, restart

STYLES = {"Baroque": (170, 30, 30), "Impressionism": (30, 60, 170), "Realism": (40, 140, 50), "Cubism": (210, 200, 60)}


def _hang():
    for style, colour in STYLES.items():
        for n in range(20):
            shade = tuple(channel + n for channel in colour)
            add_painting(f"{style} {n}", f"{style} painter {n % 4}", style, shade)
    run_jobs()


@pytest.fixture(scope="module")
def _four_schools(django_db_setup, django_db_blocker, tmp_path_factory):
    restart()
    with django_db_blocker.unblock():
        return Snapshot(_hang, tmp_path_factory.mktemp("four-schools"))


@pytest.fixture
def schools(_four_schools, db):
    """By style, twenty paintings by four painters."""
    _four_schools.restore()
    return {style: list(Painting.objects.filter(style__name=style).order_by("pk")) for style in STYLES}


@pytest.fixture
def lover(schools):
    return PageVisitor({**dict.fromkeys(schools["Baroque"][:3], 5), schools["Cubism"][0]: 1})


def rooms_from(guest, address=WALL):
    while address:
        yield (page := guest.get(address))
        address = link_in(page, 'rel="next"')


def heading_of(page):
    name, heading = re.search(r"<h1><span[^>]*>For you · ([^<]*)</span>([^<]*)</h1>", page.text).groups()
    return name, html.unescape(heading.strip())


def in_room(page):
    return list(Painting.objects.filter(pk__in=works_on(page)).select_related("artist", "style"))


def test_every_painting_is_met_once_in_rooms_of_few_by_any_artist(lover, schools):
    pages = list(rooms_from(lover))
    assert sorted(pk for page in pages for pk in works_on(page)) == sorted(
        Painting.objects.values_list("pk", flat=True)
    )
    assert [heading_of(page)[0] for page in pages] == [*(f"Room {n}" for n in range(1, len(pages))), "Already rated"]
    for page in pages[:4]:
        assert max(Counter(painting.artist for painting in in_room(page)).values()) <= 3
        assert (len(works_on(page)), page.text.count("This room’s surprise")) == (12, 1)
        assert "of 12" in page.text and "of 80" not in page.text
    assert Counter(painting.style.name for painting in in_room(pages[0]))["Baroque"] >= 9
    assert link_in(pages[0], "/corridors/style-baroque/")
    assert "That was the last room" in pages[-1].text
    for earlier, later in pairwise(pages):
        assert works_on(lover.get(link_in(later, 'rel="prev"'))) == works_on(earlier)


def test_a_heading_is_true_of_the_labels_as_they_are_now(lover, schools):
    page = lover.get(WALL)
    again = f"{WALL}?walk={field_in(page, 'walk')}"
    bulk_edits.withdraw(Painting.objects.filter(pk__in=works_on(page)).exclude(style__name="Baroque"))
    page = lover.get(again)
    assert heading_of(page)[1] == "Baroque"
    style = Style.objects.get(name="Baroque")
    style.name = "Barock <i>"
    name_edits.save(style)
    bulk_edits.set_style(Painting.objects.filter(pk=works_on(page)[0]), None)
    assert (heading_of(lover.get(again))[1], works_on(lover.get(again))) == ("Barock <i>, mostly", works_on(page))
    name_edits.delete([style])
    assert "Barock" not in heading_of(lover.get(again))[1]


def test_two_loves_meet_in_the_first_room(schools):
    guest = PageVisitor({**dict.fromkeys(schools["Baroque"][:4], 5), **dict.fromkeys(schools["Realism"][:2], 4)})
    styles = Counter(painting.style.name for painting in in_room(guest.get(WALL)))
    assert styles["Baroque"] >= 3 and styles["Realism"] >= 3


@pytest.mark.parametrize("most_rooms", [2, 50])
def test_rooms_hold_still_through_ratings_withdrawals_and_arrivals(lover, monkeypatch, most_rooms):
    monkeypatch.setattr(rooms, "MOST_ROOMS", most_rooms)
    restart()
    pages = list(rooms_from(lover))
    gone = [works_on(pages[0])[-1], *works_on(pages[1])]
    lover.rate(Painting(pk=works_on(pages[2])[0]), 1)
    bulk_edits.withdraw(Painting.objects.filter(pk__in=gone))
    new = add_painting("New")
    restart()
    met = [pk for page in rooms_from(lover, link_in(pages[0], 'rel="next"')) for pk in works_on(page)]
    assert [pk for pk in met if pk != new.pk] == [pk for page in pages[2:] for pk in works_on(page)]
    assert met.count(new.pk) == 1
    start = f"{WALL}?walk={field_in(pages[0], 'walk')}"
    assert works_on(lover.get(f"{start}&at={gone[-1]}")) == met[:12]
    assert all(pk in works_on(lover.get(f"{start}&at={pk}")) for pk in met[::7])


def test_the_api_walks_the_same_rooms(schools):
    visitor = ApiVisitor(dict.fromkeys(schools["Realism"][:3], 5))
    items = visitor.get("/corridors/for-you", limit=100)["items"]
    assert [item["id"] for item in items] == visitor.order(limit=5)
    assert [item["hung_in"] for item in items[10:12]] == [
        {"number": 1, "heading": "Realism", "surprise": surprise} for surprise in (False, True)
    ]
    assert items[-1]["hung_in"] is visitor.get("/corridors/style-realism")["items"][0]["hung_in"] is None


@pytest.fixture
def next_day(monkeypatch):
    def wait():
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(days=1))

    return wait


def test_a_returning_visitor_gets_a_new_room_each_day(lover, next_day):
    assert 'id="today"' not in lover.get("/").text
    seen = [first := lover.get(WALL)]
    for _ in range(2):
        next_day()
        seen.append(lover.get(link_in(lover.get("/"), 'id="today"')))
        assert heading_of(seen[-1])[0] == "Today’s room"
        assert works_on(lover.get(WALL)) == works_on(seen[-1])
    assert len({pk for page in seen for pk in works_on(page)}) == 36
    assert works_on(lover.get(link_in(seen[-1], 'rel="next"'))) == works_on(first)
    # Midnight does not move a room that they are in.
    assert works_on(lover.get(WALL, {"walk": field_in(seen[1], "walk")})) == works_on(seen[1])


def test_they_see_what_has_been_hung_since_their_last_visit(lover, schools, next_day):
    draft, old = add_painting("Draft", status="draft"), Painting.objects.filter(pk=schools["Cubism"][5].pk)
    next_day()
    bulk_edits.withdraw(old)
    bulk_edits.publish(old)
    assert 'id="arrivals"' not in lover.get("/").text
    next_day()
    new = add_painting("New")
    bulk_edits.publish(Painting.objects.filter(pk=draft.pk))
    next_day()
    for _ in range(2):
        assert "2 new paintings" in (lobby := lover.get("/")).text
    assert set(works_on(lover.get(link_in(lobby, 'id="arrivals"')))) == {new.pk, draft.pk}
    assert 'id="arrivals"' not in PageVisitor({new: 5}).get("/").text
    next_day()
    assert 'id="arrivals"' not in lover.get("/").text
    assert lover.get("/corridors/since-x/").status_code == 404


def test_a_room_that_promises_little_says_so_at_its_end(schools):
    guest = PageVisitor(
        {painting: 5 if style == "Baroque" else 1 for style in STYLES for painting in schools[style][:4]}
    )
    said = ['id="best-seen"' in page.text for page in rooms_from(guest)]
    assert not said[0] and said[3]


def test_a_room_that_answers_a_wish_is_headed_by_it(schools):
    visitor = ApiVisitor()
    visitor.send("put", "/wish", {"text": "I love realism and cubism"})
    room = visitor.get("/corridors/for-you", limit=11)["items"]
    assert room[0]["hung_in"]["heading"].lower().removesuffix(", mostly") == "realism and cubism"
    assert min(sum(item["style"] == style for item in room) for style in ("Realism", "Cubism")) >= 3


def test_the_doors_at_a_rooms_end_show_no_painting_that_is_kept_out(lover):
    def in_doors():
        signs = re.findall(r'<a class="sign.*?</a>', lover.get(WALL).text, re.DOTALL)
        return {int(pk) for pk in re.findall(r"/images/(\d+)/", "".join(signs))}

    shown = in_doors()
    assert shown
    for painting in Painting.objects.filter(pk__in=shown):
        change(painting, kept_out=True)
    assert in_doors() and not in_doors() & shown
