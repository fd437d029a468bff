from importlib import import_module
from typing import Any

from django.db import migrations, models

notifications = import_module("members.migrations.0004_notifications_as_events")


def convert(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    for call in rows("curation.Call"):
        people = notifications.people_among(rows("members.User").filter(memberships__call=call))
        for pk, text in list(rows("curation.LogEntry").filter(call=call).values_list("pk", "text")):
            rows("curation.LogEntry").filter(pk=pk).update(**notifications.as_written(text, people))


class Migration(migrations.Migration):
    dependencies = [("curation", "0005_drop_layers_and_scans")]

    operations = [
        migrations.AddField("logentry", "kind", models.CharField(default="", max_length=60), preserve_default=False),
        migrations.AddField("logentry", "values", models.JSONField(default=dict)),
        migrations.RunPython(convert),
    ]
