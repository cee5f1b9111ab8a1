import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("museum", "0006_note_why_hidden"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeletedPicture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("original", models.CharField(max_length=255)),
                ("deleted_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Identity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="job",
            name="claim",
            field=models.CharField(db_default="", max_length=16),
        ),
        migrations.AddField(
            model_name="pyramid",
            name="failed_at",
            field=models.DateTimeField(null=True),
        ),
    ]
