"""What release 0.1.0 stored wrongly or did not note is mended when the museum is opened."""

import json
import shutil
from pathlib import Path

STORED = Path(__file__).parents[1] / "operations" / "released" / "0.1.0" / "home.zip"


def test_fused_artists_are_parted_and_hidden_paintings_say_why(install):
    museum = install()
    shutil.unpack_archive(STORED, museum.home)
    museum.sql(
        "INSERT INTO museum_artist (id, name, key, slug, dates) "
        "VALUES (101, 'राम', 'र म', 'a1', ''), (102, 'Brueghel', 'brueghel', 'brueghel', '1525–1569')"
    )
    stored = {
        1: (101, "hung", {"artist": "राम"}),
        2: (101, "withdrawn", {"artist": "रीमा", "retired": True}),
        3: (102, "withdrawn", {"artist": "Brueghel", "artist_dates": "1525–1569"}),
        4: (102, "draft", {"artist": "Brueghel", "artist_dates": "1564–1638", "status": "draft"}),
        5: (102, "withdrawn", {"retired": True}),
    }
    for pk, (artist, status, imported) in stored.items():
        fields = f"artist_id = {artist}, status = '{status}', imported = '{json.dumps(imported)}'"
        museum.sql(f"UPDATE museum_painting SET {fields} WHERE id = {pk}")
    museum.sql(
        "INSERT INTO django_admin_log "
        "(action_time, user_id, content_type_id, object_id, object_repr, action_flag, change_message) "
        "SELECT '2026-01-01', (SELECT min(id) FROM auth_user), id, '5', '', 2, 'Withdrawn.' "
        "FROM django_content_type WHERE model = 'painting'"
    )
    museum.python("pass")
    assert museum.sql("SELECT hidden_because FROM museum_painting WHERE id = 5") == [("",)]
    assert museum.sql(
        "SELECT a.key, a.dates, p.hidden_because FROM museum_painting p JOIN museum_artist a ON a.id = p.artist_id "
        "WHERE p.id <= 4 ORDER BY p.id"
    ) == [
        ("राम", "", ""),
        ("रीमा", "", "retired"),
        ("brueghel", "1525–1569", ""),
        ("brueghel", "1564–1638", "marked"),
    ]
    assert ("c-monet",) in museum.sql("SELECT slug FROM museum_artistalias")
