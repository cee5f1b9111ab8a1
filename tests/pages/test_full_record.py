"""Several makers and images, label fields and rich text: on pages, in the API, in IIIF and in search."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from corridors.models import Exhibition
from museum.models import Artist, LabelField, Painting, Style
from museum.search.filters import filter_paintings
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor, works_on
from tests.support.records import add_image, add_maker, change
from tests.support.visitors import ApiVisitor

BYLINE = "Workshop of Peter Paul Rubens; Jan Brueghel"


@pytest.fixture
def eden(db):
    marks, value = LabelField.objects.create(name="Marks"), LabelField.objects.create(name="Valuation", public=False)
    painting = add_painting(
        "Eden",
        "Peter Paul Rubens",
        "Baroque",
        artist_qualifier="workshop of",
        artist_role="figures",
        image_caption="Recto",
        description="After *Genesis*, says [a scholar](https://example.org/footnote).\n\nMore.",
        inventory_number="SK-A-253",
        provenance="Stadholder's sale",
        room="Vault 9",
        label_values={str(marks.pk): "Antwerp brand", str(value.pk): "Priceless"},
    )
    add_maker(painting, "Jan Brueghel", role="landscape")
    add_image(painting, "Verso")
    return painting


def found(**query):
    return [item["title"] for item in ApiVisitor().get("/search", **query)["items"]]


def everywhere(client, painting):
    paths = [
        painting.get_absolute_url(),
        f"/api/v1/paintings/{painting.pk}",
        f"/iiif/paintings/{painting.pk}/manifest.json",
    ]
    return [client.get(path).text for path in paths]


def test_the_byline_names_every_maker(eden, client):
    for path in ("/", "/corridors/for-you/", "/search/?q=eden", "/search/suggestions/?q=ede", "/training/ratings/"):
        assert BYLINE in client.get(path).text, path
    page = client.get(eden.get_absolute_url()).text
    assert f"Eden, {BYLINE}" in page and f"“Eden”, a painting. {BYLINE}." in page
    assert re.findall(r'class="maker">\s*<a href="/corridors/artist-([\w-]+)/', page) == [
        "peter-paul-rubens",
        "jan-brueghel",
    ]
    facts = json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])
    assert [person["name"] for person in facts["creator"]] == BYLINE.split("; ")
    change(eden, status="withdrawn")
    assert BYLINE in client.get(eden.get_absolute_url()).text


def test_a_work_hangs_once_under_each_maker_and_is_found_by_each(eden, client):
    add_maker(eden, "Jan Brueghel", role="frame")
    for slug in ("peter-paul-rubens", "jan-brueghel"):
        assert works_on(client.get(f"/corridors/artist-{slug}/")) == [eden.pk]
        assert found(artist=slug) == found(q=slug.split("-")[-1]) == ["Eden"]
    assert found(q="workshop of Rubens") == found(q="verso") == ["Eden"]


def test_the_api_gives_the_whole_record(eden, client):
    item = ApiVisitor().get(f"/paintings/{eden.pk}")
    assert item["artist"] == BYLINE
    assert item["makers"] == [
        {"name": "Peter Paul Rubens", "role": "figures", "qualifier": "workshop of"},
        {"name": "Jan Brueghel", "role": "landscape", "qualifier": ""},
    ]
    assert [image["caption"] for image in item["images"]] == ["Recto", "Verso"] and item["image"] == item["images"][0]
    assert {client.get(image["url"]).status_code for image in item["images"]} == {200}
    assert item["description"] == "After Genesis, says a scholar.\n\nMore."
    assert "<em>Genesis</em>" in item["description_html"]
    assert item["label_fields"] == [{"name": "Marks", "value": "Antwerp brand"}]
    assert (item["inventory_number"], item["room"], item["on_view"]) == ("SK-A-253", "", None)


def test_iiif_has_a_canvas_for_each_image(eden, client):
    canvases = client.get(f"/iiif/paintings/{eden.pk}/manifest.json").json()["items"]
    assert [canvas["label"]["none"] for canvas in canvases] == [["Recto"], ["Verso"]]
    annotations = [canvas["items"][0]["items"][0] for canvas in canvases]
    assert len({each["body"]["id"] for each in annotations}) == len({each["target"] for each in annotations}) == 2


def test_only_public_fields_and_the_room_of_a_work_on_view_are_told(eden, client):
    for text in everywhere(client, eden):
        assert all(words in text for words in ("Antwerp brand", "SK-A-253", "Stadholder", "Verso", "landscape"))
        assert not re.search(r"Valuation|Priceless|Vault|\*Genesis", text)
    assert [found(q=words) for words in ("antwerp", "priceless", "pricless", "vault", "footnote")] == [
        ["Eden"],
        *[[]] * 4,
    ]
    assert all(filter_paintings(Painting.objects.all(), words)[0] for words in ("priceless", "vault"))

    change(eden, on_view=True)
    change(LabelField.objects.get(name="Marks"), public=False)
    assert all("Vault 9" in text and "Antwerp" not in text for text in everywhere(client, eden))
    assert (found(q="vault"), found(q="antwerp")) == (["Eden"], [])
    LabelField.objects.all().delete()
    assert ApiVisitor().get(f"/paintings/{eden.pk}")["label_fields"] == []


def test_a_whole_inventory_number_comes_first(eden):
    add_painting("Copy", description="A copy of SK-A-253.", inventory_number="SK-A-253.1")
    assert found(q="sk-a-253") == ["Eden", "Copy"]
    assert found(q="SKA253") == ["Eden"]


def test_a_biography_an_introduction_and_a_wall_text_are_rich_text(eden, client):
    text, link = "Of *Antwerp*. <b>", "https://www.wikidata.org/wiki/Q5599"
    change(eden.artist, biography=text, link=link)
    change(Style.objects.get(), introduction=text)
    Exhibition.objects.create(title="Gardens", wall_text=text, published=True).hang([eden.pk])
    listed = {item["slug"]: item for item in ApiVisitor().get("/corridors")["items"]}
    for slug in ("artist-peter-paul-rubens", "style-baroque", "exhibition-gardens"):
        page = client.get(f"/corridors/{slug}/").text
        assert "Of <em>Antwerp</em>. &lt;b&gt;" in page and "*Antwerp*" not in page
        assert listed[slug] == ApiVisitor().get(f"/corridors/{slug}/about")
        assert listed[slug]["description"] == "Of Antwerp. <b>"
        assert (link in page) == (listed[slug]["link"] == link) == slug.startswith("artist")
    change(eden.artist, link="javascript:alert(1)")
    assert "javascript:" not in client.get("/corridors/artist-peter-paul-rubens/").text


def test_a_sort_name_files_the_artist(db, client):
    add_painting(artist="Qi Baishi")
    assert "Qi Baishi" in client.get("/artists/?letter=B").text
    add_painting(artist="Frans Hals")
    change(Artist.objects.get(name="Qi Baishi"), sort_name="Qi, Baishi")
    assert re.findall(r'door-name">([^<]+)', client.get("/artists/").text) == ["Frans Hals", "Qi Baishi"]


@pytest.mark.parametrize("qualifier", ["", "after"])
def test_nothing_after_an_artist_is_said_to_be_by_them(db, qualifier):
    his = [add_painting(f"Study {n}", "Rubens", artist_qualifier=qualifier) for n in range(8)]
    others = [add_painting(f"Other {n}") for n in range(12)]
    run_jobs()
    guest = PageVisitor(dict.fromkeys(his[:5], 5) | dict.fromkeys(others[:5], 1))
    assert ("By Rubens" in guest.get("/corridors/artist-rubens/").text) == (not qualifier)
    assert ("the work of Rubens" in guest.get("/gallery/taste/").text) == (not qualifier)


@pytest.mark.parametrize("rated_are_joint", [False, True])
def test_liking_a_maker_carries_between_their_own_and_their_joint_works(db, rated_are_joint):
    def works(name, joint):
        made = [add_painting(artist=f"Partner {n} of {name}" if joint else name, picture=picture) for n in range(3)]
        for painting in made if joint else ():
            add_maker(painting, name)
        return made

    picture = add_painting().picture
    liked, disliked = works("Brueghel", rated_are_joint), works("Snyders", rated_are_joint)
    his, others = works("Brueghel", not rated_are_joint), works("Snyders", not rated_are_joint)
    run_jobs()
    visitor = ApiVisitor(dict.fromkeys(liked, 5) | dict.fromkeys(disliked, 1))
    predicted = {item["id"]: item["predicted"] for item in visitor.walk()}
    assert min(predicted[each.pk] for each in his) > 0.3 + max(predicted[each.pk] for each in others)


@pytest.mark.parametrize("path", ["/corridors/style-baroque/", "/search/?q=red"])
def test_only_a_page_with_further_makers_or_images_asks_for_them(two_schools, client, path):
    def further_queries():
        client.get("/search/suggestions/")  # Makes the floor plan and the index.
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        return sum("museum_further" in query["sql"] for query in queries)

    assert further_queries() == 0
    for painting in two_schools[0]:
        add_maker(painting, "Jan Brueghel")
        add_image(painting)
    assert 0 < further_queries() <= 6  # Two each for the cards, the doors and the poster.
