"""Seeing what is left to translate, and working through it."""

import pytest

from corridors.models import Exhibition
from museum.models import Museum, Painting, Style
from tests.support.collection import add_painting
from tests.support.curating import listed
from tests.support.forms import Tab

TITLES, MEDIA = "/admin/languages/nl/painting/title/", "/admin/languages/nl/painting/medium/"


@pytest.fixture(autouse=True)
def english_and_dutch(db):
    Museum.load()
    Museum.objects.update(further_languages=["nl"])


def dutch(**texts):
    return {"nl": texts}


def originals(tab):
    return [entry.original for entry, *_rest in tab.response.context["lines"]]


def send(tab, translations):
    """By their originals."""
    boxes = {entry.original: entry.name for entry, *_rest in tab.response.context["lines"]}
    return tab.send(**{boxes[original]: text for original, text in translations.items()})


def in_dutch(field):
    return [painting.translation(field, "nl") for painting in Painting.objects.order_by("pk")]


def test_only_texts_that_exist_are_counted(curator):
    add_painting("Snow", "Anna Berg", medium="Oil", date="1650", translations=dutch(title="Sneeuw", medium="Olie"))
    add_painting("Rain", medium="Oil", date="about 1650", translations={"fr": {"title": "Pluie"}})
    add_painting("Fog", medium="Ink", translations=dutch(medium="Inkt"))
    add_painting("Gone", status="withdrawn")
    Exhibition.objects.create(title="Winter")
    Exhibition.objects.create(title="Zomer", written_in="nl")
    rows = curator.get("/admin/languages/").context["rows"]
    assert {(row["group"], row["label"]): [cell[:2] for cell in row["cells"]] for row in rows} == {
        ("Paintings", "Title"): [(0, 0), (1, 3)],
        ("Paintings", "Date"): [(0, 0), (0, 1)],
        ("Paintings", "Medium"): [(0, 0), (1, 2)],
        ("Exhibitions", "Title"): [(0, 1), (0, 1)],
    }
    for url in (url for row in rows for _done, total, url in row["cells"] if total):
        assert originals(Tab(curator, url)), url


def test_lists_can_show_what_lacks_a_translation(curator):
    add_painting("Snow", translations=dutch(title="Sneeuw"))
    half = add_painting("Rain", alt_text="A wet street", translations=dutch(title="Regen"))
    bare = add_painting("Fog", style="Realism")
    assert listed(curator, Painting, untranslated="nl") == [bare, half]
    assert listed(curator, Style, untranslated="nl") == [bare.style]


def test_saving_goes_on_past_what_was_left_empty(curator, monkeypatch):
    monkeypatch.setattr("museum.admin.translation_sheet.AT_ONCE", 2)
    for title in ("Snow", "Rain", "Fog", "Hail"):
        add_painting(title)
    revision = Museum.load().revision
    second = send(Tab(curator, TITLES), {"Snow": "Sneeuw"})
    assert originals(second) == ["Fog", "Hail"]
    assert originals(send(second, {"Fog": "Mist", "Hail": "Hagel"})) == ["Rain"]
    assert in_dutch("title") == ["Sneeuw", "", "Mist", "Hagel"]
    assert Museum.load().revision != revision
    assert originals(Tab(curator, TITLES + "?all=1&q=sno")) == ["Snow"]


def test_a_medium_is_translated_once_for_all_its_paintings(curator):
    for medium in ("Ink", "Oil", "Oil"):
        add_painting(medium=medium, translations={"fr": {"title": "Neige"}})
    tab = Tab(curator, MEDIA)
    assert originals(tab) == ["Oil", "Ink"]
    send(tab, {"Oil": "Olie"})
    assert in_dutch("medium") == ["", "Olie", "Olie"]
    send(Tab(curator, MEDIA + "?all=1"), {"Oil": ""})
    assert [painting.translations for painting in Painting.objects.all()] == [{"fr": {"title": "Neige"}}] * 3


def test_newer_paintings_are_offered_the_usual_translation(curator):
    for text in ("Olie", "Olie", "Olieverf"):
        add_painting(medium="Oil", translations=dutch(medium=text))
    add_painting(medium="Oil")
    assert Tab(curator, MEDIA).send().succeeded
    assert in_dutch("medium") == ["Olie", "Olie", "Olieverf", "Olie"]


def test_two_curators_share_a_sheet(curator):
    add_painting("Snow"), add_painting("Rain")
    first, second, third = (Tab(curator, TITLES) for _ in range(3))
    send(first, {"Snow": "Sneeuw"})
    assert send(second, {"Rain": "Regen"}).succeeded
    refused = send(third, {"Rain": "Bui"})
    assert "Changed meanwhile to “Regen”" in refused.text
    assert in_dutch("title") == ["Sneeuw", "Regen"]
    refused.send()
    assert in_dutch("title") == ["Sneeuw", "Bui"]


def test_no_translation_is_saved_under_a_changed_original(curator):
    add_painting("Snow"), add_painting("Rain")
    tab = Tab(curator, TITLES)
    Painting.objects.filter(title="Snow").update(title="Fog")
    refused = send(tab, {"Snow": "Sneeuw", "Rain": "Regen"})
    assert "save again: “Sneeuw”" in refused.text
    refused.send()
    assert in_dutch("title") == ["", "Regen"]


def test_what_was_typed_before_the_language_was_unticked_is_saved(curator):
    add_painting("Snow")
    tab = Tab(curator, TITLES)
    Museum.objects.update(further_languages=[])
    assert send(tab, {"Snow": "Sneeuw"}).address == "/admin/languages/"
    assert in_dutch("title") == ["Sneeuw"]


def test_a_name_that_is_too_long_is_refused(curator):
    add_painting(style="Realism")
    assert "at most 255" in send(Tab(curator, "/admin/languages/nl/style/name/"), {"Realism": "x" * 256}).text


@pytest.mark.parametrize("query", ["q=%00", "start=-1", "start=" + "9" * 30, "start=500"])
def test_odd_addresses_are_no_error(curator, query):
    add_painting("Snow")
    assert curator.get(f"{TITLES}?{query}", follow=True).status_code == 200
    assert curator.get("/admin/languages/nl/painting/ref/").status_code == 404
