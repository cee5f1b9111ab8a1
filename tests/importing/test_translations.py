"""Translations through imports, corrections, undoing and exports."""

import csv
import json

import pytest
from django.utils import translation

from museum import name_edits
from museum.importing.writing.undoing import undo
from museum.models import Artist, Import, LabelField, Museum, Painting, Style, Subject
from tests.support.catalogues import counts, exported, painting, run, saved, table
from tests.support.import_pages import answer, said, text, upload, work

pytestmark = pytest.mark.django_db

HEADER, *ROWS = csv.reader(
    """id,Title,Title (FR),Artist,Artist (FR),Style,Style (FR),Subjects,Subjects (FR),Description (NL)
1,Toledo,Tolède,El Greco,Le Greco,Mannerism,Maniérisme,Towns; Storms,Villes; Orages,Stad
2,Saint,,El Greco,Le Greco,Mannerism,Maniérisme,Men; Books; Storms,; Livres; Orages,""".splitlines()
)


def bring(folder, rows=ROWS, header=HEADER, *options, **first_row):
    """`_2="Vue"` is the third cell of the first row."""
    first = [first_row.get(f"_{at}", cell) for at, cell in enumerate(rows[0])]
    return run(table(folder / "t.csv", [first, *rows[1:]], header), *options)


def speak(main="en", catalogue="en", further=()):
    museum = Museum.load()
    museum.main_language, museum.catalogue_language, museum.further_languages = main, catalogue, list(further)
    museum.save()


def shown(row, code, field="title"):
    with translation.override(code):
        found = row.shown_text(field, Museum.load().languages)
    return str.__str__(found), found.language


def names(model, code="fr"):
    return {row.name: row.translation("name", code) for row in model.objects.all()}


def edit(row, code=None, **texts):
    for field, new in texts.items():
        row.set_translation(field, code, new) if code else setattr(row, field, new)
    row.save()


def everything():
    rows = (row for model in (Painting, Artist, Style, Subject) for row in model.objects.all())
    return {str(row): row.translations for row in rows}


def test_a_file_gives_translations_whether_or_not_their_languages_are_ticked(tmp_path):
    result = bring(tmp_path)
    assert (result["unused"], result["problems"], result["languages"]) == ([], [], {"fr": 2, "nl": 1})
    assert painting("1").translations == {"fr": {"title": "Tolède"}, "nl": {"description": "Stad"}}
    assert (names(Artist), names(Style)) == ({"El Greco": "Le Greco"}, {"Mannerism": "Maniérisme"})
    assert names(Subject) == {"Towns": "Villes", "Storms": "Orages", "Men": "", "Books": "Livres"}
    assert not LabelField.objects.exists()
    assert counts(bring(tmp_path)) == (0, 0, 2)
    speak(further=["fr"])
    assert "ticked under Languages: Dutch." in said(tmp_path / "t.csv")
    assert bring(tmp_path, ROWS, HEADER, "--dry-run")["paintings"][0]["translations"]["fr"]["title"] == "Tolède"


def test_subjects_that_do_not_line_up_are_reported(tmp_path):
    [problem] = bring(tmp_path, _8="Orages")["problems"]
    assert "Subjects in French" in problem["message"]
    assert names(Subject)["Towns"] == ""


def test_a_correction_arrives_and_a_curators_translation_stays(tmp_path):
    bring(tmp_path)
    edit(painting("1"), "nl", description="De stad")
    edit(painting("2"), "fr", title="Un saint")
    edit(Style.objects.get(), "fr", name="Le maniérisme")
    assert counts(bring(tmp_path, _2="Vue de Tolède", _6="Manierisme", _8="Cités; Orages")) == (0, 1, 1)
    assert painting("1").translations == {"fr": {"title": "Vue de Tolède"}, "nl": {"description": "De stad"}}
    assert (names(Style)["Mannerism"], names(Subject)["Towns"]) == ("Le maniérisme", "Cités")
    table(tmp_path / "t.csv", [["2", "Saint", "Le saint"]], HEADER[:3])
    assert "stay in place of the file's: 1" in said(tmp_path / "t.csv")
    assert painting("2").translation("title", "fr") == "Un saint"


def test_only_an_emptied_cell_removes_a_translation(tmp_path):
    bring(tmp_path)
    before = everything()
    assert counts(bring(tmp_path, [row[:2] for row in ROWS], HEADER[:2])) == (0, 0, 2)
    assert everything() == before
    bring(tmp_path, _2="")
    assert painting("1").translations == {"nl": {"description": "Stad"}}


def test_undoing_takes_back_all_but_what_was_edited_since(tmp_path):
    bring(tmp_path)
    before = everything()
    bring(tmp_path, _2="Vue", _4="Greco", _6="Manière", _8="Cités; Orages", _9="De stad")
    assert everything()["El Greco"] == {"fr": {"name": "Greco"}}
    edit(painting("1"), "nl", description="Mijn stad")
    undo(Import.objects.first())
    assert everything() == before | {"Toledo": {"fr": {"title": "Tolède"}, "nl": {"description": "Mijn stad"}}}


def test_a_renamed_name_is_still_translated_and_a_merged_one_is_not(tmp_path):
    bring(tmp_path, [[row[at] for at in (0, 1, 7)] for row in ROWS], ["id", "Title", "Subjects"])
    towns, books, men = (Subject.objects.get(name=name) for name in ("Towns", "Books", "Men"))
    towns.name = "Cities"
    name_edits.save(towns)
    name_edits.merge(men, [books])
    bring(tmp_path)
    assert names(Subject) == {"Cities": "Villes", "Storms": "Orages", "Men": ""}


def test_a_sheet_of_translations_adds_to_the_paintings(tmp_path):
    bring(tmp_path)
    sheet = [["1", "Ansicht von Toledo", "Manierismus"], ["2", "Heiliger", "Manierismus"]]
    assert counts(bring(tmp_path, sheet, ["id", "Titel (DE)", "Stil (DE)"])) == (0, 2, 0)
    assert (painting("1").title, painting("1").translation("title", "de")) == ("Toledo", "Ansicht von Toledo")
    assert names(Style, "de") == {"Mannerism": "Manierismus"}
    assert counts(bring(tmp_path, sheet, ["id", "Titel (DE)", "Stil (DE)"])) == counts(bring(tmp_path)) == (0, 0, 2)


BOTH = [["Le port", "The Harbour", "Monet", "1874", "Réalisme", "Realism"]]
BOTH_HEADER = ["Title (FR)", "Title (EN)", "Artist", "Date", "Style (FR)", "Style (EN)"]


@pytest.mark.parametrize(("first", "then"), [("en", "fr"), ("fr", "en"), ("nl", "fr"), ("en", "nl")])
def test_the_catalogues_language_may_be_changed_after_the_import(tmp_path, first, then):
    speak(catalogue=first)
    bring(tmp_path, BOTH, BOTH_HEADER)
    speak("fr", then, ["en"])
    for _again in range(2):
        work, style = Painting.objects.get(), Style.objects.get()
        assert [shown(work, code) for code in ("fr", "en")] == [("Le port", "fr"), ("The Harbour", "en")]
        assert [shown(style, code, "name") for code in ("fr", "en")] == [("Réalisme", "fr"), ("Realism", "en")]
        assert counts(bring(tmp_path, BOTH, BOTH_HEADER)) == (0, 0, 1)


def test_an_edit_of_a_field_in_another_language_reaches_visitors(tmp_path):
    speak("fr", further=["nl"])
    bring(tmp_path, rows := [["1", "Le port", "De haven"]], header := ["id", "Title (FR)", "Title (NL)"])
    assert shown(painting("1"), "fr") == ("Le port", "fr")
    edit(painting("1"), title="Le vieux port")
    bring(tmp_path, rows, header)
    assert shown(painting("1"), "fr") == ("Le vieux port", "fr")
    run(saved(tmp_path, [exported()[0] | {"title": "Le grand port"}]))
    assert shown(painting("1"), "fr") == ("Le grand port", "fr")


@pytest.mark.parametrize(("heading", "label"), [("Title (EN)", "Title (English)"), ("Title", "Other titles")])
def test_a_translation_that_was_a_label_field_moves_with_its_edits(tmp_path, heading, label):
    header = ["Titre", heading, "Artist", "Date"]
    rows = [["Le port", "The Harbour", "Monet", "1874"], ["La mer", "The Sea", "Monet", "1880"]]
    # As the earlier release read it.
    bring(tmp_path, rows, header, "--label", f"{heading}={label}")
    key, port = str(LabelField.objects.get().pk), Painting.objects.get(title="Le port")
    edit(port, title="Le vieux port", label_values={key: "The Old Harbour"})
    before = list(Painting.objects.order_by("pk").values("title", "label_values", "translations"))
    assert counts(bring(tmp_path, rows, header)) == (0, 2, 0)
    speak(further=["fr"])
    assert [
        (shown(each, "en")[0], shown(each, "fr")[0], each.label_values) for each in Painting.objects.order_by("pk")
    ] == [
        ("The Old Harbour", "Le vieux port", {}),
        ("The Sea", "La mer", {}),
    ]
    assert counts(bring(tmp_path, rows, header)) == (0, 0, 2)
    undo(Import.objects.first())
    assert list(Painting.objects.order_by("pk").values("title", "label_values", "translations")) == before


def test_a_field_that_a_plain_column_takes_over_keeps_its_edits_and_its_style(tmp_path):
    header, rows = ["Title (FR)", "Title", "Style (FR)", "Style"], [["Le port", "The Harbour", "Réalisme", "Realism"]]
    # As the earlier release read it.
    bring(tmp_path, [["1", *rows[0]]], ["id", "Title", "Other title", "Style", "Spare"])
    key = str(LabelField.objects.get().pk)
    edit(painting("1"), title="Le vieux port", label_values={key: "The Old Harbour"})
    assert counts(bring(tmp_path, [["1", *rows[0]]], ["id", *header])) == (0, 1, 0)
    assert counts(bring(tmp_path, [["1", *rows[0]]], ["id", *header])) == (0, 0, 1)
    assert everything() == {
        "The Old Harbour": {"fr": {"title": "Le vieux port"}},
        "Réalisme": {"fr": {"name": "Réalisme"}, "en": {"name": "Realism"}},
    }
    assert painting("1").label_values == {}


def test_an_export_is_a_translators_sheet(tmp_path):
    bring(tmp_path)
    speak(further=["de"])
    rows = exported()
    assert (rows[1]["subjects"], rows[1]["subjects_fr"], rows[1]["title_de"]) == (
        "Books; Men; Storms",
        "Livres; ; Orages",
        "",
    )
    assert "title_nl" not in rows[0]
    assert (counts(result := run(saved(tmp_path, rows))), result["unused"]) == ((0, 0, 2), [])
    edit(Subject.objects.get(name="Storms"), "fr", name="Tempêtes")
    rows[0] |= {"title_de": "Ansicht", "title_fr": "", "style_de": "Manierismus", "artist_biography_de": "Ein Maler."}
    rows[1] |= {"subjects_fr": "; Hommes; Orages"}
    assert counts(run(saved(tmp_path, rows))) == (0, 2, 0)
    assert painting("1").translations == {"de": {"title": "Ansicht"}, "nl": {"description": "Stad"}}
    assert names(Subject) == {"Books": "", "Men": "Hommes", "Storms": "Tempêtes", "Towns": "Villes"}
    assert (names(Style, "de")["Mannerism"], Artist.objects.get().translation("biography", "de")) == (
        "Manierismus",
        "Ein Maler.",
    )
    edit(painting("1"), "de", title="Toledo im Sturm")
    after = everything()
    assert counts(run(saved(tmp_path, rows))) == counts(bring(tmp_path)) == (0, 0, 2)
    assert everything() == after


def test_an_export_gives_another_museum_the_same_translations(tmp_path):
    bring(tmp_path, _3="El Greco; Titian", _4="Le Greco; Titien")
    edit(painting("2"), "id", title="=SUM(A1)", medium="n/a")
    edit(painting("2"), "en", title="A Saint")
    edit(Style.objects.get(), "fr", introduction="Après la Renaissance.")
    edit(Subject.objects.get(name="Men"), "fr", name='Hommes; "garçons"')
    rows, before = exported(), everything()
    assert (rows[1]["title_id"], rows[0]["artist_2_fr"]) == ("'=SUM(A1)", "Titien")
    assert counts(run(saved(tmp_path, rows))) == (0, 0, 2)
    for model in Painting, Artist, Style, Subject:
        model.objects.all().delete()
    assert counts(run(saved(tmp_path, rows))) == (2, 0, 0)
    assert (everything(), Style.objects.get().introduction) == (before, "")


def test_a_column_is_given_a_language_in_the_preview(curator, tmp_path):
    url = upload(curator, table(tmp_path / "t.csv", [["Harbour", "Le port", "Haven"]], ["Title", "title_fr", "Extra"]))
    page = text(curator, url)
    assert all(words in page for words in ("Title in French", "Le port", "ticked under Languages: French"))
    answer(curator, url, language="nl")
    answer(curator, url, title_nl="#3")
    answer(curator, url, start="yes")
    work()
    assert Painting.objects.get().translations == {"fr": {"title": "Le port"}, "nl": {"title": "Haven"}}


def test_a_iiif_manifest_gives_all_its_languages(tmp_path):
    def both(english, french):
        return [{"@value": french, "@language": "fr"}, {"@value": english, "@language": "en-GB"}]

    image = {"items": [{"items": [{"motivation": "painting", "body": {"id": "missing.png", "type": "Image"}}]}]}
    stated = {"Medium": both("Oil", "Huile"), "Subjects": {"en": ["Boats", "Sea"], "fr": ["Bateaux", "Mer"]}}
    manifest = {
        "type": "Manifest",
        "id": "harbour",
        "label": {"fr": ["Le port"], "en": ["The Harbour"], "tlh": ["bIQ"]},
        "summary": {"nl": ["<p>Een haven.</p>"]},
        "metadata": [{"label": label, "value": value} for label, value in stated.items()],
        "items": [image | {"label": {"de": ["Vorderseite"]}}],
    }
    (path := tmp_path / "manifest.json").write_text(json.dumps(manifest))
    run(path)
    work = Painting.objects.get()
    assert (work.title, work.medium, work.description) == ("The Harbour", "Oil", "Een haven.")
    assert work.translations == {"fr": {"title": "Le port", "medium": "Huile"}, "nl": {"description": "Een haven."}}
    assert names(Subject) == {"Boats": "Bateaux", "Sea": "Mer"}
    assert counts(run(path)) == (0, 0, 1)


def test_a_lido_record_keeps_the_names_that_have_no_translation(tmp_path):
    def actor(name, role):
        named = f"<nameActorSet><appellationValue>{name}</appellationValue></nameActorSet>"
        return f"<eventActor>{named}<roleActor><term>{role}</term></roleActor></eventActor>"

    (path := tmp_path / "t.xml").write_text(
        f"""<lido><lidoRecID>1</lidoRecID><descriptiveMetadata xml:lang="de">
        <titleSet><appellationValue>Der Hafen</appellationValue></titleSet>
        <eventSet><event>{actor("Max Liebermann", "Maler")}{actor("Anna Meier", "sitter")}</event></eventSet>
        <subjectConcept><term>Boot</term><term xml:lang="en">Boat</term></subjectConcept>
        <subjectConcept><term>Meer</term></subjectConcept></descriptiveMetadata></lido>"""
    )
    [problem] = run(path)["problems"]
    assert "Subjects in English" in problem["message"]
    assert (names(Subject, "de"), names(Artist, "de")) == ({"Boot": "Boot", "Meer": "Meer"}, {"Max Liebermann": ""})
    speak("de", "de")
    assert not any(everything().values())


def test_what_is_stored_does_not_depend_on_who_imports(tmp_path):
    speak("fr", "fr")
    rows, header = (
        [["1", "Le port", "Bateaux", "Ann Ayre", "1950"]],
        ["id", "Title", "Other title", "Artist", "Birth year"],
    )
    with translation.override("de"):
        bring(tmp_path, rows, header)
    assert counts(bring(tmp_path, rows, header)) == (0, 0, 1)
    with translation.override("fr"):
        assert LabelField.objects.get().name == translation.gettext("Other titles") != "Other titles"
        assert Artist.objects.get().dates == translation.gettext("born %(year)s") % {"year": 1950}


def test_a_problem_with_an_image_is_in_the_curators_language(tmp_path):
    (tmp_path / "1.png").write_bytes(b"no image")
    with translation.override("fr"):
        [french] = bring(tmp_path, rows := [["Le port", "1.png"]], ["Title", "Image"])["problems"]
    assert french != bring(tmp_path, rows, ["Title", "Image"])["problems"][0]


def test_a_correction_without_language_columns_reaches_visitors(tmp_path):
    speak("fr", further=["nl"])
    both = [["1", "Le port", "De haven"], ["2", "La mer", "De zee"]], ["id", "Titre", "Title (NL)"]
    bring(tmp_path, *both)
    bring(tmp_path, [["1", "Le vieux port"], ["2", "La mer"]], ["id", "Titre"])
    assert shown(painting("1"), "fr") == ("Le vieux port", "fr")
    bring(tmp_path, *both)
    assert shown(painting("1"), "fr") == ("Le port", "fr")


@pytest.mark.parametrize("by_export", [False, True])
def test_a_new_genre_or_date_does_not_keep_the_translation_of_the_old(tmp_path, by_export):
    header = ["id", "title", "genre", "date", "medium"]
    rows = [["1", "Snow", "Landscape", "about 1650", "oil"], ["2", "Saint", "Portrait", "", ""]]
    bring(tmp_path, rows, header)
    edit(painting("1"), "fr", genre="Paysage", date="vers 1650", medium="Huile")
    edit(painting("2"), "fr", genre="Un portrait")
    before = everything()
    if by_export:
        run(saved(tmp_path, [exported()[0] | {"genre": "Portrait", "date": "1702", "medium": "Oil"}]))
    else:
        bring(tmp_path, rows, header, _2="Portrait", _3="1702", _4="Oil")
    assert painting("1").translations == {"fr": {"genre": "Un portrait", "medium": "Huile"}}
    undo(Import.objects.first())
    assert everything() == before


def test_a_changed_title_whose_translation_stays_is_reported(tmp_path):
    bring(tmp_path)
    rows = exported()
    rows[0] |= {"title": "Madrid"}
    rows[1] |= {"title": "A Saint"}
    assert "but not its translation: 1, such as “Madrid”" in said(saved(tmp_path, rows), "--encoding", "cp1252")
    assert painting("1").translation("title", "fr") == "Tolède"


def test_a_name_in_another_language_is_renamed_for_visitors(tmp_path):
    speak("fr", further=["nl"])
    header = ["id", "Title", "Style (FR)", "Style (NL)", "Subjects (FR)", "Subjects (NL)"]
    bring(tmp_path, [["1", "Port", "Realisme", "Het realisme", "Eglises", "Kerken"]], header)
    run(saved(tmp_path, [exported()[0] | {"style": "Réalisme", "subjects": "églises"}]))
    assert (names(Style), names(Subject)) == ({"Réalisme": "Réalisme"}, {"églises": "églises"})
    edit(Style.objects.get(), name="Naturalisme")
    assert Style.objects.get().translations == {"fr": {"name": "Naturalisme"}, "nl": {"name": "Het realisme"}}


def test_a_respelt_artist_is_respelt_in_a_former_catalogue_language(tmp_path):
    speak(catalogue="fr")
    bring(tmp_path, [["1", "Port", "Raphael", "Rafaël"]], ["id", "Title", "Artist (FR)", "Artist (NL)"])
    speak(catalogue="nl")
    edit(Artist.objects.get(), name="Raphaël")
    assert shown(Artist.objects.get(), "fr", "name") == ("Raphaël", "fr")


def test_a_translation_that_is_spelt_as_its_name_outlasts_a_renaming(tmp_path):
    bring(tmp_path, [["1", "Port", "Baroque", "Baroque"]], ["id", "Title", "Style", "Style (FR)"])
    edit(Style.objects.get(), name="The Baroque")
    assert names(Style) == {"The Baroque": "Baroque"}


def test_a_subject_that_returns_is_translated_again(tmp_path):
    bring(tmp_path)
    bring(tmp_path, _7="Storms", _8="Orages")
    bring(tmp_path)
    assert names(Subject)["Towns"] == "Villes"
