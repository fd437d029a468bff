from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("decks", "0004_close_calls_of_private_decks"), ("curation", "0004_point_at_images")]

    operations = [
        migrations.AddField(
            "card", "image", models.ForeignKey("images.image", models.PROTECT, null=True, related_name="%(class)ss")
        ),
        migrations.AddField(
            "export",
            "ordered_by",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.AddField("import", "uploads", models.ManyToManyField("images.upload", related_name="imports")),
        migrations.AlterField(
            "carried",
            "picture",
            models.OneToOneField(
                "curation.picture", models.CASCADE, primary_key=True, related_name="carried", serialize=False
            ),
        ),
    ]
