"""Backing up and restoring, within and between the two databases."""

import io
import json
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.operations.example_museum import AWKWARD, FILL_MUSEUM, FIRST_ARCHIVE, TITLE, TOKEN
from tests.support.processes import CHECKOUT, PASSWORD
from tests.support.servers import wait_for

MANIFEST = "enfilade-backup.json"
EVERY_ROW = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = [[bytes(v) if isinstance(v, memoryview) else sorted(v.items()) if isinstance(v, dict) else v for v in row]
            for row in model._base_manager.values_list()]
    print(model._meta.label, sorted(map(repr, rows)))
"""


def everything(installation):
    """Read through Django, and so independently of the code that backs up."""
    media = installation.home / "media"
    files = {path.relative_to(media): path.read_bytes() for path in media.rglob("*") if path.is_file()}
    return installation.python(EVERY_ROW).splitlines(), files


def rewritten(archive, path, change):
    with ZipFile(archive) as original:
        members = {name: original.read(name) for name in original.namelist()}
    manifest = json.loads(members.pop(MANIFEST))
    change(members, manifest)
    with ZipFile(path, "w", ZIP_DEFLATED) as copy:
        for name, content in (members | {MANIFEST: json.dumps(manifest)}).items():
            copy.writestr(name, content)
    return path


def test_everything_goes_from_sqlite_to_postgresql_and_back(museum, install, postgresql):
    museum.python(FILL_MUSEUM)
    there, back = install(DATABASE_URL=postgresql.new_database(), PYTHONPATH=str(CHECKOUT)), install()
    museum.run("backup", museum.folder / "out.zip")
    assert stat.S_IMODE((museum.folder / "out.zip").stat().st_mode) == 0o600
    assert "Paintings: 23." in there.run("restore", museum.folder / "out.zip")
    there.run("backup", there.folder / "back.zip")
    back.run("restore", there.folder / "back.zip")

    assert everything(museum) == everything(there) == everything(back)
    assert (back.home / "secret-key").read_text() == (museum.home / "secret-key").read_text()
    schema = "SELECT name FROM sqlite_master WHERE type = 'index' ORDER BY name"
    assert back.sql(schema) == museum.sql(schema)
    fresh = install(DATABASE_URL=postgresql.new_database())
    fresh.run("migrate")
    for schema in ("SELECT indexname FROM pg_indexes ORDER BY 1", "SELECT conname FROM pg_constraint ORDER BY 1"):
        assert there.sql(schema) == fresh.sql(schema)
    back.environment["PYTHONPATH"] = str(CHECKOUT)
    for restored in (there, back):
        # The painting deleted before the backup was number 24, and its address is not given out again.
        assert restored.python("from tests.support.collection import *; print(add_painting().pk)") == "25"


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_first_release_s_archive_loads_in_a_later_one(install, request, database):
    later = install(DJANGO_SETTINGS_MODULE="tests.operations.processes.later.settings", PYTHONPATH=str(CHECKOUT))
    if database == "postgresql":
        later.environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
    later.run("restore", FIRST_ARCHIVE)
    assert later.count("museum_painting WHERE shouted = 'UNRATED'") == 1
    assert later.sql(f"SELECT description FROM museum_painting WHERE title = '{TITLE}'") == [(AWKWARD,)]
    site = later.serve()
    assert sorted(site.client(TOKEN).ratings().values()) == [1, 5]
    assert site.client().submit("/admin/", username="ada", password=PASSWORD).url.endswith("/admin/")


def test_a_backup_taken_amid_ratings_is_of_one_moment(any_museum, install):
    any_museum.environment["ENFILADE_RATE_LIMITS"] = "off"
    site, done = any_museum.serve(), threading.Event()
    paintings = site.client().paintings()

    def keep_arriving():
        while not done.is_set():
            assert site.visitor().rate(paintings[0], 4).ok

    with ThreadPoolExecutor(2) as pool:
        arrivals = [pool.submit(keep_arriving) for _ in range(2)]
        try:
            before = wait_for(lambda: any_museum.count("recommender_rating"), "a rating")
            any_museum.run("backup", any_museum.folder / "live.zip")
        finally:
            done.set()
        for arrival in arrivals:
            arrival.result()
    restored = install()
    restored.run("restore", any_museum.folder / "live.zip")
    assert restored.count("recommender_rating") == restored.count("recommender_visitor WHERE revision = 1") >= before
    assert restored.count("recommender_visitortoken") == restored.count("recommender_visitor")


def test_a_museum_is_overwritten_only_when_told(any_museum):
    assert "--overwrite" in any_museum.run("restore", FIRST_ARCHIVE, succeeds=False)
    assert any_museum.count("museum_painting") == 20
    any_museum.run("restore", FIRST_ARCHIVE, "--overwrite")
    assert any_museum.count("museum_painting") == 3


def test_restoring_over_a_museum_tells_its_running_site(museum, archive):
    revisions = set()
    for _ in range(2):
        museum.run("restore", archive, "--overwrite")
        revisions.update(museum.sql("SELECT revision FROM museum_museum"))
    assert len(revisions) == 2


def test_restoring_mends_a_damaged_original(museum, archive):
    original = next((museum.home / "media" / "originals").rglob("*.png"))
    whole = original.read_bytes()
    original.write_bytes(whole[::-1])
    museum.run("restore", archive, "--overwrite")
    assert original.read_bytes() == whole


def test_an_archive_s_damaged_original_does_not_replace_a_sound_one(museum, archive, tmp_path):
    original = next((museum.home / "media" / "originals").rglob("*.png"))
    whole, member = original.read_bytes(), f"files/{original.relative_to(museum.home / 'media')}"
    rotten = rewritten(archive, tmp_path / "rotten.zip", lambda members, _: members.update({member: b"rot"}))
    museum.run("restore", rotten, "--overwrite")
    assert original.read_bytes() == whole


def test_rows_that_cannot_be_loaded_leave_the_museum_as_it_was(any_museum, tmp_path):
    def lose_the_visitors(members, manifest):
        members["tables/recommender_visitor.jsonl"] = b""
        manifest["tables"]["recommender_visitor"]["rows"] = 0

    before = everything(any_museum)
    broken = rewritten(FIRST_ARCHIVE, tmp_path / "broken.zip", lose_the_visitors)
    assert "nothing was changed" in any_museum.run("restore", broken, "--overwrite", succeeds=False)
    assert everything(any_museum) == before


def test_damaged_and_unsafe_archives_are_refused_untouched(museum, tmp_path):
    whole = FIRST_ARCHIVE.read_bytes()
    image = whole.index(b"\x89PNG") + 20
    contents = {
        "cut short": whole[:-200],
        "checksum": whole[:image] + bytes([whole[image] ^ 1]) + whole[image + 1 :],
        "not a backup": b"id,title\n",
    }
    changes = [
        ("unsafe", lambda members, _: members.update({"files/../../escaped": b"x"})),
        ("unsafe", lambda members, _: members.update({f"files/{tmp_path}/escaped": b"x"})),
        ("manifest lists", lambda members, _: members.pop(next(n for n in members if "originals" in n))),
        ("later release", lambda _, manifest: manifest.update(format=2)),
        ("later release", lambda _, manifest: manifest["migrations"].append(["museum", "0999_later"])),
        ("its migrations make", lambda _, manifest: manifest["tables"]["auth_user"]["columns"].append('x"')),
    ]
    before, path = everything(museum), tmp_path / "bad.zip"
    for reason, content in contents.items():
        path.write_bytes(content)
        assert reason in museum.run("restore", path, "--overwrite", succeeds=False)
    for reason, change in changes:
        assert reason in museum.run("restore", rewritten(FIRST_ARCHIVE, path, change), "--overwrite", succeeds=False)
    assert "cannot be read" in museum.run("restore", "absent.zip", "--overwrite", succeeds=False)
    assert everything(museum) == before
    assert not list(tmp_path.rglob("escaped"))


def test_backup_overwrites_nothing_but_a_backup(museum):
    assert "not a backup" in museum.run("backup", museum.home / "museum.sqlite3", succeeds=False)
    assert "not written" in museum.run("backup", "no/such/folder.zip", succeeds=False)
    assert museum.count("museum_painting") == 20


def test_scheduled_backups_are_made_and_pruned(museum):
    museum.environment |= {"ENFILADE_BACKUP_HOURS": "24", "ENFILADE_BACKUPS_KEPT": "2"}
    folder = museum.home / "backups"
    folder.mkdir()
    for name in ("enfilade-2001-01-01-000000.zip", "enfilade-2002-01-01-000000.zip", "enfilade-mine.zip"):
        (folder / name).touch()
    museum.serve()
    wait_for(lambda: museum.count("museum_job WHERE kind = 'backup' AND state = 'done'"), "the backup")
    older, newest, mine = sorted(folder.iterdir())
    assert (older.name, mine.name) == ("enfilade-2002-01-01-000000.zip", "enfilade-mine.zip")
    assert ZipFile(newest).testzip() is None


def test_only_a_superuser_downloads_a_backup(museum, install, tmp_path):
    site = museum.serve()
    curator = site.first_curator()
    download = curator.submit("/admin/backup/")
    assert "no-store" in download.headers["Cache-Control"]
    assert MANIFEST in ZipFile(io.BytesIO(download.content)).namelist()
    (tmp_path / "download.zip").write_bytes(download.content)
    assert "Paintings: 20." in install().run("restore", tmp_path / "download.zip")

    assert "/admin/login/" in site.client().get("/admin/backup/").url
    museum.sql("UPDATE auth_user SET is_superuser = false")
    form = {"csrfmiddlewaretoken": curator.cookies["csrftoken"]}
    assert curator.post("/admin/backup/", data=form).status_code == 403
