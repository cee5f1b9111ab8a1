"""Paintings whose rights say that they are in copyright become restricted, as they would in a new import."""

from typing import Any

from django.db import migrations

from museum.licences import is_copyright

BATCH = 5000


def restrict(apps: Any, schema_editor: Any) -> None:
    paintings = apps.get_model("museum", "Painting").objects.filter(image_use="open")
    ids = [pk for pk, rights in paintings.exclude(rights="").values_list("pk", "rights") if is_copyright(rights)]
    for start in range(0, len(ids), BATCH):
        paintings.filter(pk__in=ids[start : start + BATCH]).update(image_use="restricted")

    # An undo that puts such a notice back must restrict the painting too.
    for change in apps.get_model("museum", "ImportedChange").objects.filter(after__has_key="rights"):
        if is_copyright(change.before["rights"]) and not is_copyright(change.after["rights"]):
            change.before["image_use"], change.after["image_use"] = "restricted", "open"
            change.save(update_fields=["before", "after"])


class Migration(migrations.Migration):
    dependencies = [("museum", "0013_full_records")]

    operations = [migrations.RunPython(restrict, migrations.RunPython.noop)]
