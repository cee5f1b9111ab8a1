from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("museum", "0014_stored_previews")]

    operations = [
        migrations.AddField("artist", "kept_whole", models.BooleanField(default=False, editable=False)),
    ]
