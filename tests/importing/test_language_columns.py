"""Which language a column, an element or a JSON value is in."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from museum.importing.parsing.language_marks import marked
from museum.importing.parsing.lists import join_names, names_in_place
from museum.importing.records import TableChoices
from museum.importing.sources.catalogue import Catalogue, finder_beside
from museum.languages import Languages

FRENCH = """Title (FR)|Title [fr]|title_fr|title.fr|title@fr|fr_title|Title FR|FR Title|Title (French)|French title
|titleFr|title_fra|title_fre|title-fr-BE|title_fr_CA|Titre en français|Titre français|Titel (Frans)|Franse titel
|dc:title@fr-BE|Französischer Titel|Título en francés|Titolo francese|Title (French translation)|translations.fr.title
|TITLE - FR|Titel (frz.)"""

FALSE_FRIENDS = """title_id|title_no|Artist ID|Title (original)|Original title (FR)|El título|De titel|title_fr_id
|Description (internal) FR|Date de naissance|French school|Dimensions (FR)"""


def read(folder, content, catalogue="en", offered=("en",), suffix="csv", **mapping):
    (path := folder / f"t.{suffix}").write_text(content, encoding="utf-8")
    choices = TableChoices(mapping, languages=Languages(offered[0], offered[1:], catalogue))
    table = Catalogue(path, finder_beside(path, None), choices)
    return list(table.read()), " ".join(table.notes), [each.name for each in table.unused()]


def known(record, field="title"):
    texts = record.languages.texts.get(field, {}) if record.languages else {}
    return {code: text for code, text in texts.items() if any(text)}


@pytest.mark.parametrize("heading", [each.strip() for each in FRENCH.split("|")])
def test_a_heading_names_its_language(tmp_path, heading):
    [record], _notes, unused = read(tmp_path, f"{heading},Title\nLe port,The Harbour\n")
    assert (record.title, known(record), unused) == ("The Harbour", {"fr": "Le port"}, [])


@pytest.mark.parametrize(
    "heading",
    [
        "title_id",
        "title_no",
        "Artist ID",
        "Title (original)",
        "Original title (FR)",
        "El título",
        "De titel",
        "Description (internal) FR",
        "title_fr_id",
        "Date de naissance",
        "French school",
        "Dimensions (FR)",
    ],
)
def test_false_friends_are_no_translations(heading):
    assert marked(heading) is None


def test_cells_can_show_that_a_column_is_no_translation(tmp_path):
    rows = "".join(f"Port {n},Monet,yes,1900\n" for n in range(4))
    records, _notes, unused = read(tmp_path, f"Title,Artist,Dutch artist,Date (ca.)\n{rows}")
    assert (records[0].languages, records[0].date, unused) == (None, "1900", ["Dutch artist"])


@pytest.mark.parametrize(
    ("headings", "museum", "title", "languages"),
    [
        ("Titre,Title", ("en", "en"), "B", {"fr": "A", "en": "B"}),
        ("Titre,Title", ("fr", "en"), "A", {"fr": "A", "en": "B"}),
        ("Titre,Titre (anglais)", ("en", "en"), "B", {"fr": "A", "en": "B"}),
        ("Title (FR),Title (NL)", ("en", "en"), "A", {"fr": "A", "nl": "B"}),
        ("Title (FR),Title (NL)", ("en", "nl"), "B", {"fr": "A", "nl": "B"}),
        ("Title (FR),Title (NL)", ("fr", "nl"), "A", {"fr": "A", "nl": "B"}),
        ("title,title_en", ("en", "en"), "A", {"en": "B"}),
        ("Titel,Titre", ("fr", "nl"), "B", {"nl": "A", "fr": "B"}),
        ("Titel,Titre,Künstler", ("fr", "nl"), "B", {"de": "A", "fr": "B"}),
        ("Titel,Titel (EN),Kunstenaar", ("en", "en"), "B", {"nl": "A", "en": "B"}),
        ("name_fr,name_de", ("de", "de"), "B", {"fr": "A", "de": "B"}),
        ("Name,Title (FR)", ("en", "en"), "B", {"fr": "B"}),
    ],
)
def test_the_column_that_fills_the_field_itself(tmp_path, headings, museum, title, languages):
    cells = ",".join("ABC"[: headings.count(",") + 1])
    [record], _notes, _unused = read(tmp_path, f"{headings}\n{cells}\n", museum[0], museum[1:])
    assert (record.title, known(record)) == (title, languages)


def test_a_heading_of_several_languages_is_named_and_can_be_chosen(tmp_path):
    [record], notes, _unused = read(tmp_path, content := "Titre,Titel\nLe port,De haven\n")
    assert known(record) == {"fr": "Le port"}
    assert all(word in notes for word in ("“Titel”", "Dutch", "German"))
    [record], notes, _unused = read(tmp_path, content, title_nl="Titel")
    assert (known(record), notes) == ({"fr": "Le port", "nl": "De haven"}, "")


def test_the_titles_settle_a_heading_that_languages_share(tmp_path):
    [record], _notes, _unused = read(tmp_path, "Titre,Titel,Description,Beschrijving\nA,B,C,D\n")
    assert known(record, "description") == {"fr": "C", "nl": "D"}


def test_a_title_column_that_is_still_empty_borrows_from_another_language(tmp_path):
    [record], _notes, _unused = read(tmp_path, "Titre,Title,Date\nLe port,,1874\n")
    assert (record.title, record.languages.written_in) == ("Le port", {"title": "fr"})


def test_a_translation_can_be_left_out(tmp_path):
    [record], _notes, unused = read(tmp_path, "Title (FR),Title\nLe port,The Harbour\n", title_fr="")
    assert (record.title, record.languages, any(record.label_values.values())) == ("The Harbour", None, False)
    assert unused == ["Title (FR)"]


def test_french_headings_in_an_english_catalogue_are_pointed_out(tmp_path):
    [record], notes, _unused = read(tmp_path, content := "Titre,Auteur,Date\nLe port,Monet,1874\n")
    assert record.languages is None
    assert "headings are in French" in notes
    assert read(tmp_path, content, "fr")[1] == read(tmp_path, "Title,Artist\nLe port,Monet\n", "fr")[1] == ""


LIDO = """<lido><lidoRecID>1</lidoRecID>{}</lido>"""
DESCRIBED = """<descriptiveMetadata xml:lang="{}"><objectIdentificationWrap><titleWrap><titleSet>{}</titleSet>
</titleWrap></objectIdentificationWrap></descriptiveMetadata>"""
NAMED = "<appellationValue>{}</appellationValue>"
TAGGED = '<{0} xml:lang="fr-BE">Le port</{0}><{0} xml:lang="en">The Harbour</{0}>'
VALUES = [{"@value": "Le port", "@language": "fr"}, {"@value": "The Harbour", "@language": "en"}]


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("json", json.dumps([{"id": 1, "title": {"fr": "Le port", "en": "The Harbour"}}])),
        ("json", json.dumps([{"id": 1, "label": {"fr": ["Le port"], "en": ["The Harbour"]}}])),
        ("json", json.dumps([{"id": 1, "title": VALUES}])),
        ("xml", f"<works><work><id>1</id>{TAGGED.format('title')}</work></works>"),
        ("xml", f"<works><work><id>1</id><date>1874</date><title>{TAGGED.format('value')}</title></work></works>"),
        ("xml", f"<RDF><Description><identifier>1</identifier>{TAGGED.format('title')}</Description></RDF>"),
        ("xml", LIDO.format(DESCRIBED.format("de", TAGGED.format("appellationValue")))),
        (
            "xml",
            LIDO.format(
                DESCRIBED.format("fr", NAMED.format("Le port")) + DESCRIBED.format("en", NAMED.format("The Harbour"))
            ),
        ),
    ],
)
def test_nested_records_say_their_languages(tmp_path, suffix, content):
    [record], _notes, unused = read(tmp_path, content, suffix=suffix)
    assert (record.title, known(record)) == ("The Harbour", {"fr": "Le port", "en": "The Harbour"})
    assert (unused, any(record.label_values.values())) == ([], False)


def test_each_record_has_its_own_languages(tmp_path):
    works = '<work><title xml:lang="fr">Le port</title></work><work><title xml:lang="nl">De haven</title></work>'
    records, _notes, _unused = read(tmp_path, f"<works>{works}<work><title>Iris</title></work></works>", suffix="xml")
    assert [(each.title, each.languages.written_in) for each in records] == [
        ("Le port", {"title": "fr"}),
        ("De haven", {"title": "nl"}),
        ("Iris", {}),
    ]


@given(st.lists(st.text(' ;|,"()[ab', max_size=6).map(str.strip), min_size=1, max_size=5))
def test_a_list_with_gaps_comes_back_in_place(names):
    assert names_in_place(join_names(names).strip(), ";") == names


@given(st.lists(st.sampled_from([*" _-@.([)", "title", "fr", "BE", "en", "id", "Künstler"]), max_size=6).map("".join))
def test_any_heading_is_marked_with_a_known_language_or_none(heading):
    found = marked(heading)
    assert found is None or found.code in ("fr", "be", "en", "id")
