from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("museum", "__latest__")]
    operations = [
        migrations.RunSQL("ALTER TABLE museum_painting ADD COLUMN shouted text"),
        migrations.RunSQL("UPDATE museum_painting SET shouted = upper(title)"),
    ]
