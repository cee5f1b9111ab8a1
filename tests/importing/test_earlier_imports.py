"""Paintings and imports as earlier releases recorded them, with one text for the makers and one image."""

import pytest
from django.core.files.base import ContentFile

from museum import joint_names
from museum.images import add_picture
from museum.importing.matching.rows import short_digest
from museum.models import Artist, Import, Painting, Source
from museum.models.makers import Maker
from museum.text import fold
from tests.support.catalogues import counts, painting, picture, run, table
from tests.support.collection import add_painting, new_picture
from tests.support.feeds import images, makers, undo_last
from tests.support.records import change

pytestmark = pytest.mark.django_db
RUBENS, BRUEGHEL = "Peter Paul Rubens", "Jan Brueghel"
JOINT = f"{RUBENS}; {BRUEGHEL}"


def stored(source="feed", ref="1", notes=None, **values):
    """A painting that holds what its source said."""
    values = {"title": f"Work {ref}"} | values
    source = Source.objects.get_or_create(key=source, name=source)[0]
    return add_painting(source=source, ref=ref, picture=None, imported=values | (notes or {}), **values)


def split(name, *into):
    parts = [Maker(Artist.objects.get_or_create(name=each)[0], "", "") for each in into]
    joint_names.split(Artist.objects.get(name=name), parts)


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize(
    ("cell", "name"), [(JOINT, JOINT), ("Rubens, Peter Paul | Brueghel, Jan", JOINT), (f"{RUBENS} and {BRUEGHEL}",) * 2]
)
def test_a_joint_name_stays_until_a_curator_splits_it_and_does_not_come_back(tmp_path, cell, name, has_ids):
    for number, title in enumerate(["Eden", "Sight"]):
        ref = str(number) if has_ids else short_digest([fold(title), fold(name), "1615", "", "", ""])
        stored("file-1", ref, {} if has_ids else {"derived_ref": True}, title=title, artist=name, date="1615")
    Painting.objects.update(year_from=1615, year_to=1615)
    rows = [["id", "title", "artist", "date"], ["0", "Eden", cell, "1615"], ["1", "Sight", cell, "1615"]]
    path = table(tmp_path / "t.csv", [row[not has_ids :] for row in rows], None)
    assert counts(run(path)) == counts(run(path)) == (0, 0, 2)
    assert [each.name for each in Artist.objects.all()] == [name]
    split(name, RUBENS, BRUEGHEL)
    assert (run(path)["created"], counts(run(path))) == (0, (0, 0, 2))
    assert [each.name for each in Artist.objects.all()] == [BRUEGHEL, RUBENS]


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize(
    ("cells", "encoding"),
    [(["Το λιμάνι", "Νίκος Λύτρας"], "cp1253"), (["<i>Caf&eacute;</i> &amp; bar", "Ren&eacute; Roy"], "utf-8")],
)
def test_a_row_that_was_misread_mends_its_painting(tmp_path, cells, encoding, has_ids):
    title, artist = (cell.encode(encoding).decode("cp1252") for cell in cells)
    stored("file-1", "1" if has_ids else "5e1f", {"derived_ref": not has_ids}, title=title, artist=artist)
    rows = [row[not has_ids :] for row in (["id", "title", "artist"], ["1", *cells])]
    assert counts(run(table(tmp_path / "t.csv", rows, None, encoding), "--encoding", encoding)) == (0, 1, 0)
    assert Painting.objects.get().title in ("Το λιμάνι", "Café & bar")


def test_another_list_in_the_same_script_is_not_taken_for_a_misread_one(tmp_path):
    stored("file-1", "5e1f", {"derived_ref": True}, title="Утро")
    assert counts(run(table(tmp_path / "t.csv", [["Ночь", ""]], ["title", "artist"]))) == (1, 0, 0)


def test_an_image_whose_name_was_misread_is_not_imported_twice(tmp_path):
    image = add_picture(ContentFile(picture(tmp_path / "scans" / "Утро.png", 1).read_bytes()))
    change(stored("file-1", "ôΓα«", {"derived_ref": True, "loose": True}, title="ôΓα«"), picture=image)
    assert (run(tmp_path / "scans")["created"], Painting.objects.count()) == (0, 1)


def test_a_name_that_was_split_before_the_next_import_stays_split_and_can_be_corrected(feed):
    stored(artist=JOINT)
    split(JOINT, "Rubens", BRUEGHEL)
    assert counts(feed(feed.work(makers=[RUBENS, BRUEGHEL]))) == (0, 0, 1)
    feed(feed.work(makers=[RUBENS, "Frans Snyders"]))
    assert makers() == ["Rubens", "Frans Snyders"]


@pytest.mark.parametrize("given", [[RUBENS], ["Frans Snyders", RUBENS]])
def test_a_file_that_names_other_makers_replaces_a_joint_name(feed, given):
    stored(artist=JOINT)
    feed(feed.work(makers=given))
    assert makers() == given
    undo_last()
    assert makers() == [JOINT]


@pytest.mark.parametrize(
    ("name", "cell"),
    [(f"{RUBENS}; Isabella Brant", f"{RUBENS} (painter); Isabella Brant (sitter)"), (f"{RUBENS}; {RUBENS}",) * 2],
)
def test_a_cell_that_is_now_read_as_fewer_makers_leaves_a_joint_name(tmp_path, name, cell):
    stored("file-1", artist=name)
    for _again in range(2):
        run(table(tmp_path / "t.csv", [["1", "Work 1", cell]], ["id", "title", "artist"]))
        assert makers() == [name]
    run(table(tmp_path / "t.csv", [["1", "Work 1", BRUEGHEL]], ["id", "title", "artist"]), "--update", "file-1")
    assert makers() == [BRUEGHEL]


def test_a_qualifier_is_not_parted_from_a_stored_name_unasked(feed):
    stored(artist=f"Workshop of {RUBENS}")
    assert counts(feed(feed.work(makers=[{"name": RUBENS, "qualifier": "workshop of"}]))) == (0, 0, 1)


@pytest.mark.parametrize(
    ("name", "then", "now"),
    [
        ("medium", None, "Oil"),
        ("provenance", None, "Bought in 1920"),
        ("credit", "demo", ""),
        ("description", "<p>The Baker&#39;s Caf&eacute;</p>", "The Baker's Café"),
        ("title", "£¹ka w Krakowie", "Łąka w Krakowie"),
        ("rights", "Estate of the artist", "Estate of the artist; photograph by A. Ayre"),
    ],
)
def test_a_cell_that_is_read_better_mends_the_field_unless_a_curator_has(feed, name, then, now):
    for ref in "12":
        stored(ref=ref, **({name: then} if then else {}))
    change(painting("2"), **{name: "Mine"})
    for outcome in (0, 1, 1), (0, 0, 2):
        assert counts(feed(*(feed.work(ref, **{name: now}) for ref in "12"))) == outcome
    assert [getattr(painting(ref), name) for ref in "12"] == [now, "Mine"]
    feed(feed.work("2", **{name: "Corrected in the file"}))
    assert getattr(painting("2"), name) == "Corrected in the file"


def test_years_that_are_read_better_do_not_replace_a_curators(feed):
    for ref in "12":
        stored(ref=ref, date="17th century", year_from=1600, year_to=1600)
    change(painting("2"), year_from=1640, year_to=1650)
    feed(*(feed.work(ref, date="17th century") for ref in "12"))
    assert [(painting(ref).year_from, painting(ref).year_to) for ref in "12"] == [(1600, 1699), (1640, 1650)]


def test_an_artist_a_style_and_an_image_that_are_found_at_last_do_not_replace_a_curators(feed):
    stored(), stored(ref="2")
    own = add_painting(artist="My artist", style="My style")
    change(painting("1"), artist=own.artist, style=own.style, picture=own.picture)
    feed(*(feed.work(ref, makers=[RUBENS], style="Baroque", images=["a"]) for ref in "12"))
    assert (makers(), painting("1").style, painting("1").picture) == (["My artist"], own.style, own.picture)
    assert (makers("2"), painting("2").style.name, images("2")) == ([RUBENS], "Baroque", images()[1:])


def test_a_true_correction_and_a_new_sheet_still_go_before_a_curators_edit(feed):
    stored(medium="Oil"), stored(ref="2")
    Painting.objects.update(medium="Mine")
    feed(feed.work(medium="Tempera"), feed.work("2", title=None, medium="Pastel"))
    assert [painting(ref).medium for ref in "12"] == ["Tempera", "Pastel"]


def test_a_verso_that_a_curator_withdrew_does_not_come_back_as_a_further_image(tmp_path):
    for name in "harbour_recto", "harbour_verso":
        image = add_picture(ContentFile(picture(tmp_path / "scans" / f"{name}.png", name).read_bytes()))
        notes = {"derived_ref": True, "loose": True, "image_name": f"{name}.png", "digest": image.digest}
        change(stored("file-1", name, notes), picture=image)
    change(painting("harbour_verso"), status="withdrawn")
    for _again in range(2):
        result = run(tmp_path / "scans")
        assert (result["created"], len(images("harbour_recto"))) == (0, 1)
        assert ["not public" in each["message"] for each in result["problems"]] == [True]


def recorded(work, before, after, **more):
    run = Import.objects.create(state="done")
    run.changes.create(painting=work, created=False, before={"imported": {}} | before, after=after, **more)


def test_an_earlier_import_of_an_artist_and_a_picture_is_undone():
    work, old = add_painting(artist="Manet", ref="1"), new_picture()
    before = {"artist": "Claude Monet", "artist_dates": "1840–1926", "date": "1900"}
    recorded(work, before, {"artist": "Manet", "date": "", "picture_id": work.picture_id}, old_picture=old)
    undo_last()
    work = painting("1")
    assert (work.artist.name_with_dates, work.date, work.picture) == ("Claude Monet, 1840–1926", "1900", old)
    assert Artist.objects.count() == 1


def test_an_earlier_import_of_a_spelling_and_dates_is_undone():
    work = add_painting(artist=Artist.objects.create(name="Paul Cézanne", dates="1839–1906"), ref="1")
    before = {"artist": "Paul Cezanne", "artist_dates": "1839"}
    recorded(work, before, {"artist": "Paul Cézanne", "artist_dates": "1839–1906"})
    undo_last()
    assert (painting("1").artist, Artist.objects.get().name_with_dates) == (work.artist, "Paul Cezanne, 1839")


def test_an_earlier_import_of_a_first_picture_is_undone():
    work = add_painting(ref="1")
    recorded(work, {}, {"picture_id": work.picture_id})
    undo_last()
    assert (painting("1").picture, painting("1").status) == (None, "draft")


def test_a_split_outlasts_the_undoing_of_the_import_that_gave_the_joint_name():
    recorded(add_painting(artist=JOINT, ref="1"), {"artist": "Anon", "artist_dates": ""}, {"artist": JOINT})
    split(JOINT, RUBENS, BRUEGHEL)
    undo_last()
    assert makers() == [RUBENS, BRUEGHEL]
