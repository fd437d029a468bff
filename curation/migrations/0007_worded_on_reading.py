from django.db import migrations

import runtime.events


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0006_log_as_events"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="logentry",
            name="text",
        ),
        migrations.AlterField(
            model_name="picture",
            name="developing_error",
            field=runtime.events.SentenceField(blank=True),
        ),
    ]
