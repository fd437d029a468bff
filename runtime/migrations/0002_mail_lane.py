from functools import partial
from typing import Any

from django.db import migrations, models


def move_mail(apps: Any, schema_editor: Any, lane: str) -> None:
    jobs = apps.get_model("runtime", "Job").objects.using(schema_editor.connection.alias)
    jobs.filter(task="members.deliver_mail").update(lane=lane)


class Migration(migrations.Migration):
    dependencies = [("runtime", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="lane",
            field=models.CharField(choices=[("quick", "Quick"), ("heavy", "Heavy"), ("mail", "Mail")], max_length=10),
        ),
        migrations.RunPython(partial(move_mail, lane="mail"), partial(move_mail, lane="quick")),
    ]
