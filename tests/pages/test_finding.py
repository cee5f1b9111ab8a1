"""The lobby, the index and search."""

import re

import pytest

from corridors.doors import distinct_doors
from corridors.middleware import visit_of
from corridors.sort_names import sort_name
from corridors.views import directory
from museum.name_edits import merge
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor, field_in, link_in, works_on


def names_on(response):
    return re.findall(r'class="door-name">(.*?)<', response.text)


def doors_on(response):
    return re.findall(r'<a class="door [^>]*href="/corridors/([\w-]+)/', response.text)


def test_a_newcomer_sees_a_painting_and_one_invitation(two_schools):
    main = re.search(r"<main.*</main>", PageVisitor().get("/").text, re.S)[0]
    assert main.count('href="/training/"') == 1
    assert main.count('fetchpriority="high"') == 1


def pictures_in(markup):
    return [int(pk) for pk in re.findall(r'src="/images/(\d+)/', markup)]


def test_the_best_door_shows_a_painting_that_is_met_early_behind_it(two_schools):
    red, blue = two_schools
    guest = PageVisitor({blue[0]: 5, blue[1]: 5, red[0]: 1})
    lobby = guest.get("/")
    [shown] = pictures_in(re.search(r'<a class="door .*?</a>', lobby.text, re.S)[0])
    assert shown in works_on(guest.get(link_in(lobby, 'class="door ')))[:3]
    assert shown in {painting.pk for painting in blue}


def test_the_lobby_shows_no_painting_twice(two_schools):
    red, blue = two_schools
    returning = PageVisitor({blue[0]: 5, red[0]: 1})
    returning.send("/position/", {"in": "for-you", "at": works_on(returning.get("/corridors/for-you/"))[0]})
    for guest in (PageVisitor(), returning):
        shown = pictures_in(guest.get("/").text)
        assert len(shown) == len(set(shown)) > 4


def test_a_door_gives_up_a_painting_that_another_cannot_do_without(db, rf):
    for number in range(4):
        add_painting(artist=f"Painter {number}", style="Baroque")
    visit = visit_of(rf.get("/"))
    style = visit.plan.corridors["style-baroque"]
    *firsts, last = visit.walk.page(style, 4).paintings
    artists = [each for pk in firsts for each in visit.plan.corridors_of(pk) if each.kind.name == "artist"]
    assert [door.paintings[0].pk for door in distinct_doors(visit, [style, *artists])] == [last, *firsts]
    assert [door.paintings[0].pk for door in distinct_doors(visit, artists, visit.plan.paintings(firsts))] == firsts


def test_one_painting_corridors_do_not_crowd_the_lobby(db):
    for number in range(12):
        add_painting(artist=f"Painter {number}", style="Baroque")
    assert doors_on(PageVisitor().get("/")) == ["style-baroque"]


def test_the_lobby_remembers_where_a_visitor_left_off(two_schools):
    guest, painting = PageVisitor(), two_schools[0][4]
    assert "left off" not in guest.get("/").text
    wall = guest.get("/corridors/style-baroque/")
    guest.rate(painting, 4, {"in": "style-baroque", "walk": field_in(wall, "walk")})
    back = link_in(guest.get("/"), f"#p{painting.pk}")
    assert works_on(guest.get(back)) == works_on(wall)
    for broken in ("", "x", "gone.a-1.1", "for-you..", "for-you.x.99999", "a.b.c.d"):
        guest.cookies["spot"] = broken
        assert "left off" not in guest.get("/").text


def test_artists_are_filed_by_surname_and_found_by_any_name(db, monkeypatch):
    filed = ["Pieter Bruegel the Elder", "Paul Cézanne", "Vincent van Gogh", "Monet, Claude", "Rembrandt", "葛飾北斎"]
    for name in reversed(filed):
        add_painting(artist=name)
    guest = PageVisitor()
    assert names_on(guest.get("/artists/")) == filed
    assert names_on(guest.get("/artists/?letter=G")) == ["Vincent van Gogh"]
    assert names_on(guest.get("/artists/", {"letter": "#"})) == ["葛飾北斎"]
    assert names_on(guest.get("/artists/?q=CEZ+pa")) == ["Paul Cézanne"]
    monkeypatch.setattr(directory, "PAGE", 4)
    assert names_on(guest.get("/artists/" + link_in(guest.get("/artists/"), 'rel="next"'))) == filed[4:]


@pytest.mark.parametrize(
    ("name", "dates", "filed"),
    [
        ("Leonardo da Vinci", "1452–1519", "leonardo"),
        ("Piero della Francesca", "", "piero"),
        ("Mark di Suvero", "born 1933", "suvero"),
        ("Michelangelo Merisi da Caravaggio", "1571–1610", "caravaggio"),
        ("Georges de La Tour", "1593–1653", "la tour"),
        ("Élisabeth Vigée Le Brun", "", "le brun"),
        ("Francisco de Goya y Lucientes", "", "goya"),
        ("August (Ágost) Canzi", "", "canzi"),
        ("Attributed to Jan Brueghel the Elder", "", "brueghel"),
        ("Workshop of Leonardo da Vinci", "", "leonardo"),
        ("Follower of the Master of Saint Veronica", "", "master"),
        ("Joos de Momper, II", "", "momper"),
        ("(anonymous)", "", "anonymous"),
    ],
)
def test_where_an_artist_is_filed(name, dates, filed):
    assert sort_name(name, dates).startswith(filed)


def test_search_finds_a_spelling_that_was_merged_away(db):
    kept, merged = (
        add_painting(artist="El Greco", style="Mannerism"),
        add_painting(artist="Domenikos Theotokopoulos", style="Maniera"),
    )
    merge(kept.artist, [merged.artist])
    merge(kept.style, [merged.style])
    for query, door in (("theotokopoulos", "El Greco"), ("maniera", "Mannerism")):
        response = PageVisitor().get("/search/", {"q": query})
        assert set(works_on(response)) == {kept.pk, merged.pk}
        assert names_on(response) == [door]


def test_search_is_blind_to_case_and_accents_and_offers_the_artists_door(two_schools):
    response = PageVisitor().get("/search/?q=CEZANNE")
    assert set(works_on(response)) == {painting.pk for painting in two_schools[1]}
    assert names_on(response) == ["Paul Cézanne"]


def test_search_by_colour_alone_and_with_words(db):
    red, blue = add_painting("Harbour", colour=(170, 45, 40)), add_painting("Harbour", colour=(40, 70, 140))
    other = add_painting("Field", colour=(40, 70, 140))
    run_jobs()
    guest = PageVisitor()
    assert works_on(guest.get("/search/", {"colour": "#B3312A"})) == [red.pk]
    assert set(works_on(guest.get("/search/", {"colour": "#2b4a8f"}))) == {blue.pk, other.pk}
    assert works_on(guest.get("/search/", {"colour": "#2b4a8f", "q": "harbour"})) == [blue.pk]


def test_odd_searches_find_nothing_and_say_so(two_schools):
    for query in ("zzz", "%", "\0zz", "z" * 5000):
        assert "No painting matches" in PageVisitor().get("/search/", {"q": query, "colour": "red", "page": "x"}).text
