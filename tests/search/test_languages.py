"""Search reads every language, whichever page the visitor is on."""

import pytest

from museum.models import Artist, LabelField, Museum, Painting, Style, Subject
from museum.search.filters import filter_names, filter_paintings
from tests.support.collection import add_painting

pytestmark = pytest.mark.django_db


def found(query):
    paintings, corrected = filter_paintings(Painting.objects.order_by("pk"), query)
    return [each.title for each in paintings] + ([corrected] if corrected else [])


def translate(row, code, **texts):
    for field, text in texts.items():
        row.set_translation(field, code, text)
    row.save()


@pytest.fixture
def horse():
    work = add_painting("A Horse", "Titian", style="Mannerism", subjects=["Trees"])
    translate(work, "fr", title="Un cheval blanc", description="Près du château.")
    translate(work, "de", title="Pferd in einer Winterlandschaft")
    for model, name in (Artist, "Titien"), (Style, "Maniérisme"), (Subject, "Arbres"):
        translate(model.objects.get(), "fr", name=name)
    add_painting("To Win")
    return work


@pytest.mark.parametrize(
    "query", ["les chevaux blancs", "Pferde", "Landschaft", "chateau", "Titien", "manierisme", "arbre", "horse blanc"]
)
def test_a_translation_is_found_in_its_own_word_forms(horse, query):
    assert found(query) == ["A Horse"]


def test_a_slip_in_a_translation_is_corrected(horse):
    assert found("chevall") == ["A Horse", "cheval"]


def test_one_languages_stemmer_is_not_used_on_anothers_words(horse):
    Museum.objects.update(further_languages=["fr", "de"])
    assert found("wine") == []


def test_an_edited_translation_is_noticed(horse):
    assert found("cheval") == ["A Horse"]
    translate(horse, "fr", title="Une jument")
    translate(Subject.objects.get(), "nl", name="Bomen")
    assert (found("cheval"), found("jument"), found("bomen")) == ([], ["A Horse"], ["A Horse"])


def test_the_catalogues_language_sets_the_stemmer():
    add_painting("Chevaux")
    assert found("cheval") != ["Chevaux"]
    museum = Museum.load()
    museum.catalogue_language = "fr"
    museum.save()
    assert found("cheval") == ["Chevaux"]


def test_a_label_field_is_found_by_its_translated_name(horse):
    translate(frame := LabelField(name="Frame"), "fr", name="Cadre")
    horse.label_values = {str(frame.pk): "Oak"}
    horse.save()
    assert found("cadre oak") == ["A Horse"]


def test_the_admin_finds_a_name_by_its_translation(horse):
    assert [each.name for each in filter_names(Style.objects.all(), "Manié")] == ["Mannerism"]
