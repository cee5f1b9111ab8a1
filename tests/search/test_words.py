"""Search by the words on labels."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from museum import bulk_edits, name_edits
from museum.dates import EARLIEST, LATEST, read_span
from museum.models import Artist, Museum, Painting
from museum.search import index
from museum.search.matching import find
from museum.search.query import MOST_WORDS, clean_query, required, respell, words_of
from museum.search.vocabulary import Vocabulary
from tests.support.collection import add_painting
from tests.support.snapshots import Snapshot


def matches(query, **options):
    return find(query, Museum.load().revision, **options)


def titles(query, **options):
    known = dict(Painting.objects.values_list("pk", "title"))
    return [known[pk] for pk in matches(query, **options).paintings.tolist()]


def dated(title, artist, first, last=None, **fields):
    return add_painting(title, artist, year_from=first, year_to=last or first, **fields)


def _hang():
    dated("Rouen Cathedral", "Claude Monet", 1894, style="Impressionism", medium="Oil on canvas", ref="30.95.250")
    dated("Water Lilies", "Claude Monet", 1919, style="Impressionism", ref="30.95.25")
    dated("Boating", "Édouard Manet", 1874, description="Painted beside Monet at Argenteuil.", ref="SK-A-12")
    dated("Sunflowers", "Vincent van Gogh", 1887, style="Post-Impressionism", credit="Rogers Fund, 1949")
    dated("Cypresses", "Vincent van Gogh", 1889, subjects=["Trees"], alt_text="A grey swirling sky.")
    dated("Two Cats", None, 1800, 1899, medium="Watercolor", genre="Still life")
    dated("Women with Children", "Rembrandt van Rijn", 1660, 1665, style="Baroque")
    dated("Violin", "Juan Gris", 1913, style="Cubism")
    dated("神奈川沖浪裏の富士山", "葛飾北斎", 1831)
    dated("Лодки на Волге", "Левитан", 1890)
    dated("วัดพระแก้ว", None, 1450)
    Artist.objects.filter(key="vincent van gogh").update(dates="1853–1890")


@pytest.fixture(scope="module")
def _labels(django_db_setup, django_db_blocker, tmp_path_factory):
    with django_db_blocker.unblock():
        return Snapshot(_hang, tmp_path_factory.mktemp("labels"))


@pytest.fixture
def labels(_labels, db):
    _labels.restore()


FOUND = {
    # Every field.
    "canvas": ["Rouen Cathedral"],
    "rogers": ["Sunflowers"],
    "swirling": ["Cypresses"],
    "tree": ["Cypresses"],
    "1853": ["Sunflowers", "Cypresses"],
    # A name comes before a mention, and all of a number before its start.
    "monet": ["Rouen Cathedral", "Water Lilies", "Boating"],
    "30.95.25": ["Water Lilies"],
    "30.95": ["Rouen Cathedral", "Water Lilies"],
    "sk-a-12": ["Boating"],
    "SKA12": ["Boating"],
    # Whole words, in any form.
    "cat": ["Two Cats"],
    "cathedrals": ["Rouen Cathedral"],
    "lily": ["Water Lilies"],
    "boats": ["Boating"],
    "woman child": ["Women with Children"],
    "impressionist": ["Sunflowers", "Rouen Cathedral", "Water Lilies"],
    "cubists": ["Violin"],
    "watercolours": ["Two Cats"],
    "gray": ["Cypresses"],
    "still lifes": ["Two Cats"],
    '"cat"': [],
    '"lilies water"': [],
    # Run together, and apart.
    "waterlily": ["Water Lilies"],
    "waterats": [],
    "vangogh": ["Sunflowers", "Cypresses"],
    "vincentvangogh": ["Sunflowers", "Cypresses"],
    "sun flowers": ["Sunflowers"],
    "postimpressionist": ["Sunflowers"],
    # Small words.
    "show me paintings by Gris": ["Violin"],
    "Monet's lilies": ["Water Lilies"],
    "les tableaux de Manet": ["Boating"],
    "who painted the sunflowers, please?": ["Sunflowers"],
    "with": ["Women with Children"],
    # Dates. Van Gogh died in 1890, and the cats are of no one year.
    "1889": ["Cypresses"],
    "1890": ["Лодки на Волге"],
    "1662": ["Women with Children"],
    "1949": ["Sunflowers"],
    "1880s": ["Sunflowers", "Cypresses"],
    "gogh 1888-90": ["Cypresses"],
    "between 1910 and 1915": ["Violin"],
    "paintings from 1913 by Gris": ["Violin"],
    "17th-century paintings": ["Women with Children"],
    "seventeenth century": ["Women with Children"],
    "XVIIe siècle": ["Women with Children"],
    "17. Jahrhundert": ["Women with Children"],
    "17世紀": ["Women with Children"],
    "1600s": ["Women with Children"],
    "monet early 20th century": ["Water Lilies"],
    "before 1500": ["วัดพระแก้ว"],
    "after 1915": ["Water Lilies"],
    "c. 1870": ["Boating"],
    # Other scripts.
    "富士": ["神奈川沖浪裏の富士山"],
    "北斎": ["神奈川沖浪裏の富士山"],
    "北斎の富士山の絵": ["神奈川沖浪裏の富士山"],
    "北斎富士": ["神奈川沖浪裏の富士山"],
    "士富": [],
    "лодка": ["Лодки на Волге"],
    "พระแก้ว": ["วัดพระแก้ว"],
    # Nothing typed is taken for the index's own syntax.
    'monet" OR "gris': [],
    "gris*": ["Violin"],
    "NEAR(": [],
    "¶violin": ["Violin"],
    "%": [],
}


def test_what_people_type_finds_what_they_mean(labels):
    assert {query: titles(query) for query in FOUND} == FOUND
    assert [query for query in FOUND if matches(query).corrections] == []


@pytest.mark.parametrize(
    ("typed", "meant", "found"),
    [
        ("Rembrant", "rembrandt", ["Women with Children"]),
        ("van gohg cypress", "gogh", ["Cypresses"]),
        ("Sunflwoers", "sunflowers", ["Sunflowers"]),
        ("rembr", "rembrandt", ["Women with Children"]),
        ("monetlilies", "monet lilies", ["Water Lilies"]),
        # Monet is as near, and commoner, but the rest of the query decides.
        ("édouard minet", "manet", ["Boating"]),
    ],
)
def test_a_slip_is_corrected_and_the_correction_told(labels, typed, meant, found):
    assert (titles(typed), list(matches(typed).corrections.values())) == (found, [meant])


def test_some_words_are_never_corrected(labels):
    for query in ("hat", "treks", "cath gris", '"Rembrant"', "30.95.26", "rembrant violin"):
        assert (titles(query), matches(query).corrections) == ([], {}), query
    assert (titles("treesk"), titles("treesk", is_word=lambda word: True)) == (["Cypresses"], [])


def test_a_real_word_is_corrected_only_beside_its_neighbour_in_a_name_or_title(labels):
    typed = ("van gough", "water lillies", "lillies water", "gough", "with chilren")
    corrections = [matches(query, is_word=lambda word: True).corrections for query in typed]
    assert corrections == [{"gough": "gogh"}, {"lillies": "lilies"}, {}, {}, {}]


def test_a_correction_keeps_a_capital():
    corrections = {"rembrant": "rembrandt", "portait": "portrait"}
    assert respell("Rembrant's portait", corrections, capitals=True) == "Rembrandt's portrait"


def test_hidden_paintings_shape_no_correction(db):
    shown, _hidden = add_painting("Harbour"), add_painting("Harbourg Vermeer", status="draft")
    among = matches("harbour").paintings[:1]
    assert among.tolist() == [shown.pk]
    assert matches("vermeet", among=among).corrections == {}
    assert matches("harbourg", among=among).corrections == {"harbourg": "harbour"}


def test_a_query_that_is_being_typed_matches_beginnings(labels):
    assert titles("monet cat", unfinished=True) == ["Rouen Cathedral"]
    assert titles("two ca", unfinished=True) == ["Two Cats"]
    assert titles("van g", unfinished=True) == ["Sunflowers", "Cypresses"]
    assert titles("paintings by gr", unfinished=True) == ["Violin"]


def test_the_whole_title_comes_first_and_then_the_shorter(db):
    for title in ("The Bridge at Argenteuil in Autumn", "Old Bridge", "The Bridge"):
        add_painting(title)
    add_painting("Portrait", "Joseph Bridge")
    assert titles("bridge") == ["The Bridge", "Portrait", "Old Bridge", "The Bridge at Argenteuil in Autumn"]


@pytest.mark.parametrize(
    ("catalogue", "query"),
    [
        (["Les chevaux de la ferme", "Le port"], "cheval"),
        (["Die Winterlandschaft mit der Kirche", "Der Hafen"], "Landschaften"),
        (["Las barcas del puerto", "El jardín y el río"], "barca"),
    ],
)
def test_word_forms_follow_the_language_of_the_catalogue(db, catalogue, query):
    for title in catalogue:
        add_painting(title)
    assert (titles(query), matches(query).corrections) == (catalogue[:1], {})


@pytest.mark.parametrize("common", [2, 500])
def test_every_change_counts_at_once(db, monkeypatch, common):
    monkeypatch.setattr(index, "COMMON", common)
    mills = [add_painting(f"Mill {n}", "Ito", subjects=["Boats"]) for n in range(12)]
    assert len(titles("mill")) == 12
    bulk_edits.update(Painting.objects.filter(pk=mills[0].pk), title="Ferry", year_from=1700)
    bulk_edits.update(Painting.objects.filter(pk=mills[1].pk), year_from=1700)
    assert len(titles("1700")) == 2
    mills[1].delete()
    add_painting("Mill pond")
    assert (len(titles("mill")), titles("1700"), titles("pond")) == (11, ["Ferry"], ["Mill pond"])

    artist, subject = mills[0].artist, mills[0].subjects.get()
    artist.name, subject.name = "Itō Jakuchū", "Ships"
    name_edits.save(artist)
    name_edits.save(subject)
    assert [len(titles(query)) for query in ("jakuchu", "ship", "boat")] == [11, 11, 11]
    name_edits.delete([artist, subject])
    assert titles("jakuchu") == titles("ship") == titles("boat") == []


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("before 1500", (EARLIEST, 1500)),
        ("after the 18th century", (1799, LATEST)),
        ("around 1830", (1825, 1835)),
        ("from 1889 by", (1889, 1889)),
        ("7", None),
    ],
)
def test_the_years_that_a_query_asks_for(text, years):
    assert read_span(text) == years


@given(st.text(max_size=500) | st.text('"*^:-. 0189thcenturyの北', max_size=40))
def test_any_text_is_a_query_of_a_few_plain_words(text):
    words = required(words_of(text))
    assert len(words) <= MOST_WORDS
    assert all(word.text and not set(word.text) & set('"*^:\0') for word in words)
    assert words_of(clean_query(text)) == words_of(text)


@given(st.sets(st.text("abcs", min_size=1, max_size=8), min_size=1), st.text("abcs", min_size=1, max_size=8))
def test_forms_are_mutual_and_near_words_are_near(words, typed):
    vocabulary = Vocabulary(words, (), ["english", "french"])
    assert all(word in vocabulary.forms(form) for word in words for form in {word, *vocabulary.forms(word)})
    assert all(word in words and OSA.distance(word, typed) == slips <= 2 for word, slips in vocabulary.near(typed))
