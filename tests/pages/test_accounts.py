import re
from dataclasses import replace

import pytest
from django.contrib.auth.models import User

from corridors.views.account import signing_in
from tests.support.collection import add_painting
from tests.support.pages import PASSWORD, PageVisitor
from visitors.models import Ticket, Visitor

NEW = {"new_password1": "another quiet gallery", "new_password2": "another quiet gallery"}


@pytest.fixture
def margaret(db, settings):
    settings.MAIL_IS_SET_UP = True
    guest = PageVisitor({add_painting("Hers"): 5})
    assert guest.sign_up("margaret", email="m@example.org").status_code == 302
    return guest


def titles(guest):
    return {painting.title for painting in guest.ratings}


def test_signing_up_keeps_the_ratings_and_grants_nothing(margaret):
    assert titles(margaret) == {"Hers"}
    assert margaret.visitor.account == User.objects.get(is_staff=False, is_superuser=False)


def test_a_taken_name_or_weak_password_is_refused(margaret):
    assert "already exists" in PageVisitor().sign_up("MARGARET").text
    assert "too common" in PageVisitor().sign_up("other", password1="password123", password2="password123").text
    assert User.objects.count() == Visitor.objects.count() == 1


def test_signing_in_can_absorb_anonymous_ratings_and_changes_the_token(margaret):
    phone = PageVisitor({add_painting("On the phone"): 4})
    before = phone.cookies["visitor"].value
    phone.sign_in("margaret")
    phone.send("/gallery/earlier/")
    assert titles(phone) == titles(margaret) == {"Hers", "On the phone"}
    phone.cookies["visitor"] = before
    assert phone.visitor is None


def test_signing_in_never_absorbs_another_account(margaret):
    shared = PageVisitor({add_painting("His"): 4})
    shared.sign_up("walter")
    shared.sign_in("margaret")
    assert titles(shared) == {"Hers"}
    shared.sign_in("walter")
    assert titles(shared) == {"His"}


def test_signing_in_as_a_curator_does_not_open_the_admin(db):
    User.objects.create_superuser("curator", password=PASSWORD)
    guest = PageVisitor()
    guest.sign_in("curator")
    assert guest.visitor.account.username == "curator"
    assert guest.get("/admin/").status_code == 302


def test_guessing_passwords_is_throttled(margaret):
    guesser = PageVisitor()
    assert guesser.sign_in("margaret", "wrong").status_code == 200
    for _ in range(5):
        guesser.sign_in("margaret", "wrong")
    assert guesser.sign_in("margaret").status_code == 429
    assert guesser.visitor is None


@pytest.mark.parametrize(("chosen", "typed"), [("Marta", "marta"), ("Émile", "éMILE "), ("a.b+c", "A.B+C")])
def test_a_name_is_the_same_in_any_letter_case(db, chosen, typed):
    PageVisitor().sign_up(chosen)
    guest = PageVisitor()
    assert "already exists" in guest.sign_up(typed).text
    guest.sign_in(typed)
    assert guest.visitor.account.username == chosen
    assert [PageVisitor().sign_in(name, "wrong").status_code for name in [chosen, typed] * 3][-2:] == [429, 429]


def test_an_email_address_is_added_changed_and_removed_with_the_password(margaret):
    for password, email, stored in [
        ("wrong", "x@example.org", "m@example.org"),
        (PASSWORD, "", ""),
        (PASSWORD, "n@example.org", "n@example.org"),
    ]:
        was = User.objects.get().email
        margaret.send("/account/email/", {"password": password, "email": email, "was": was})
        assert User.objects.get().email == stored


def test_a_new_password_ends_the_lock_out(margaret, mailoutbox):
    guest = PageVisitor()
    assert [guest.sign_in("Margaret", "wrong").status_code for _ in range(5)][-1] == 429
    guest.send("/account/reset/", {"email": "m@example.org"})
    guest.send(guest.get(re.search(r"/account/reset/\S+", mailoutbox[0].body)[0]).url, NEW)
    guest.sign_in("margaret", NEW["new_password1"])
    assert titles(guest) == {"Hers"}


def test_signing_up_is_rate_limited(db, monkeypatch):
    monkeypatch.setattr(signing_in, "SIGN_UPS", replace(signing_in.SIGN_UPS, most=2, seconds=10**9))
    assert [PageVisitor().sign_up(f"pupil{number}").status_code for number in range(3)] == [302, 302, 429]


def test_signing_out_revokes_this_device_alone(margaret):
    phone = PageVisitor()
    phone.sign_in("margaret")
    token = phone.cookies["visitor"].value
    phone.send("/account/sign-out/")
    phone.cookies["visitor"] = token
    assert phone.visitor is None
    assert titles(margaret) == {"Hers"}


def test_without_an_account_signing_out_loses_nothing(db):
    guest = PageVisitor({add_painting(): 4})
    guest.send("/account/sign-out/")
    assert len(guest.ratings) == 1


def test_changing_the_password_needs_the_old_one_and_shuts_out_other_devices(margaret):
    phone = PageVisitor()
    phone.sign_in("margaret")
    assert phone.send("/account/password/", {"old_password": "wrong", **NEW}).status_code == 200
    assert PageVisitor().send("/account/password/", {"old_password": PASSWORD, **NEW}).url == "/account/sign-in/"
    margaret.send("/account/password/", {"old_password": PASSWORD, **NEW})
    assert User.objects.get().check_password(NEW["new_password1"])
    assert phone.visitor is None
    assert titles(margaret) == {"Hers"}


@pytest.mark.parametrize("closed", [False, True])
def test_staff_who_set_a_password_or_close_an_account_sign_its_devices_out(margaret, closed):
    margaret.send("/gallery/ticket/")
    account = User.objects.get()
    account.save()
    assert titles(margaret) == {"Hers"}
    if closed:
        account.is_active = False
    else:
        account.set_password(NEW["new_password1"])
    account.save()
    assert margaret.visitor is None
    assert not Ticket.objects.exists()
    assert Visitor.objects.get().ratings.count() == 1


@pytest.mark.parametrize(("staff", "onward"), [(False, "/account/sign-in/"), (True, "/admin/login/")])
def test_a_forgotten_password_is_reset_by_a_link_that_works_once(margaret, mailoutbox, staff, onward):
    User.objects.update(is_staff=staff)
    guest = PageVisitor()
    for address in ("m@example.org", "nobody@example.org"):
        assert "on its way" in guest.send("/account/reset/", {"email": address}, follow=True).text
    (mail,) = mailoutbox
    link = re.search(r"/account/reset/\S+", mail.body)[0]
    assert guest.send(guest.get(link).url, NEW).url == onward
    assert margaret.visitor is None
    assert "has been used" in PageVisitor().get(link, follow=True).text
    guest.sign_in("margaret", NEW["new_password1"])
    assert titles(guest) == {"Hers"}


def test_without_mail_there_is_no_reset_and_no_address_is_asked_for(db, settings):
    settings.MAIL_IS_SET_UP = False
    guest = PageVisitor()
    assert guest.get("/account/reset/").status_code == 404
    assert "/account/reset/" not in guest.get("/account/sign-in/").text
    assert 'name="email"' not in guest.get("/account/sign-up/").text
