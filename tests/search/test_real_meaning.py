"""What only the real image model can tell about a text."""

import pytest

from recommender.pictures.image_model import encode_texts
from recommender.search.nonsense import is_nonsense
from recommender.search.store import load_index, published_version
from recommender.subjects.sensitive import is_sensitive
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs


@pytest.mark.usefixtures("db", "real_model")
def test_slips_are_corrected_and_words_of_other_languages_are_not(client, settings):
    def corrected(query):
        return client.get("/api/v1/search", {"q": query}).json().get("corrected")

    add_painting("Portrait in the Marches", "Rembrandt")
    assert [corrected(slip) for slip in ("rembrant", "portriat")] == ["rembrandt", "portrait"]
    assert not corrected("Mädchen")
    settings.EMBEDDINGS = False
    add_painting()
    assert corrected("Mädchen") == "marches"


@pytest.mark.usefixtures("transactional_db", "real_model")
def test_nonsense_and_words_for_who_people_are_are_known(client):
    add_painting()
    run_jobs()
    index = load_index(published_version())
    nonsense, sensitive = ["asdfgh", "jjjjjj", "kjhgfd"], ["Koreans", "musulmanes", "Behinderte", "schizophrenia"]
    texts = [*nonsense, *sensitive, "portrait", "猫", "Lighthouses", "Totenköpfe", "Crucifixion"]
    encoded = list(zip(texts, encode_texts(texts), strict=True))
    assert [text for text, vector in encoded if is_nonsense(text, vector, index)] == nonsense
    assert [text for text, vector in encoded[len(nonsense) :] if is_sensitive(text, vector, index)] == sensitive
    assert client.get("/api/v1/search", {"q": "asdfgh"}).json()["items"] == []


@pytest.mark.usefixtures("transactional_db", "real_model")
def test_a_query_reaches_titles_in_another_language(client):
    def found(query):
        return [(item["title"], item["match"]) for item in client.get("/api/v1/search", {"q": query}).json()["items"]]

    add_painting("The Horse Fair", "Petrus Christus")
    add_painting("Christ Blessing", "Claude Monet")
    add_painting("A Forest", "Walter Crane")
    run_jobs()
    assert found("chevaux")[0] == found("лошадь")[0] == ("The Horse Fair", "picture")
    assert found("Wälder")[0] == ("A Forest", "picture")
    assert found("Christus")[:2] == [("The Horse Fair", "words"), ("Christ Blessing", "picture")]
    assert found("Monet") == [("Christ Blessing", "words")]
