from django.db import migrations

import runtime.events


class Migration(migrations.Migration):
    dependencies = [
        ("decks", "0007_drop_sources"),
    ]

    operations = [
        migrations.AlterField(
            model_name="export",
            name="reason",
            field=runtime.events.SentenceField(blank=True),
        ),
        migrations.AlterField(
            model_name="import",
            name="reason",
            field=runtime.events.SentenceField(blank=True),
        ),
    ]
