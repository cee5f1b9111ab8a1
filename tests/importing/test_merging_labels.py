"""Label fields through importing again, renaming, deleting and undoing."""

import pytest

from museum.bulk_edits import delete_label_field
from museum.models import LabelField
from tests.support.catalogues import counts, exported, painting, run, saved, table
from tests.support.feeds import undo_last
from tests.support.import_pages import said
from tests.support.records import change

pytestmark = pytest.mark.django_db


def labels(ref="1"):
    texts = painting(ref).label_values
    return {field.name: texts[str(field.pk)] for field in LabelField.objects.all() if str(field.pk) in texts}


@pytest.fixture
def frames(tmp_path):
    """Imports a table whose two paintings have these frames."""

    def load(first, second, *options):
        rows = [["1", "Iris", first], ["2", "Lilies", second]]
        return counts(run(table(tmp_path / "t.csv", rows, ["id", "title", "Case"]), *options))

    return load


def test_a_field_is_made_only_when_a_text_is_written_to_it(frames):
    frames("Gilt", "", "--label", "Case", "--dry-run")
    frames("", "", "--label", "Case")
    assert not LabelField.objects.exists()
    assert frames("Gilt", "", "--label", "Case") == (0, 1, 1)
    assert (labels(), labels("2")) == ({"Case": "Gilt"}, {})


def test_a_column_can_be_kept_private_unless_its_field_is_public(frames):
    frames("Gilt", "", "--label", "Case=Cost (private)")
    assert (labels(), LabelField.objects.get().public) == ({"Cost": "Gilt"}, False)
    change(LabelField.objects.get(), public=True)
    assert frames("Gilt", "Oak", "--label", "Case=Cost (private)") == (0, 0, 2)


def test_fields_stand_in_the_order_of_their_columns(feed):
    feed(feed.work(labels={"A": "", "B": "b"}))
    feed(feed.work(labels={"A": "a", "B": "b", "C": "c"}))
    assert list(labels()) == ["A", "B", "C"]


def test_each_text_is_merged_by_itself(feed):
    feed(feed.work(labels={"Frame": "Gilt", "Glass": "None", "Stamp": "Red"}))
    frame = LabelField.objects.get(name="Frame")
    change(painting("1"), label_values=painting("1").label_values | {str(frame.pk): "Mine"})
    feed(feed.work(labels={"Frame": "Gilt", "Glass": "Anti-glare", "Stamp": ""}))
    assert labels() == {"Frame": "Mine", "Glass": "Anti-glare"}
    undo_last()
    assert labels() == {"Frame": "Mine", "Glass": "None", "Stamp": "Red"}


def test_a_renamed_field_is_filled_by_its_old_column_and_an_old_export(frames, tmp_path):
    frames("Gilt", "Oak", "--label", "Case")
    rows = exported()
    change(LabelField.objects.get(), name="Surround", public=False)
    assert frames("Gilt", "Ebony") == (0, 1, 1)
    assert counts(run(saved(tmp_path, [rows[0] | {"label: Case": "Silver"}, rows[1]]))) == (0, 1, 1)
    assert (labels(), labels("2")) == ({"Surround": "Silver"}, {"Surround": "Ebony"})
    undo_last(), undo_last()
    assert (labels(), labels("2")) == ({"Surround": "Gilt"}, {"Surround": "Oak"})


def test_a_deleted_field_comes_back_only_when_it_is_asked_for(frames, tmp_path):
    frames("Gilt", "Oak", "--label", "Case")
    frames("Gilt", "Ebony")
    rows = exported()
    delete_label_field(LabelField.objects.get())
    undo_last()
    assert frames("Gilt", "Ash") == counts(run(saved(tmp_path, rows))) == (0, 0, 2)
    assert not LabelField.objects.exists()
    frames("Gilt", "Ash", "--label", "Case")
    assert labels() == {"Case": "Gilt"}


@pytest.mark.parametrize("is_used", [False, True])
def test_an_undo_deletes_the_field_that_it_added_unless_a_curator_has_used_it(frames, is_used):
    frames("Gilt", "")
    frames("Gilt", "", "--label", "Case")
    if is_used:
        change(painting("2"), label_values={str(LabelField.objects.get().pk): "Mine"})
    undo_last()
    assert (labels(), LabelField.objects.exists()) == ({}, is_used)


def test_a_field_that_was_made_unasked_stays_deleted_until_a_curator_adds_it(tmp_path):
    rows, header = [["1", "Irises|Les Iris", ""], ["2", "Lilies|Nymphéas", "Gilt"]], ["id", "title", "Case"]
    run(table(tmp_path / "t.csv", rows[:1], header))
    change(LabelField.objects.get(), name="Also called")
    delete_label_field(LabelField.objects.get())
    path = table(tmp_path / "t.csv", rows, header)
    assert "left out until one adds them again: Other titles." in said(path, "--label", "Case")
    assert (labels(), labels("2")) == ({}, {"Case": "Gilt"})
    LabelField.objects.create(name="Other titles")
    run(path)
    assert labels() == {"Other titles": "Les Iris"}
