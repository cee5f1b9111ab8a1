"""The paintings that may be the cover, and those that are kept out of training and covers."""

import re

from museum.models import Painting
from tests.support.curating import act, listed
from tests.support.forms import change_tab
from tests.support.frames import list_site
from tests.support.looks import choose
from tests.support.pages import PageVisitor, field_in
from tests.support.records import change


def pictured(response):
    return {int(pk) for pk in re.findall(r"/images/(\d+)/", response.text)}


def cover_for(client):
    """And the painting of the social preview."""
    lobby = client.get("/")
    shared = re.search(r'og:image" content="[^"]*/images/(\d+)', lobby.text)
    return lobby.context["cover"], shared and Painting.objects.get(pk=shared[1])


def test_the_cover_is_one_of_those_chosen_while_any_hangs(client, two_schools):
    reds, blues = two_schools
    first, second, third = reds[8], reds[9], blues[7]
    choose(covers=[first.pk, second.pk, third.pk])
    assert cover_for(client) == (first, first)
    assert cover_for(PageVisitor(dict.fromkeys(blues[:4], 5) | dict.fromkeys(reds[:4], 1)))[0] in blues
    change(first, image_use="restricted")
    assert cover_for(client) == (first, second)
    change(first, status="withdrawn")
    change(second, kept_out=True)
    assert cover_for(client) == (third, third)
    third.delete()
    assert cover_for(client)[0] not in (None, first, second)


def test_a_painting_that_is_kept_out_hangs_only_in_its_corridors(curator, two_schools):
    reds, blues = two_schools
    kept_out = [*reds, *blues[:9]]
    allowed = {painting.pk for painting in blues[9:]}
    lover = PageVisitor({reds[0]: 5})
    act(curator, "keep_out", kept_out, kept_out="yes")
    assert set(listed(curator, Painting, kept_out="yes")) == set(kept_out)
    for guest in (PageVisitor(), lover):
        for path in ("/", "/corridors/", "/artists/", "/search/", "/training/", "/training/ratings/"):
            page = guest.get(path, follow=True)
            assert set() < pictured(page) <= allowed, path
        assert guest.get("/api/v1/training").json()["painting"]["id"] in allowed
        assert {each["id"] for each in guest.get("/api/v1/training/picks").json()["items"]} == allowed
    baroque = lover.get("/corridors/style-baroque/")
    assert pictured(baroque) >= {painting.pk for painting in reds}
    assert "og:image" not in baroque.text
    assert "og:image" in lover.get(reds[1].get_absolute_url()).text

    act(curator, "keep_out", reds, kept_out="no")
    assert "og:image" in lover.get("/corridors/style-baroque/").text


def test_a_museum_that_keeps_everything_out_is_still_open(curator, client, two_schools):
    act(curator, "keep_out", [*two_schools[0], *two_schools[1]], kept_out="yes")
    for path in ("/", "/training/", "/training/ratings/"):
        page = client.get(path, follow=True)
        assert (page.status_code, pictured(page)) == (200, set())
    assert "Or just wander" in client.get("/").text
    list_site()
    assert (framed := client.get("/embed/training/")).status_code == 200
    assert "these first" not in framed.text


def test_the_form_of_a_painting_keeps_it_out(curator, two_schools):
    painting = two_schools[0][0]
    assert change_tab(curator, painting).send(kept_out="on").succeeded
    assert Painting.objects.get(kept_out=True) == painting


def test_the_lobby_does_not_picture_it_where_a_visitor_left_off(two_schools):
    guest, painting = PageVisitor(), two_schools[0][4]
    change(painting, kept_out=True)
    walk = field_in(guest.get("/corridors/style-baroque/"), "walk")
    guest.rate(painting, 1, {"in": "style-baroque", "walk": walk})
    lobby = guest.get("/")
    assert "Where you left off" in lobby.text
    assert painting.pk not in pictured(lobby)
