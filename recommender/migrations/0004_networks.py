import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0003_answer_orders"),
    ]

    operations = [
        migrations.CreateModel(
            name="Network",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(blank=True, max_length=20, null=True, unique=True)),
                ("last_arrival", models.DateField(default=django.utils.timezone.localdate)),
                ("excluded", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="tastemodel",
            name="cover",
            field=models.BigIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Origin",
            fields=[
                (
                    "visitor",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="origin",
                        serialize=False,
                        to="recommender.visitor",
                    ),
                ),
                (
                    "network",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="origins", to="recommender.network"
                    ),
                ),
            ],
        ),
    ]
