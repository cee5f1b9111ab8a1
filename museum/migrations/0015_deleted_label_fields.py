from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("museum", "0014_restrict_copyright_works"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeletedLabelField",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(unique=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
