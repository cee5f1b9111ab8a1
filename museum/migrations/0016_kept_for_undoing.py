from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("museum", "0015_names_kept_whole")]

    operations = [
        migrations.AddField(
            model_name="import",
            name="replaced_pictures",
            field=models.ManyToManyField(related_name="+", to="museum.picture"),
        ),
        migrations.AddField(
            model_name="labelfield",
            name="added_by",
            field=models.ForeignKey(
                editable=False, null=True, on_delete=models.SET_NULL, related_name="label_fields", to="museum.import"
            ),
        ),
    ]
