import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("recommender", "0006_hand_over_visitors")]

    operations = [
        migrations.CreateModel(
            name="Embedding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=40)),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="embeddings", to="museum.picture"
                    ),
                ),
                ("vector", models.BinaryField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("model", "picture"), name="one_embedding_by_model")]
            },
        ),
        migrations.RunSQL(
            "INSERT INTO recommender_embedding (model, picture_id, vector) "
            "SELECT 'dinov2-small', picture_id, embedding FROM recommender_features WHERE embedding IS NOT NULL",
            "UPDATE recommender_features SET embedding = (SELECT vector FROM recommender_embedding AS e "
            "WHERE e.model = 'dinov2-small' AND e.picture_id = recommender_features.picture_id)",
        ),
        migrations.RemoveField(model_name="features", name="embedding"),
    ]
