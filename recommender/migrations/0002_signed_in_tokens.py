from typing import Any

from django.db import migrations, models


def mark_signed_in(apps: Any, schema_editor: Any) -> None:
    """Where an account has a ticket, any of its tokens may have come by that, so its owner signs in again."""
    tokens = apps.get_model("recommender", "VisitorToken").objects
    with_ticket = apps.get_model("corridors", "Ticket").objects.values("visitor")
    tokens.filter(visitor__account__isnull=False).exclude(visitor__in=with_ticket).update(signed_in=True)


class Migration(migrations.Migration):
    dependencies = [("recommender", "0001_initial"), ("corridors", "0001_initial")]

    operations = [
        migrations.AddField("visitortoken", "signed_in", models.BooleanField(default=False)),
        migrations.RunPython(mark_signed_in, migrations.RunPython.noop),
    ]
