"""Hands these models over to the `visitors` app. Their tables are not touched."""

from django.db import migrations

# Each comes before those that it refers to.
MODELS = [
    *("answerorder", "pastrating", "rating", "skip", "visitortoken", "origin"),
    *("visitor", "network", "endedtoken", "throttle"),
]


class Migration(migrations.Migration):
    dependencies = [("recommender", "0005_tokens_by_ticket"), ("corridors", "0003_hand_over_links")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel(name) for name in MODELS])
    ]
