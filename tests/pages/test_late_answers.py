"""Forms that come twice, late, or from a browser that has changed hands."""

import copy
import html
import re

import pytest

from museum.models import Painting
from tests.support.collection import add_painting
from tests.support.pages import PageVisitor, field_in, link_in, works_on
from tests.support.visitors import ApiVisitor
from visitors import ratings
from visitors.identity import Identity
from visitors.models import AnswerOrder, Rating, Visitor, VisitorToken

BY_SCRIPT = {"headers": {"X-Requested-With": "fetch"}}
TOLD = "This browser has been signed out"


def form_on(guest, path):
    page = guest.get(path)
    return {name: field_in(page, name) for name in ("owner", "order")}


def with_the_same_cookies(guest):
    """Stands for a request that is on its way, whose reply the browser will not get."""
    twin = PageVisitor()
    twin.cookies = copy.deepcopy(guest.cookies)
    return twin


@pytest.mark.parametrize("path", ["/corridors/for-you/", "/paintings/{}-untitled/", "/search/?q=untitled"])
def test_a_second_press_on_one_page_is_asked_about_and_a_repeat_is_not(db, path):
    painting, guest = add_painting("Untitled"), PageVisitor()
    form = form_on(guest, path.format(painting.pk)) | {"next": "/about/"}
    assert [guest.rate(painting, 5, form).status_code for _ in range(2)] == [302, 302]
    question = guest.rate(painting, 1, form)
    assert (question.status_code, guest.ratings) == (409, {painting: 5})
    fields = {
        name: html.unescape(text) for name, text in re.findall(r'hidden" name="(\w+)" value="(.*?)"', question.text)
    }
    assert guest.send("/rate/", fields).url == f"/about/#p{painting.pk}"
    assert guest.ratings == {painting: 1}


def test_an_undo_form_sent_twice_and_again_later_takes_back_one_answer(two_schools):
    (first, second, *_), guest = two_schools[0], PageVisitor()
    for painting in (first, second):
        guest.send("/training/", {"rating": f"{painting.pk}:4"})
    undo = form_on(guest, "/training/") | {"undo": field_in(guest.get("/training/"), "undo")}
    for _ in range(2):
        guest.send("/training/", undo)
    assert guest.ratings == {first: 4}
    guest.send("/training/", form_on(guest, "/training/") | {"rating": f"{second.pk}:2"})
    guest.send("/training/", undo)
    assert guest.ratings == {first: 4, second: 2}


def test_a_rating_sent_from_a_later_page_leaves_the_last_position_alone(two_schools):
    guest = PageVisitor()
    reply = guest.rate(two_schools[0][0], 4, {"in": "for-you", "walk": "lapsed", "late": 1}, **BY_SCRIPT)
    assert "spot" not in reply.cookies
    assert Rating.objects.get().corridor == "for-you"


@pytest.mark.parametrize("order", ["0", "-5", "soon", "9" * 16])
def test_what_is_no_order_is_refused(db, order):
    assert PageVisitor().rate(add_painting(), 4, {"order": order}).status_code == 400
    assert not Visitor.objects.exists()


@pytest.mark.parametrize("path", ["/rate/", "/training/"])
def test_a_form_of_the_visitor_who_signed_out_is_refused(db, path):
    painting, guest = add_painting(), PageVisitor()
    guest.sign_up("margaret")
    form = form_on(guest, "/training/")
    guest.send("/account/sign-out/")
    assert guest.send(path, form | {"rating": f"{painting.pk}:5"}).status_code == 409
    assert not Rating.objects.exists()


def test_a_first_rating_that_comes_after_erasing_brings_nothing_back(db):
    painting, guest = add_painting(), PageVisitor()
    late = with_the_same_cookies(guest)
    guest.rate(painting, 5)
    assert guest.get("/gallery/download/").json()["order_of_answers"][0]["painting"] == painting.pk
    guest.send("/gallery/erase/")
    refusal = late.rate(painting, 5, **BY_SCRIPT)
    assert (refusal.status_code, list(refusal.cookies)) == (409, [])
    assert not Visitor.objects.exists()
    assert not AnswerOrder.objects.exists()


def test_a_device_signed_out_from_elsewhere_is_refused_until_a_page_has_told_it(db):
    painting = add_painting()
    guest = PageVisitor({painting: 5})
    VisitorToken.objects.all().delete()
    guest.get("/corridors/for-you/", **BY_SCRIPT)
    guest.get("/apple-touch-icon.png")
    assert guest.rate(painting, 1, **BY_SCRIPT).status_code == 409
    token = {"X-CSRFToken": guest.cookies["csrftoken"].value}
    assert (
        guest.put(f"/api/v1/ratings/{painting.pk}", {"rating": 1}, "application/json", headers=token).status_code == 401
    )
    assert [TOLD in guest.get("/corridors/for-you/").text for _ in range(2)] == [True, False]
    assert guest.rate(painting, 1).status_code == 302


def test_a_rating_that_was_stored_is_confirmed_after_its_painting_is_withdrawn(db):
    painting = add_painting()
    guest = PageVisitor({painting: 5})
    painting.status = Painting.Status.WITHDRAWN
    painting.save()
    assert [guest.rate(painting, value, **BY_SCRIPT).status_code for value in (5, 4, 0)] == [200, 404, 200]


ANSWERS = {
    "rating": lambda painting: PageVisitor().rate(painting, 4),
    "rating by script": lambda painting: PageVisitor().rate(painting, 4, **BY_SCRIPT),
    "skip": lambda painting: PageVisitor().send("/training/", {"skip": painting.pk}),
    "API": lambda painting: ApiVisitor().send("put", f"/ratings/{painting.pk}", {"rating": 4}),
}


@pytest.mark.parametrize("answer", ANSWERS)
def test_an_answer_whose_painting_is_deleted_under_it_is_refused(transactional_db, monkeypatch, answer):
    painting, ensure = add_painting(), Identity.ensure_visitor
    gone = Painting.objects.filter(pk=painting.pk)
    monkeypatch.setattr(Identity, "ensure_visitor", lambda asking: gone.delete() and ensure(asking))
    assert ANSWERS[answer](painting).status_code == 404


def test_a_rating_whose_painting_is_deleted_just_after_is_answered(db, monkeypatch):
    painting, rate = add_painting(), ratings.rate
    gone = Painting.objects.filter(pk=painting.pk)
    monkeypatch.setattr(ratings, "rate", lambda *given, **more: rate(*given, **more) or gone.delete())
    assert PageVisitor().rate(painting, 4, {"in": "for-you"}, **BY_SCRIPT).status_code == 404


def test_a_rating_records_whether_it_hung_far_back(two_schools):
    guest = PageVisitor()
    wall = guest.get("/corridors/for-you/")
    order = works_on(wall) + works_on(guest.get(link_in(wall, 'rel="next"')))
    form = {"in": "for-you", "walk": field_in(wall, "walk")}
    for painting in order[11:13]:
        guest.send("/rate/", form | {"rating": f"{painting}:3"})
    assert dict(Rating.objects.values_list("painting", "far_back")) == {order[11]: False, order[12]: True}
