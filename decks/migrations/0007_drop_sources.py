from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("decks", "0006_move_to_images")]

    operations = [
        migrations.DeleteModel("ImportFile"),
        migrations.DeleteModel("Original"),
        *(
            migrations.RemoveField("card", name)
            for name in ("width", "height", "likeness", "follows", "source", "files_id", "is_taken_down", "looks_like")
        ),
        migrations.AlterField(
            "card", "image", models.ForeignKey("images.image", models.PROTECT, related_name="%(class)ss")
        ),
    ]
