import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("museum", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ColourCorridor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("suggested_name", models.CharField(editable=False, max_length=80, verbose_name="suggested name")),
                (
                    "given_name",
                    models.CharField(
                        blank=True,
                        help_text="Leave it empty to use the suggested name.",
                        max_length=80,
                        verbose_name="name",
                    ),
                ),
                ("swatch", models.CharField(editable=False, max_length=7, verbose_name="swatch")),
                ("centre", models.BinaryField()),
            ],
            options={
                "verbose_name": "colour corridor",
            },
        ),
        migrations.CreateModel(
            name="RecommenderSettings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "predictor",
                    models.CharField(
                        choices=[
                            ("hybrid", "Hybrid: similar visitors, and what paintings look like (recommended)"),
                            ("pearson", "Pearson: similar visitors only"),
                            ("base", "Base: each painting's mean rating, the same for everyone"),
                            ("random", "Random"),
                        ],
                        default="hybrid",
                        max_length=10,
                        verbose_name="predictor",
                    ),
                ),
                (
                    "selector",
                    models.CharField(
                        choices=[
                            ("informed", "Informed: whatever says most about this visitor (recommended)"),
                            ("variance", "Variance: paintings that divide visitors"),
                            ("entropy", "Entropy: paintings that tell visitors apart"),
                            ("random", "Random"),
                        ],
                        default="informed",
                        max_length=10,
                        verbose_name="training selector",
                    ),
                ),
                (
                    "decorrelate",
                    models.BooleanField(
                        default=False,
                        help_text="With variance or entropy: avoid training paintings that visitors rate alike.",
                        verbose_name="decorrelate",
                    ),
                ),
                (
                    "training_length",
                    models.PositiveSmallIntegerField(
                        default=8,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="paintings in a training batch",
                    ),
                ),
                (
                    "colour_corridors",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="colour corridors",
                    ),
                ),
            ],
            options={
                "verbose_name": "recommender settings",
                "verbose_name_plural": "recommender settings",
            },
        ),
        migrations.CreateModel(
            name="TasteModel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.CharField(max_length=16, unique=True)),
                ("predictor", models.CharField(max_length=10)),
                ("began_at", models.DateTimeField()),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("paintings", models.PositiveIntegerField()),
                ("embedded", models.PositiveIntegerField()),
                ("visitors", models.PositiveIntegerField()),
                ("ratings", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Throttle",
            fields=[
                ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("until", models.BigIntegerField()),
                ("used", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Features",
            fields=[
                (
                    "picture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="features",
                        serialize=False,
                        to="museum.picture",
                    ),
                ),
                ("colour", models.BinaryField()),
                ("texture", models.BinaryField()),
                ("embedding", models.BinaryField(null=True)),
                (
                    "colour_corridor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="members",
                        to="recommender.colourcorridor",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StyleSuggestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("confidence", models.FloatField(verbose_name="confidence")),
                (
                    "painting",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="style_suggestion",
                        to="museum.painting",
                        verbose_name="painting",
                    ),
                ),
                (
                    "style",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="museum.style",
                        verbose_name="style",
                    ),
                ),
            ],
            options={
                "verbose_name": "style suggestion",
            },
        ),
        migrations.CreateModel(
            name="Visitor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ref", models.CharField(blank=True, editable=False, max_length=255, verbose_name="reference")),
                ("simulated", models.BooleanField(default=False, editable=False, verbose_name="simulated")),
                (
                    "excluded",
                    models.BooleanField(
                        default=False,
                        help_text="Their ratings still order their own corridors, but nobody else's.",
                        verbose_name="excluded from the model",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="first seen"),
                ),
                (
                    "active_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, editable=False, verbose_name="last rated"
                    ),
                ),
                (
                    "seen_at",
                    models.DateField(default=django.utils.timezone.localdate, editable=False, verbose_name="last seen"),
                ),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                ("model_version", models.CharField(blank=True, editable=False, max_length=16)),
                ("training_from", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "account",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visitor",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "visitor",
            },
        ),
        migrations.CreateModel(
            name="Skip",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                (
                    "painting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="museum.painting"
                    ),
                ),
                (
                    "visitor",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="skips",
                        to="recommender.visitor",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "value",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Terrible"), (2, "Bad"), (3, "Neutral"), (4, "Good"), (5, "Excellent")],
                        verbose_name="rating",
                    ),
                ),
                (
                    "rated_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name="time"),
                ),
                ("corridor", models.CharField(blank=True, max_length=120, verbose_name="corridor")),
                ("predicted", models.FloatField(null=True, verbose_name="predicted")),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "painting",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="museum.painting",
                    ),
                ),
                (
                    "visitor",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="recommender.visitor",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating",
            },
        ),
        migrations.CreateModel(
            name="PastRating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.PositiveSmallIntegerField()),
                ("revision", models.PositiveIntegerField()),
                ("until_revision", models.PositiveIntegerField()),
                ("ended_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "painting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="museum.painting"
                    ),
                ),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="past_ratings",
                        to="recommender.visitor",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="VisitorToken",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "visitor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to="recommender.visitor"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="visitor",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ref", ""), _negated=True), fields=("ref",), name="one_visitor_per_ref"
            ),
        ),
        migrations.AddConstraint(
            model_name="skip",
            constraint=models.UniqueConstraint(fields=("visitor", "painting"), name="one_skip_per_painting"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["painting", "value"], name="recommender_paintin_4bdae9_idx"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("visitor", "painting"), name="one_rating_per_painting"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.CheckConstraint(condition=models.Q(("value__range", (1, 5))), name="rating_on_the_scale"),
        ),
    ]
