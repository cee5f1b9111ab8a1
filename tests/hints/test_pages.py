import re

import pytest
from django.contrib.auth.models import User

from corridors.search import admission
from museum import bulk_edits
from museum.models import Painting
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.museums import set_recommender
from tests.support.pages import PageVisitor, field_in, link_in, ticket_of, works_on
from visitors.models import Pick, Visitor, Wish


def shown_on(page):
    return [int(pk) for pk in field_in(page, "shown").split()]


def send_grid(guest, page, picked=(), **more):
    fields = {name: field_in(page, name) for name in ("shown", "owner", "order")}
    return guest.send("/training/picks/", fields | {f"picked-{pk}": "on" for pk in picked} | more, follow=True)


def take_back(guest, **fields):
    return guest.send("/gallery/take-back/", {"order": field_in(guest.get("/gallery/"), "order"), **fields})


def tapped(guest):
    return {int(pk) for pk in re.findall(r'name="painting" value="(\d+)"', guest.get("/gallery/").text)}


def hinting(text="Cézanne"):
    """A visitor who has wished and tapped one painting, and that painting."""
    guest = PageVisitor()
    page = guest.get("/training/")
    send_grid(guest, page, shown_on(page)[:1], text=text)
    return guest, shown_on(page)[0]


def test_grids_lead_to_half_a_batch_and_the_portrait(two_schools):
    guest, blue = PageVisitor(), {painting.pk for painting in two_schools[1]}
    page = guest.get("/training/")
    assert shown_on(guest.get("/training/")) == shown_on(page)
    for number in (1, 2):
        assert f"{number} of 2" in page.text
        page = send_grid(guest, page, blue)
    for number in range(1, 5):
        assert f"{number} of 4" in page.text
        page = guest.send("/training/", {"rating": f"{field_in(page, 'skip')}:4"}, follow=True)
    assert "portrait" in page.text
    assert tapped(guest) == blue
    assert "1 of 8" in guest.send("/training/", {"more": 1}, follow=True).text


def test_whoever_picks_nothing_is_asked_a_whole_batch(two_schools):
    guest = PageVisitor()
    assert "1 of 8" in send_grid(guest, send_grid(guest, guest.get("/training/"))).text


def test_a_wish_from_an_old_page_keeps_its_words_and_can_be_sent_again(two_schools):
    guest, _painting = hinting()
    refused = guest.send("/training/wish/", {"text": "baroque", "order": 1})
    assert (refused.status_code, field_in(refused, "text")) == (409, "baroque")
    assert Wish.objects.present().get().text == "Cézanne"
    guest.send("/training/wish/", {name: field_in(refused, name) for name in ("text", "order")})
    assert Wish.objects.present().get().text == "baroque"


def test_erasing_names_what_there_is_to_erase(two_schools):
    page = hinting()[0].get("/gallery/erase/").text
    assert "Your wish and the paintings you picked" in page
    assert "0 ratings" not in page


def test_one_grid_is_enough_to_enter(two_schools):
    guest, blue = PageVisitor(), {painting.pk for painting in two_schools[1]}
    assert works_on(send_grid(guest, guest.get("/training/"), blue, then="enter"))[0] in blue


def test_a_wish_shows_what_answers_it_and_passes_over_no_painting(two_schools):
    guest = PageVisitor()
    page = send_grid(guest, guest.get("/training/"), text="Cézanne, unicorns, no portraits or baroque", then="wish")
    assert "Nothing here answers “unicorns”" in page.text
    assert page.text.index("You will see less of “portraits” and “baroque”.") < page.text.index('alt="“Blue')
    assert page.text.count('alt="“Blue') == 6
    assert link_in(page, 'class="button"') == "/corridors/for-you/"
    assert not Pick.objects.exists()
    assert "Nothing here answers that" in guest.send("/training/wish/", {"text": "unicorns"}, follow=True).text


def test_leaving_the_grid_or_wishing_for_nothing_stores_nothing(two_schools):
    guest = PageVisitor()
    page = guest.get("/training/")
    assert "1 of 8" in send_grid(guest, page, then="rate").text
    assert "Name anything" in send_grid(guest, page, then="wish", text=" ").text
    assert guest.send("/training/picks/", {"shown": "1 x"}).status_code == 400
    assert guest.send("/training/wish/", {"text": "a" * 301}).status_code == 400
    assert not Visitor.objects.exists()


def test_a_wish_that_must_wait_is_not_lost(two_schools):
    guest = PageVisitor()
    page = guest.get("/training/")
    admission.set_places(0)
    try:
        refused = send_grid(guest, page, shown_on(page)[:1], text="the sea")
    finally:
        admission.set_places(4)
    assert (refused.status_code, field_in(refused, "text")) == (429, "the sea")
    assert tapped(guest) == set(shown_on(page)[:1])


def test_a_curator_can_choose_the_plain_batch(two_schools):
    set_recommender(opening="batch")
    assert "1 of 8" in PageVisitor().get("/training/").text


def test_a_museum_of_three_or_none(db):
    guest = PageVisitor()
    assert "Nothing hangs here yet" in guest.get("/training/picks/", follow=True).text
    paintings = [add_painting(f"Study {n}").pk for n in range(3)]
    run_jobs()
    assert "1 of 3" in send_grid(guest, guest.get("/training/"), paintings[:1]).text


def test_back_changes_a_grids_taps_and_a_second_tab_adds_to_them(two_schools):
    guest = PageVisitor()
    page = guest.get("/training/")
    first, second, third, *_rest = shown_on(page)
    send_grid(guest, page, [first])
    send_grid(guest, page, [second])
    assert tapped(guest) == {second}
    send_grid(guest, page, [third], order=int(field_in(page, "order")) - 5)
    assert tapped(guest) == {second, third}
    take_back(guest, painting=second)
    send_grid(guest, page, [second, third])
    assert tapped(guest) == {third}


def test_a_grid_outlasts_a_deleted_painting_but_not_its_visitor(two_schools):
    guest, first = hinting()
    page = guest.get("/training/")
    gone, kept, *_rest = shown_on(page)
    bulk_edits.delete(Painting.objects.filter(pk=gone))
    send_grid(guest, page, [gone, kept])
    assert tapped(guest) == {first, kept}
    guest.send("/gallery/erase/")
    assert send_grid(guest, page, [kept], text="baroque").status_code == 409
    assert not any(model.objects.exists() for model in (Visitor, Pick, Wish))


def test_they_are_in_my_gallery_and_the_download_as_text_and_nowhere_public(two_schools):
    guest, painting = hinting("<b>Cézanne</b>")
    for path in ("/gallery/", "/training/wish/"):
        assert "&lt;b&gt;Cézanne" in guest.get(path).text
        assert "<b>Cézanne" not in guest.get(path).text
    data = guest.get("/gallery/download/").json()
    assert (data["ratings"], data["wishes"][0]["text"]) == ([], "<b>Cézanne</b>")
    assert [pick["painting"] for pick in data["picks"] if pick["picked"]] == [painting]
    guest.send("/gallery/share/")
    public = PageVisitor().get(guest.visitor.favourites_link.get_absolute_url()).text
    assert "Cézanne" not in public
    assert "/paintings/" not in public
    take_back(guest, wish=1)
    take_back(guest, painting=painting)
    assert "Nothing hangs here yet" in guest.get("/gallery/").text


def test_signing_in_offers_to_add_them(two_schools):
    home, at_home = hinting("baroque")
    home.sign_up("margaret")
    phone, on_phone = hinting()
    assert phone.sign_in("margaret")["Location"] == "/gallery/earlier/"
    assert "A wish was made on this browser" in phone.get("/gallery/earlier/").text
    phone.send("/gallery/earlier/")
    assert tapped(home) == {at_home, on_phone}
    assert field_in(home.get("/training/wish/"), "text") == "Cézanne"
    assert Visitor.objects.count() == 1


@pytest.mark.parametrize("signs_up", [False, True])
def test_they_travel_with_a_ticket(two_schools, signs_up):
    guest, painting = hinting()
    tablet = PageVisitor()
    tablet.send(ticket_of(guest))
    if signs_up:
        tablet.sign_up("margaret")
        assert User.objects.get().visitor != guest.visitor
    assert tapped(tablet) == {painting}
    assert 'alt="“Blue' in tablet.get("/training/wish/").text
