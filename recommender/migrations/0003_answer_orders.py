import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models


def count_batches_in_revisions(apps: Apps, schema_editor: object) -> None:
    """`training_from` held a number of ratings, and becomes the revision that followed the last of them."""
    apps.get_model("recommender", "Rating").objects.filter(revision__gt=0).update(first_revision=models.F("revision"))
    for visitor in apps.get_model("recommender", "Visitor").objects.filter(training_from__gt=0):
        revisions = sorted(visitor.ratings.values_list("revision", flat=True))
        earlier = revisions[: visitor.training_from]
        visitor.training_from = 1 + (earlier[-1] if len(revisions) > len(earlier) else visitor.revision)
        visitor.save(update_fields=["training_from"])


class Migration(migrations.Migration):
    dependencies = [
        ("museum", "0001_initial"),
        ("recommender", "0002_signed_in_tokens"),
    ]

    operations = [
        migrations.CreateModel(
            name="EndedToken",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("ended_on", models.DateField(db_index=True, default=django.utils.timezone.localdate)),
            ],
        ),
        migrations.AddField(
            model_name="rating",
            name="far_back",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="rating",
            name="first_revision",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="visitor",
            name="last_order",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.CreateModel(
            name="AnswerOrder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("last_order", models.BigIntegerField()),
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
                        related_name="answer_orders",
                        to="recommender.visitor",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("visitor", "painting"), name="one_order_per_painting")],
            },
        ),
        migrations.RunPython(count_batches_in_revisions),
    ]
