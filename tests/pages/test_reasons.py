"""A walk holds its order. What is said of each painting follows the present ratings."""

import html
import re

from tests.support.pages import PageVisitor, field_in, link_in, works_on
from tests.support.walks import WALL


def reasons_on(response):
    return [html.unescape(reason) for reason in re.findall(r'class="why"><span>([^<]*)', response.text)]


def after_the_doors(response):
    """The paintings that follow the panel which says that the best has been seen."""
    return [int(pk) for pk in re.findall(r'id="p(\d+)"', response.text.partition('id="best-seen"')[2])]


def test_a_reload_keeps_the_order_and_quotes_no_changed_or_withdrawn_rating(two_schools):
    red = two_schools[0][0]
    guest = PageVisitor({red: 5, two_schools[1][0]: 3})
    first = guest.get(WALL)
    address, painting = f"{WALL}?walk={field_in(first, 'walk')}", link_in(first, "/paintings/")
    assert reasons_on(first)[0] == "Because you rated “Red 0” excellent."
    guest.rate(red, 1)
    assert works_on(guest.get(address)) == works_on(first)
    for page in (address, painting):
        assert reasons_on(guest.get(page))[0] == "Perhaps not for you, because you rated “Red 0” terrible."
    guest.rate(red, 0)
    for page in (address, painting):
        assert not any("Red 0" in reason for reason in reasons_on(guest.get(page)))


def test_an_open_page_can_ask_for_its_reasons_again(two_schools):
    red, blue = two_schools
    response = PageVisitor({red[0]: 5, blue[0]: 1}).get("/reasons/", {"paintings": f"{red[1].pk},99999,x,"})
    assert response.json() == {str(red[1].pk): "Because you rated “Red 0” excellent."}
    assert "private" in response["Cache-Control"]


def test_no_doors_stand_where_only_rated_paintings_are_left(two_schools):
    red, blue = two_schools
    guest = PageVisitor(dict.fromkeys(blue[:3], 5) | dict.fromkeys(red, 1))
    assert after_the_doors(guest.get(WALL)) == []


def test_the_doors_move_past_a_painting_that_pleased_after_all(two_schools):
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
