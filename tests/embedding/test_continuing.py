"""“Continue in the museum”."""

import pytest
from django.test import Client

from tests.support.frames import SITE, Frame, list_site
from tests.support.pages import PageVisitor, field_in, works_on
from visitors.models import Rating, Visitor


@pytest.fixture
def red(two_schools):
    return two_schools[0]


@pytest.fixture
def frame(red):
    list_site()
    frame = Frame("/embed/corridors/style-baroque/")
    frame.order = works_on(frame.page)
    frame.rate(red[0], 5)
    frame.rate(red[1], 1)
    return frame


def answer(browser, asked, **fields):
    fields |= {name: field_in(asked, name) for name in ("visitor", "framed") if f'name="{name}" value' in asked.text}
    return browser.send(asked.redirect_chain[-1][0], fields, follow=True)


def test_a_newcomer_goes_on_with_the_same_walk_at_the_same_painting(frame, red):
    browser = PageVisitor()
    browser.cookies.clear()
    arrived = frame.leave(browser)
    assert browser.ratings == {red[0]: 5, red[1]: 1} and Visitor.objects.count() == 1
    assert works_on(arrived) == frame.order and arrived.redirect_chain[-1][0].endswith(f"#p{red[1].pk}")
    assert not any(frame.key in address for address, _status in arrived.redirect_chain)
    assert not browser.cookies["carried"].value


def test_the_frame_reads_and_changes_nothing_afterwards(frame, red):
    frame.leave(browser := PageVisitor())
    browser.rate(red[2], 4)
    assert frame.rate(red[3], 2).text.count('aria-pressed="true"') == 1
    assert browser.ratings == {red[0]: 5, red[1]: 1, red[2]: 4}


def test_used_twice_it_only_opens_the_museum(frame):
    frame.leave(browser := PageVisitor())
    assert works_on(frame.leave(browser)) and len(browser.ratings) == 2
    assert works_on(frame.leave(other := PageVisitor())) and other.visitor is None


def test_a_lost_reply_loses_nothing(frame):
    browser = PageVisitor()
    address = frame.leave(browser, follow=False).url
    lost = Client()
    lost.cookies.load({name: cookie.value for name, cookie in browser.cookies.items()})
    lost.get(address)
    browser.get(address, follow=True)
    assert len(browser.ratings) == 2


def test_neither_its_address_nor_another_sites_form_carries_anything(frame):
    address = frame.leave(PageVisitor(), follow=False).url
    receiver = PageVisitor()
    assert works_on(receiver.get(address, follow=True))
    assert works_on(frame.leave(receiver, Origin=SITE))
    assert receiver.visitor is None


def test_a_gallery_changes_only_if_its_owner_says_so(frame, red):
    browser = PageVisitor({red[1]: 4, red[5]: 3})
    browser.sign_up("ann")
    asked = frame.leave(browser)
    assert "1 rating would be added" in asked.text
    assert browser.post(asked.redirect_chain[-1][0]).status_code == 403
    assert works_on(answer(browser, asked, leave=""))
    assert browser.ratings == {red[1]: 4, red[5]: 3}
    asked = frame.leave(browser)
    for _twice in range(2):
        assert works_on(answer(browser, asked))
    assert browser.ratings == {red[0]: 5, red[1]: 4, red[5]: 3}
    assert Rating.objects.count() == 3 and Visitor.objects.get().account.username == "ann"


def test_picks_a_wish_and_skips_are_added_too(red):
    list_site()
    browser, frame = PageVisitor({red[5]: 3}), Frame()
    frame.send(text="Cézanne", then="wish", **{f"picked-{field_in(frame.page, 'shown').split()[0]}": "on"})
    frame.last = "/embed/training/", {"frame": frame.key, "skip": red[0].pk}
    frame.again()
    answer(browser, frame.leave(browser))
    visitor = browser.visitor
    assert (visitor.wishes.get().text, visitor.skips.count()) == ("Cézanne", 1)
    assert visitor.picks.filter(picked=True).count() == 1


def test_a_browser_that_was_signed_out_is_told_first(frame, red):
    browser = PageVisitor({red[5]: 3})
    browser.visitor.delete()
    asked = frame.leave(browser)
    assert "signed-out" in asked.text
    answer(browser, asked)
    assert browser.ratings == {red[0]: 5, red[1]: 1}


@pytest.mark.parametrize("onward", ["https://elsewhere.example/", "//elsewhere.example/", "lobby"])
def test_it_leads_nowhere_but_into_the_museum(client, db, onward):
    assert client.get("/continue/", {"next": onward}).url == "/"
    assert client.post("/continue/from-frame/", {"next": onward}).url == "/"
