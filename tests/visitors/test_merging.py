import pytest

from visitors.models import Visitor
from visitors.ratings import add_answers, rate, ratings_as_of, ratings_to_add, skip, withdraw


@pytest.fixture
def paintings(two_schools):
    return [painting.pk for painting in two_schools[0][:3]]


def ratings_of(visitor, revision=None):
    own = ratings_as_of(visitor.pk, revision or visitor.revision)
    return dict(zip(own.paintings.tolist(), own.values.tolist(), strict=True))


def test_the_later_rating_wins_when_visitors_merge(paintings):
    first, second, third = paintings
    member, guest = Visitor.objects.create(), Visitor.objects.create(excluded=True)
    given = [(member, first, 1), (guest, first, 5), (guest, second, 1), (member, second, 4), (guest, third, 3)]
    for order, (visitor, painting, value) in reversed(list(enumerate(given, 1))):
        rate(visitor, painting, value, order=order)
    before = member.revision
    add_answers(member, guest)
    assert ratings_of(member) == {first: 5, second: 4, third: 3}
    assert ratings_of(member, before) == {first: 1, second: 4}
    assert Visitor.objects.get(pk=member.pk).excluded
    assert guest.ratings.count() == 3
    assert not ratings_to_add(member, guest)


def test_a_later_withdrawal_keeps_a_rating_out_and_a_skip_does_not(paintings):
    withdrawn, skipped, _ = paintings
    member, guest = Visitor.objects.create(), Visitor.objects.create()
    for painting in (withdrawn, skipped):
        rate(guest, painting, 5, order=10)
    withdraw(member, withdrawn, order=20)
    skip(member, skipped, order=20)
    add_answers(member, guest)
    assert ratings_of(member) == {skipped: 5}


def test_an_older_rating_that_comes_late_does_not_replace_an_added_one(paintings):
    member, guest = Visitor.objects.create(), Visitor.objects.create()
    rate(guest, paintings[0], 5, order=20)
    add_answers(member, guest)
    rate(member, paintings[0], 1, order=10)
    assert ratings_of(member) == {paintings[0]: 5}
