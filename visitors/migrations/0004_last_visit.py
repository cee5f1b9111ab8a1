from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("visitors", "0003_picks_and_wishes"),
    ]

    operations = [
        migrations.AddField(
            model_name="visitor",
            name="last_visit_began",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="visitor",
            name="visit_began",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
