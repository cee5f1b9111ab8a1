import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import museum.models.house
import museum.models.paintings


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Artist",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255, verbose_name="name")),
                ("key", models.TextField(editable=False, unique=True)),
                ("slug", models.SlugField(editable=False, max_length=100, unique=True)),
                ("dates", models.CharField(blank=True, max_length=255, verbose_name="dates")),
            ],
            options={
                "verbose_name": "artist",
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("original", models.CharField(max_length=255)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("colour", models.CharField(max_length=7)),
                ("fingerprint", models.BinaryField(default=b"")),
                ("stored_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=30, unique=True)),
                ("content", models.JSONField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=255, unique=True)),
                ("name", models.CharField(max_length=255, verbose_name="name")),
            ],
            options={
                "verbose_name": "source",
            },
        ),
        migrations.CreateModel(
            name="Style",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255, verbose_name="name")),
                ("key", models.TextField(editable=False, unique=True)),
                ("slug", models.SlugField(editable=False, max_length=100, unique=True)),
                (
                    "keywords",
                    models.TextField(
                        blank=True,
                        help_text="Separated by commas. A painting with no style gets the one whose name and keywords its description mentions most.",
                        verbose_name="keywords",
                    ),
                ),
            ],
            options={
                "verbose_name": "style",
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="ArtistAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(unique=True)),
                ("name", models.CharField(max_length=255)),
                (
                    "artist",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="museum.artist"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "artist aliases",
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255, verbose_name="name")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("preview", "Not started"),
                            ("running", "Importing"),
                            ("done", "Imported"),
                            ("stopped", "Stopped"),
                            ("undoing", "Being undone"),
                            ("undone", "Undone"),
                        ],
                        default="preview",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("from_command", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="started")),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("location", models.TextField(blank=True)),
                ("uploads", models.JSONField(default=list)),
                ("search", models.CharField(blank=True, max_length=255)),
                ("limit", models.PositiveIntegerField(null=True)),
                ("mapping", models.JSONField(default=dict)),
                ("target", models.CharField(blank=True, max_length=255)),
                ("created", models.PositiveIntegerField(default=0, verbose_name="new")),
                ("updated", models.PositiveIntegerField(default=0, verbose_name="changed")),
                ("unchanged", models.PositiveIntegerField(default=0, verbose_name="unchanged")),
                ("without_image", models.PositiveIntegerField(default=0, verbose_name="without an image")),
                ("total", models.PositiveIntegerField(default=0)),
                ("problems", models.JSONField(default=list)),
                ("notes", models.JSONField(default=list)),
                ("message", models.TextField(blank=True)),
                (
                    "curator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="curator",
                    ),
                ),
            ],
            options={
                "verbose_name": "import",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=30, verbose_name="kind")),
                ("argument", models.CharField(blank=True, max_length=100)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("retrying", "Will try again"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0, verbose_name="attempts")),
                ("available_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("message", models.TextField(blank=True, verbose_name="message")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
            ],
            options={
                "verbose_name": "job",
                "indexes": [models.Index(fields=["kind", "finished_at"], name="museum_job_kind_a3687d_idx")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("state", "queued")), fields=("kind", "argument"), name="one_waiting_job"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("state__in", ["running", "retrying"])),
                        fields=("kind", "argument"),
                        name="one_started_job",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Painting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "ref",
                    models.CharField(
                        db_index=True, default=museum.models.paintings.new_ref, max_length=255, verbose_name="reference"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("draft", "Draft"), ("hung", "Published"), ("withdrawn", "Withdrawn")],
                        db_index=True,
                        default="draft",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("title", models.TextField(verbose_name="title")),
                ("style_inferred", models.BooleanField(default=False, editable=False, verbose_name="style inferred")),
                (
                    "date",
                    models.TextField(
                        blank=True, help_text="As the label should read: “c. 1660–61”.", verbose_name="date"
                    ),
                ),
                ("year_from", models.SmallIntegerField(blank=True, null=True, verbose_name="earliest year")),
                ("year_to", models.SmallIntegerField(blank=True, null=True, verbose_name="latest year")),
                ("genre", models.TextField(blank=True, verbose_name="genre")),
                ("medium", models.TextField(blank=True, verbose_name="medium")),
                ("dimensions", models.TextField(blank=True, verbose_name="dimensions")),
                ("height_cm", models.FloatField(blank=True, null=True, verbose_name="height in cm")),
                ("width_cm", models.FloatField(blank=True, null=True, verbose_name="width in cm")),
                ("description", models.TextField(blank=True, verbose_name="description")),
                (
                    "alt_text",
                    models.TextField(
                        blank=True,
                        help_text="What the painting shows, for people who cannot see it.",
                        verbose_name="alt text",
                    ),
                ),
                ("rights", models.TextField(blank=True, verbose_name="rights")),
                ("credit", models.TextField(blank=True, verbose_name="credit")),
                ("source_url", models.URLField(blank=True, max_length=2000, verbose_name="source address")),
                (
                    "largest_public_size",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Pixels on the long side. Leave it empty to use the museum's size.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(200)],
                        verbose_name="largest public size",
                    ),
                ),
                ("imported", models.JSONField(default=dict, editable=False)),
                ("search_text", models.TextField(editable=False)),
                (
                    "artist",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="paintings",
                        to="museum.artist",
                        verbose_name="artist",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="paintings",
                        to="museum.picture",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="paintings",
                        to="museum.source",
                    ),
                ),
                (
                    "style",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="paintings",
                        to="museum.style",
                        verbose_name="style",
                    ),
                ),
            ],
            options={
                "verbose_name": "painting",
            },
        ),
        migrations.CreateModel(
            name="Museum",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(default="Enfilade", max_length=120, verbose_name="name")),
                (
                    "welcome",
                    models.TextField(
                        blank=True, help_text="Shown to newcomers in the lobby.", verbose_name="welcome text"
                    ),
                ),
                (
                    "largest_public_size",
                    models.PositiveIntegerField(
                        default=4000,
                        help_text="Pixels on the long side. No larger image is served, unless a painting sets its own size.",
                        validators=[django.core.validators.MinValueValidator(200)],
                        verbose_name="largest public size",
                    ),
                ),
                ("revision", models.CharField(default=museum.models.house.new_revision, editable=False, max_length=16)),
                (
                    "logo",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="museum.picture",
                    ),
                ),
            ],
            options={
                "verbose_name": "museum",
                "verbose_name_plural": "museum",
            },
        ),
        migrations.CreateModel(
            name="ImportedChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.BooleanField()),
                ("before", models.JSONField(default=dict)),
                ("after", models.JSONField(default=dict)),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="museum.import",
                    ),
                ),
                (
                    "painting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imported_changes",
                        to="museum.painting",
                    ),
                ),
                (
                    "old_picture",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="museum.picture"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("run", "painting"), name="one_change_per_import")],
            },
        ),
        migrations.CreateModel(
            name="Pyramid",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("size", models.PositiveIntegerField()),
                (
                    "picture",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pyramids",
                        to="museum.picture",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("picture", "size"), name="one_pyramid_per_size")],
            },
        ),
        migrations.AddConstraint(
            model_name="painting",
            constraint=models.UniqueConstraint(fields=("source", "ref"), name="one_painting_per_ref"),
        ),
        migrations.AddConstraint(
            model_name="painting",
            constraint=models.CheckConstraint(
                condition=models.Q(("picture", None), ("status", "hung"), _negated=True),
                name="hung_painting_has_picture",
            ),
        ),
    ]
