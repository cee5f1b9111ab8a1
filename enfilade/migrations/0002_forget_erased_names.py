from typing import Any

from django.db import migrations
from django.db.models import CharField, F, Value
from django.db.models.functions import Cast, Concat


def forget_erased_names(apps: Any, schema_editor: Any) -> None:
    accounts = apps.get_model("auth", "User").objects.values(number=Cast("pk", CharField()))
    entries = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__app_label="auth", content_type__model="user"
    )
    entries.exclude(object_id__in=accounts).update(
        object_repr=Concat(Value("#"), F("object_id"), output_field=CharField())
    )


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("enfilade", "0001_initial"),
    ]

    operations = [migrations.RunPython(forget_erased_names, migrations.RunPython.noop)]
