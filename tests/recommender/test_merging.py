from recommender.merging import add_answers
from recommender.models import Visitor
from recommender.ratings import rate, ratings_as_of


def test_the_later_rating_wins_when_visitors_merge(two_schools):
    first, second, third = (painting.pk for painting in two_schools[0][:3])
    member, guest = Visitor.objects.create(), Visitor.objects.create(excluded=True)
    for visitor, painting, value in [(member, first, 1), (guest, first, 5), (guest, second, 1), (member, second, 4)]:
        rate(visitor, painting, value)
    rate(guest, third, 3)
    add_answers(member, guest)
    merged = ratings_as_of(member.pk, member.revision)
    assert (merged.paintings.tolist(), merged.values.tolist()) == ([first, second, third], [5, 4, 3])
    assert Visitor.objects.get(pk=member.pk).excluded
    assert guest.ratings.count() == 3
