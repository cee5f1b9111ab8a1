from typing import Any

from django.db import migrations, models


def keep_chosen_batch(apps: Any, schema_editor: Any) -> None:
    """A museum that chose one of the papers' selectors chose what its newcomers meet first."""
    settings = apps.get_model("recommender", "RecommenderSettings").objects.using(schema_editor.connection.alias)
    settings.exclude(selector="informed").update(opening="batch")


class Migration(migrations.Migration):
    dependencies = [("recommender", "0008_search_by_picture_and_suggested_subjects")]

    operations = [
        migrations.AddField(
            model_name="recommendersettings",
            name="opening",
            field=models.CharField(
                choices=[
                    ("picks", "A wish, grids of paintings to tap, and then half a batch of ratings (recommended)"),
                    ("batch", "A plain batch of ratings"),
                ],
                default="picks",
                max_length=10,
                verbose_name="first steps",
            ),
        ),
        migrations.RunPython(keep_chosen_batch, migrations.RunPython.noop),
    ]
