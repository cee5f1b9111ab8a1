from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("museum", "0008_museum_key"),
    ]

    operations = [
        migrations.AlterField(
            model_name="painting",
            name="dimensions",
            field=models.TextField(
                blank=True, help_text="Height first: “45.5 × 41 cm” or “18 × 16 in”.", verbose_name="dimensions"
            ),
        ),
        migrations.AlterField(
            model_name="painting",
            name="genre",
            field=models.TextField(
                blank=True,
                help_text="Such as portrait, landscape or still life. Each genre has a corridor.",
                verbose_name="genre",
            ),
        ),
        migrations.AlterField(
            model_name="painting",
            name="width_cm",
            field=models.FloatField(
                blank=True,
                help_text="Read from the dimensions when you change them.",
                null=True,
                verbose_name="width in cm",
            ),
        ),
        migrations.AlterField(
            model_name="painting",
            name="year_to",
            field=models.SmallIntegerField(
                blank=True,
                help_text="Read from the date when you change it. The years place a painting in its period.",
                null=True,
                verbose_name="latest year",
            ),
        ),
    ]
