"""A museum stored by each release opens whole, from its home folder and from its archive."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps

from tests.support.processes import PASSWORD

RELEASES = sorted(home.parent for home in Path(__file__).with_name("released").glob("*/home.zip"))
RATINGS = {
    "anonymous": {1: 5, 3: 1},
    "its phone": {1: 5, 3: 1},
    "member": {2: 5, 6: 4},
    "sharer": {4: 5},
    "friend": {4: 5},
    "program": {5: 3},
}
# Tables and columns that the museum works out for itself, and so may work out anew.
DERIVED = {
    "sqlite_sequence",
    "django_migrations",
    "django_content_type.app_label",
    "museum_job",
    "museum_museum.revision",
    "museum_painting.search_text",
    "museum_artist.key",
    "museum_artistalias.key",
    "museum_style.key",
    "recommender_features.embedding",
}


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def stored(release, tmp_path_factory):
    home = tmp_path_factory.mktemp("released")
    shutil.unpack_archive(release / "home.zip", home)
    return home


@pytest.fixture
def opened(request, release, stored, install):
    # The stored visitors never come back, and must not be forgotten as the years pass.
    museum = install(ENFILADE_VISITOR_IDLE_DAYS="100000")
    if request.param == "archive on PostgreSQL":
        museum.environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
    if request.param == "home":
        shutil.copytree(stored, museum.home)
    else:
        museum.run("restore", release / "archive.zip")
    return museum


def originals(home):
    return {path.name: path.read_bytes() for path in (home / "media" / "originals").rglob("*.png")}


@pytest.mark.parametrize("opened", ["home", "archive"], indirect=True)
def test_every_row_and_original_is_kept(opened, stored):
    opened.python("pass")
    with closing(sqlite3.connect(stored / "museum.sqlite3")) as before:
        tables = {name for (name,) in before.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        for table in tables - DERIVED:
            names = [name for (name,) in before.execute(f"SELECT name FROM pragma_table_info('{table}')")]
            columns = [f'{table}."{name}"' for name in names if f"{table}.{name}" not in DERIVED]
            query = f"SELECT {', '.join(columns)} FROM {table}"
            assert set(before.execute(query)) - set(opened.sql(query)) == set(), table
    assert len(originals(stored)) == 9
    assert originals(opened.home) == originals(stored)


@pytest.mark.parametrize("opened", ["home", "archive", "archive on PostgreSQL"], indirect=True)
def test_its_visitors_and_curator_carry_on(opened, release):
    secrets = json.loads((release / "secrets.json").read_text())
    site = opened.serve()
    stranger = site.client()
    assert stranger.read("/healthz")["status"] == "ok"
    assert sorted(stranger.paintings()) == [1, 2, 3, 4, 5, 6, 9]
    for painting in stranger.read("/api/v1/paintings")["items"]:
        assert stranger.get(painting["image"]["url"]).headers["Content-Type"].startswith("image/")
    assert [item["id"] for item in stranger.read("/api/v1/corridors/exhibition-light")["items"]] == [3, 1, 4]
    assert stranger.get("/corridors/exhibition-next-spring/").status_code == 404
    assert [item["id"] for item in stranger.read("/api/v1/paintings?q=वर्मा")["items"]] == [5]
    assert "The trustees" in stranger.get("/legal/").text

    assert {name: site.client(token).ratings() for name, token in secrets["tokens"].items()} == RATINGS
    assert "Water Lilies" in stranger.get(secrets["anonymous"]["favourites"]).text
    assert stranger.submit(secrets["anonymous"]["ticket"]).ok
    assert stranger.ratings() == RATINGS["anonymous"]
    member = site.client()
    member.submit("/account/sign-in/", username="Member", password=PASSWORD)
    assert member.ratings() == RATINGS["member"]

    curator = site.client()
    assert curator.submit("/admin/", username="ada", password=PASSWORD).url.endswith("/admin/")
    assert "loan.csv" in curator.get("/admin/museum/import/").text
    said = opened.run("import_paintings", release / "export.csv", "--json")
    again, _end = json.JSONDecoder().raw_decode(said, said.index("{"))
    assert (again["created"], again["updated"]) == (0, 0)


def test_it_can_drop_every_table_of_this_release_to_go_back(stored):
    """On PostgreSQL, `restore --overwrite` drops the tables that are named for an app that it knows."""
    with closing(sqlite3.connect(stored / "museum.sqlite3")) as before:
        known = {name.partition("_")[0] for (name,) in before.execute("SELECT tbl_name FROM sqlite_master")}
    assert {model._meta.db_table.partition("_")[0] for model in apps.get_models()} <= known


def test_permissions_on_visitors_stay_with_those_who_had_them(stored, install):
    museum = install()
    shutil.copytree(stored, museum.home)
    museum.sql(
        "INSERT INTO auth_user_user_permissions (user_id, permission_id) "
        "SELECT u.id, p.id FROM auth_user u, auth_permission p "
        "WHERE username = 'Member' AND codename IN ('view_rating', 'view_ticket')"
    )
    granted = museum.python(
        "from django.contrib.auth.models import User\n"
        "print(*sorted(User.objects.get(username='Member').get_all_permissions()))"
    )
    assert granted.split() == ["visitors.view_rating", "visitors.view_ticket"]


@pytest.mark.parametrize(("selector", "opening"), [("informed", "picks"), ("entropy", "batch")])
def test_one_that_chose_a_selector_of_the_papers_keeps_its_plain_batch(stored, install, selector, opening):
    museum = install()
    shutil.copytree(stored, museum.home)
    with closing(sqlite3.connect(museum.home / "museum.sqlite3")) as database, database:
        if "opening" in (row[1] for row in database.execute("PRAGMA table_info(recommender_recommendersettings)")):
            pytest.skip("that release stores its opening itself")
        columns = "id, predictor, selector, decorrelate, training_length, colour_corridors"
        database.execute(
            f"REPLACE INTO recommender_recommendersettings ({columns}) VALUES (1, 'hybrid', ?, 0, 8, 10)", [selector]
        )
    code = "from recommender.models import RecommenderSettings; print(RecommenderSettings.load().opening)"
    assert museum.python(code).split()[-1] == opening


def test_an_upgrade_gives_no_deleted_rows_id_to_another(stored, install):
    museum = install()
    shutil.copytree(stored, museum.home)
    with closing(sqlite3.connect(museum.home / "museum.sqlite3")) as database, database:
        database.execute("UPDATE sqlite_sequence SET seq = 500")
    museum.python("pass")
    ids = dict(museum.sql("SELECT name, seq FROM sqlite_sequence"))
    assert (ids["museum_painting"], ids["recommender_visitor"]) == (500, 500)


def test_curators_may_edit_what_a_later_release_adds(stored, install):
    museum = install()
    shutil.copytree(stored, museum.home)
    granted = museum.python(
        "from django.contrib.auth.models import Group\n"
        "print(*Group.objects.filter(name='Curators').values_list('permissions__codename', flat=True))"
    )
    assert {f"{verb}_subject" for verb in ("view", "add", "change", "delete")} <= set(granted.split())
