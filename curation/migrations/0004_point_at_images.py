from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("curation", "0003_undo_merges"), ("images", "0001_initial")]

    operations = [
        migrations.AddField(
            "picture", "image", models.ForeignKey("images.image", models.PROTECT, null=True, related_name="%(class)ss")
        ),
        migrations.AddField(
            "picture", "next_image", models.ForeignKey("images.image", models.PROTECT, null=True, related_name="+")
        ),
        migrations.AddField(
            "print", "negative_image", models.ForeignKey("images.image", models.PROTECT, null=True, related_name="+")
        ),
        migrations.CreateModel(
            "PictureFilm",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("picture", models.ForeignKey("curation.picture", models.CASCADE, related_name="film_lines")),
                ("film", models.ForeignKey("curation.film", models.RESTRICT, related_name="lines")),
                ("former_films", models.ManyToManyField("curation.film", related_name="former_lines")),
            ],
            options={
                "ordering": ["position"],
                "constraints": [models.UniqueConstraint(fields=("picture", "position"), name="one_film_a_negative")],
            },
        ),
        migrations.CreateModel(
            "Submission",
            [
                (
                    "upload_ptr",
                    models.OneToOneField(
                        "images.upload",
                        models.CASCADE,
                        auto_created=True,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[("pictures", "Pictures"), ("better-scan", "Better Scan"), ("print", "Print")],
                        default="pictures",
                        max_length=12,
                    ),
                ),
                ("index", models.JSONField(default=dict)),
                ("kind", models.CharField(blank=True, max_length=20)),
                ("place", models.PositiveIntegerField(default=0)),
                ("photographer", models.ForeignKey("curation.membership", models.CASCADE, related_name="+")),
                ("uploader", models.ForeignKey("curation.membership", models.CASCADE, related_name="submissions")),
                ("replaces", models.ForeignKey("curation.picture", models.CASCADE, null=True, related_name="+")),
            ],
            bases=("images.upload",),
        ),
    ]
