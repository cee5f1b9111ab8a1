"""Starting any command: settings, the home folder and migrations."""

import shlex
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from tests.support.processes import PROGRAMS


def test_commands_that_need_no_museum_leave_none_behind(install):
    fresh = install()
    (fresh.folder / "ratings.csv").write_text("user,item,rating\na,x,5\na,y,1\nb,x,4\n")
    (fresh.folder / "pairs.csv").write_text("user,item\nb,y\n")
    assert "backup" in fresh.run("help")
    assert "--collection" in fresh.run("serve", "--help")
    assert "b,y," in fresh.run("predict", "--ratings", "ratings.csv", "--pairs", "pairs.csv")
    fresh.start("enfilade", "evaluate", "corridors", "--ratings", "ratings.csv").popen.wait(120)
    assert "required" in fresh.run("backup", succeeds=False)
    assert not fresh.home.exists()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_commands_racing_to_create_a_museum_migrate_it_once(install, request, database):
    fresh = install()
    if database == "postgresql":
        fresh.environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
    racers = []
    for machine in range(3):
        if database == "postgresql":
            fresh.environment["ENFILADE_HOME"] = str(fresh.home / str(machine))
        racers.append(fresh.start("enfilade", "clearsessions"))
    assert [(racer.popen.wait(120), racer.log) for racer in racers] == [(0, "")] * 3
    assert fresh.count("django_migrations WHERE app = 'museum' AND name = '0001_initial'") == 1


def test_an_export_ends_quietly_when_its_reader_has_had_enough(any_museum):
    rows = "".join(f"visitor-{user},Bequest-{item},4\n" for user in range(600) for item in range(20))
    (any_museum.folder / "ratings.csv").write_text(f"user,item,rating\n{rows}")
    any_museum.run("import_ratings", "ratings.csv")
    export = f"{shlex.quote(str(PROGRAMS / 'enfilade'))} export_ratings | head -n 1"
    ended = subprocess.run(export, shell=True, env=any_museum.environment, capture_output=True, text=True)
    assert (ended.stdout.split(",")[0], ended.stderr) == ("user", "")


def test_a_new_home_is_private_and_keeps_its_own_secret(install):
    one, other = install(), install()
    ask = "from django.conf import settings; print(settings.SECRET_KEY)"
    assert one.python(ask) == one.python(ask) != other.python(ask)
    assert stat.S_IMODE(one.home.stat().st_mode) == 0o700
    assert stat.S_IMODE((one.home / "secret-key").stat().st_mode) == 0o600


def test_an_emptied_secret_is_replaced_like_a_lost_one(museum):
    (museum.home / "secret-key").write_text("\n")
    secret = museum.python("from django.conf import settings; print(settings.SECRET_KEY)")
    assert len(secret) >= 50
    assert (museum.home / "secret-key").read_text() == secret


def test_sqlite_is_copied_before_a_migration_and_only_then(museum):
    museum.run("clearsessions")
    assert not (museum.home / "before-migration").exists()
    museum.sql("DROP TABLE django_session")
    museum.sql("DELETE FROM django_migrations WHERE app = 'sessions'")

    museum.run("clearsessions")

    assert museum.count("django_session") == 0
    (path,) = (museum.home / "before-migration").iterdir()
    with closing(sqlite3.connect(path)) as copy:
        assert copy.execute("SELECT count(*) FROM museum_painting").fetchone() == (20,)
        assert not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchall()


def test_a_museum_from_a_later_release_is_left_alone(museum):
    museum.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('museum', '0999_later', '2040-01-01')")
    assert "later release" in museum.run("recompute", succeeds=False)


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("ENFILADE_URL", "museum.example", "such as https://museum.example"),
        ("ENFILADE_URL", "https://example.org/museum", "no path"),
        ("ENFILADE_DEBUG", "maybe", "on or off"),
        ("ENFILADE_SECRET_KEY", "hunter2", "50 or more"),
        ("ENFILADE_VISITOR_IDLE_DAYS", "0", "from 1"),
        ("ENFILADE_TIME_ZONE", "Paris", "Europe/Paris"),
        ("ENFILADE_LANGUAGE", "French", "such as"),
        ("ENFILADE_TRUSTED_PROXIES", "caddy", "10.0.0.0/8"),
        ("ENFILADE_MAIL_URL", "mail.example", "smtp+tls://"),
        ("ENFILADE_RATE_LIMIT", "off", "Did you mean ENFILADE_RATE_LIMITS?"),
        ("ENFILADE_HOME", "/dev/null/home", "folder that you can write to"),
        ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/museum", "postgres://"),
        ("REDIS_URL", "127.0.0.1:6379", "redis://"),
    ],
)
def test_a_bad_setting_stops_the_start_with_a_hint(install, name, value, hint):
    said = install(**{name: value}).run("serve", succeeds=False)
    assert name in said
    assert hint in said
    assert "hunter2" not in said


def test_a_database_that_is_away_is_named_without_its_password(install, postgresql):
    postgresql.stop()
    address = postgresql.url("museum").replace("enfilade@", "enfilade:hunter2@")
    said = install(DATABASE_URL=address).run("recompute", succeeds=False)
    assert "database cannot be reached" in said
    assert "hunter2" not in said


def test_a_reader_that_leaves_early_causes_no_traceback(museum):
    pipeline = museum.start("sh", "-c", "enfilade export_paintings | true")
    assert (pipeline.popen.wait(120), pipeline.log) == (0, "")


def test_celery_without_redis_says_what_to_do(install):
    worker = install().start("celery", "-A", "enfilade", "worker")
    assert worker.popen.wait(120) != 0
    assert "Celery needs REDIS_URL" in worker.log


def test_the_deployment_check_is_clean_behind_https(install):
    said = install(ENFILADE_URL="https://museum.example").run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in said
