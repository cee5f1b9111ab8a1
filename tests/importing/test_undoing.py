import pytest
from django.apps import apps
from django.db import connection, models

from corridors.models import Exhibition
from museum import bulk_edits
from museum.importing.records import ImportRefused
from museum.importing.writing.undoing import republished_by_undo, undo
from museum.models import Artist, Import, Painting
from tests.support.catalogues import HEADER, OURS, counts, edited, painting, picture, run, table
from visitors.giving_hints import store_picks
from visitors.models import Rating, Skip, Visitor


def test_new_paintings_go_unless_they_are_rated_or_exhibited(ours):
    Rating.objects.create(visitor=Visitor.objects.create(), painting=painting("1"), value=5)
    Exhibition.objects.create(title="Show", slug="show").exhibits.create(painting=painting("2"), position=1)
    painting("3").delete()
    undo(Import.objects.get())
    assert dict(Painting.objects.values_list("ref", "status")) == {"1": "withdrawn", "2": "withdrawn"}
    assert Rating.objects.count() == 1 and not Artist.objects.filter(name="Berthe Morisot").exists()
    assert counts(run(ours)) == (2, 2, 0) and Painting.objects.hung().count() == 4


def test_changed_fields_are_put_back_except_those_edited_since(ours):
    old = painting("2").picture
    picture(ours.parent / "2.png", "rescanned")
    path = table(ours, edited(edited(OURS, 0, artist="Manet", date="1700"), 3, title="Le Berceau"))
    run(path)
    Painting.objects.filter(ref="4").update(title="Mine")
    undo(Import.objects.first())
    assert (painting("1").artist.name, painting("1").year_from, painting("2").picture) == ("Claude Monet", 1906, old)
    assert painting("4").title == "Mine"
    assert counts(run(path)) == (0, 3, 1)


def test_a_painting_that_an_import_hung_becomes_a_draft_again(db, tmp_path):
    path = table(tmp_path / "t.csv", OURS)
    run(path)
    picture(tmp_path / "1.png", 1)
    run(path)
    undo(Import.objects.first())
    assert (painting("1").status, painting("1").picture) == ("draft", None)


def test_a_later_import_of_the_same_paintings_is_undone_first(ours):
    run(table(ours, edited(OURS, 0, date="1907")))
    later, earlier = Import.objects.all()
    with pytest.raises(ImportRefused, match="later import"):
        undo(earlier)
    undo(later)
    undo(earlier)
    assert not Painting.objects.exists()


def test_an_undo_shows_again_what_the_import_hid_unless_a_curator_hid_it_too(ours):
    run(table(ours, [[*row, "withdrawn"] for row in OURS[:2]], [*HEADER, "status"]))
    bulk_edits.withdraw(Painting.objects.filter(ref="2"))
    assert republished_by_undo(Import.objects.first()) == 1
    undo(Import.objects.first())
    assert (painting("1").status, painting("2").status) == ("hung", "withdrawn")


@pytest.fixture
def loans(transactional_db):
    """A model that a later release might add."""

    class Loan(models.Model):
        paintings = models.ManyToManyField(Painting, related_name="+")
        lender = models.ForeignKey(Artist, models.CASCADE, related_name="+")

        class Meta:
            app_label = "museum"

    with connection.schema_editor() as editor:
        editor.create_model(Loan)
    yield Loan.objects
    with connection.schema_editor() as editor:
        editor.delete_model(Loan)
    for name in "loan", "loan_paintings":
        del apps.all_models["museum"][name]
    apps.clear_cache()


def test_a_tap_keeps_a_painting_and_being_passed_over_does_not(ours):
    visitor = Visitor.objects.create()
    store_picks(visitor, {painting(ref).pk: ref != "3" for ref in "123"}, None)
    store_picks(visitor, {painting("2").pk: None}, None)
    undo(Import.objects.get())
    assert list(Painting.objects.values_list("ref", "status")) == [("1", "withdrawn")]


def test_whatever_else_refers_to_a_painting_or_an_artist_keeps_it(loans, ours):
    loans.create(lender=painting("2").artist).paintings.add(painting("1"))
    Skip.objects.create(visitor=Visitor.objects.create(), painting=painting("3"), revision=1)
    undo(Import.objects.get())
    assert [each.status for each in loans.get().paintings.all()] == ["withdrawn"]
    assert (Painting.objects.count(), Artist.objects.count()) == (1, 2)
