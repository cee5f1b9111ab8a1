"""My gallery, the link to favourites, the ticket, and a visitor's data."""

import re

import pytest
from django.contrib.auth.models import User

from tests.support.collection import add_painting
from tests.support.pages import PageVisitor, ticket_of, works_on
from visitors.models import FavouritesLink, PastRating, Rating, Ticket, Visitor, VisitorToken


@pytest.fixture
def three(db):
    return [add_painting(title) for title in ("Loved", "Liked", "Loathed")]


@pytest.fixture
def owner(three):
    return PageVisitor(dict(zip(three, (5, 4, 1), strict=True)))


def test_my_gallery_has_my_ratings_latest_first_and_nobody_elses(three, owner):
    assert works_on(owner.get("/gallery/")) == [painting.pk for painting in reversed(three)]
    assert works_on(owner.get("/gallery/?rated=5")) == [three[0].pk]
    assert works_on(PageVisitor().get("/gallery/")) == []


def test_the_public_link_shows_favourites_alone_until_it_is_revoked(owner):
    owner.sign_up("margaret")
    owner.send("/gallery/share/")
    link, stranger = FavouritesLink.objects.get().get_absolute_url(), PageVisitor({add_painting(): 3})
    assert link in owner.get("/gallery/keep/").text
    text = stranger.get(link).text
    assert "Loved" in text
    assert not re.search("Liked|Loathed|margaret", text)
    stranger.send("/gallery/share/", {"revoke": 1})
    assert stranger.get(link).status_code == 200
    owner.send("/gallery/share/", {"revoke": 1})
    assert stranger.get(link).status_code == 404
    owner.send("/gallery/share/")
    assert stranger.get(link).status_code == 404


def test_a_ticket_is_stored_hashed_and_opening_it_changes_nothing(owner):
    ticket, phone = ticket_of(owner), PageVisitor()
    assert ticket.split("/")[2] not in str(list(Ticket.objects.values()))
    opened = phone.get(ticket)
    assert opened["Referrer-Policy"] == "strict-origin"
    assert "no-store" in opened["Cache-Control"]
    assert phone.visitor is None
    assert VisitorToken.objects.count() == 1


def test_a_ticket_gives_the_device_its_own_token_and_can_bring_its_ratings_along(owner):
    other = add_painting()
    phone = PageVisitor({other: 2})
    phone.send(ticket_of(owner))
    phone.send("/gallery/earlier/")
    assert phone.visitor == owner.visitor == Visitor.objects.get()
    assert phone.cookies["visitor"].value != owner.cookies["visitor"].value
    assert len(owner.ratings) == 4


def test_a_ticket_takes_nothing_from_an_account(owner):
    other = add_painting()
    phone = PageVisitor({other: 2})
    phone.sign_up("margaret")
    phone.send(ticket_of(owner))
    assert phone.visitor == owner.visitor
    assert other not in owner.ratings
    assert User.objects.get().visitor.ratings.count() == 1


def test_a_replaced_or_revoked_ticket_admits_nobody(owner):
    replaced, revoked, phone = ticket_of(owner), ticket_of(owner), PageVisitor()
    assert phone.send(replaced).status_code == 404
    owner.send("/gallery/ticket/", {"revoke": 1})
    assert phone.send(revoked).status_code == 404
    assert phone.visitor is None


def test_other_devices_can_be_disconnected(owner):
    ticket, phone = ticket_of(owner), PageVisitor()
    phone.send(ticket)
    owner.send("/gallery/ticket/", {"disconnect": 1})
    assert phone.visitor is None
    assert phone.send(ticket).status_code == 404
    assert len(owner.ratings) == 3


def test_the_download_has_my_data_and_no_secret(three, owner):
    PageVisitor({three[0]: 2})
    owner.sign_up("margaret")
    response = owner.get("/gallery/download/")
    data = response.json()
    assert [(row["title"], row["rating"]) for row in data["ratings"]] == [("Loved", 5), ("Liked", 4), ("Loathed", 1)]
    assert data["account"]["username"] == "margaret"
    assert "password" not in response.text
    assert "attachment" in response["Content-Disposition"]


@pytest.mark.parametrize("staff", [False, True])
def test_erasing_deletes_everything_but_a_curators_account(three, owner, staff):
    bystander = PageVisitor({three[0]: 2})
    owner.sign_up("margaret")
    User.objects.update(is_staff=staff)
    owner.rate(three[0], 3, {"in": "for-you"})
    owner.send("/gallery/share/")
    ticket_of(owner)
    assert "3 ratings" in owner.get("/gallery/erase/").text
    assert "has been erased" in owner.send("/gallery/erase/", follow=True).text
    assert Visitor.objects.get() == Rating.objects.get().visitor == bystander.visitor
    assert not any(model.objects.exists() for model in (PastRating, Ticket, FavouritesLink))
    assert User.objects.exists() == staff
    assert owner.cookies["visitor"].value == owner.cookies["spot"].value == ""


def test_a_stranger_has_nothing_to_share_download_or_erase(owner):
    stranger = PageVisitor()
    for path in ("/gallery/share/", "/gallery/ticket/", "/gallery/erase/"):
        assert stranger.send(path).url == "/gallery/keep/"
    assert stranger.get("/gallery/download/").url == "/gallery/keep/"
    assert Visitor.objects.get() == owner.visitor
