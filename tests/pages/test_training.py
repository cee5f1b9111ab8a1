import re

from tests.support.pages import PageVisitor, field_in
from visitors.models import Rating, Visitor


def asked(response):
    return int(field_in(response, "skip"))


def answer(guest, **fields):
    return guest.send("/training/", fields, follow=True)


def train(guest, rating_of):
    page = guest.get("/training/ratings/")
    while 'name="skip"' in page.text:
        page = answer(guest, rating=f"{asked(page)}:{rating_of(asked(page))}")
    return page


def test_training_ends_with_a_portrait_of_what_was_liked(two_schools):
    blue = {painting.pk for painting in two_schools[1]}
    portrait = train(PageVisitor(), lambda pk: 5 if pk in blue else 1).text
    assert list(Rating.objects.values_list("corridor", flat=True)) == ["training"] * 8
    assert "8 ratings" in portrait
    assert "You love the work of Paul Cézanne." in portrait
    assert "Baroque" not in portrait
    assert 'href="/corridors/for-you/"' in portrait


def test_the_next_painting_is_preloaded(two_schools):
    guest = PageVisitor({two_schools[0][0]: 4})
    page = guest.get("/training/ratings/")
    ahead = re.findall(r'fetchpriority="low" src="/images/(\d+)/', page.text)
    assert str(asked(answer(guest, rating=f"{asked(page)}:4"))) in ahead


def test_skip_and_undo_and_coming_back_later(two_schools):
    guest = PageVisitor()
    first = asked(guest.get("/training/ratings/"))
    skipped = answer(guest, skip=first)
    assert asked(skipped) != first
    assert "1 of 8" in skipped.text
    assert "2 of 8" in answer(guest, rating=f"{asked(skipped)}:4").text
    later = guest.get("/training/")
    assert "2 of 8" in later.text
    assert "1 of 8" in answer(guest, undo=field_in(later, "undo")).text
    assert guest.ratings == {}


def test_it_can_be_continued_and_a_repeated_request_begins_one_batch(two_schools):
    guest = PageVisitor()
    train(guest, lambda pk: 4)
    page = answer(guest, more=1)
    answer(guest, rating=f"{asked(page)}:4")
    assert "2 of 8" in answer(guest, more=1).text


def test_a_bad_answer_makes_no_visitor(two_schools):
    guest = PageVisitor()
    assert answer(guest, rating="1:9").status_code == 400
    for fields in ({"skip": "x"}, {"skip": 99999}, {"undo": 1}, {"more": 1}):
        assert "1 of 8" in answer(guest, **fields).text
    assert not Visitor.objects.exists()
