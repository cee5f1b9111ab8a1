from typing import Any

from django.db import migrations, models


def mark_by_ticket(apps: Any, schema_editor: Any) -> None:
    """Of a visitor's several tokens, any may have come by a ticket."""
    tokens = apps.get_model("recommender", "VisitorToken").objects
    shared = tokens.values("visitor").annotate(count=models.Count("pk")).filter(count__gt=1).values("visitor")
    tokens.filter(visitor__in=shared, signed_in=False).update(by_ticket=True)


class Migration(migrations.Migration):
    dependencies = [("recommender", "0004_networks")]

    operations = [
        migrations.AddField("visitortoken", "by_ticket", models.BooleanField(default=False, db_default=False)),
        migrations.RunPython(mark_by_ticket, migrations.RunPython.noop),
    ]
