import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from museum import bulk_edits
from museum.importing import jobs
from museum.importing.pipeline import run_import
from museum.importing.records import NAMED_SOURCES, NamedSource, Record, import_ended
from museum.models import Import, Job, Painting, Source
from tests.support.catalogues import HEADER, OURS, THEIRS, collection, edited, picture, receiving, table, titles, zipped
from tests.support.collection import add_painting
from tests.support.forms import Tab
from tests.support.import_pages import ADD, answer, text, upload, work


def test_a_zip_is_previewed_imported_in_the_background_and_undone(curator, tmp_path):
    collection(tmp_path / "c")
    url = upload(curator, zipped(tmp_path / "c.zip", tmp_path / "c"))
    assert "Import 4 paintings" in text(curator, url) and not Painting.objects.exists()
    answer(curator, url, start="")
    curator.post(url, {"start": ""})
    assert "data-busy" in text(curator, url) and Job.objects.filter(kind="import").count() == 1
    work()
    assert Painting.objects.hung().count() == 4 and "Undo this import" in text(curator, url)
    assert default_storage.listdir("imports")[1] == []
    undo = reverse("admin:museum_import_undo", args=[Import.objects.get().pk])
    assert "4 paintings that it added" in text(curator, undo)
    curator.post(undo)
    work()
    assert not Painting.objects.exists() and "Undone" in text(curator, url)


def test_images_can_be_added_to_a_table_before_it_is_imported(curator, tmp_path):
    url = upload(curator, collection(tmp_path))
    assert "4 problems" in text(curator, url)
    curator.post(url, {"more": "yes", "files": [path.open("rb") for path in tmp_path.glob("*.png")]})
    answer(curator, url, start="")
    work()
    assert Painting.objects.hung().count() == 4


def test_a_changed_mapping_is_previewed_before_it_is_used(curator, tmp_path):
    url = upload(curator, table(tmp_path / "t.csv", OURS, None))
    assert "no header row" in text(curator, url)
    answer(curator, url, title="#2", artist="#3", start="")
    assert Import.objects.get().state == "preview" and "Import 4 paintings" in text(curator, url)
    answer(curator, url, start="")
    work()
    assert titles() == [row[1] for row in OURS]


def test_the_preview_shows_each_change_as_text(curator, ours):
    page = text(curator, upload(curator, table(ours, edited(OURS, 0, title="<svg onload=x>"))))
    assert re.search(r"Water Lilies</td>\s*<td>&lt;svg", page) and "<svg onload" not in page


def test_a_doubtful_file_asks_and_a_retried_job_does_not_double_it(curator, ours, tmp_path):
    def fail(**arguments):
        raise RuntimeError("The rows are written, but the job does not end.")

    url = upload(curator, table(tmp_path / "t.csv", OURS[:2] + THEIRS[2:]))
    assert "Is this a new version of catalogue.csv?" in text(curator, url)
    answer(curator, url, target="new")
    answer(curator, url, start="")
    with receiving(import_ended, fail, Import):
        work()
    Job.objects.filter(kind="import").update(state="queued", available_at=timezone.now())
    work()
    assert Painting.objects.count() == 8
    assert Import.objects.values_list("state", "created", "unchanged").first() == ("done", 4, 0)


def test_an_import_can_be_stopped_and_carried_on(curator, tmp_path):
    url = upload(curator, table(tmp_path / "t.csv", OURS))
    curator.post(url, {"start": ""})
    curator.post(url, {"stop": ""})
    work()
    assert not Painting.objects.exists() and "Carry on" in text(curator, url)
    curator.post(url, {"resume": ""})
    work()
    assert Painting.objects.count() == 4


def test_a_job_that_failed_shows_on_its_import(curator, tmp_path):
    url = upload(curator, table(tmp_path / "t.csv", OURS))
    curator.post(url, {"start": ""})
    Job.objects.update(state="failed", message="Out of memory")
    assert "Out of memory" in text(curator, url) and Import.objects.get().state == "stopped"


def test_a_museum_is_searched_and_only_its_first_rows_are_read_for_the_preview(curator, monkeypatch):
    read = []

    def reader(search, limit):
        for number in range(1, limit + 1):
            read.append(number)
            yield Record(number, str(number), title=f"{search} {number}")

    monkeypatch.setitem(NAMED_SOURCES, "town", NamedSource("town", reader, "Town", 300))
    url = curator.post(ADD, {"from": "museum", "museum": "town", "search": "Cat", "limit": 30}).url
    assert "Cat 1" in text(curator, url) and len(read) < 10
    curator.post(url, {"start": ""})
    work()
    assert Painting.objects.count() == 30


def test_a_path_on_the_server_cannot_be_named(curator, tmp_path):
    for data in {"from": "address", "address": str(tmp_path)}, {"from": "museum", "museum": tmp_path, "limit": 1}:
        assert b"errorlist" in curator.post(ADD, data).content
    assert not Import.objects.exists()


def test_an_unreadable_upload_says_why_and_is_swept_away(curator, tmp_path):
    (tmp_path / "z.zip").write_text("not a zip")
    assert "z.zip is damaged" in text(curator, upload(curator, tmp_path / "z.zip"))
    Import.objects.update(active_at=timezone.now() - timedelta(days=8))
    jobs.sweep_uploads("", None)
    assert not Import.objects.exists() and default_storage.listdir("imports")[1] == []


def test_the_export_downloads(curator, ours):
    export = reverse("admin:museum_import_export")
    assert export in text(curator, reverse("admin:museum_import_changelist"))
    assert b"The Milkmaid" in curator.get(export, {"format": "csv"}).getvalue()
    assert curator.get(export).getvalue().startswith(b"PK")


def test_staff_without_permission_can_do_none_of_it(client, ours):
    client.force_login(User.objects.create_user("guard", is_staff=True))
    pk = Import.objects.get().pk
    for url in (
        ADD,
        *(f"/admin/museum/import/{end}/" for end in ("export", f"{pk}/change", f"{pk}/undo", f"{pk}/unused")),
    ):
        assert client.get(url).status_code == client.post(url).status_code == 403


def test_the_preview_and_the_outcome_say_what_is_not_public(curator, tmp_path):
    rows = [[*row, "no" if row[0] == "2" else "yes"] for row in OURS]
    url = upload(curator, table(collection(tmp_path), rows, [*HEADER, "Public"]), *tmp_path.glob("*.png"))
    why = "“The Milkmaid”: Its “Public” says “no”."
    assert "1 painting is held back" in text(curator, url) and why in text(curator, url)
    Tab(curator, url).send(start="")
    work()
    assert "1 painting was held back" in text(curator, url) and why in text(curator, url)


def test_the_preview_does_not_call_a_damaged_image_found(curator, tmp_path, monkeypatch):
    path = collection(tmp_path)
    (tmp_path / "2.png").write_bytes((tmp_path / "2.png").read_bytes()[:200])
    monkeypatch.setattr("museum.importing.previews.dry_run.CHECK_SECONDS", 3600)
    url = upload(curator, path, *tmp_path.glob("*.png"))
    page = text(curator, url)
    assert (page.count(">Found<"), page.count(">Unusable<")) == (3, 1) and "damaged or cut short" in page
    monkeypatch.setattr("museum.importing.previews.dry_run.CHECK_SECONDS", 0)
    page = text(curator, url)
    assert ">Found<" not in page and "not opened yet: 4" in page


def test_a_changed_column_is_come_back_to(curator, tmp_path):
    url = upload(curator, table(tmp_path / "t.csv", OURS))
    assert answer(curator, url, genre="#4").url == f"{url}#id_genre"
    assert 'id="id_genre"' in text(curator, url)


def test_files_sent_twice_make_one_import_and_other_files_another(curator, tmp_path):
    token, path = {"csrfmiddlewaretoken": Tab(curator, ADD).fields["csrfmiddlewaretoken"]}, tmp_path / "t.csv"
    urls = [
        curator.post(ADD, token | {"files": table(path, rows).open("rb")}).url
        for rows in (OURS, OURS, edited(OURS, 0, date="1907"))
    ]
    assert urls[0] == urls[1] != urls[2]
    for _ in range(2):
        curator.post(urls[0], {"more": "yes", "files": path.open("rb")})
        assert curator.post(urls[2], {"discard": ""}).url == ADD
    assert len(Import.objects.get().uploads) == len(default_storage.listdir("imports")[1]) == 1


def test_a_form_that_comes_late_starts_nothing_that_was_not_previewed(curator, tmp_path):
    url = upload(curator, table(tmp_path / "t.csv", OURS))
    tab = Tab(curator, url)
    for _ in range(2):
        tab.send(genre="#4", start="")
    assert "Check it again" in tab.send(start="").text
    assert Import.objects.values_list("state", "mapping").get() == ("preview", {"genre": "#4"})


def test_a_late_stop_or_carry_on_does_not_act_on_a_later_attempt(curator, tmp_path):
    running = Tab(curator, upload(curator, table(tmp_path / "t.csv", OURS))).send(start="")
    running.send(stop="")
    work()
    stopped = Tab(curator, running.address)
    resumed = stopped.send(resume="")
    running.send(stop="")
    assert Import.objects.get().state == "running"
    resumed.send(stop="")
    stopped.send(resume="")
    assert Import.objects.get().state == "stopped"


def test_undoing_the_only_import_warns_of_bare_walls_and_offers_the_sample(curator, ours):
    tab = Tab(curator, reverse("admin:museum_import_undo", args=[Import.objects.get().pk]))
    assert "No painting will be left on show" in tab.text
    tab.send(), tab.send()
    assert Job.objects.filter(kind="undo_import").count() == 1
    work()
    assert "Hang the sample" in tab.send().text
    assert "Import the paintings" in curator.post(ADD, {"from": "sample"}, follow=True).text


def test_deleted_paintings_are_brought_back_by_a_button_of_their_own(curator, ours):
    bulk_edits.delete(Painting.objects.filter(ref="1"))
    tab = Tab(curator, upload(curator, ours))
    assert "There is nothing new to import" in tab.text and "Bring them back" in tab.text
    tab.send(restore="yes").send(start="")
    work()
    assert Painting.objects.count() == 4


def test_going_back_to_a_cancelled_preview_says_so(curator, tmp_path):
    url = upload(curator, collection(tmp_path))
    curator.post(url, {"discard": ""})
    assert "had been cancelled" in curator.get(url, follow=True).content.decode()


@pytest.mark.parametrize(("use", "has_image"), [("open", True), ("withheld", True), ("open", False)])
def test_a_preview_says_that_the_sample_ends_only_if_it_does(curator, tmp_path, use, has_image):
    sample = add_painting(source=Source.objects.create(key=Source.SAMPLE, name="Sample"))
    files = [picture(tmp_path / "1.png", 1)] if has_image else []
    url = upload(curator, table(tmp_path / "t.csv", [["1", "Iris", use]], ["id", "title", "image_use"]), *files)
    Import.objects.update(publishes_without_image=True)
    ends = curator.get(url).context["ends_sample"]
    run_import(Import.objects.get())
    assert ends == (sample not in Painting.objects.hung()) == (has_image and use == "open")
