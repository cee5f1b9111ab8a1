"""Choosing the museum's languages, and the boxes for translations on every form."""

import re

import pytest
from django.utils import translation

from corridors.models import Exhibition, Page
from museum import name_edits
from museum.languages import Languages
from museum.models import Artist, LabelField, Museum, Painting
from museum.models.look import Look
from museum.translating import translatable_models
from recommender.models import ColourCorridor
from tests.support.collection import add_painting
from tests.support.forms import Tab, change_tab
from tests.support.jobs import run_jobs

SCREEN = "/admin/languages/"


def choose(curator, *offered, **more):
    """The first is the main language. The curator goes on reading English."""
    curator.cookies["admin_language"] = "en"
    return Tab(curator, SCREEN).send(offered=list(offered), main=offered[0], **more)


def shown(row, field, code):
    row.refresh_from_db()
    with translation.override(code):
        text = row.shown_text(field, Museum.load().languages)
    return text, text.language


def stored(row):
    row.refresh_from_db()
    return row.translations


def test_a_museum_need_not_offer_english(curator):
    assert choose(curator, "fr", "nl").succeeded
    assert Museum.load().languages == Languages("fr", ("nl",), "en")
    assert curator.get("/nl/about/")["Content-Language"] == "nl"
    assert curator.get("/about/")["Content-Language"] == "fr"


@pytest.mark.parametrize(
    "typed", [{"offered": None}, {"offered": ["fr", "nl"]}, {"offered": ["xx"]}, {"catalogue": "xx"}]
)
def test_a_choice_that_cannot_work_is_refused(curator, typed):
    assert "errorlist" in Tab(curator, SCREEN).send(**typed).text
    assert Museum.load().languages == Languages("en", (), "en")


def test_the_only_ticked_language_is_the_main_one(curator):
    Tab(curator, SCREEN).send(offered=["de"])
    assert Museum.load().languages == Languages("de", (), "en")


def test_a_stale_choice_does_not_undo_a_colleagues(curator):
    stale = Tab(curator, SCREEN)
    choose(curator, "en", "fr")
    assert "changed while this form was open" in stale.send(catalogue="nl").text
    assert Museum.load().languages == Languages("en", ("fr",), "en")


def test_a_catalogue_language_that_a_text_is_translated_into_hides_no_original(curator, client):
    painting = add_painting("Snow", translations={"fr": {"title": "Neige"}})
    assert choose(curator, "fr", "en", catalogue="fr").succeeded
    titles = [client.get(f"/api/v1/paintings/{painting.pk}?lang={code}").json()["title"] for code in ("en", "fr")]
    assert titles == ["Snow", "Neige"]


def test_what_curators_wrote_keeps_its_language(curator):
    exhibition = Exhibition.objects.create(title="Snow")
    Tab(curator, "/admin/museum/museum/").send(welcome="Come in")
    choose(curator, "fr", "nl")
    later = Exhibition.objects.create(title="Neige")
    choose(curator, "nl", "fr")
    assert shown(exhibition, "title", "nl") == ("Snow", "en")
    assert shown(later, "title", "nl") == ("Neige", "fr")
    assert shown(Museum.load(), "welcome", "nl") == ("Come in", "en")


def test_an_unwritten_museum_follows_the_main_language_until_it_is_written(curator):
    choose(curator, "fr", "nl")
    assert Tab(curator, "/admin/museum/museum/").send(welcome="Entrez").succeeded
    choose(curator, "nl", "fr")
    assert shown(Museum.load(), "welcome", "nl") == ("Entrez", "fr")


def test_a_curator_can_say_what_a_text_was_written_in(curator):
    exhibition = Exhibition.objects.create(title="Neige")
    choose(curator, "fr", "nl")
    assert "Empty its boxes" in change_tab(curator, exhibition).send(text_language="fr", title_fr="Hiver").text
    assert change_tab(curator, exhibition).send(text_language="fr", title_nl="Sneeuw").succeeded
    assert shown(exhibition, "title", "fr") == ("Neige", "fr")
    assert "title_fr" not in change_tab(curator, exhibition).fields


def forms_of_every_model(curator):
    painting = add_painting("Snow", "Anna Berg", "Realism")
    run_jobs()
    rows = [painting, painting.artist, painting.style, name_edits.subject_called("Dogs")]
    rows += [LabelField.objects.create(name="Frame"), Exhibition.objects.create(title="Winter")]
    return {type(row): change_tab(curator, row) for row in rows} | {
        Museum: Tab(curator, "/admin/museum/museum/"),
        Look: Tab(curator, "/admin/museum/look/"),
        Page: Tab(curator, "/admin/corridors/page/about/"),
        ColourCorridor: Tab(curator, "/admin/recommender/colourcorridor/"),
    }


def test_a_museum_of_one_language_sees_no_boxes(curator):
    assert not [model for model, tab in forms_of_every_model(curator).items() if "side-by-side" in tab.text]
    assert "untranslated=" not in curator.get("/admin/museum/painting/").text


def test_every_form_saves_translations(curator):
    choose(curator, "en", "nl")
    tabs = forms_of_every_model(curator)
    assert tabs.keys() == set(translatable_models())
    for model, tab in tabs.items():
        field = model.translated_fields[0]
        (box,) = (name for name in tab.fields if re.fullmatch(rf"(form-0-)?{field}_nl", name))
        (tag,) = re.findall(rf'<[^>]* name="{box}"[^>]*>', tab.text)
        assert 'lang="nl"' in tag, model
        assert re.search(r'aria-label="[^"]+ \(Dutch\)"', tag), model
        assert tab.send(**{box: " Vertaald "}, _save="1").succeeded, model
        assert shown(model.objects.order_by("pk").first(), field, "nl") == ("Vertaald", "nl")


def test_a_box_has_the_limit_of_its_field(curator):
    choose(curator, "en", "nl")
    field = LabelField.objects.create(name="Frame")
    assert "at most 100 characters" in change_tab(curator, field).send(name_nl="x" * 101).text


def test_only_texts_that_need_translating_are_marked_missing(curator):
    choose(curator, "en", "nl")
    painting = add_painting("Snow", "Anna Berg", date="1650–52", medium="Oil", translations={"nl": {"medium": "Olie"}})
    assert change_tab(curator, painting).text.count(">Missing<") == 1
    assert ">Missing<" not in change_tab(curator, painting.artist).text


def test_two_curators_translate_one_painting_into_two_languages(curator):
    choose(curator, "fr", "nl")
    painting = add_painting("Snow")
    first, second, third = (change_tab(curator, painting) for _ in range(3))
    assert first.send(title_fr="Neige").succeeded
    assert second.send(title_nl="Sneeuw").succeeded
    assert "Changed meanwhile to “Neige”" in third.send(title_fr="Hiver").text
    assert stored(painting) == {"fr": {"title": "Neige"}, "nl": {"title": "Sneeuw"}}


def test_a_form_from_before_a_change_of_languages_loses_nothing(curator):
    painting = add_painting("Snow")
    without_boxes = change_tab(curator, painting)
    choose(curator, "en", "nl")
    with_dutch = change_tab(curator, painting)
    choose(curator, "en", "fr")
    Painting.objects.update(translations={"fr": {"title": "Neige"}, "pl": {"title": "Śnieg\nII"}})
    assert with_dutch.send(title_nl="Sneeuw").succeeded
    assert without_boxes.send(credit="A gift").succeeded
    reopened = change_tab(curator, painting)
    assert reopened.text.count(">Not offered<") == 2
    assert reopened.send().succeeded
    assert stored(painting) == {"fr": {"title": "Neige"}, "nl": {"title": "Sneeuw"}, "pl": {"title": "Śnieg\nII"}}


def test_changing_an_original_warns_of_its_translations(curator):
    choose(curator, "en", "nl")
    painting = add_painting("Snow", translations={"nl": {"title": "Sneeuw"}, "en": {"title": "Winter"}})
    tab = change_tab(curator, painting)
    assert "Shown instead of the original" in tab.text
    assert "Check: Title (Dutch), Title (English)." in tab.send(title="Rain").text


def test_a_copy_of_the_original_does_not_hide_an_edit(curator):
    painting = add_painting("Snow", translations={"en": {"title": "Snow"}})
    change_tab(curator, painting).send(title="Rain")
    assert shown(painting, "title", "en") == ("Rain", "en")


def test_a_copy_that_follows_its_original_is_not_warned_of(curator):
    translations = {"fr": {"title": "Neige"}, "nl": {"title": "Sneeuw"}}
    painting = add_painting("Neige", translations=translations, imported={"written_in": {"title": "fr"}})
    assert "Check: Title (Dutch)." in change_tab(curator, painting).send(title="Pluie").text
    assert shown(painting, "title", "fr") == ("Pluie", "fr")


def test_a_new_genre_brings_its_own_translation(curator):
    choose(curator, "en", "nl")
    add_painting(genre="Landscape", translations={"nl": {"genre": "Landschap"}})
    painting = add_painting(genre="Portrait", translations={"nl": {"genre": "Portret"}})
    change_tab(curator, painting).send(genre="Landscape")
    assert stored(painting) == {"nl": {"genre": "Landschap"}}
    change_tab(curator, painting).send(genre="Still life")
    assert stored(painting) == {}


def test_correcting_a_medium_that_no_other_painting_has_keeps_its_translation(curator):
    painting = add_painting(medium="Oil on slat", translations={"nl": {"medium": "Olie op leisteen"}})
    assert "Check: Medium (Dutch)." in change_tab(curator, painting).send(medium="Oil on slate").text
    assert stored(painting) == {"nl": {"medium": "Olie op leisteen"}}


def test_a_page_keeps_the_standard_wording_in_the_languages_that_were_not_written(curator):
    choose(curator, "en", "nl", "fr")
    address = "/admin/corridors/page/about/"
    standard = Tab(curator, address)
    assert standard.fields["text_fr"] != standard.fields["text"]
    assert standard.send().succeeded
    assert not Page.objects.exists()
    Tab(curator, address).send(text_nl="Ons museum.")
    assert list(Page.objects.values_list("text", "translations")) == [("", {"nl": {"text": "Ons museum."}})]
    assert "Ons museum." in curator.get("/nl/about/").text
    assert "Ons museum." not in curator.get("/fr/about/").text
    assert curator.get("/fr/about/").status_code == 200
    Tab(curator, address).send(text_nl="")
    assert not Page.objects.exists()


def test_two_colour_corridors_cannot_share_a_translated_name(curator):
    choose(curator, "en", "nl")
    add_painting(colour=(194, 47, 39)), add_painting(colour=(39, 71, 143))
    run_jobs()
    same = {f"form-{n}-given_name_nl": "Gloed" for n in (0, 1)}
    assert "cannot share a name" in Tab(curator, "/admin/recommender/colourcorridor/").send(**same, _save="1").text


def test_a_legal_notice_needs_its_original(curator):
    choose(curator, "en", "nl")
    assert "Write this too" in Tab(curator, "/admin/corridors/page/legal/").send(text_nl="Colofon.").text


def test_the_header_follows_the_curators_language(curator, client):
    Museum.load()
    Museum.objects.update(name="Town Gallery", translations={"fr": {"name": "Galerie municipale"}})
    assert 'href="?q=a&amp;lang=fr"' in curator.get("/admin/museum/artist/?q=a").text
    assert "Galerie municipale" in curator.get("/admin/museum/artist/?q=a&lang=fr", follow=True).text
    assert "lang=nl" in client.get("/admin/login/?next=/admin/").text


def test_merging_keeps_both_names_translations(db):
    kept = Artist.objects.create(name="Titian", biography="Venetian.", translations={"fr": {"biography": "Vénitien."}})
    other = Artist.objects.create(
        name="Tiziano", biography="A colourist.", translations={"fr": {"name": "Titien", "biography": "Un coloriste."}}
    )
    name_edits.merge(kept, [other])
    assert stored(kept) == {"fr": {"name": "Titien", "biography": "Vénitien.\n\nUn coloriste."}}
