import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("images", "0002_worded_on_reading"),
    ]

    operations = [
        migrations.CreateModel(
            name="Depiction",
            fields=[
                (
                    "image",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="depiction",
                        serialize=False,
                        to="images.image",
                    ),
                ),
                ("model", models.CharField(max_length=100)),
                ("words", models.JSONField(default=list)),
                ("vector", models.BinaryField()),
            ],
        ),
    ]
