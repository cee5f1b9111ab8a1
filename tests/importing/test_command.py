import io
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models.signals import pre_save

from museum.importing import pipeline
from museum.importing.records import NAMED_SOURCES, ImportRefused, LazyImage, NamedSource, Record
from museum.importing.writing import images
from museum.models import Artist, Import, Museum, Painting, Picture, Source
from recommender.models import ColourCorridor
from tests.support.catalogues import (
    OURS,
    collection,
    counts,
    edited,
    painting,
    picture,
    receiving,
    run,
    table,
    titles,
    zipped,
)
from tests.support.collection import add_painting
from tests.support.mock_site import MockSite, Reply

pytestmark = pytest.mark.django_db


def test_a_catalogue_is_hung_in_colour_corridors(tmp_path, refit):
    result = run(collection(tmp_path / "c"))
    assert result == {"created": 4, "updated": 0, "unchanged": 0, "without_image": 0, "problems": [], "unused": []}
    milkmaid = Painting.objects.hung().get(ref="2")
    assert (milkmaid.artist.name, milkmaid.date, milkmaid.year_from) == ("Johannes Vermeer", "c. 1660", 1660)
    assert ColourCorridor.objects.exists()


def test_a_dry_run_lists_every_row_and_writes_nothing(tmp_path, settings):
    path = collection(tmp_path / "c")
    (tmp_path / "c" / "4.png").unlink()
    result = run(path, "--dry-run")
    assert (result["created"], result["without_image"], len(result["paintings"])) == (4, 1, 4)
    assert {name: value for name, value in result["paintings"][1].items() if value} == {
        **{"ref": "2", "title": "The Milkmaid", "artist": "Johannes Vermeer"},
        **{"date": "c. 1660", "year_from": 1660, "year_to": 1660},
        "makers": [{"name": "Johannes Vermeer", "role": "", "qualifier": ""}],
        **{"image_use": "open", "status": "published", "images": ["2.png"]},
    }
    assert result["paintings"][3]["status"] == "draft"
    assert not any(model.objects.exists() for model in (Painting, Artist, Source, Import, Picture))
    assert not settings.MEDIA_ROOT.exists()


def test_a_dry_run_lists_an_image_that_was_found_by_its_identifier(tmp_path):
    picture(tmp_path / "c" / "A1.png", 1)
    table(tmp_path / "c" / "t.csv", [["A1", "Iris"]], ["id", "title"])
    assert run(tmp_path / "c", "--dry-run")["paintings"][0]["images"] == ["A1.png"]


def test_importing_again_changes_nothing_and_opens_no_image(ours, monkeypatch):
    revision = Museum.load().revision
    for reader in "file_digest", "prepare_image":
        monkeypatch.setattr(images, reader, None)
    assert counts(run(ours)) == (0, 0, 4)
    assert (Museum.load().revision, Import.objects.count()) == (revision, 1)


def test_bad_rows_are_reported_by_number_while_the_others_load(tmp_path):
    collection(tmp_path)
    (tmp_path / "2.png").write_bytes(b"not an image")
    rows = [*edited(OURS, 2, image="gone.png"), ["1", "Again", "", "", ""], ["5", "", "Someone", "", ""]]
    result = run(table(tmp_path / "catalogue.csv", rows))
    assert [problem["row"] for problem in result["problems"]] == [3, 4, 6, 7]
    assert "2.png" in result["problems"][0]["message"] and "row 2" in result["problems"][2]["message"]
    assert (result["created"], result["without_image"], Painting.objects.hung().count()) == (5, 3, 2)


def test_text_from_a_file_cannot_drive_the_terminal_or_become_a_script_link(tmp_path):
    path = table(tmp_path / "t.csv", [["A\x1b[2J\0", "\x1b]0;x.png", "javascript:x"]], ["title", "image", "link"])
    out = io.StringIO()
    call_command("import_paintings", str(path), "--map", "source_url=link", stdout=out)
    assert "Row 2" in out.getvalue() and "\x1b" not in out.getvalue()
    assert Painting.objects.values_list("title", "source_url").get() == ("A[2J", "")


def test_both_orders_of_a_name_are_one_artist(tmp_path):
    run(table(tmp_path / "t.csv", [["A", "Monet, Claude"], ["B", "claude monet (1840-1926)"]], ["title", "artist"]))
    assert Artist.objects.values_list("name", "dates").get() == ("Claude Monet", "1840-1926")


def test_a_draft_is_hung_when_its_image_comes_with_the_table(tmp_path):
    path = table(tmp_path / "catalogue.csv", OURS)
    assert run(path)["without_image"] == 4
    collection(tmp_path / "scans")
    assert counts(run(path, "--images", tmp_path / "scans")) == (0, 4, 0)
    assert Painting.objects.hung().count() == 4


def test_images_and_their_table_may_come_separately_in_either_order(tmp_path):
    path = collection(tmp_path / "scans").rename(tmp_path / "catalogue.csv")
    for first, second in [(path, tmp_path / "scans"), (tmp_path / "scans", path)]:
        Painting.objects.all().delete()
        run(first)
        assert counts(run(second)) == (0, 4, 0)
        assert counts(run(first)) == counts(run(second)) == (0, 0, 4)
        assert Painting.objects.hung().get(ref="2").title == "The Milkmaid"


def test_a_folder_of_images_needs_no_table(tmp_path):
    for name in ("harbour_at-dusk.png", "deep/Self-Portrait 1889.png", ".hidden.png"):
        picture(tmp_path / "f" / name, name)
    (tmp_path / "f" / "readme.txt").write_text("Scanned in May")
    (tmp_path / "f" / "broken.jpg").write_text("no")
    result = run(tmp_path / "f")
    assert titles() == ["Self-Portrait 1889", "Harbour at dusk"] and len(result["problems"]) == 1
    assert counts(run(zipped(tmp_path / "f.zip", tmp_path / "f", "top/"))) == (0, 0, 2)


def test_two_folders_with_the_same_file_names_are_different_paintings(tmp_path):
    for folder in "ab":
        picture(tmp_path / folder / "IMG_0001.png", folder)
        assert counts(run(tmp_path / folder)) == (1, 0, 0)


def test_a_zip_holds_a_table_and_its_images(tmp_path):
    collection(tmp_path / "c")
    (tmp_path / "c" / "notes.csv").write_text("user,item,rating\na,1,5\n")
    archive = zipped(tmp_path / "c.zip", tmp_path / "c", "Our paintings/")
    assert counts(run(archive)) == (4, 0, 0) and Painting.objects.hung().count() == 4
    assert counts(run(tmp_path / "c")) == counts(run(archive, "--dry-run")) == (0, 0, 4)


@pytest.mark.parametrize("name", ["../up.png", "/root.png", "a\\..\\..\\up.png", "C:\\x.png"])
def test_a_zip_that_points_outside_itself_is_refused(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "z.zip", "w") as archive:
        archive.write(picture(tmp_path / "good.png", 1), "good.png")
        archive.writestr(name, b"x")
    with pytest.raises(CommandError, match="outside itself"):
        run(tmp_path / "z.zip")
    assert not Painting.objects.exists()


def test_a_zip_that_unpacks_to_far_more_than_images_would_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("museum.importing.sources.files.ALWAYS_UNPACKED_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "z.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(5):
            archive.writestr(f"{number}.png", bytes(900_000))
    with pytest.raises(CommandError, match="too large once unpacked"):
        run(tmp_path / "z.zip")


def test_the_same_picture_under_two_names_is_flagged(tmp_path):
    path = collection(tmp_path)
    picture(tmp_path / "4.png", "Water Lilies")
    (problem,) = run(path)["problems"]
    assert problem["row"] == 5 and "Water Lilies" in problem["message"]


def test_an_image_address_is_fetched_once_and_only_where_allowed(tmp_path, settings):
    with MockSite() as site:
        site.routes["/a"] = lambda request: Reply(picture(tmp_path / "a.png", 1).read_bytes())
        path = table(tmp_path / "t.csv", [["A", f"{site.url}/a"]], ["title", "image"])
        assert len(run(path)["problems"]) == 1
        settings.IMPORT_ALLOWED_HOSTS = ["127.0.0.1"]
        assert counts(run(path, "--dry-run")) == (0, 1, 0) and not site.requests
        assert [counts(run(path)), counts(run(path))] == [(0, 1, 0), (0, 0, 1)]
        assert len(site.requests) == 1


def test_a_source_that_stops_half_way_keeps_its_rows_and_resumes(db, monkeypatch):
    fetched, refusing = [], [True]

    def fetch(number, folder):
        fetched.append(number)
        return picture(folder / "a.png", number)

    def reader(search, limit):
        for number in range(1, 5):
            if number == 3 and refusing:
                raise ImportRefused("The museum turned us away.")
            yield Record(number, str(number), title=search, image=LazyImage(str(number), partial(fetch, number)))

    monkeypatch.setitem(NAMED_SOURCES, "town", NamedSource("town", reader, "Town", None))
    with pytest.raises(CommandError, match=r"turned us away.*2 paintings"):
        run("town", "--search", "Cat")
    refusing.clear()
    assert counts(run("town", "--search", "Cat")) == (2, 0, 2)
    assert sorted(fetched) == [1, 2, 3, 4]
    assert Import.objects.values_list("state", "created").get() == ("done", 4)


def test_the_sample_is_withdrawn_by_the_first_import_that_hangs_something(tmp_path):
    study = add_painting(source=Source.objects.create(key=Source.SAMPLE, name="Sample"))
    run(table(tmp_path / "catalogue.csv", OURS))
    assert painting(study.ref).status == "hung"
    out = io.StringIO()
    call_command("import_paintings", str(collection(tmp_path)), stdout=out)
    assert painting(study.ref).status == "withdrawn" and "withdrawn" in out.getvalue()


def test_queries_do_not_grow_with_the_rows_of_a_batch(tmp_path, django_assert_max_num_queries):
    path = table(tmp_path / "t.csv", [[n, f"Work {n}", "Ann Ayre", "1900", ""] for n in range(200)])
    with django_assert_max_num_queries(80):
        assert run(path)["created"] == 200


@pytest.mark.django_db(transaction=True)
def test_two_runs_of_one_file_at_once_make_each_painting_once(tmp_path):
    path, together = collection(tmp_path), threading.Barrier(2)

    # A command saves its import once it has matched the rows, and before it writes any.
    def wait_for_the_other(**arguments):
        together.wait(60)

    def import_it(number):
        with closing(connection):
            return pipeline.run_import(Import(from_command=True, location=str(path))).created

    with receiving(pre_save, wait_for_the_other, Import), ThreadPoolExecutor(2) as pool:
        assert sum(pool.map(import_it, range(2))) == Painting.objects.hung().count() == 4
