import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("museum", "0011_no_search_text"),
        ("recommender", "0007_embeddings_by_model"),
    ]

    operations = [
        migrations.CreateModel(
            name="PublishedIndex",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.CharField(max_length=32)),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="TextVector",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("vector", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="VocabularyChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("word", models.CharField(max_length=255, unique=True)),
                ("suggested", models.BooleanField()),
            ],
        ),
        migrations.AddField(
            model_name="embedding",
            name="quarters",
            field=models.BinaryField(default=b""),
        ),
        migrations.CreateModel(
            name="RefusedSubject",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                (
                    "painting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="museum.painting"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("name", "painting"), name="one_refusal_by_name")],
            },
        ),
        migrations.CreateModel(
            name="SubjectSuggestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("word", models.CharField(max_length=255)),
                ("score", models.FloatField()),
                (
                    "painting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="museum.painting"
                    ),
                ),
            ],
            options={
                "verbose_name": "subject suggestion",
                "constraints": [models.UniqueConstraint(fields=("word", "painting"), name="one_suggestion_by_word")],
            },
        ),
    ]
