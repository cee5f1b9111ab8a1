import csv
import io
import random

import pytest
from django.core.management import CommandError, call_command

from museum.importing.records import ImportRefused
from museum.models import Source
from recommender.models import TasteModel
from tests.support.collection import add_painting
from tests.support.visitors import ApiVisitor
from visitors.models import Rating, Visitor
from visitors.rating_files import transfer
from visitors.rating_files.reading import read_ratings
from visitors.ratings import ratings_as_of

pytestmark = pytest.mark.django_db


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(text, *options):
        (tmp_path / "ratings.csv").write_text(text if text.startswith("user,") else f"user,item,rating\n{text}")
        return run("import_ratings", tmp_path / "ratings.csv", *options)

    return load


def hang(ref, source=None, **fields):
    source = source and Source.objects.get_or_create(key=source, name=source.title())[0]
    return add_painting(ref=ref, source=source, **fields)


def stored():
    return sorted(Rating.objects.values_list("visitor__ref", "painting__ref", "value"))


def everything():
    return list(Rating.objects.order_by("pk").values()), list(Visitor.objects.order_by("pk").values())


def test_ratings_load_in_batches_and_reach_the_model(load, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH", 2)
    hang("x"), hang("y")
    out, _ = load("a,x,6\nb,x,5\nc,y,10\na,y,1\nb,y,9", "--scale", 1, 10)
    assert stored() == [("a", "x", 4), ("a", "y", 1), ("b", "x", 2), ("b", "y", 5), ("c", "y", 5)]
    assert "5 created" in out and "New visitors: 3" in out
    assert TasteModel.objects.latest("pk").ratings == 5


def test_an_item_written_as_a_decimal_finds_its_painting(load):
    hang("12"), hang("13"), hang("13.0")
    load("a,12.0,4\na,13.0,2")
    assert stored() == [("a", "12", 4), ("a", "13.0", 2)]


def test_importing_again_changes_nothing(load):
    hang("x")
    load("a,x,4\nb,x,2")
    before = everything()
    assert "0 created, 0 updated, 2 unchanged" in load("a,x,4\nb,x,2")[0]
    assert everything() == before


def test_a_correction_is_a_new_revision_and_a_new_model(load):
    hang("x")
    load("a,x,4")
    before, model = Visitor.objects.get(), TasteModel.objects.latest("pk")
    assert "1 updated" in load("a,x,1")[0]
    after = Visitor.objects.get()
    assert [ratings_as_of(each.pk, each.revision).values.tolist() for each in (before, after)] == [[4], [1]]
    assert TasteModel.objects.latest("pk") != model


def test_files_loaded_over_each_other_leave_the_last_ratings_and_keep_the_earlier(load, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH", 7)
    monkeypatch.setattr(transfer, "SORTED_TOGETHER", 20)
    draw, expected = random.Random(0), {}
    users = ["007", "null", "Zoë 🎨", "50%s", "a\\b", "{x}", "o'k"]
    paintings = {ref: hang(ref, pk=draw.randrange(1, 10**6)).pk for ref in "abcdefgh"}
    for _ in range(3):
        before = {each: ratings_as_of(each.pk, each.revision).values.tolist() for each in Visitor.objects.all()}
        given = {(draw.choice(users), draw.choice([*paintings])): draw.randint(1, 5) for _ in range(40)}
        new, same = len(given.keys() - expected.keys()), len(given.items() & expected.items())
        out, _ = load("\n".join(f"{user},{item},{value}" for (user, item), value in given.items()))
        assert f"{new} created, {len(given) - new - same} updated, {same} unchanged" in out
        expected |= given
        assert stored() == sorted((*pair, value) for pair, value in expected.items())
        assert before == {each: ratings_as_of(each.pk, each.revision).values.tolist() for each in before}


@pytest.mark.django_db(transaction=True)
def test_an_import_that_loses_a_painting_says_so_and_can_be_finished(load, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH", 1)
    _, lost, _ = hang("x"), hang("y"), hang("z")
    (tmp_path / "first.csv").write_text(text := "user,item,rating\na,x,4\na,y,3\na,z,2")
    with pytest.raises(ImportRefused, match="Run it again"):
        transfer.import_ratings(read_ratings(tmp_path / "first.csv"), "", lambda done, total: lost.delete())
    assert "1 created, 0 updated, 1 unchanged, 1 left out" in load(text)[0]


def test_bad_rows_are_reported_while_the_rest_load(load):
    hang("x")
    out, err = load('a,x,4\nb,"no\x1b[2J",3\nc,"no\x1b[2J",3\nd,x,superb')
    assert stored() == [("a", "x", 4)] and Visitor.objects.count() == 1
    assert "Row 3: No painting has the ref 'no[2J'. Later rows with this item: 1." in err
    assert "Row 5: The rating 'superb'" in err and "3 left out" in out


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a,x,4\nb,x,7", [], "--scale"),
        ("a,x,4", ["--scale", 5, 1], "lowest rating and then the highest"),
        ("a,x,4", ["--source", "louvre"], "one of this museum's sources: 'met'"),
        ("a,y,4", [], "Import the paintings first"),
    ],
)
def test_a_refused_file_leaves_nothing(load, text, options, message):
    hang("x", "met")
    with pytest.raises(CommandError, match=message):
        load(text, *options)
    assert everything() == ([], [])


def test_a_shared_ref_is_never_guessed(load):
    chicago, _ = hang("11", "chicago"), hang("11", "met")
    hung, _ = hang("12", "chicago"), hang("12", "met", status="withdrawn")
    assert "Row 2: The ref '11' names paintings in the sources 'chicago' and 'met'" in load("a,11,5\na,12,5")[1]
    assert Rating.objects.get().painting == hung
    load("a,11,5\na,12,5", "--source", "chicago")
    assert {rating.painting for rating in Rating.objects.all()} == {chicago, hung}


def test_the_museums_own_export_changes_nothing(load):
    paintings = [hang("11", "chicago"), hang("11", "met"), hang("11"), hang("=1+1")]
    visitor = ApiVisitor({painting: value for value, painting in enumerate(paintings, 1)})
    paintings[1].status = "withdrawn"
    paintings[1].save()
    load('@home,=1+1,5\n"Zoë, ""Z""",=1+1,2')
    before, exported = everything(), run("export_ratings")[0]
    out, err = load(exported)
    assert "0 created, 0 updated, 6 unchanged" in out and not err
    assert everything() == before
    assert visitor.token not in exported
    assert not any(cell.startswith(("=", "@")) for row in csv.reader(io.StringIO(exported)) for cell in row)


def test_another_museums_visitors_are_not_taken_for_ours(load):
    painting = hang("x")
    ApiVisitor({painting: 5})
    exported, theirs = run("export_ratings")[0], Visitor.objects.get().pk
    assert exported.splitlines()[0] == "user,item,rating"
    Visitor.objects.all().delete()
    ours = Visitor.objects.create(pk=theirs)
    load(exported)
    assert Rating.objects.get().visitor != ours


def test_simulated_visitors_are_not_exported():
    painting = hang("x")
    Rating.objects.create(visitor=Visitor.objects.create(simulated=True), painting=painting, value=5)
    assert run("export_ratings") == ("user,item,rating\n", "Simulated visitors left out: 1.\n")
