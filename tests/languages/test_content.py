"""The collection's own texts, on pages, in the API and in IIIF."""

import re

import pytest

from corridors.foreign_text import marked_within
from museum.models.translations import Text
from recommender.models import ColourCorridor
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.languages import languages_of, speak, texts_on, translate
from tests.support.pages import VISITOR_PAGES, PageVisitor
from tests.support.visitors import ApiVisitor
from tests.support.walks import WALL

ENGLISH = ["The Night Watch", "Oil on canvas", "Men with pikes.", "Baroque", "Group portrait", "Dogs", "After Dark"]
FRENCH = [
    "La Ronde de nuit",
    "Huile sur toile",
    "Des hommes armés de piques.",
    "Art baroque",
    "Portrait de groupe",
    "Chiens",
    "La nuit venue",
]


def test_a_paintings_page_is_translated(client, night):
    page = client.get(f"/fr{night.get_absolute_url()}")
    assert [languages_of(page, text) for text in [*FRENCH, "Titien", "After Raphaël", "sort"]] == [{"fr"}] * 10
    assert not any(languages_of(page, text) for text in ENGLISH)


def test_what_is_not_translated_is_marked_with_its_own_language(client, night):
    french, dutch = (client.get(prefix + night.get_absolute_url()) for prefix in ("/fr", "/nl"))
    assert [languages_of(french, text) for text in ("about 1642", "Soldiers", "A bequest")] == [{"en"}] * 3
    assert all("en" in languages_of(dutch, text) for text in [*ENGLISH, "marches"])
    assert languages_of(dutch, "Titian") == {"nl"}


def test_the_main_language_comes_before_the_catalogues(client, night):
    speak("fr", "nl")
    assert "fr" in languages_of(client.get(f"/nl{night.get_absolute_url()}"), "La Ronde de nuit")


@pytest.mark.parametrize(
    ("path", "english", "french"),
    [
        ("/", "After Dark", "La nuit venue"),
        ("/about/", "We opened in 1885.", "Ouvert en 1885."),
        ("/corridors/", "Dogs", "Chiens"),
        ("/corridors/for-you/", "The Night Watch", "La Ronde de nuit"),
        ("/corridors/exhibition-after-dark/", "Lamps are lit.", "On allume les lampes."),
        ("/corridors/genre-group-portrait/?view=grid", "Group portrait", "Portrait de groupe"),
        ("/search/?q=titian", "The Night Watch", "La Ronde de nuit"),
        ("/gallery/", "The Night Watch", "La Ronde de nuit"),
    ],
)
def test_no_page_is_remembered_in_another_language(night, path, english, french):
    guest = PageVisitor({night: 5})
    for _again in range(2):
        for prefix, shown, language, absent in (
            ("", english, "en", french),
            ("/fr", french, "fr", english),
            ("/nl", english, "en", french),
        ):
            page = guest.get(prefix + path)
            assert languages_of(page, shown) == {language}
            assert absent not in page.text


def test_a_translation_shows_at_once_and_stays_text(client, night):
    address = f"/nl{night.get_absolute_url()}"
    client.get(address)
    translate(night, "nl", title="De <b>Nachtwacht</b>")
    assert languages_of(client.get(address), "De <b>Nachtwacht</b>") == {"nl"}


def test_a_genre_is_called_what_most_of_its_paintings_call_it(client, night):
    for french in ("portrait collectif", "portrait collectif", ""):
        translate(add_painting(genre="Group Portrait"), "fr", genre=french)
    genres = client.get("/api/v1/corridors?kind=genre&lang=fr").json()["items"]
    assert [(each["name"], each["size"]) for each in genres] == [("Portrait collectif", 4)]


def test_names_are_listed_in_the_order_of_the_pages_language(client, night):
    translate(night.subjects.get(name="Soldiers"), "fr", name="Armée")
    page = client.get("/fr/corridors/?kind=subject").text
    assert page.index("Armée") < page.index("Chiens")


def test_a_colour_corridor_has_its_given_name_in_each_language(client, two_schools):
    speak("en", "fr")
    corridor = ColourCorridor.objects.first()

    def names():
        replies = [client.get(f"/api/v1/corridors?kind=colour&lang={code}").json() for code in ("en", "fr")]
        return [next(it["name"] for it in each["items"] if it["slug"] == f"colour-{corridor.pk}") for each in replies]

    english, french = names()
    assert corridor.suggested_name == english != french
    translate(corridor, "fr", given_name="Braises")
    run_jobs()
    assert names()[1] == "Braises"


def test_a_corridor_is_suggested_by_its_name_in_any_language(client, night):
    for typed in ("chie", "dog"):
        first = client.get("/fr/search/suggestions/", {"q": typed}).json()["items"][0]
        assert (first["name"], first["url"]) == ("Chiens", "/fr/corridors/subject-dogs/")


def test_the_api_gives_the_language_asked_for(night):
    visitor, path = ApiVisitor({night: 5}), f"/paintings/{night.pk}"
    french = visitor.get(path, lang="fr-BE")
    assert (french["title"], french["artist"]) == ("La Ronde de nuit", "Titien; After Raphaël")
    assert (french["style"], french["subjects"]) == ("Art baroque", ["chiens", "Soldiers"])
    assert (french["lang"], french["url"]) == ({"date": "en"}, f"/fr{night.get_absolute_url()}")
    reasons = {visitor.get("/corridors/for-you", lang=code)["items"][0]["reason"] for code in ("en", "fr", "nl")}
    assert len(reasons) == 3
    for unknown in ("", "xx", "<"):
        assert visitor.get(path, lang=unknown)["title"] == "The Night Watch"


def test_the_api_ignores_the_browsers_language(client, night):
    reply = client.get(f"/api/v1/paintings/{night.pk}", headers={"Accept-Language": "fr"})
    assert (reply.json()["title"], reply["Content-Language"]) == ("The Night Watch", "en-gb")


def test_the_api_has_a_language_that_pages_are_not_offered_in(night):
    speak("en")
    french = ApiVisitor().get(f"/paintings/{night.pk}", lang="fr")
    assert (french["title"], french["url"]) == ("La Ronde de nuit", night.get_absolute_url())


@pytest.mark.parametrize("main", ["en", "fr"])
def test_iiif_has_every_language_in_one_document(client, night, main):
    speak(main, "en", "fr", "nl")
    manifest = client.get(f"/iiif/paintings/{night.pk}/manifest.json").json()
    values = {entry["label"]["en"][0]: entry["value"] for entry in manifest["metadata"]}
    assert manifest["label"] == {"en": ["The Night Watch"], "fr": ["La Ronde de nuit"]}
    assert manifest["summary"] == {"en": ["A company marches out."], "fr": ["Une compagnie sort."]}
    assert values["Subjects"] == {"en": ["dogs", "Soldiers"], "fr": ["chiens", "Soldiers"]}
    assert (values["Artist"], values["Date"]) == ({"en": ["Titian"], "fr": ["Titien"]}, {"none": ["about 1642"]})
    collection = client.get("/iiif/corridors/exhibition-after-dark/collection.json").json()
    assert (collection["label"]["en"], collection["label"]["fr"]) == (["After Dark"], ["La nuit venue"])
    assert collection["items"][0]["label"] == manifest["label"]


def test_iiif_does_not_give_a_french_original_as_english(client, night):
    translate(night, "fr", title=night.title)
    translate(night.subjects.create(name="Vie quotidienne"), "fr", name="Vie quotidienne")
    manifest = client.get(f"/iiif/paintings/{night.pk}/manifest.json").json()
    assert manifest["label"] == {"fr": [night.title]}
    [subjects] = (entry["value"] for entry in manifest["metadata"] if entry["label"] == {"en": ["Subjects"]})
    assert subjects["fr"] == ["chiens", "Soldiers", "Vie quotidienne"]


def test_a_name_in_a_sentence_is_marked_too(two_schools):
    speak("en", "fr")
    red, blue = two_schools
    guest = PageVisitor({**dict.fromkeys(red[:4], 5), **dict.fromkeys(blue[:4], 1)})
    assert '<bdi lang="en">Red ' in re.search(r'class="reason".*?</span></span>', guest.get(f"/fr{WALL}").text)[0]
    assert marked_within("<Or> is no Orange & co", Text("Or", "fr"), "co") == (
        '&lt;<bdi lang="fr">Or</bdi>&gt; is no Orange &amp; co'
    )


def test_a_title_that_is_its_own_translation_is_in_that_language(client, night):
    painting = add_painting("Le Déjeuner sur l’herbe")
    translate(painting, "fr", title=painting.title)
    assert client.get(f"/api/v1/paintings/{painting.pk}").json()["lang"] == {"title": "fr"}


def test_no_mark_lands_in_an_attribute(night):
    guest = PageVisitor({night: 5})
    for path in [*VISITOR_PAGES, night.get_absolute_url(), "/search/?style=baroque", "/corridors/style-baroque/"]:
        assert [text for _code, text in texts_on(guest.get(f"/nl{path}", follow=True)) if "bdi" in text] == []
