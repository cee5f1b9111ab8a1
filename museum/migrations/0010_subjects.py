import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("museum", "0009_help_texts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Subject",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255, verbose_name="name")),
                ("key", models.TextField(editable=False, unique=True)),
                ("slug", models.SlugField(editable=False, max_length=100, unique=True)),
            ],
            options={
                "verbose_name": "subject",
                "ordering": ["key"],
            },
        ),
        migrations.AddField(
            model_name="painting",
            name="subjects",
            field=models.ManyToManyField(
                blank=True,
                help_text="What it shows, such as boats, dogs or winter. Each subject has a corridor.",
                related_name="paintings",
                to="museum.subject",
                verbose_name="subjects",
            ),
        ),
        migrations.CreateModel(
            name="SubjectAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(db_index=True)),
                ("name", models.CharField(max_length=255)),
                ("slug", models.SlugField(blank=True, max_length=100)),
                (
                    "subject",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="museum.subject",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "subject aliases",
            },
        ),
    ]
