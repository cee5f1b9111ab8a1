"""A rating given in one tab while another signs in or erases is either kept or refused."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import OperationalError, connection, transaction

from tests.support.collection import add_painting
from tests.support.pages import PageVisitor
from visitors import ratings
from visitors.identity import Identity
from visitors.models import Rating, Visitor

BY_SCRIPT = {"headers": {"X-Requested-With": "fetch"}}


def amid_a_rating(guest, painting, act):
    """Run `act` on another connection, while the guest's rating is written but not committed."""

    def apart():
        try:
            return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        ratings.rate(guest.visitor, painting.pk, 2)
        acting = pool.submit(apart)
        wait([acting], 0.5)
    return acting.result()


def test_signing_in_takes_along_a_rating_that_is_being_given(transactional_db):
    first, second = add_painting("First"), add_painting("Second")
    PageVisitor().sign_up("margaret")
    guest = PageVisitor({first: 5})
    added = amid_a_rating(guest, second, lambda: guest.sign_in("margaret") and guest.send("/gallery/earlier/"))
    assert added.status_code == 302
    assert guest.visitor.account.username == "margaret"
    assert guest.ratings == {first: 5, second: 2}


def test_erasing_takes_a_rating_that_is_being_given(transactional_db):
    first, second = add_painting("First"), add_painting("Second")
    guest = PageVisitor({first: 5})
    assert amid_a_rating(guest, second, lambda: guest.send("/gallery/erase/")).status_code == 302
    assert not Rating.objects.exists()


def test_a_rating_by_a_visitor_who_has_just_gone_is_refused_clearly(db, monkeypatch):
    painting = add_painting()
    guest, ensure = PageVisitor({painting: 5}), Identity.ensure_visitor
    monkeypatch.setattr(Identity, "ensure_visitor", lambda asking: Visitor.objects.all().delete() and ensure(asking))
    refusal = guest.rate(painting, 4, **BY_SCRIPT)
    assert refusal.status_code == 400
    assert refusal.text.startswith("You have just signed in, or erased")


@pytest.mark.parametrize(("options", "kind"), [({}, "text/html"), (BY_SCRIPT, "text/plain")])
def test_a_rating_during_an_outage_is_told_why(db, monkeypatch, options, kind):
    def fail(*arguments, **more):
        raise OperationalError

    monkeypatch.setattr(ratings, "rate", fail)
    refusal = PageVisitor().rate(add_painting(), 4, **options)
    assert (refusal.status_code, refusal["Content-Type"].partition(";")[0]) == (503, kind)
    assert "database cannot be reached" in refusal.text
