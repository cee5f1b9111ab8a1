import pytest
from openpyxl import load_workbook

from museum.importing.exporting import export_workbook
from museum.models import Painting
from tests.support.catalogues import THEIRS, collection, counts, exported, painting, picture, run, saved, titles
from tests.support.collection import add_painting

pytestmark = pytest.mark.django_db


def test_an_export_of_several_sources_imports_unchanged(ours, tmp_path):
    run(collection(tmp_path / "theirs", THEIRS))
    add_painting("By hand", "Smith, Jones", description="one\r\ntwo", height_cm=73.0, date="NA", year_from=-500)
    result = run(saved(tmp_path, exported()))
    assert (counts(result), result["problems"]) == ((0, 0, 9), [])


def test_only_the_edited_cells_of_an_export_count(ours, tmp_path):
    rows = exported()
    Painting.objects.filter(ref="1").update(title="Edited since")
    rows[0] |= {"date": "1910s", "ref": "1.00E+00", "status": "Withdrawn"}
    rows.append(dict.fromkeys(rows[0], "") | {"ref": "9", "title": "A new row"})
    assert counts(run(saved(tmp_path, rows))) == (1, 1, 3)
    first = painting("1")
    assert (first.title, first.year_from, first.year_to, first.status) == ("Edited since", 1910, 1919, "withdrawn")
    assert counts(run(saved(tmp_path, rows))) == (0, 0, 5)
    assert counts(run(ours)) == (0, 0, 4)


def test_what_excel_spoils_is_not_taken_for_an_edit(tmp_path):
    add_painting("Łódź", date="March 1936")
    assert counts(run(saved(tmp_path, [exported()[0] | {"title": "?ód?", "date": "Mar-36"}]))) == (0, 0, 1)


def test_paintings_added_by_hand_under_one_ref_are_told_apart(tmp_path):
    add_painting("One", ref="7"), add_painting("Two", ref="7")
    first, second = exported()
    assert counts(run(saved(tmp_path, [first | {"title": "Uno"}, second]))) == (0, 1, 1)
    assert titles() == ["Uno", "Two"]


def test_a_cell_that_is_put_back_is_untouched_and_so_changes_nothing(ours, tmp_path):
    rows = exported()
    run(saved(tmp_path, [rows[0] | {"title": "Oops"}]))
    run(saved(tmp_path, rows))
    assert painting("1").title == "Oops"


def test_an_export_without_its_key_column_is_still_recognised(ours, tmp_path):
    rows = [{name: row[name] for name in ("ref", "title", "artist")} for row in exported()]
    assert counts(run(saved(tmp_path, rows))) == (0, 0, 4)


def test_an_export_without_its_key_column_knows_its_own_images(ours, tmp_path):
    rows = [{name: cell for name, cell in row.items() if name != "enfilade_key"} for row in exported()]
    for path in saved(tmp_path, rows), ours:
        result = run(path)
        assert (counts(result), result["problems"]) == ((0, 0, 4), [])


def test_an_artist_typed_into_an_export_joins_their_namesake(ours, tmp_path):
    run(saved(tmp_path, [exported()[1] | {"artist": "Monet, Claude"}]))
    assert painting("2").artist == painting("1").artist


def test_a_row_added_to_an_export_takes_its_status_and_an_unknown_status_is_reported(ours, tmp_path):
    first = exported()[0]
    added = [
        dict.fromkeys(first, "") | {"ref": ref, "title": ref, "image": picture(tmp_path / f"{ref}.png", ref).name}
        for ref in "89"
    ]
    for outcome in (2, 1, 0), (0, 0, 3):
        result = run(saved(tmp_path, [first | {"status": "withdrwan"}, added[0], added[1] | {"status": "draft"}]))
        assert (counts(result), [painting(ref).status for ref in "189"]) == (outcome, ["draft", "hung", "draft"])
        assert [(each["row"], "“withdrwan”" in each["message"]) for each in result["problems"]] == [(2, True)]


def test_no_cell_is_a_formula_and_the_text_comes_back(tmp_path):
    add_painting("=1+1", "@me", ref="-A1", description="+cmd|' /C calc'!A0", credit="'=quoted")
    (row,) = exported()
    assert not [cell for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]
    Painting.objects.all().delete()
    run(saved(tmp_path, [row]))
    again = painting("-A1")
    assert (again.title, again.artist.name, again.credit) == ("=1+1", "@me", "'=quoted")


def test_an_export_moves_to_another_museum_with_its_originals(ours, tmp_path, settings):
    rows = exported()
    Painting.objects.all().delete()
    result = run(saved(tmp_path, rows), "--images", settings.MEDIA_ROOT)
    assert (result["created"], Painting.objects.hung().count()) == (4, 4)


def test_a_workbook_holds_only_text_and_imports_again(tmp_path):
    add_painting("=1+1", ref="007", description="long " * 8000)
    with (tmp_path / "e.xlsx").open("wb") as file:
        export_workbook(file)
    book = load_workbook(tmp_path / "e.xlsx")
    assert {cell.data_type for cell in book.active[2] if cell.value} == {"s"}
    book.active["C2"] = "Ann Ayre"
    book.save(tmp_path / "e.xlsx")
    assert counts(run(tmp_path / "e.xlsx")) == (0, 1, 0)
    assert (painting("007").artist.name, len(painting("007").description)) == ("Ann Ayre", 40_000)


def test_a_row_of_units_under_the_header_is_no_painting(ours, tmp_path):
    rows = exported()
    units = dict.fromkeys(rows[0], "") | {"ref": "-", "height_cm": "cm", "width_cm": "cm"}
    assert counts(run(saved(tmp_path, [units, *rows]))) == (0, 0, 4)


def test_the_key_is_found_under_a_tidied_heading(ours, tmp_path):
    rows = [{name.replace("_", " ").title(): cell for name, cell in row.items()} for row in exported()]
    Painting.objects.update(status="withdrawn", hidden_because="retired")
    assert counts(run(saved(tmp_path, rows))) == (0, 0, 4)
