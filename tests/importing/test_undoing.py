import pytest

from corridors.models import Exhibition
from museum.importing.records import ImportRefused
from museum.importing.undoing import undo
from museum.models import Artist, Import, Painting
from recommender.models import Rating, Visitor
from tests.support.catalogues import OURS, counts, edited, painting, picture, run, table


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
