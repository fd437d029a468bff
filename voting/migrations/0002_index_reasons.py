from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0002_name_time_zone_and_currency"),
        ("voting", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["round", "reason"], name="entry_reason"),
        ),
    ]
