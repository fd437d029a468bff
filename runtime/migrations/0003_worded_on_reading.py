from django.db import migrations

import runtime.events


class Migration(migrations.Migration):
    dependencies = [
        ("runtime", "0002_mail_lane"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="error",
            field=runtime.events.SentenceField(blank=True),
        ),
    ]
