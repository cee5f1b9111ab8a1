import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("museum", "0004_receipts"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="request_key",
            field=models.CharField(max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="import",
            name="restores_deleted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="import",
            name="unpublished",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="painting",
            name="hidden_because",
            field=models.CharField(
                blank=True,
                choices=[("no image", "No Image"), ("marked", "Marked"), ("retired", "Retired")],
                editable=False,
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="painting",
            name="style_removed",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.CreateModel(
            name="FormerRef",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source_key", models.CharField(max_length=255)),
                ("ref", models.CharField(max_length=300)),
                ("likeness", models.JSONField(null=True)),
                (
                    "painting",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="museum.painting"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("source_key", "ref"), name="one_former_ref")],
            },
        ),
    ]
