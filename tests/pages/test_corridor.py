import re

import pytest

from corridors.models import Exhibit, Exhibition
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor, field_in, link_in, works_on
from tests.support.walks import WALL
from visitors import rate_limits, ratings
from visitors.models import Rating, Visitor

SCRIPT = {"headers": {"X-Requested-With": "fetch"}}


def offers_rehang(response):
    return "hidden" not in re.search(r'<a class="button rehang"[^>]*>', response.text)[0]


def test_reading_makes_no_visitor_and_no_shared_cache_may_keep_the_page(two_schools):
    response = PageVisitor().get(WALL)
    assert len(works_on(response)) == 12
    assert "private" in response["Cache-Control"]
    assert not Visitor.objects.exists()


def test_a_rating_counts_on_the_next_request(two_schools, one_wall):
    red, blue = two_schools
    guest = PageVisitor({blue[0]: 5, red[0]: 1})
    order = works_on(guest.get(WALL))
    assert set(order[:11]) == {painting.pk for painting in blue[1:]}
    assert order[-2:] == [blue[0].pk, red[0].pk]


def test_a_warm_page_renders_no_template_and_shows_nobody_elses_ratings(two_schools, one_wall):
    red, blue = two_schools
    first, second = PageVisitor({blue[0]: 5}), PageVisitor({red[0]: 2})
    for _ in range(2):
        mine, theirs = first.get(WALL), second.get(WALL)
    assert mine.templates == []
    assert re.findall(r'value="([\d:]+)" aria-pressed="true"', mine.text) == [f"{blue[0].pk}:5"]
    assert re.findall(r'value="([\d:]+)" aria-pressed="true"', theirs.text) == [f"{red[0].pk}:2"]
    assert first.post("/rate/", {"csrfmiddlewaretoken": field_in(theirs, "csrfmiddlewaretoken")}).status_code == 403


def test_an_edit_shows_at_once(two_schools):
    guest, painting = PageVisitor(), two_schools[0][0]
    guest.get(WALL)
    painting.title = "Retitled"
    painting.save()
    assert "Retitled" in guest.get(WALL).text


def test_a_walk_repeats_and_skips_nothing_through_ratings_and_refits(two_schools, short_pages):
    guest, met, address = PageVisitor(), [], WALL
    by_id = {painting.pk: painting for school in two_schools for painting in school}
    while address:
        response = guest.get(address)
        met += works_on(response)
        guest.rate(by_id[met[-1]], 1 + len(met) % 5)
        run_jobs()
        address = link_in(response, 'rel="next"')
    assert sorted(met) == sorted(by_id)


def test_every_spot_opens_on_its_own_stretch_and_leads_back_to_the_one_before(two_schools, short_pages):
    guest, stretches, address = PageVisitor(), [], WALL
    while address:
        response = guest.get(address)
        stretches.append(works_on(response))
        address = link_in(response, 'rel="next"')
    for number, stretch in enumerate(stretches):
        for pk in stretch:
            response = guest.get(WALL, {"walk": field_in(response, "walk"), "at": pk})
            assert works_on(response) == stretch
        earlier = link_in(response, 'rel="prev"')
        assert (earlier and works_on(guest.get(earlier))) == (stretches[number - 1] if number else None)


@pytest.mark.parametrize("query", ["walk=nonsense", "walk=abcdef-99", "at=x", "at=99999", "after=-1", "at=" + "9" * 40])
def test_a_bad_or_lapsed_address_starts_afresh(two_schools, query):
    response = PageVisitor().get(f"{WALL}?{query}")
    assert response.status_code == 200
    assert len(works_on(response)) == 12


def test_a_plain_form_returns_to_the_spot_and_offers_a_rehang(two_schools):
    guest = PageVisitor()
    before = guest.get(WALL)
    assert not offers_rehang(before)
    painting = two_schools[0][0]
    sent = guest.rate(painting, 5, {"in": "for-you", "walk": field_in(before, "walk")})
    assert sent.url.endswith(f"#p{painting.pk}")
    after = guest.get(sent.url)
    assert works_on(after) == works_on(before)
    assert offers_rehang(after)
    assert Rating.objects.get().corridor == "for-you"
    rehung = guest.get(link_in(after, "rehang"))
    assert works_on(rehung) != works_on(before)
    assert not offers_rehang(rehung)


def test_a_rating_that_is_taken_back_offers_no_rehang(two_schools):
    guest, painting = PageVisitor(), two_schools[0][0]
    route = {"in": "for-you", "walk": field_in(guest.get(WALL), "walk")}
    assert guest.rate(painting, 5, route, **SCRIPT).json()["rehang"]
    assert not guest.rate(painting, 0, route, **SCRIPT).json()["rehang"]
    assert guest.ratings == {}


def test_only_a_poor_rating_offers_other_doors(two_schools):
    red, blue = two_schools
    guest, route = PageVisitor({blue[0]: 5}), {"in": "style-baroque"}
    assert guest.rate(red[0], 3, route, **SCRIPT).json()["wayOut"] == ""
    doors = guest.rate(red[0], 1, route, **SCRIPT).json()["wayOut"]
    assert "/corridors/style-impressionism/" in doors
    assert "/corridors/style-baroque/" not in doors
    assert "/corridors/style-impressionism/" in guest.rate(red[1], 2, route, follow=True).text


def test_doors_stand_where_the_good_paintings_run_out(two_schools, one_wall):
    red, blue = two_schools
    guest = PageVisitor(dict.fromkeys(blue[:3], 5) | dict.fromkeys(red[:3], 1))
    before, turning, _after = guest.get(WALL).text.partition('id="best-seen"')
    assert turning
    assert {int(pk) for pk in re.findall(r'id="p(\d+)"', before)} == {painting.pk for painting in blue[3:]}
    assert 'id="best-seen"' not in PageVisitor().get(WALL).text


def test_an_exhibition_has_its_wall_text_and_the_curators_order(two_schools):
    chosen = [two_schools[0][3], two_schools[1][0], two_schools[0][1]]
    show = Exhibition.objects.create(title="Tides", slug="tides", wall_text="One.\n\nTwo.", published=True)
    for position, painting in enumerate(chosen):
        Exhibit.objects.create(exhibition=show, painting=painting, position=position)
    response = PageVisitor({chosen[0]: 1}).get(show.get_absolute_url())
    assert works_on(response) == [painting.pk for painting in chosen]
    assert "<p>Two.</p>" in response.text


@pytest.mark.parametrize("rating", ["", "x", "1:6", "1:-1", "1:", ":3", "1:2.5", "١:٢"])
def test_what_is_no_rating_is_refused(two_schools, rating):
    assert PageVisitor().send("/rate/", {"rating": rating}).status_code == 400
    assert not Visitor.objects.exists()


def test_a_draft_cannot_be_rated(db):
    refusal = PageVisitor().rate(add_painting(status="draft"), 4, **SCRIPT)
    assert (refusal.status_code, refusal.text) == (404, "This painting no longer hangs here.")


@pytest.mark.parametrize(
    "address", ["https://evil.example/", "//evil.example/", "/\\evil.example", "javascript:x", "lobby"]
)
def test_rating_never_redirects_off_the_site(db, address):
    assert PageVisitor().rate(add_painting(), 4, {"next": address}).url == "/"


def test_a_flood_is_refused_with_a_time_to_wait(db, monkeypatch):
    monkeypatch.setattr(ratings, "ANSWERS", rate_limits.Limit("answers", 1, 10**9, "Slow down."))
    painting = add_painting()
    guest = PageVisitor({painting: 4})
    refusal = guest.rate(painting, 1)
    assert refusal.status_code == 429
    assert "Slow down." in refusal.text
    assert int(refusal["Retry-After"]) > 0
    assert guest.ratings == {painting: 4}


@pytest.mark.parametrize(
    ("rated", "slug", "at", "kept"),
    [(1, "for-you", "7", True), (0, "for-you", "7", False), (1, "gone", "7", False), (1, "for-you", "x", False)],
)
def test_a_spot_is_kept_only_for_a_visitor_in_a_corridor(two_schools, rated, slug, at, kept):
    response = PageVisitor(dict.fromkeys(two_schools[0][:rated], 4)).send("/position/", {"in": slug, "at": at})
    assert (response.status_code, "spot" in response.cookies) == (204, kept)
