from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("museum", "0007_safekeeping")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Identity", "MuseumKey"),
                migrations.AlterModelTable("MuseumKey", "museum_identity"),
            ]
        )
    ]
