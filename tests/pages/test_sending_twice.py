"""A double tap sends a form twice, and the browser sees only the second reply."""

import re
from copy import deepcopy

import pytest
from django.contrib.auth.models import User

from tests.support.collection import add_painting
from tests.support.pages import PASSWORD, PageVisitor, field_in, ticket_of
from visitors.models import FavouritesLink, Ticket, Visitor

NEW = {"new_password1": "another quiet gallery", "new_password2": "another quiet gallery"}


def double_tap(guest, path, fields):
    cookies = deepcopy(guest.cookies)
    guest.send(path, fields)
    guest.cookies = cookies
    return guest.send(path, fields, follow=True)


def form_of(guest, *names):
    keeping = guest.get("/gallery/keep/")
    return {name: field_in(keeping, name) for name in ("visitor", *names)}


@pytest.fixture
def margaret(db, settings):
    settings.MAIL_IS_SET_UP = True
    guest = PageVisitor({add_painting(): 5})
    guest.sign_up("margaret", email="m@example.org")
    return guest


@pytest.mark.parametrize("rated", [False, True])
def test_signing_up(db, rated):
    guest = PageVisitor({add_painting(): 5} if rated else {})
    fields = {"username": "margaret", "password1": PASSWORD, "password2": PASSWORD}
    assert "Your account is ready" in double_tap(guest, "/account/sign-up/", fields).text
    assert guest.visitor == Visitor.objects.get(account__username="margaret") == Visitor.objects.get()
    assert "<b>margaret</b>" in guest.get("/gallery/keep/").text


def test_signing_up_with_a_ticket(db):
    maker, holder = PageVisitor({add_painting(): 5}), PageVisitor()
    holder.send(ticket_of(maker))
    fields = {"username": "walter", "password1": PASSWORD, "password2": PASSWORD}
    assert "Your account is ready" in double_tap(holder, "/account/sign-up/", fields).text
    assert set(Visitor.objects.all()) == {maker.visitor, Visitor.objects.get(account__username="walter")}
    assert holder.ratings == maker.ratings


def test_signing_in_or_using_a_ticket_adds_one_device(margaret):
    double_tap(PageVisitor(), "/account/sign-in/", {"username": "margaret", "password": PASSWORD})
    double_tap(PageVisitor({add_painting(): 4}), ticket_of(margaret), {})
    assert margaret.get("/gallery/download/").json()["devices"] == 3


def test_signing_out_and_erasing(margaret):
    phone = PageVisitor()
    phone.sign_in("margaret")
    assert "You are signed out" in double_tap(phone, "/account/sign-out/", form_of(phone)).text
    assert "has been erased" in double_tap(margaret, "/gallery/erase/", form_of(margaret)).text


def test_changing_the_password(margaret):
    reply = double_tap(margaret, "/account/password/", {"old_password": PASSWORD, **NEW})
    assert "Your password is changed" in reply.text
    assert "<b>margaret</b>" in reply.text


def test_choosing_a_forgotten_password(margaret, mailoutbox):
    guest = PageVisitor()
    guest.send("/account/reset/", {"email": "m@example.org"})
    form = guest.get(re.search(r"/account/reset/\S+", mailoutbox[0].body)[0]).url
    assert "Your password is changed" in double_tap(guest, form, NEW).text
    assert "has been used" in guest.send(form, dict.fromkeys(NEW, "a third one, unasked")).text
    assert User.objects.get().check_password(NEW["new_password1"])


def test_changing_the_email_address(margaret):
    first = {"password": PASSWORD, "email": "new@example.org", "was": "m@example.org"}
    assert "new@example.org" in double_tap(margaret, "/account/email/", first).text
    margaret.send("/account/email/", first | {"email": "newer@example.org", "was": "new@example.org"})
    assert "changed since" in margaret.send("/account/email/", first).text
    assert User.objects.get().email == "newer@example.org"


def test_a_ticket_outlasts_a_double_tap_and_a_reload(margaret):
    form = form_of(margaret, "ticket")
    sent = ticket_of(margaret, form)
    assert ticket_of(margaret, form) == sent
    assert sent in margaret.get("/gallery/ticket/").text
    phone = PageVisitor()
    phone.send(sent)
    assert phone.visitor == margaret.visitor
    assert sent not in phone.get("/gallery/ticket/", follow=True).text


def test_a_late_revocation_spares_the_newer_ticket_and_link(margaret):
    ticket_of(margaret)
    margaret.send("/gallery/share/")
    form = form_of(margaret, "ticket", "link") | {"revoke": 1}
    for path in ("/gallery/ticket/", "/gallery/share/"):
        assert "no longer works" in double_tap(margaret, path, form).text
        margaret.send(path)
        assert "Nothing was changed" in margaret.send(path, form, follow=True).text
    assert Ticket.objects.exists()
    assert FavouritesLink.objects.exists()


def test_going_back_to_the_earlier_gallery(margaret):
    computer, phone = PageVisitor({add_painting(): 4}), PageVisitor()
    phone.send(ticket_of(computer))
    computer.sign_in("margaret")
    margaret.send("/gallery/ticket/", {"disconnect": 1})
    form = form_of(computer)
    for _twice in range(2):
        computer.send("/account/sign-out/", form)
        assert computer.visitor == phone.visitor
