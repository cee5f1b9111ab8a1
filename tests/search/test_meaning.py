"""Search by what the pictures show."""

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, default_storage

from corridors.search import meaning
from museum import bulk_edits
from museum.images import add_picture
from museum.images.files import names_in
from museum.models import Job, Painting
from recommender.models import TextVector
from recommender.pictures.image_model import encode_texts
from recommender.search import nonsense, phrases, store
from tests.support.collection import add_painting, image_bytes
from tests.support.image_model import hang_showing, hang_unrelated, shows
from tests.support.jobs import run_jobs


def found(client, query):
    items = client.get("/api/v1/search", {"q": query}).json()["items"]
    return [(item["title"], item["match"]) for item in items]


def guesses(client, query):
    return [title for title, match in found(client, query) if match == "picture"]


@pytest.fixture
def skull(db, tiny_model, monkeypatch):
    # To the tiny model any text may be nonsense.
    monkeypatch.setattr(nonsense, "WITHOUT", 0.99)
    monkeypatch.setattr(nonsense, "WITH_COMMON_WORD", 0.99)
    hang_unrelated()
    painting = hang_showing("skull", "Vanitas", artist="Claesz", year_from=1630, year_to=1630)
    run_jobs()
    return painting


def test_a_picture_is_found_by_what_it_shows(client, skull):
    assert found(client, "skull") == [("Vanitas", "picture")]


def test_a_title_comes_before_a_picture_and_a_mention_need_not(client, skull):
    hang_showing("meadow", "Skull Rock")
    hang_showing("meadow", "Field", description="Bought with a skull.")
    run_jobs()
    assert found(client, "skull") == [("Skull Rock", "words"), ("Vanitas", "picture"), ("Field", "words")]


@pytest.mark.parametrize("query", ["pastel", "pastel on copper"])
def test_a_technique_and_words_in_a_row_come_before_guesses(client, skull, query):
    hang_showing(query, "Lookalike")
    hang_showing("meadow", "Field", medium="Pastel on copper")
    run_jobs()
    assert found(client, query)[:2] == [("Field", "words"), ("Lookalike", "picture")]


def test_a_misspelt_name_narrows_the_guesses(client, skull):
    hang_showing("skull", "Pyramid", artist="Paul Cézanne")
    run_jobs()
    reply = client.get("/api/v1/search", {"q": "Cezane skull"}).json()
    assert (reply["corrected"], [item["title"] for item in reply["items"]]) == ("cezanne skull", ["Pyramid"])


def test_a_name_or_a_date_narrows_the_guesses(client, skull):
    hang_showing("skull", "Pyramid", artist="Paul Cézanne", year_from=1901, year_to=1901)
    run_jobs()
    assert sorted(guesses(client, "skull")) == ["Pyramid", "Vanitas"]
    assert guesses(client, "paul cezanne skull") == guesses(client, "skull 1901") == ["Pyramid"]
    assert guesses(client, "skull 17th century") == ["Vanitas"]


@pytest.mark.parametrize("query", ["Claesz", "paintings by Claesz", "1630", "1999", "29.100.5", '"Vanitas"'])
def test_names_numbers_and_quoted_labels_get_no_guesses(client, skull, query):
    hang_showing(query, "Trap")
    run_jobs()
    assert guesses(client, query) == []


def test_a_given_name_is_not_taken_for_its_artist(client, skull):
    hang_showing("meadow", "Lady", artist="Johannes Vermeer")
    hang_showing("Johannes baptising", "Jordan")
    run_jobs()
    assert guesses(client, "Johannes baptising")[0] == "Jordan"


@pytest.fixture
def reads(monkeypatch):
    """Teaches the tiny model that one text means another."""
    meant = {}
    monkeypatch.setattr(meaning, "encode_texts", lambda texts: encode_texts([meant.get(text, text) for text in texts]))
    return meant.update


def test_a_title_in_another_language_is_a_guess_with_a_head_start(client, skull, reads):
    hang_showing("meadow", "The Old Quarry")
    hang_showing("quarry", "Stones")
    hang_showing("meadow", "Field", artist="Ann Quarry", description="Near a quarry.")
    run_jobs()
    reads({"Steinbruch": "quarry"})
    assert sorted(guesses(client, "Steinbruch")) == ["Stones", "The Old Quarry"]
    assert client.get("/api/v1/paintings", {"q": "Steinbruch"}).json()["items"] == []
    assert "The Old Quarry" not in guesses(client, "Steinbruch 1630")


def test_a_surname_that_is_also_a_thing_gives_the_artist_and_then_guesses(client, skull, reads, monkeypatch):
    monkeypatch.setattr(meaning, "knows_word", lambda word, commonest=0: word == "skulls")
    hang_showing("meadow", "Field", artist="Jan Schedel")
    hang_showing("skulls", "Ossuary")
    run_jobs()
    reads({"Schedel": "skulls"})
    assert found(client, "Schedel")[:2] == [("Field", "words"), ("Ossuary", "picture")]


def test_a_word_with_accents_is_not_corrected_to_one_that_is_unlike_it(client, skull, reads):
    reads({"Vänitos": "skull", "vanitas": "meadow", "Vänitus": "meadow"})
    typed = ("Vänitos", "Vänitus", "Vanitos")
    corrected = [client.get("/api/v1/search", {"q": q}).json().get("corrected") for q in typed]
    assert [bool(each) for each in corrected] == [False, True, True]


def test_the_glossary_has_categories_and_the_commonest_phrases_of_titles(db):
    add_painting(style="Baroque", genre="Marine")
    add_painting(style="Secret", status=Painting.Status.DRAFT)
    titles = ["The Head of John, 1650", "John the Baptist (Study)", "x" * 41]
    own = phrases.phrases_of(titles, phrases.category_names())[len(phrases.phrases_of([], [])) :]
    assert own == ["baroque", "marine", "john", "baptist", "head", "study", "head of john", "john the baptist"]
    assert len(phrases.phrases_of(map(chr, range(0x4E00, 0x6000)), [])) == phrases.MOST_PHRASES


def test_search_follows_new_replaced_and_withdrawn_pictures(client, skull):
    new = hang_showing("skull", "Memento")
    assert guesses(client, "skull") == ["Vanitas"]
    run_jobs()
    assert sorted(guesses(client, "skull")) == ["Memento", "Vanitas"]

    bulk_edits.update(Painting.objects.filter(pk=new.pk), status=Painting.Status.WITHDRAWN)
    assert guesses(client, "skull") == ["Vanitas"]

    skull.picture = add_picture(ContentFile(image_bytes((1, 2, 3), (64, 48))))
    skull.save()
    shows(skull, "lantern")
    hang_showing("skull", "Ossuary")
    run_jobs()
    assert guesses(client, "skull") == ["Ossuary"] and guesses(client, "lantern")[0] == "Vanitas"
    assert len(names_in(store.FOLDER)) == 1


def test_a_painting_that_is_not_yet_studied_is_found_by_its_words(client, skull):
    add_painting("Skull")
    assert found(client, "skull") == [("Skull", "words"), ("Vanitas", "picture")]


def test_without_the_model_words_alone_answer(client, skull, settings):
    assert guesses(client, "skull")
    settings.EMBEDDINGS = False
    assert found(client, "skull") == [] and found(client, "vanitas") == [("Vanitas", "words")]


def test_a_damaged_index_is_rebuilt(client, skull):
    (path,) = names_in(store.FOLDER)
    default_storage.delete(path)
    default_storage.save(path, ContentFile(b"\x93NUMPY"))
    store.load_index.cache_clear()  # As in a process that has just started.
    assert found(client, "skull") == [] and Job.objects.open().filter(kind="picture_index").exists()
    run_jobs()
    assert guesses(client, "skull") == ["Vanitas"]


def test_the_index_is_read_from_a_storage_that_has_no_paths(client, skull, monkeypatch):
    (path,) = names_in(store.FOLDER)
    with default_storage.open(path) as file:
        (bucket := InMemoryStorage()).save(path, file)
    default_storage.delete(path)
    monkeypatch.setattr(store, "default_storage", bucket)
    store.load_index.cache_clear()
    assert guesses(client, "skull") == ["Vanitas"]


def test_an_edit_that_search_does_not_see_keeps_the_index(skull):
    version, texts = store.published_version(), TextVector.objects.count()
    bulk_edits.update(Painting.objects.all(), medium="Oil")
    run_jobs()
    assert store.published_version() == version
    bulk_edits.update(Painting.objects.filter(pk=skull.pk), title="Memento")
    run_jobs()
    assert store.published_version() != version and TextVector.objects.count() == texts


def test_an_emptied_museum_has_no_index(client, skull):
    bulk_edits.delete(Painting.objects.all())
    run_jobs()
    assert found(client, "skull") == [] and names_in(store.FOLDER) == []
