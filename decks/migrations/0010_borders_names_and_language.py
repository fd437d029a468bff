from django.db import migrations, models

import members.models


class Migration(migrations.Migration):
    dependencies = [
        ("decks", "0009_guests_by_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="deck",
            name="language",
            field=models.CharField(
                choices=members.models.languages,
                default="en-gb",
                max_length=10,
                verbose_name="language of what is printed",
            ),
        ),
        migrations.AddField(
            model_name="edition",
            name="names_photographers",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="edition",
            name="white_border",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="plan",
            name="names_photographers",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="plan",
            name="white_border",
            field=models.BooleanField(default=False),
        ),
    ]
