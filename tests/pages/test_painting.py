import json
import re

import pytest

from corridors.labels import alt_text
from corridors.views import search
from museum.models import Artist, Painting
from museum.models.makers import Maker
from tests.support.collection import add_painting
from tests.support.pages import PageVisitor, field_in, link_in, works_on


def test_the_label_has_rights_credit_and_linked_data(db):
    painting = add_painting(
        "The Bay", "Paul Cézanne", rights="CC0", credit="A bequest", height_cm=80, width_cm=100.5, medium="Oil"
    )
    text = PageVisitor().get(painting.get_absolute_url()).text
    assert "<dd>CC0</dd>" in text
    assert "<dd>A bequest</dd>" in text
    assert "80 cm high and 100.5 cm wide" in text
    assert f'property="og:image" content="http://testserver/images/{painting.pk}/' in text
    artwork = json.loads(re.search(r'ld\+json">(.*?)</script>', text)[1])
    assert artwork["@type"] == "VisualArtwork"
    assert (artwork["name"], artwork["creator"]["name"]) == ("The Bay", "Paul Cézanne")
    assert artwork["width"]["value"] == 100.5


def test_nobody_stands_beside_a_painting_of_unknown_size(db):
    assert "beside a person" not in PageVisitor().get(add_painting(height_cm=80).get_absolute_url()).text


@pytest.mark.parametrize("ending", ["-old-title/", "/", "-/"])
def test_a_wrong_slug_redirects(db, ending):
    painting = add_painting("The Bay")
    response = PageVisitor().get(f"/paintings/{painting.pk}{ending}")
    assert (response.status_code, response.url) == (301, painting.get_absolute_url())


def test_a_withdrawn_painting_explains_itself_and_a_draft_gives_nothing_away(db):
    guest = PageVisitor()
    gone = guest.get(add_painting("Lent Abroad", status="withdrawn").get_absolute_url())
    assert gone.status_code == 410
    assert "withdrawn <cite>Lent Abroad" in gone.text
    assert "/images/" not in gone.text
    draft = guest.get(f"/paintings/{add_painting('Secret Purchase', status='draft').pk}/")
    assert draft.status_code == 404
    assert "ecret" not in draft.text


def test_an_inferred_style_says_so(db):
    given, inferred = add_painting(style="Baroque"), add_painting(style="Baroque")
    Painting.objects.filter(pk=inferred.pk).update(style_inferred=True)
    assert "inferred" in PageVisitor().get(inferred.get_absolute_url()).text
    assert "inferred" not in PageVisitor().get(given.get_absolute_url()).text


def test_it_has_doors_to_its_corridors_and_similar_paintings(two_schools):
    red, blue = two_schools
    text = PageVisitor().get(blue[0].get_absolute_url()).text
    for slug in ("style-impressionism", "artist-paul-cezanne", "genre-marine", "period-1850-1899", "colour-"):
        assert f'href="/corridors/{slug}' in text
    assert sum(painting.get_absolute_url() in text for painting in blue[1:]) == 8
    assert not any(painting.get_absolute_url() in text for painting in red)


def test_the_way_back_and_the_neighbours_keep_to_the_walk(two_schools):
    guest = PageVisitor()
    wall = guest.get("/corridors/for-you/?view=grid")
    order = works_on(wall)
    guest.rate(Painting.objects.get(pk=order[5]), 1)
    page = guest.get(link_in(wall, f"/paintings/{order[5]}-"))
    assert link_in(page, 'rel="prev"').startswith(f"/paintings/{order[4]}-")
    assert link_in(page, 'rel="next"').startswith(f"/paintings/{order[6]}-")
    back = link_in(page, "way-back")
    assert back.endswith(f"view=grid&at={order[5]}#p{order[5]}")
    assert works_on(guest.get(back)) == order


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"title": "The Bay", "alt_text": "Red roofs above a blue bay."}, "Red roofs above a blue bay."),
        ({"title": "The Bay", "genre": "marine", "date": "1885"}, "“The Bay”, a painting. Marine, 1885."),
        ({"title": "1984", "artist": Artist(name="Ito")}, "“1984”, a painting by Ito."),
        ({"title": "bay_final.JPG", "artist": Artist(name="Ito")}, "A painting by Ito."),
        ({"title": "IMG 0042"}, "An untitled painting."),
    ],
)
def test_alt_text_is_the_curators_or_the_catalogues_and_never_a_file_name(fields, words):
    assert alt_text(Painting(**fields), [Maker(fields["artist"], "", "")] if "artist" in fields else []) == words


def test_the_way_back_to_a_search_survives_a_rating(two_schools, monkeypatch):
    monkeypatch.setattr(search, "PAGE", 5)
    guest = PageVisitor()
    results = guest.get("/search/", {"q": "Cézanne & blue", "page": 2})
    chosen = Painting.objects.get(pk=works_on(results)[0])
    page = guest.get(link_in(results, f"/paintings/{chosen.pk}-"))
    page = guest.rate(chosen, 4, {"next": field_in(page, "next")}, follow=True)
    assert link_in(page, "way-back") == f"/search/?q=C%C3%A9zanne+%26+blue&page=2#p{chosen.pk}"


def test_the_way_back_leads_to_my_gallery_and_never_elsewhere(two_schools):
    chosen = two_schools[0][0]
    guest = PageVisitor({chosen: 5})
    page = guest.get(link_in(guest.get("/gallery/?rated=5"), "/paintings/"))
    assert link_in(page, "way-back") == f"/gallery/?rated=5#p{chosen.pk}"
    assert link_in(guest.get(chosen.get_absolute_url(), {"from": "//example.org"}), "way-back") == "/"
