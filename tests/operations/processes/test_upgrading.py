"""Upgrading a museum from before `visitors` was an app, on both databases."""

import json
import shutil
import sys

import pytest

from tests.support.processes import CHECKOUT

RELEASE = CHECKOUT / "tests/operations/released/d3d0fbc"
HANDOVER = ["corridors.0003_hand_over_links", "recommender.0006_hand_over_visitors", "visitors.0001_initial"]
LOAD_WITHOUT_MIGRATING = """
import django, pathlib, sys
django.setup()
from enfilade.backups import archive, restoring
with archive.checked_archive(pathlib.Path(sys.argv[1]), room=sys.maxsize) as (file, manifest):
    restoring.load_tables(file, manifest)
"""
# A group that may view ratings and tickets, and a curator's change to the first visitor.
PERMISSIONS_AND_HISTORY = [
    "INSERT INTO auth_group (name) VALUES ('Researchers')",
    "INSERT INTO auth_group_permissions (group_id, permission_id) SELECT g.id, p.id "
    "FROM auth_group g, auth_permission p WHERE g.name = 'Researchers' AND codename IN ('view_rating', 'view_ticket')",
    "INSERT INTO django_admin_log (action_time, object_id, object_repr, action_flag, change_message, user_id, "
    "content_type_id) SELECT CURRENT_TIMESTAMP, '1', 'Visitor 1', 2, 'Excluded.', u.id, t.id "
    "FROM auth_user u, django_content_type t WHERE username = 'ada' AND model = 'visitor'",
]
DESCRIBE = """
import json
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from visitors.models import FavouritesLink, Rating, Ticket, Visitor, VisitorToken

def granted(group):
    on_ratings_and_tickets = Permission.objects.filter(group__name=group, codename__in=["view_rating", "view_ticket"])
    return sorted(on_ratings_and_tickets.values_list("content_type__app_label", "codename"))

print(json.dumps({
    "rows": [model.objects.count() for model in (Visitor, VisitorToken, Rating, Ticket, FavouritesLink)],
    "granted": [granted("Researchers"), granted("Curators")],
    "history": [entry.get_admin_url() for entry in LogEntry.objects.filter(change_message="Excluded.")],
    "next visitor": Visitor.objects.create().pk,
}))
"""
WHOLE = {
    "rows": [4, 6, 6, 2, 2],
    "granted": [[["visitors", "view_rating"], ["visitors", "view_ticket"]]] * 2,
    "history": ["/admin/visitors/visitor/1/change/"],
    "next visitor": 6,
}


@pytest.fixture(params=["sqlite", "postgresql"])
def old(request, install, rigged):
    """Its fifth and newest visitor has been erased."""
    museum = install(**rigged)
    shutil.unpack_archive(RELEASE / "home.zip", museum.home)
    if request.param == "postgresql":
        museum.environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
        loading = museum.start(sys.executable, "-c", LOAD_WITHOUT_MIGRATING, RELEASE / "archive.zip")
        assert loading.popen.wait(120) == 0, loading.log
    columns = "ref, simulated, excluded, created_at, active_at, seen_at, revision, model_version, training_from"
    museum.sql(f"INSERT INTO recommender_visitor ({columns}) SELECT {columns} FROM recommender_visitor WHERE id = 1")
    museum.sql("DELETE FROM recommender_visitor WHERE id = 5")
    for statement in PERMISSIONS_AND_HISTORY:
        museum.sql(statement)
    return museum


def test_an_upgrade_that_is_killed_in_each_migration_loses_nothing(old, hold):
    for done, migration in enumerate(HANDOVER):
        committing = hold(old, migration)
        upgrade = old.start("enfilade", "clearsessions")
        committing.reached()
        upgrade.kill()
        committing.release()
        applied = {name for (name,) in old.sql("SELECT app || '.' || name FROM django_migrations")}
        assert applied & set(HANDOVER) == set(HANDOVER[:done])
    assert json.loads(old.python(DESCRIBE)) == WHOLE


def test_an_upgrade_can_be_made_in_parts_undone_and_made_again(old):
    old.run("migrate", "corridors")
    old.run("migrate")
    old.run("migrate", "corridors", "0002")
    assert old.count("recommender_rating") == 6
    assert json.loads(old.python(DESCRIBE)) == WHOLE


@pytest.mark.parametrize("command", [["restore", RELEASE / "archive.zip"], ["restore_copy", "2027-01-02"]])
def test_an_old_backup_replaces_a_museum_that_awaits_its_upgrade(old, command):
    assert "Add --overwrite" in old.run(*command, succeeds=False)
    assert "Paintings: 9. Visitors: " in old.run(*command, "--overwrite")
    assert old.count("django_migrations WHERE app = 'visitors' AND name = '0001_initial'") == 1
    assert old.count("auth_group WHERE name = 'Researchers'") == 0
    assert old.count("django_content_type WHERE model = 'rating'") == 1
