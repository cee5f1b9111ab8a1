"""Gives these tables the names under which the `visitors` app takes them over. No row is touched."""

from django.db import migrations

# Each comes before those that it refers to.
MODELS = [
    *("answerorder", "pastrating", "rating", "skip", "visitortoken", "origin"),
    *("visitor", "network", "endedtoken", "throttle"),
]


class Migration(migrations.Migration):
    dependencies = [("recommender", "0005_tokens_by_ticket"), ("corridors", "0003_hand_over_links")]

    operations = [
        migrations.RenameIndex("rating", old_name="recommender_paintin_4bdae9_idx", new_name="ratings_by_painting"),
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable(name, f"visitors_{name}") for name in MODELS],
            state_operations=[migrations.DeleteModel(name) for name in MODELS],
        ),
    ]
