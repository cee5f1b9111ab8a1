from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("museum", "0010_subjects")]

    operations = [
        # Blank first, so that the column can be put back over existing rows.
        migrations.AlterField("painting", "search_text", models.TextField(blank=True, editable=False)),
        migrations.RemoveField("painting", "search_text"),
    ]
