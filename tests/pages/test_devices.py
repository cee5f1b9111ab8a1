"""Signing in or using a ticket takes nothing from anyone, and a ticket opens no account."""

import pytest
from django.contrib.auth.models import User

from tests.support.collection import add_painting
from tests.support.pages import PASSWORD, PageVisitor, field_in, ticket_of
from visitors.models import FavouritesLink, Visitor

EARLIER = "/gallery/earlier/"


@pytest.fixture
def margaret(db, settings):
    settings.MAIL_IS_SET_UP = True
    guest = PageVisitor({add_painting("Hers"): 5})
    guest.sign_up("margaret", email="m@example.org")
    return guest


@pytest.fixture(params=["password", "ticket"])
def join(request, margaret):
    """Makes a browser Margaret's."""
    ticket = ticket_of(margaret)
    return lambda guest: guest.sign_in("margaret") if request.param == "password" else guest.send(ticket)


def titles(guest):
    return {painting.title for painting in guest.ratings}


def test_a_browsers_ratings_are_added_only_when_asked_for(margaret, join):
    phone = PageVisitor({add_painting("On the phone"): 4})
    assert join(phone).url == EARLIER
    assert titles(phone) == titles(margaret) == {"Hers"}
    assert "a rating" in phone.get(EARLIER).text
    for _twice in range(2):
        assert "added" in phone.send(EARLIER, follow=True).text
    assert titles(phone) == titles(margaret) == {"Hers", "On the phone"}
    assert Visitor.objects.count() == 1
    phone.send("/account/sign-out/")
    assert phone.visitor is None


def test_a_browser_with_no_ratings_is_asked_nothing(join):
    assert join(PageVisitor()).url == "/gallery/"


def test_a_shared_computer_has_its_own_ratings_back_after_signing_out(margaret, join):
    computer = PageVisitor({add_painting("His"): 4})
    join(computer)
    computer.send("/account/sign-out/")
    assert (titles(computer), titles(margaret)) == ({"His"}, {"Hers"})


def test_it_has_them_back_when_it_was_signed_out_from_elsewhere(margaret, join):
    computer = PageVisitor({add_painting("His"): 4})
    join(computer)
    margaret.send("/gallery/ticket/", {"disconnect": 1})
    assert "Go back to it" in computer.get("/gallery/keep/").text
    computer.send("/account/sign-out/")
    assert titles(computer) == {"His"}


@pytest.mark.parametrize("added", [False, True])
def test_its_other_devices_ticket_skips_and_link_go_on_working(margaret, join, added):
    laptop, tablet, passed_over = PageVisitor({add_painting("Loved"): 5}), PageVisitor(), add_painting()
    laptop.send("/training/", {"skip": passed_over.pk})
    laptop.send("/gallery/share/")
    ticket = ticket_of(laptop)
    tablet.send(ticket)
    join(laptop)
    if added:
        laptop.send(EARLIER)
    assert titles(tablet) == {"Loved"}
    assert tablet.visitor.skips.get().painting == passed_over
    assert margaret.visitor.skips.exists() == added
    shared = PageVisitor().get(FavouritesLink.objects.get().get_absolute_url()).text
    assert "Loved" in shared
    assert "Hers" not in shared
    assert PageVisitor().send(ticket).status_code == 302
    laptop.send("/account/sign-out/")
    assert laptop.visitor == tablet.visitor


def test_galleries_put_aside_come_back_in_turn(margaret):
    computer, friend = PageVisitor({add_painting("First"): 4}), PageVisitor({add_painting("Second"): 4})
    computer.send(ticket_of(friend))
    computer.sign_in("margaret")
    for title in ("Second", "First", "First"):
        computer.send("/account/sign-out/")
        assert titles(computer) == {title}


@pytest.mark.parametrize("account_first", [False, True])
def test_a_ticket_opens_no_account(db, settings, account_first):
    settings.MAIL_IS_SET_UP = True
    owner, friend = PageVisitor({add_painting("Hers"): 5}), PageVisitor()
    steps = [lambda: friend.send(ticket_of(owner)), lambda: owner.sign_up("margaret", email="m@example.org")]
    for step in reversed(steps) if account_first else steps:
        step()
    assert titles(friend) == {"Hers"}
    for path in ("/gallery/keep/", "/gallery/download/", "/gallery/erase/", "/account/email/", "/account/password/"):
        text = friend.get(path, follow=True).text
        assert "margaret" not in text
        assert "example.org" not in text
    friend.send("/gallery/erase/")
    friend.send("/gallery/ticket/", {"disconnect": 1})
    friend.sign_up("walter")
    assert titles(owner) == {"Hers"}
    assert owner.visitor.account == User.objects.get(username="margaret") == User.objects.get()
    friend.sign_in("margaret")
    assert "m@example.org" in friend.get("/gallery/download/").text


def test_using_ones_own_ticket_signs_nobody_out(margaret):
    margaret.send(ticket_of(margaret))
    assert "<b>margaret</b>" in margaret.get("/gallery/keep/").text


@pytest.mark.parametrize("path", ["/gallery/erase/", "/gallery/share/", "/gallery/ticket/", "/account/sign-out/"])
def test_a_form_left_open_does_nothing_to_whoever_signs_in_next(margaret, path):
    computer = PageVisitor({add_painting(): 4})
    opened_for = field_in(computer.get("/gallery/keep/"), "visitor")
    computer.sign_in("margaret")
    assert "Nothing was changed" in computer.send(path, {"visitor": opened_for}, follow=True).text
    assert titles(computer) == {"Hers"}
    assert not FavouritesLink.objects.exists()


def test_erasing_says_when_it_could_not(margaret):
    phone = PageVisitor()
    phone.sign_in("margaret")
    opened_for = field_in(phone.get("/gallery/erase/"), "visitor")
    margaret.send("/gallery/ticket/", {"disconnect": 1})
    assert "Nothing was changed" in phone.send("/gallery/erase/", {"visitor": opened_for}, follow=True).text
    assert User.objects.get().check_password(PASSWORD)


def test_signing_up_with_a_ticket_leaves_its_maker_their_gallery(db):
    maker, holder = PageVisitor({add_painting("Hers"): 5}), PageVisitor()
    ticket = ticket_of(maker)
    holder.send(ticket)
    assert "a copy" in holder.get("/account/sign-up/").text
    holder.sign_up("walter")
    holder.rate(add_painting("His"), 4)
    assert (titles(maker), titles(holder)) == ({"Hers"}, {"Hers", "His"})
    assert holder.visitor.account.username == "walter"
    assert ticket in maker.get("/gallery/ticket/").text
    maker.sign_up("margaret")
    assert maker.visitor.account.username == "margaret"
    maker.send("/gallery/erase/")
    assert Visitor.objects.get() == holder.visitor


def test_the_only_device_left_signs_up_with_the_gallery_itself(db):
    old_phone, new_phone = PageVisitor({add_painting(): 5}), PageVisitor()
    new_phone.send(ticket_of(old_phone))
    gallery = new_phone.visitor
    old_phone.send("/account/sign-out/")
    new_phone.sign_up("margaret")
    assert Visitor.objects.get(account__username="margaret") == Visitor.objects.get() == gallery


def test_a_browser_signed_out_from_elsewhere_is_shown_the_way_to_its_earlier_gallery(margaret, join):
    computer = PageVisitor({add_painting("His"): 4})
    join(computer)
    margaret.send("/gallery/ticket/", {"disconnect": 1})
    for path in ("/about/", "/gallery/"):
        assert 'href="/gallery/keep/"' in computer.get(path).text
    computer.rate(add_painting("Afterwards"), 4)
    assert "Go back to it" in computer.get("/gallery/keep/").text
    assert computer.send("/account/sign-out/").url == EARLIER
    assert titles(computer) == {"His"}
    computer.send(EARLIER)
    assert titles(computer) == {"His", "Afterwards"}
