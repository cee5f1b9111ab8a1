"""A walk that is too old to replay says so, and skips nothing."""

from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from corridors.models import Exhibition
from recommender.model import store
from tests.support.pages import PageVisitor, field_in, link_in, works_on
from tests.support.walks import WALL, outlive_the_model, restart, tidy
from visitors.models import PastRating

pytestmark = pytest.mark.usefixtures("short_pages")
REHUNG = "has been rehung"


def outlive_a_changed_rating():
    PastRating.objects.update(ended_at=timezone.now() - timedelta(hours=5))
    tidy()
    restart()


def lose_the_model_file():
    default_storage.delete(store.path_of(store.newest_model().version))
    restart()


def walk_to_the_end(guest, response):
    met = works_on(response)
    while address := link_in(response, 'rel="next"'):
        response = guest.get(address)
        assert REHUNG not in response.text
        met += works_on(response)
    return met


@pytest.fixture(params=[outlive_the_model, outlive_a_changed_rating, lose_the_model_file])
def lapsed(request, two_schools):
    """A visitor who reversed their ratings on a corridor's second stretch and stayed away, and that stretch."""
    red, blue = two_schools
    guest = PageVisitor({red[0]: 5, blue[0]: 1})
    stretch = guest.get(link_in(guest.get(WALL), 'rel="next"'))
    route = {"in": "for-you", "walk": field_in(stretch, "walk")}
    guest.rate(red[0], 1)
    guest.rate(blue[0], 5)
    guest.send("/rate/", {"rating": f"{works_on(stretch)[1]}:3", **route})
    request.param()
    return guest, stretch


def walk_on(guest, stretch):
    return link_in(stretch, 'rel="next"')


def where_you_left_off(guest, stretch):
    return link_in(guest.get("/"), "at=")


def way_back_from_a_painting(guest, stretch):
    page = guest.get(link_in(stretch, f"/paintings/{works_on(stretch)[2]}-"))
    assert REHUNG in page.text
    assert link_in(page, 'rel="next"') is None
    return link_in(page, "way-back")


def rate_by_plain_form(guest, stretch):
    route = {"in": "for-you", "walk": field_in(stretch, "walk")}
    return guest.send("/rate/", {"rating": f"{works_on(stretch)[3]}:4", **route}).url


@pytest.mark.parametrize("way_in", [walk_on, where_you_left_off, way_back_from_a_painting, rate_by_plain_form])
def test_every_way_into_a_lapsed_walk_says_so_and_begins_again(lapsed, way_in):
    guest, stretch = lapsed
    response = guest.get(way_in(guest, stretch), follow=True)
    assert REHUNG in response.text
    assert works_on(response) == works_on(guest.get(WALL))
    met = walk_to_the_end(guest, response)
    assert len(met) == len(set(met)) == 24


def test_the_notice_leads_to_the_painting_they_were_at(lapsed):
    guest, stretch = lapsed
    response = guest.get(where_you_left_off(guest, stretch), follow=True)
    assert link_in(response, 'class="sign').startswith(f"/paintings/{works_on(stretch)[1]}-")


def test_tidying_spares_a_walk_that_began_after_the_change(two_schools):
    guest = PageVisitor({two_schools[0][0]: 5})
    guest.rate(two_schools[0][0], 1)
    onward = link_in(guest.get(WALL), 'rel="next"')
    promised = works_on(guest.get(onward))
    guest.rate(two_schools[1][0], 1)
    outlive_a_changed_rating()
    response = guest.get(onward)
    assert REHUNG not in response.text
    assert works_on(response) == promised


def test_another_visitors_address_skips_nothing(two_schools):
    red, blue = two_schools
    theirs = link_in(PageVisitor({red[0]: 5}).get(WALL), 'rel="next"')
    guest = PageVisitor({blue[0]: 5})
    assert len(set(walk_to_the_end(guest, guest.get(theirs)))) == 24


def test_the_curators_order_outlasts_any_walk(two_schools):
    chosen = [painting.pk for painting in two_schools[0]]
    show = Exhibition.objects.create(title="Reds", slug="reds", published=True)
    show.hang(chosen)
    guest = PageVisitor()
    onward = link_in(guest.get(show.get_absolute_url()), 'rel="next"')
    outlive_the_model()
    response = guest.get(onward)
    assert REHUNG not in response.text
    assert walk_to_the_end(guest, response) == chosen[len(works_on(response)) :]
