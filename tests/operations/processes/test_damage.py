"""A damaged database, lost media and a full disk: said plainly, and mended by a restore."""

import shlex
import shutil
import subprocess

import pytest

from tests.support.damage import damage_page_of, overwrite
from tests.support.servers import free_port

WRECKS = {
    "not a database": lambda path: path.write_bytes(b"wreck" * 5000),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "schema": lambda path: overwrite(path, 100, b"\xff" * 3000),
    "page size": lambda path: overwrite(path, 16, b"\x20\x00"),
    "format": lambda path: overwrite(path, 44, b"\xff" * 4),
    "migrations": lambda path: damage_page_of(path, "django_migrations"),
}


@pytest.mark.parametrize("wreck", WRECKS)
def test_a_wreck_is_named_and_a_restore_replaces_it(museum, archive, wreck):
    WRECKS[wreck](museum.home / "museum.sqlite3")
    for command in (["serve", "--port", free_port()], ["backup", "wreck.zip"]):
        said = museum.run(*command, succeeds=False)
        assert "database is damaged" in said
        assert "enfilade restore" in said
    assert "--overwrite" in museum.run("restore", archive, succeeds=False)
    museum.run("restore", archive, "--overwrite")
    assert museum.sql("PRAGMA integrity_check") == [("ok",)]
    assert museum.count("museum_painting") == 20


def test_a_restore_mends_everything_in_the_home_folder_at_once(museum, archive):
    for path in museum.home.rglob("*"):
        if path.is_file() and not path.is_relative_to(museum.home / "static"):
            path.write_bytes(b"\xff\xfe wreck")
    museum.run("restore", archive, "--overwrite")
    assert museum.serve().client().read("/healthz")["status"] == "ok"


def test_one_damaged_table_shows_everywhere_until_it_is_restored(museum, archive):
    damage_page_of(museum.home / "museum.sqlite3", "recommender_rating")
    assert "database is damaged" in museum.run("backup", "wreck.zip", succeeds=False)
    site = museum.serve()
    assert "database is damaged" in site.log
    visitor = site.visitor()
    assert visitor.read("/healthz").items() >= {("status", "degraded"), ("database", "damaged")}
    refused = visitor.rate(site.client().paintings()[0], 5)
    assert (refused.status_code, refused.json()["detail"]) == (503, "The museum's database is damaged.")
    assert "enfilade restore_copy" in site.first_curator().get("/admin/").text
    museum.wait_for_job("check_database", "failed")
    assert "Traceback" not in site.log

    museum.run("restore", archive, "--overwrite")
    assert site.client().read("/healthz")["database"] == "ok"


def test_damage_that_no_request_meets_is_found_by_the_check(museum):
    [(index,)] = museum.sql("SELECT name FROM sqlite_master WHERE name LIKE 'django_admin_log_user%'")
    damage_page_of(museum.home / "museum.sqlite3", index)
    check = "from museum.jobs.running import run_job; from museum.models import Job; "
    museum.enqueue("check_database")
    museum.python(check + "run_job(Job.objects.get(kind='check_database', state='queued').pk)")
    assert museum.count("museum_job WHERE kind = 'check_database' AND state = 'failed'") == 1
    site = museum.serve()
    assert site.client().read("/healthz")["database"] == "damaged"
    assert "The database is damaged" in site.first_curator().get("/admin/").text


def test_a_damaged_database_is_not_migrated(museum):
    museum.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    museum.sql("DROP TABLE django_session")
    damage_page_of(museum.home / "museum.sqlite3", "recommender_rating")
    assert "database is damaged" in museum.run("clearsessions", succeeds=False)
    assert museum.count("django_migrations WHERE app = 'sessions'") == 0


def test_a_table_lost_from_postgresql_is_damage_too(postgresql_museum, archive):
    client = postgresql_museum.serve().client()
    postgresql_museum.sql("DROP TABLE recommender_rating")
    assert client.read("/healthz")["database"] == "damaged"
    assert "database is damaged" in postgresql_museum.run("backup", "wreck.zip", succeeds=False)
    postgresql_museum.run("restore", archive, "--overwrite")
    assert client.read("/healthz").items() >= {("database", "ok"), ("backup", "ok")}


def test_missing_media_show_until_they_are_back(museum):
    away = (museum.home / "media").rename(museum.home / "away")
    site = museum.serve()
    assert "Original images are missing" in site.log
    assert site.client().read("/healthz").items() >= {("status", "degraded"), ("storage", "missing")}
    assert "Original images are missing" in site.first_curator().get("/admin/").text
    shutil.copytree(away, museum.home / "media", dirs_exist_ok=True)
    assert site.client().read("/healthz")["storage"] == "ok"


def test_media_that_cannot_be_read_are_named(museum, archive):
    shutil.rmtree(museum.home / "media")
    (museum.home / "media").touch()
    for command in (["backup", "none.zip"], ["restore", archive, "--overwrite"]):
        assert "storage cannot be reached" in museum.run(*command, succeeds=False)


def test_serve_starts_again_and_again_on_a_full_disk(museum):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("needs Linux's user namespaces, to mount a small disk of its own")
    museum.serve().popen.terminate()
    museum.processes[-1].popen.wait(60)
    roomy = museum.home.rename(museum.folder / "roomy")
    museum.home.mkdir()
    home, fill = shlex.quote(str(museum.home)), 'cat /dev/zero >> "$ENFILADE_HOME/filler"'
    script = f"""
        mount -t tmpfs -o size=60m none {home} && cp -a {shlex.quote(str(roomy))}/. {home}
        {fill}; enfilade clearsessions; {fill}; exec enfilade serve "$@"
    """
    client = museum.serve(command=["unshare", "-rm", "sh", "-c", script, "sh"]).client()
    assert client.read("/healthz")["disk"] == "full"
    assert client.get("/corridors/for-you/").ok
