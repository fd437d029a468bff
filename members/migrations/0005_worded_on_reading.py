from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0004_notifications_as_events"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="notification",
            name="text",
        ),
    ]
