"""Takes over the tables that `recommender` and `corridors` made, with the permissions given on them."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

FORMER_APPS = {
    "recommender": [
        "answerorder",
        "endedtoken",
        "network",
        "origin",
        "pastrating",
        "rating",
        "skip",
        "throttle",
        "visitor",
        "visitortoken",
    ],
    "corridors": ["favouriteslink", "ticket"],
}

MODELS = [
    migrations.CreateModel(
        name="EndedToken",
        fields=[
            ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ("ended_on", models.DateField(db_index=True, default=django.utils.timezone.localdate)),
        ],
    ),
    migrations.CreateModel(
        name="Network",
        fields=[
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("digest", models.CharField(blank=True, max_length=20, null=True, unique=True)),
            ("last_arrival", models.DateField(default=django.utils.timezone.localdate)),
            ("excluded", models.BooleanField(default=False)),
        ],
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
            ("last_order", models.BigIntegerField(db_default=0, default=0, editable=False)),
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
        name="Throttle",
        fields=[
            ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
            ("until", models.BigIntegerField()),
            ("used", models.PositiveIntegerField()),
        ],
    ),
    migrations.CreateModel(
        name="FavouritesLink",
        fields=[
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("key", models.CharField(max_length=32, unique=True)),
            (
                "visitor",
                models.OneToOneField(
                    on_delete=django.db.models.deletion.CASCADE, related_name="favourites_link", to="visitors.visitor"
                ),
            ),
        ],
    ),
    migrations.CreateModel(
        name="AnswerOrder",
        fields=[
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("last_order", models.BigIntegerField()),
            (
                "painting",
                models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="museum.painting"),
            ),
            (
                "visitor",
                models.ForeignKey(
                    db_index=False,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="answer_orders",
                    to="visitors.visitor",
                ),
            ),
        ],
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
                models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="museum.painting"),
            ),
            (
                "visitor",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE, related_name="past_ratings", to="visitors.visitor"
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
            ("rated_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name="time")),
            ("corridor", models.CharField(blank=True, max_length=120, verbose_name="corridor")),
            ("predicted", models.FloatField(null=True, verbose_name="predicted")),
            ("far_back", models.BooleanField(db_default=False, default=False)),
            ("revision", models.PositiveIntegerField(default=0)),
            ("first_revision", models.PositiveIntegerField(db_default=0, default=0)),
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
                    to="visitors.visitor",
                ),
            ),
        ],
        options={
            "verbose_name": "rating",
        },
    ),
    migrations.CreateModel(
        name="Skip",
        fields=[
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("revision", models.PositiveIntegerField()),
            (
                "painting",
                models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="museum.painting"),
            ),
            (
                "visitor",
                models.ForeignKey(
                    db_index=False,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="skips",
                    to="visitors.visitor",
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
                    on_delete=django.db.models.deletion.CASCADE, related_name="ticket", to="visitors.visitor"
                ),
            ),
        ],
    ),
    migrations.CreateModel(
        name="VisitorToken",
        fields=[
            ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ("signed_in", models.BooleanField(default=False)),
            ("by_ticket", models.BooleanField(db_default=False, default=False)),
            (
                "visitor",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to="visitors.visitor"
                ),
            ),
        ],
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
                    to="visitors.visitor",
                ),
            ),
            (
                "network",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE, related_name="origins", to="visitors.network"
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
        model_name="answerorder",
        constraint=models.UniqueConstraint(fields=("visitor", "painting"), name="one_order_per_painting"),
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
    migrations.AddConstraint(
        model_name="skip",
        constraint=models.UniqueConstraint(fields=("visitor", "painting"), name="one_skip_per_painting"),
    ),
]


TABLES = [migrations.AlterModelTable(name, f"{app}_{name}") for app, names in FORMER_APPS.items() for name in names]


def take_content_types(apps: Any, schema_editor: Any) -> None:
    """Permissions and the admin's history hang on these."""
    types = apps.get_model("contenttypes", "ContentType").objects
    for app, names in FORMER_APPS.items():
        former = types.filter(app_label=app, model__in=names)
        # A `migrate` that stopped short of this one has made new ones for the Curators group.
        types.filter(app_label="visitors", model__in=former.values("model")).delete()
        former.update(app_label="visitors")


def return_content_types(apps: Any, schema_editor: Any) -> None:
    for app, names in FORMER_APPS.items():
        types = apps.get_model("contenttypes", "ContentType").objects.filter(app_label="visitors", model__in=names)
        types.update(app_label=app)


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("museum", "0007_safekeeping"),
        ("recommender", "0006_hand_over_visitors"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[*MODELS, *TABLES]),
        migrations.RunPython(take_content_types, return_content_types),
    ]
