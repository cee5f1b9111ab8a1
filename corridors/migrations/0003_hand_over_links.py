"""Gives these tables the names under which the `visitors` app takes them over. No row is touched."""

from django.db import migrations

MODELS = ["favouriteslink", "ticket"]


class Migration(migrations.Migration):
    # The recommender's earlier migrations read the tickets.
    dependencies = [("corridors", "0002_former_addresses"), ("recommender", "0005_tokens_by_ticket")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable(name, f"visitors_{name}") for name in MODELS],
            state_operations=[migrations.DeleteModel(name) for name in MODELS],
        )
    ]
