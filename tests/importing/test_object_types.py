"""A table that holds other things than paintings."""

import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from museum.importing.parsing.painting_types import is_painting_type
from museum.models import Import, Painting, Source
from tests.support.catalogues import counts, exported, picture, run, saved, table
from tests.support.forms import Tab
from tests.support.import_pages import said, text, upload, work

pytestmark = pytest.mark.django_db
MIXED = {"Harbour": "Painting", "Teapot": "Ceramic", "Saint": "Icon", "Bowl": "ceramic", "Field": "painting"}


@pytest.fixture
def typed(tmp_path):
    def write(types=MIXED, **mediums):
        rows = [[title, title, kind, mediums.get(title, ""), f"{title}.png"] for title, kind in types.items()]
        for title in list(types)[:10]:
            picture(tmp_path / f"{title}.png", title)
        return table(tmp_path / "t.csv", rows, ["id", "title", "object_type", "medium", "image"])

    return write


def published():
    return set(Painting.objects.published().values_list("title", flat=True))


@pytest.mark.parametrize(
    "wording",
    """Paintings, Paintings-Panels, Easel painting, Watercolor, Portrait miniature, Miniatures, Icon (religious),
    Hanging scroll, Altarpiece, Oil on canvas, Panel, Self-portrait, Drawings|Paintings, Tableaux, peinture,
    Ölgemälde, Glasmalerei, Öl auf Holz, schilderijen, Óleo sobre lienzo, Pala d'altare, dipinti, Живопись,
    日本絵画""".split(","),  # noqa: SIM905
)
def test_these_are_paintings(wording):
    assert is_painting_type(wording.strip())


@pytest.mark.parametrize(
    "wording",
    """Teapot, Oil lamp, Miniature furniture, Textile panel, Frame (painting), Painting frame, Gemälderahmen, Print,
    Portrait bust, Photograph on canvas, Foil on card, Painted ceramic, Bildhauerei, Sculpture, -""".split(","),  # noqa: SIM905
)
def test_these_are_not(wording):
    assert not is_painting_type(wording.strip())


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text(max_size=40))
def test_the_first_term_decides_whatever_follows(rest):
    assert is_painting_type(f"Painting; {rest}") and not is_painting_type(f"Frame; {rest}")


def test_other_things_are_drafts_and_get_one_line(typed):
    assert [each["status"] for each in run(typed(), "--dry-run")["paintings"]][:2] == ["published", "draft"]
    result = run(typed())
    assert (result["created"], result["held_back"], "unpublished" in result) == (5, 2, False)
    assert result["object_types"] == {"Painting": 2, "Icon": 1, "Ceramic": 2}
    assert published() == {"Harbour", "Saint", "Field"}
    assert "held back as drafts: 2. They are: Ceramic (2)." in Import.objects.get().notes[0]
    assert counts(run(typed())) == (0, 0, 5)


def test_a_later_choice_publishes_them_and_no_choice_then_takes_nothing_down(typed):
    run(typed())
    assert counts(run(typed(), "--type", "*")) == (0, 2, 3)
    assert "held_back" not in run(typed()) and published() == set(MIXED)


@pytest.mark.parametrize("types", [("Ceramic", "ceramic"), ("Print", "Drawing"), ("Painting", ""), ("Icon", "Panel")])
def test_a_table_of_one_kind_is_not_held_back(typed, types):
    assert "held_back" not in run(typed(dict(zip("AB", types, strict=True)))) and published() == {"A", "B"}


def test_a_row_with_no_type_goes_by_its_medium(typed):
    path = typed(MIXED | {"Oil": "", "Spoon": ""}, Oil="Oil on panel", Spoon="Silver")
    assert "Ceramic (2); no type (1)" in said(path)
    assert published() == {"Harbour", "Saint", "Field", "Oil"}
    assert [each["title"] for each in run(path, "--type", "-", "--dry-run")["paintings"]] == ["Oil", "Spoon"]


def test_an_edited_export_is_not_held_back(typed, tmp_path):
    run(typed())
    result = run(saved(tmp_path, [row | {"status": "published"} for row in exported()]))
    assert published() == set(MIXED) and "object_types" not in result


def test_a_choice_leaves_the_other_rows_out_and_counts_them(typed):
    result = run(typed(), "--type", "CERAMIC", "--type", "icon")
    assert (result["created"], result["left_out"], result["unused"]) == (3, 2, [])
    assert published() == {"Teapot", "Bowl", "Saint"}
    assert counts(run(typed(), "--type", "Painting")) == (2, 0, 0) and Source.objects.count() == 1


def test_a_limit_counts_the_chosen_rows(typed):
    run(typed(), "--type", "Ceramic", "--limit", 2)
    assert published() == {"Teapot", "Bowl"}


def test_a_type_that_no_row_has_is_named(typed, tmp_path):
    with pytest.raises(CommandError, match=r"The rows have: Painting \(2\)"):
        run(typed(), "--type", "Paintng")
    assert not Import.objects.exists()
    assert "these object types: Fresco." in said(typed(), "--type", "Icon", "--type", "Fresco")
    with pytest.raises(CommandError, match="only for a table"):
        run(tmp_path / "Bowl.png", "--type", "Icon")


def test_the_preview_offers_the_types_and_takes_a_choice_back(curator, typed, tmp_path):
    tab = Tab(curator, upload(curator, typed(), *tmp_path.glob("*.png")))
    assert "Import 5 paintings" in tab.text and "held back as drafts: 2" in tab.text
    tab = tab.send(take="paintings")
    assert "Import 3 paintings" in tab.text and tab.fields["types"] == ["Painting", "Icon"]
    tab = tab.send(types=None)
    assert "held back as drafts: 2" in tab.text
    tab = tab.send(types="Ceramic").send(medium="")
    assert "Import 2 paintings" in tab.text
    tab.send(start="")
    work()
    assert published() == {"Teapot", "Bowl"} and "left out: 3" in text(curator, tab.address)


def test_another_column_of_types_drops_the_choice(curator, typed):
    Tab(curator, upload(curator, typed())).send(types="Ceramic").send(object_type="")
    assert Import.objects.get().object_types is None


def test_a_table_of_one_type_shows_none_of_this(curator, typed):
    path = typed({"A": "Painting", "B": "painting", "C": ""})
    assert "Object types" not in text(curator, upload(curator, path)) and "object_types" not in run(path)


def test_hundreds_of_types_are_bounded_with_the_paintings_first(curator, typed):
    path = typed({f"Work {n}": f"Kind {n}" for n in range(700)} | {"Harbour": "Painting"})
    tab = Tab(curator, upload(curator, path))
    assert tab.text.count('name="types"') == 500 and tab.response.context["types"][0]["name"] == "Painting"
    assert "Import 701 paintings" in tab.send(take="all").send(medium="").text


def test_a_later_sheet_of_the_other_things_alone_does_not_publish_them(typed):
    run(typed())
    assert run(typed({"Teapot": "Ceramic", "Bowl": "Ceramic"}))["held_back"] == 2
    run(typed({"Teapot": "Painting", "Bowl": "Painting"}))
    assert published() == set(MIXED)


def test_a_limit_does_not_hide_that_a_table_is_mixed(typed):
    assert run(typed({"Teapot": "Ceramic", "Harbour": "Painting"}), "--limit", 1)["held_back"] == 1


def test_the_command_names_the_types_of_a_table_with_no_painting(typed):
    assert "several types of object: Drawing (1); Print (1)" in said(typed({"A": "Print", "B": "Drawing"}))


def test_object_names_stand_in_for_an_empty_classification(tmp_path):
    names = ["Painting", "Andiron", "Beaker", "Porringer", "Caster"]
    rows = [[f"Work {n}", "", name] for n, name in enumerate(names)]
    assert run(table(tmp_path / "t.csv", rows, ["Title", "Classification", "Object Name"]))["held_back"] == 4
