import re
from typing import Any

from django.db import migrations, models


def as_written(text: str, people: dict[str, int]) -> dict[str, Any]:
    """Whoever a stored sentence names becomes a reference, so that the name goes when the account does."""
    values: dict[str, Any] = {}

    def refer(found: re.Match[str]) -> str:
        values[key := f"person{len(values)}"] = {"user": people[found[0]]}
        return f"%({key})s"

    text = text.replace("%", "%%")
    if named := sorted((name for name in people if name and name in text), key=len, reverse=True):
        text = re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, named))})(?!\w)", refer, text)
    return {"kind": "as-written", "values": values | {"wording": text}}


def people_among(users: Any) -> dict[str, int]:
    return {
        name.replace("%", "%%"): pk
        for pk, name in users.filter(deleted_at=None).order_by("-pk").values_list("pk", "display_name")
    }


def convert(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    people = people_among(rows("members.User"))
    for pk, text in list(rows("members.Notification").values_list("pk", "text")):
        rows("members.Notification").filter(pk=pk).update(**as_written(text, people))
    for job in rows("runtime.Job").filter(task="members.mail_notification"):
        job.arguments[1] = as_written(job.arguments[1], people)
        job.save()


class Migration(migrations.Migration):
    dependencies = [("members", "0003_organisers_carry_on"), ("runtime", "0002_mail_lane")]

    operations = [
        migrations.AddField(
            "notification", "kind", models.CharField(default="", max_length=60), preserve_default=False
        ),
        migrations.AddField("notification", "values", models.JSONField(default=dict)),
        migrations.RunPython(convert),
    ]
