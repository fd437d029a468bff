import django.db.models.manager
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("decks", "0002_imported_originals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="card",
            options={"base_manager_name": "objects", "default_manager_name": "not_taken_out", "ordering": ["number"]},
        ),
        migrations.AlterModelManagers(
            name="card",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("not_taken_out", django.db.models.manager.Manager()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="card",
            name="one_card_a_number",
        ),
        migrations.AddField(
            model_name="card",
            name="is_taken_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="deck",
            name="invitation",
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name="deck",
            name="invited",
            field=models.ManyToManyField(related_name="joined_decks", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="export",
            name="is_shared",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="deck",
            name="visibility",
            field=models.CharField(
                choices=[
                    ("call", "Its organisers, its calls' members and those invited to it"),
                    ("site", "Everybody with an account on this site"),
                    ("public", "Anybody, without signing in"),
                ],
                default="call",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="import",
            name="visibility",
            field=models.CharField(
                choices=[
                    ("call", "Its organisers, its calls' members and those invited to it"),
                    ("site", "Everybody with an account on this site"),
                    ("public", "Anybody, without signing in"),
                ],
                default="call",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.UniqueConstraint(fields=("edition", "is_taken_out", "number"), name="one_card_a_number"),
        ),
    ]
