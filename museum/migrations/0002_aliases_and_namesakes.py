import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("museum", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="StyleAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(db_index=True)),
                ("name", models.CharField(max_length=255)),
                ("slug", models.SlugField(blank=True, max_length=100)),
            ],
            options={
                "verbose_name_plural": "style aliases",
            },
        ),
        migrations.AlterModelOptions(
            name="artist",
            options={"ordering": ["key", "pk"], "verbose_name": "artist"},
        ),
        migrations.AddField(
            model_name="artistalias",
            name="dates",
            field=models.CharField(blank=True, max_length=255),
        ),
        migrations.AddField(
            model_name="artistalias",
            name="slug",
            field=models.SlugField(blank=True, max_length=100),
        ),
        migrations.AlterField(
            model_name="artist",
            name="key",
            field=models.TextField(editable=False),
        ),
        migrations.AlterField(
            model_name="artistalias",
            name="artist",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="museum.artist"
            ),
        ),
        migrations.AlterField(
            model_name="artistalias",
            name="key",
            field=models.TextField(db_index=True),
        ),
        migrations.AddConstraint(
            model_name="artist",
            constraint=models.UniqueConstraint(fields=("key", "dates"), name="one_artist_per_name_and_dates"),
        ),
        migrations.AddField(
            model_name="stylealias",
            name="style",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="museum.style"
            ),
        ),
    ]
