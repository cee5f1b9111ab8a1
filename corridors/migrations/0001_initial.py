import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("museum", "0001_initial"),
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Exhibition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200, verbose_name="title")),
                ("slug", models.SlugField(blank=True, max_length=100, unique=True, verbose_name="address")),
                ("wall_text", models.TextField(blank=True, verbose_name="wall text")),
                (
                    "order",
                    models.CharField(
                        choices=[("curator", "In the order I set"), ("visitor", "Sorted for each visitor")],
                        default="curator",
                        max_length=10,
                        verbose_name="order",
                    ),
                ),
                ("published", models.BooleanField(default=False, verbose_name="published")),
            ],
            options={
                "verbose_name": "exhibition",
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("about", "About"), ("privacy", "Privacy"), ("legal", "Legal notice")],
                        max_length=10,
                        unique=True,
                        verbose_name="page",
                    ),
                ),
                ("text", models.TextField(verbose_name="text")),
            ],
            options={
                "verbose_name": "page",
            },
        ),
        migrations.CreateModel(
            name="FavouritesLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32, unique=True)),
                (
                    "visitor",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="favourites_link",
                        to="recommender.visitor",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "visitor",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ticket", to="recommender.visitor"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Exhibit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField(default=0, verbose_name="position")),
                (
                    "painting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="museum.painting",
                        verbose_name="painting",
                    ),
                ),
                (
                    "exhibition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exhibits", to="corridors.exhibition"
                    ),
                ),
            ],
            options={
                "verbose_name": "exhibit",
                "ordering": ["position", "pk"],
                "constraints": [models.UniqueConstraint(fields=("exhibition", "painting"), name="exhibited_once")],
            },
        ),
    ]
