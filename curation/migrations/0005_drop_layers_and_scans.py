from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("curation", "0004_point_at_images"), ("decks", "0006_move_to_images")]

    operations = [
        migrations.RemoveField("print", "negative"),
        migrations.RemoveField("print", "recipe"),
        migrations.RemoveField("print", "blend"),
        migrations.RenameField("print", "negative_image", "negative"),
        migrations.AlterField("print", "negative", models.ForeignKey("images.image", models.PROTECT, related_name="+")),
        *(migrations.DeleteModel(name) for name in ("Lookalike", "Layer", "Scan", "Upload")),
        *(
            migrations.RemoveField("picture", name)
            for name in ("width", "height", "likeness", "roll", "blend", "revision", "developed_revision")
        ),
        migrations.AlterField(
            "picture", "image", models.ForeignKey("images.image", models.PROTECT, related_name="%(class)ss")
        ),
    ]
