from datetime import UTC, datetime
from typing import Any

from django.db import migrations, models


def hung_long_ago(apps: Any, schema_editor: Any) -> None:
    """So that no visitor is told that they are new."""
    paintings = apps.get_model("museum", "Painting").objects.exclude(status="draft")
    paintings.update(first_hung_at=datetime(2000, 1, 1, tzinfo=UTC))


class Migration(migrations.Migration):
    dependencies = [("museum", "0011_no_search_text")]

    operations = [
        migrations.AddField("painting", "first_hung_at", models.DateTimeField(editable=False, null=True)),
        migrations.AddIndex(
            "painting",
            models.Index(condition=models.Q(("first_hung_at", None)), fields=["status"], name="never_hung"),
        ),
        migrations.RunPython(hung_long_ago, migrations.RunPython.noop),
    ]
