"""Renames a model and its relations. Its table stays as it is."""

from django.db import migrations, models

RENAMES = [
    migrations.RenameModel("Origin", "NetworkMember"),
    migrations.AlterModelTable("NetworkMember", "recommender_origin"),
    migrations.AlterField(
        "networkmember",
        "visitor",
        models.OneToOneField(
            "visitors.visitor", models.CASCADE, primary_key=True, related_name="membership", serialize=False
        ),
    ),
    migrations.AlterField(
        "networkmember", "network", models.ForeignKey("visitors.network", models.CASCADE, related_name="members")
    ),
]


class Migration(migrations.Migration):
    dependencies = [("visitors", "0001_initial")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=RENAMES)]
