"""What release 0.1.0 stored wrongly or did not note is mended when the museum is opened."""

import json
import shutil
from pathlib import Path

import pytest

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


def test_stored_copyright_works_become_restricted_and_earlier_imports_still_undo(install):
    museum = install()
    shutil.unpack_archive(STORED, museum.home)
    for pk, rights in {1: "© The estate", 2: "Public domain", 3: "CC BY 4.0", 4: "In copyright"}.items():
        museum.sql(f"UPDATE museum_painting SET rights = '{rights}' WHERE id = {pk}")
    museum.sql(
        "UPDATE museum_importedchange SET before = json_set(before, '$.rights', '© The heirs'), "
        "after = json_set(after, '$.rights', 'Public domain') WHERE NOT created"
    )
    uses = "SELECT image_use, picture_id FROM museum_painting WHERE id <= 5 ORDER BY id"
    museum.python("pass")
    before = museum.sql(uses)
    assert [use for use, _picture in before] == ["restricted", "open", "open", "restricted", "open"]
    museum.python(
        "from museum.importing.writing.undoing import undo; from museum.models import ImportedChange; "
        "undo(ImportedChange.objects.get(created=False).run)"
    )
    assert museum.sql(uses)[1] == ("restricted", 2) != ("restricted", before[1][1])


@pytest.mark.parametrize("release", sorted(STORED.parents[1].glob("*/export.csv")), ids=lambda path: path.parent.name)
def test_a_releases_export_counts_only_its_edited_cells(install, release):
    museum = install()
    shutil.unpack_archive(release.with_name("home.zip"), museum.home)
    edited = museum.folder / "export.csv"
    edited.write_text(release.read_text().replace("Berthe Morisot", "Berthe Morisot; Edma Morisot"))
    assert '"created": 0, "updated": 1, "unchanged": 8' in museum.run("import_paintings", edited, "--json")
    further = "SELECT painting_id, name FROM museum_furthermaker JOIN museum_artist a ON a.id = artist_id"
    assert museum.sql(further) == [(4, "Edma Morisot")]
