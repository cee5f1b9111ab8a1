"""Hands these models over to the `visitors` app. Their tables are not touched."""

from django.db import migrations

MODELS = ["favouriteslink", "ticket"]


class Migration(migrations.Migration):
    # The recommender's earlier migrations read the tickets.
    dependencies = [("corridors", "0002_former_addresses"), ("recommender", "0005_tokens_by_ticket")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel(name) for name in MODELS])
    ]
