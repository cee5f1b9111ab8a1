"""Subjects through imports, a curator's edits, undo and export."""

import io

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from museum import bulk_edits, name_edits
from museum.importing.exporting import export_workbook
from museum.importing.parsing.export_keys import KEY_COLUMN
from museum.importing.writing.undoing import undo
from museum.models import Import, Painting, Subject
from museum.name_edits import subject_called
from tests.support.catalogues import HEADER, OURS, collection, counts, exported, painting, run, saved, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def source(tmp_path):
    """Writes the catalogue with these cells of subjects on its first rows."""
    path = collection(tmp_path)

    def write(*cells):
        rows = [[*row, cell] for row, cell in zip(OURS, [*cells, "", "", "", ""], strict=False)]
        return table(path, rows, [*HEADER, "Tags"])

    return write


def subjects(ref="1"):
    return [subject.name for subject in painting(ref).subjects.all()]


def all_subjects():
    return [subject.name for subject in Subject.objects.all()]


def curate(add=(), remove=(), ref="1"):
    for name in [*add, *remove]:
        bulk_edits.set_subject(Painting.objects.filter(ref=ref), subject_called(name), present=name in add)


def rename(old, new):
    subject = subject_called(old)
    subject.name = new
    name_edits.save(subject)


def said(path, *options):
    out = io.StringIO()
    call_command("import_paintings", str(path), *options, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_spellings_of_one_subject_share_it_and_another_order_is_no_change(source):
    run(source("Ponds|Flowers", "flowers|Milk"))
    assert (subjects("1"), subjects("2")) == (["Flowers", "Ponds"], ["Flowers", "Milk"])
    assert counts(run(source("Flowers|Ponds|ponds", "Milk|FLOWERS"))) == (0, 0, 4)


def test_names_with_one_slug_get_addresses_of_their_own(source):
    run(source("山 1|川 1|鳥|海"))
    assert len(set(Subject.objects.values_list("slug", flat=True)) - {""}) == 4


def test_the_source_adds_and_drops_and_a_curators_edits_stay(source):
    run(source("Ponds|Flowers|Water|Summer"))
    curate(add=["Gardens"], remove=["Water"])
    assert counts(run(source("Ponds|Flowers|Water|Summer"))) == (0, 0, 4)
    assert counts(run(source("Ponds|Flowers|Water|Lilies"))) == (0, 1, 3)
    assert subjects() == ["Flowers", "Gardens", "Lilies", "Ponds"]
    assert "Summer" not in all_subjects()
    run(source(""))
    assert subjects() == ["Gardens"]


def test_a_file_without_the_column_leaves_them(source, tmp_path):
    run(source("Ponds"))
    assert (counts(run(collection(tmp_path))), subjects()) == ((0, 0, 4), ["Ponds"])


def test_renamed_and_merged_subjects_stay_so(source):
    run(source("Ponds|Pools|Flowers"))
    name_edits.merge(subject_called("Ponds"), [subject_called("Pools")])
    rename("Flowers", "Blossom")
    assert counts(run(source("Pools|Flowers", "pools|flowers"))) == (0, 1, 3)
    assert subjects("1") == subjects("2") == all_subjects() == ["Blossom", "Ponds"]
    run(source("Pools", "pools|flowers"))
    assert subjects() == ["Ponds"]


def test_a_deleted_subject_stays_out_until_a_curator_adds_it_again(source):
    run(source("Ponds|Men"))
    name_edits.delete([subject_called("Men")])
    assert "until one adds them again: Men." in said(source("Ponds|Men", "Men"))
    assert all_subjects() == ["Ponds"]
    subject_called("Men")
    run(source("Ponds|Men", "Men", "Men"))
    assert subjects("3") == ["Men"]


def test_the_source_corrects_its_own_spelling_only(source):
    run(source("Cafes|creme", "Cafes"))
    rename("creme", "Crème")
    run(source("Cafés|CREME", "Cafes|Milk"))
    assert all_subjects() == ["Cafés", "Crème", "Milk"]
    undo(Import.objects.first())
    assert all_subjects() == ["Cafes", "Crème"]


def test_a_museum_imported_without_them_gets_them_from_the_same_file(source):
    path = source("Ponds|Flowers")
    run(path, "--map", "subjects=")
    earlier = Import.objects.get()
    assert "subjects" not in painting("1").imported
    assert (counts(run(path)), subjects()) == ((0, 1, 3), ["Flowers", "Ponds"])
    undo(Import.objects.first())
    assert subjects() == all_subjects() == []
    curate(add=["Gardens"])
    undo(earlier)
    assert not Painting.objects.exists()


def test_an_undo_reverses_the_import_and_keeps_what_a_curator_did_since(source):
    run(source("Ponds|Flowers|Water"))
    run(source("Ponds|Flowers|Lilies|Summer"))
    curate(add=["Gardens"], remove=["Flowers"])
    rename("Lilies", "Water lilies")
    undo(Import.objects.first())
    assert subjects() == ["Gardens", "Ponds", "Water"]
    assert counts(run(source("Ponds|Flowers|Water"))) == (0, 0, 4)


def test_undoing_a_first_import_leaves_none_of_its_subjects(source):
    subject_called("Planned")
    run(source("Ponds|Flowers"))
    undo(Import.objects.get())
    assert (Painting.objects.count(), all_subjects()) == (0, ["Planned"])


def test_the_report_and_the_preview_show_them(source, admin_client):
    report = said(source("Ponds|Flowers", "flowers"), "--dry-run")
    assert "| Flowers; Ponds" in report
    assert "Different subjects read: 2. The commonest: Flowers (2); Ponds (1)." in report
    run(source("Ponds|Flowers"))
    with source("Ponds|<3 Lilies").open("rb") as file:
        page = admin_client.post("/admin/museum/import/add/", {"files": [file]}, follow=True)
    assert [(each["old"], each["new"]) for each in page.context["changes"]] == [("Flowers; …", "<3 Lilies; …")]
    assert "Subjects: &lt;3 Lilies · Ponds" in page.text


def test_more_subjects_take_no_more_queries(source):
    run(source())

    def queries(count):
        cells = ["|".join(f"Thing {count} {row} {n}" for n in range(count)) for row in range(4)]
        with CaptureQueriesContext(connection) as made:
            run(source(*cells), "--verbosity", "0")
        undo(Import.objects.first())
        return sum("museum_subject" in query["sql"] for query in made)

    assert queries(1) == queries(30)


ODD_NAMES = ["=1+1", "a|b", "c; d", "Venice, Italy", 'the "Mona"', "e (f", "g) h", "['i']", "Unknown", "1889", "山"]


@pytest.mark.parametrize("names", [ODD_NAMES, ["Venice, Italy"], ["12345"], ["private"]])
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_carries_any_name_back_and_into_another_museum(source, tmp_path, names, suffix):
    run(source())
    curate(add=names)
    path, rows = tmp_path / f"export.{suffix}", exported()
    if suffix == "csv":
        table(path, [row.values() for row in rows], list(rows[0]))
    else:
        with path.open("wb") as file:
            export_workbook(file)
    assert counts(run(path)) == (0, 0, 4)
    Painting.objects.all().delete()
    Subject.objects.all().delete()
    assert "unpublished" not in run(path)
    assert sorted(subjects()) == sorted(names)


def test_an_edited_export_changes_only_the_subjects_that_were_edited(source, tmp_path):
    run(source("Ponds|Flowers|Water|Summer"))
    row = exported()[0]
    curate(add=["Gardens"], remove=["Water"])
    rename("Summer", "July")
    edited = saved(tmp_path, [row | {"subjects": "Flowers; Ponds; Water; Saint John, the Baptist"}])
    run(edited)
    assert subjects() == ["Flowers", "Gardens", "Ponds", "Saint John, the Baptist"]
    curate(remove=["Saint John, the Baptist"])
    assert counts(run(edited)) == (0, 0, 1)
    run(saved(tmp_path, [row | {"subjects": "Flowers; Water; Saint John, the Baptist"}]))
    assert subjects() == ["Flowers", "Gardens"]
    assert counts(run(source("Ponds|Flowers|Water|Summer"))) == (0, 0, 4)


def test_a_deleted_subject_comes_back_when_it_is_typed_into_an_export(source, tmp_path):
    run(source("Ponds|Men"))
    first, second, *_ = exported()
    name_edits.delete([subject_called("Men")])
    run(saved(tmp_path, [first | {"subjects": "Men; Ponds; Trees"}]))
    assert subjects() == ["Ponds", "Trees"]
    run(saved(tmp_path, [second | {"subjects": "Men, Milk"}]))
    assert subjects("2") == ["Men", "Milk"]


def test_letters_that_excel_could_not_save_lose_no_subject(source, tmp_path):
    run(source("Łódź|山水|鳥|Ponds"))
    row = exported()[0]
    run(saved(tmp_path, [row | {"subjects": row["subjects"].encode("cp1252", "replace").decode("cp1252") + "; Trees"}]))
    assert set(subjects()) == {"Łódź", "山水", "鳥", "Ponds", "Trees"}


def test_an_export_from_before_subjects_leaves_them_and_can_be_given_a_column(source, tmp_path):
    run(source())
    row = {name: cell for name, cell in exported()[0].items() if name != "subjects"}
    assert "subjects" not in row[KEY_COLUMN]
    curate(add=["Gardens"])
    assert (counts(run(saved(tmp_path, [row | {"medium": "Oil"}]))), subjects()) == ((0, 1, 0), ["Gardens"])
    run(saved(tmp_path, [row | {"Keywords": "Ponds"}]))
    assert subjects() == ["Gardens", "Ponds"]
