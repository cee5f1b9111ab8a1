from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corridors", "0003_hand_over_links"),
    ]

    operations = [
        migrations.CreateModel(
            name="SearchCount",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField()),
                ("text", models.CharField(max_length=200)),
                ("times", models.PositiveIntegerField(default=0)),
                ("missed", models.PositiveIntegerField(default=0)),
            ],
            options={
                "verbose_name": "search",
                "verbose_name_plural": "searches",
                "default_permissions": ["view"],
                "constraints": [models.UniqueConstraint(fields=("day", "text"), name="one_count_per_day_and_text")],
            },
        ),
    ]
