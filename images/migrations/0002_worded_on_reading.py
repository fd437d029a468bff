from django.db import migrations

import runtime.events


class Migration(migrations.Migration):
    dependencies = [
        ("images", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="upload",
            name="reason",
            field=runtime.events.SentenceField(blank=True),
        ),
    ]
